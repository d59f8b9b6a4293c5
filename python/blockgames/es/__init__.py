"""The Erdős–Szekeres permutation game, on the board of Lara Pudwell (arXiv 2411.17875).

>>> from blockgames import es
>>> es.solve(es.Game(24, 10)).winner
2
"""

from blockgames.es.adviser import Advice, Adviser
from blockgames.es.certificates.verification import CERTIFICATE_FORMATS, Verdict, verify
from blockgames.es.page import write_page
from blockgames.es.rules.board import Board, Cell
from blockgames.es.rules.game import Game
from blockgames.es.rules.position import Position
from blockgames.es.search.analysis import Analysis
from blockgames.es.search.deck import DeckAdvice, DeckAdviser, DeckResult, solve_deck
from blockgames.es.search.deck_surveys import DeckSurvey, survey_deck
from blockgames.es.search.solving import SearchResult, solve
from blockgames.es.search.surveys import Survey, census, survey
from blockgames.es.strategies.discovery import Discovery, discover
from blockgames.es.strategies.family import Family
from blockgames.es.strategies.family_files import families, read_family
from blockgames.es.strategies.proof import Counterexample, Proof, prove
from blockgames.es.strategies.strategy import Lengths, Strategy

__all__ = [
    "CERTIFICATE_FORMATS",
    "Advice",
    "Adviser",
    "Analysis",
    "Board",
    "Cell",
    "Counterexample",
    "DeckAdvice",
    "DeckAdviser",
    "DeckResult",
    "DeckSurvey",
    "Discovery",
    "Family",
    "Game",
    "Lengths",
    "Position",
    "Proof",
    "SearchResult",
    "Strategy",
    "Survey",
    "Verdict",
    "census",
    "discover",
    "families",
    "prove",
    "read_family",
    "solve",
    "solve_deck",
    "survey",
    "survey_deck",
    "verify",
    "write_page",
]
