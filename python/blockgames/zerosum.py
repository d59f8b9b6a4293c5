"""A released import path. The engine is in `blockgames.engine`."""

from blockgames.engine.model.game import Game
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.certificate import Certificate
from blockgames.engine.results.solution import BestReply, Range, Solution
from blockgames.games.trees.text import TreeGame

__all__ = ["BestReply", "Certificate", "Game", "Range", "Solution", "Strategy", "TreeGame"]
