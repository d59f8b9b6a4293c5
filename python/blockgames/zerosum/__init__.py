"""The engine: two-player zero-sum games in sequence form, solved exactly and certified.

A game joins the engine through the interfaces in `blockgames.zerosum.game`.
"""

from blockgames.zerosum.certificate import Certificate
from blockgames.zerosum.game import Game
from blockgames.zerosum.solution import Solution
from blockgames.zerosum.solver import solve
from blockgames.zerosum.strategy import Strategy

__all__ = ["Certificate", "Game", "Solution", "Strategy", "solve"]
