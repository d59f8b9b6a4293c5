"""The engine, which solves any two-player game that is given in sequence form.

A new game derives from `blockgames.Game`, and builds its form from the names here.
"""

from blockgames._native import Integers, Space, SparseMatrix
from blockgames._support.documents import member
from blockgames.engine.model.form import Plan, SequenceForm
from blockgames.engine.model.labels import Labels, ListedLabels
from blockgames.engine.model.nodes import Chance, Exportable, Leaf, Move
from blockgames.engine.model.operator import PayoffOperator
from blockgames.engine.results.file_format import SavedStrategy
from blockgames.engine.results.kinds import Savable
from blockgames.engine.results.strategy_pair import check_savable
from blockgames.engine.results.verification import Enumerable
from blockgames.engine.solvers.dominance import Prunable

__all__ = [
    "Chance",
    "Enumerable",
    "Exportable",
    "Integers",
    "Labels",
    "Leaf",
    "ListedLabels",
    "Move",
    "PayoffOperator",
    "Plan",
    "Prunable",
    "Savable",
    "SavedStrategy",
    "SequenceForm",
    "Space",
    "SparseMatrix",
    "check_savable",
    "member",
]
