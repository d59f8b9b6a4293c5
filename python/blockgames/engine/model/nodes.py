"""A game written out as a tree, node by node: depth first, each parent before its children."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias


class Chance(NamedTuple):
    """A move of chance, with a child for each result."""

    results: Sequence[object]
    probabilities: Sequence[Fraction]


class Move(NamedTuple):
    """A player's move, with a child for each action of his information set."""

    player: int
    information_set: int


class Leaf(NamedTuple):
    """The end of a play."""

    payoff: Fraction | int
    """To the first player."""


Node: TypeAlias = Chance | Move | Leaf
