"""Games from the literature, written as any user would write them."""
