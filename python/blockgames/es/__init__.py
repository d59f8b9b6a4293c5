"""The Erdős–Szekeres permutation game, on the board of Lara Pudwell (arXiv 2411.17875).

>>> from blockgames import es
>>> es.solve(es.Game(24, 10)).winner
2
"""

from blockgames.es.adviser import Advice, Adviser
from blockgames.es.analysis import Analysis
from blockgames.es.board import Board, Cell
from blockgames.es.deck import DeckResult, solve_deck
from blockgames.es.discovery import Discovery, discover
from blockgames.es.family import Family, families, read_family
from blockgames.es.game import Game
from blockgames.es.position import Position
from blockgames.es.proof import Counterexample, Proof, prove
from blockgames.es.search import SearchResult, solve
from blockgames.es.strategy import Lengths, Strategy
from blockgames.es.surveys import Survey, survey

__all__ = [
    "Advice",
    "Adviser",
    "Analysis",
    "Board",
    "Cell",
    "Counterexample",
    "DeckResult",
    "Discovery",
    "Family",
    "Game",
    "Lengths",
    "Position",
    "Proof",
    "SearchResult",
    "Strategy",
    "Survey",
    "discover",
    "families",
    "prove",
    "read_family",
    "solve",
    "solve_deck",
    "survey",
]
