"""A game as the engine sees it: two strategy spaces and a payoff operator.

This is the sequence form of Koller, Megiddo and von Stengel (1994). A *sequence* is an action at
an information set. A *plan* weighs each sequence by the product of the player's own probabilities
on the way to it, and the expected payoff is linear in each player's plan.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames._native import Integers, Space, SparseMatrix

Indices: TypeAlias = NDArray[np.uint32]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

PLAYERS = (0, 1)


@dataclass(frozen=True)
class Plan:
    """Exact weights on one player's sequences, over one denominator."""

    weights: Integers
    denominator: int


class PayoffOperator(Protocol):
    """A matrix of whole payoffs, a row or column for each sequence, which need not be stored."""

    def float_payoffs(self, player: int, own: Indices, against: Floats) -> Floats:
        """The payoffs of a player's sequences against the opponent's weights, to any one scale."""

    def exact_payoffs(self, player: int, own: Indices, against: Integers) -> Integers:
        """The same exactly, and unscaled."""

    def block(self, rows: Indices, columns: Indices) -> SparseMatrix:
        """The first player's payoffs in the chosen rows and columns."""


class Labels(Protocol):
    """The names that users know one player's information sets and actions by.

    Their `str` forms differ among the sets, and among the actions of a set. A space may end with
    sets that have no label, one action and no parent.
    """

    def __len__(self) -> int: ...

    def information_set(self, index: int) -> Hashable: ...

    def actions(self, index: int) -> Sequence[Hashable]: ...

    def find(self, information_set: object) -> int:
        """The index of a set. Raises `InputError`, with the cause, if there is no such set."""


@dataclass(frozen=True)
class PayoffForm:
    """Everything that solving a game needs."""

    spaces: tuple[Space, Space]
    operator: PayoffOperator
    unit: Fraction
    """The expected payoff that 1 in the operator stands for."""
    is_dense: bool = field(default=False, kw_only=True)
    """Whether the operator's blocks are full, and so can be far larger than the operator."""

    def sequences(self, player: int) -> Indices:
        """All of a player's sequences."""
        return np.arange(self.spaces[player].sequences, dtype=np.uint32)


@dataclass(frozen=True)
class SequenceForm(PayoffForm):
    """That, and what is needed to report the solution."""

    labels: tuple[Labels, Labels]
    reach: Callable[[int, Indices, Plan], list[Fraction]]
    """The chance that the deal and the opponent's plan lead a player to each of some sets."""
