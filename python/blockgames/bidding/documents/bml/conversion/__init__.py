"""From the rows of a BML document to tables in the bidding language."""
