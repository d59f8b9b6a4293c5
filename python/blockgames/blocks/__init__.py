"""Block games (Richard Cowan): each player is dealt a private hand and picks an action."""

from blockgames.blocks.block import Block, Hand

__all__ = ["Block", "Hand"]
