"""Block games (Richard Cowan): each player is dealt a private hand and picks an action."""
