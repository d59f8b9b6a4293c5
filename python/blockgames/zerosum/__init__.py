"""The engine: two-player zero-sum games in sequence form, solved exactly and certified.

A game joins the engine through the interfaces in `blockgames.zerosum.game`.
"""

from blockgames.zerosum.certificate import Certificate
from blockgames.zerosum.game import Game
from blockgames.zerosum.solution import BestReply, Range, Solution
from blockgames.zerosum.strategy import Strategy
from blockgames.zerosum.tree import TreeGame

__all__ = ["BestReply", "Certificate", "Game", "Range", "Solution", "Strategy", "TreeGame"]
