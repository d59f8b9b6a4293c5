"""A game written out as a tree, node by node: depth first, each parent before its children."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias


class Chance(NamedTuple):
    """A move of chance, with a child for each result."""

    results: Sequence[object]
    """The name of each result."""
    probabilities: Sequence[Fraction]
    """The chance of each result. They add up to 1."""


class Move(NamedTuple):
    """A player's move, with a child for each action of his information set."""

    player: int
    """The player who moves: 0 or 1."""
    information_set: int
    """The index of the set among his labels."""


class Leaf(NamedTuple):
    """The end of a play."""

    payoff: Fraction | int
    """What the first player wins."""
    second: Fraction | int | None = None
    """What the second player wins, in a game that is not constant-sum."""


Node: TypeAlias = Chance | Move | Leaf


class Exportable(ABC):
    """The ability of a game to be written out as a tree, which `write_efg` needs."""

    @abstractmethod
    def nodes(self) -> Iterator[Node]:
        """The game's `Chance`, `Move` and `Leaf` nodes: depth first, each parent first."""

    @abstractmethod
    def count_leaves(self) -> int:
        """The number of leaves in `nodes`, or a little more, so that a huge tree can be refused."""
