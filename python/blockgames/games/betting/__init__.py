"""Block games with betting."""
