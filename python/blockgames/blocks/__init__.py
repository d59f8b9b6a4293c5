"""Block games (Richard Cowan): each player is dealt a private hand and picks an action."""

from blockgames.blocks.block import Block
from blockgames.blocks.custom import ShowdownGame
from blockgames.blocks.game import BlockGame
from blockgames.blocks.matrix import MatrixGame
from blockgames.zerosum.labels import Hand, Seen

__all__ = ["Block", "BlockGame", "Hand", "MatrixGame", "Seen", "ShowdownGame"]
