"""Pai Gow Poker, in which each player sets seven cards as a five-card high and a two-card low."""

from blockgames.poker.audits import Audit, Example, Leak
from blockgames.poker.chart import Chart, Grid, Rule
from blockgames.poker.game import WAYS, PaiGowPoker
from blockgames.poker.holdings import Holding, Option
from blockgames.poker.solution import PokerSolution
from blockgames.poker.ways import Way

__all__ = [
    "WAYS",
    "Audit",
    "Chart",
    "Example",
    "Grid",
    "Holding",
    "Leak",
    "Option",
    "PaiGowPoker",
    "PokerSolution",
    "Rule",
    "Way",
]
