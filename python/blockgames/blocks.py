"""A released import path. These games are in `blockgames.games`."""

from blockgames.games.blocks.game import BlockGame
from blockgames.games.hands import Hand, Seen
from blockgames.games.matrix import MatrixGame
from blockgames.games.payoff_block import Block
from blockgames.games.showdown.game import ShowdownGame

__all__ = ["Block", "BlockGame", "Hand", "MatrixGame", "Seen", "ShowdownGame"]
