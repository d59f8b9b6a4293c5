"""Payoffs that are fractions with so many denominators that no one unit could serve for all."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames._native import Integers
from blockgames.engine.model.arrays import Floats, Indices
from blockgames.errors import TooLargeError

Parts: TypeAlias = tuple[NDArray[np.object_], NDArray[np.object_]]
"""Numerators and positive denominators, as Python's integers. They need not be in lowest terms."""

_AT_ONCE = 50_000
# The denominators multiply, so the work grows with the square of the number of actions played.
_MOST_PLAYED = 2_000


@dataclass(frozen=True)
class Ratios:
    """A vector of fractions. They can be long, so each is worked out only when it is needed."""

    sequences: Indices
    parts_of: Callable[[Indices], Parts]
    scale: int
    """A common factor of the entries, which is kept apart so that the rest fits in floats."""

    def take(self, places: NDArray[np.integer] | slice) -> list[Fraction]:
        """The entries at some places."""
        tops, bottoms = self.parts_of(self.sequences[places])
        return list(map(Fraction, tops * self.scale, bottoms))

    def tolist(self) -> list[Fraction]:
        """All the entries."""
        return self.take(slice(None))

    def dot(self, weights: Integers) -> Fraction:
        """The sum of the entries, each times its weight."""
        places, counts = weights.support()
        return sum(map(Fraction.__mul__, self.take(places), counts.tolist()), Fraction(0))

    @cached_property
    def greatest(self) -> NDArray[np.intp]:
        """The places of all the entries that are exactly the greatest."""
        batches = np.split(self.sequences, range(_AT_ONCE, len(self.sequences), _AT_ONCE))
        rounded = np.concatenate([np.divide(*self.parts_of(one)).astype(float) for one in batches])
        # Python rounds each exact quotient correctly, so no greater entry has a lesser float.
        contenders = np.flatnonzero(rounded == rounded.max())
        exact = self.take(contenders)
        best = max(exact)
        return np.compress([entry == best for entry in exact], contenders)


@dataclass(frozen=True)
class RatioBlock:
    """Some rows and columns of a `RatioOperator`."""

    columns: list[Parts]

    def entries(self) -> tuple[Indices, Indices, NDArray[np.object_]]:
        """The rows, the columns and the values of the entries that are not zero."""
        cells = np.array([list(map(Fraction, *parts)) for parts in self.columns], object, ndmin=2)
        columns, rows = cells.nonzero()
        return rows.astype(np.uint32), columns.astype(np.uint32), cells[columns, rows]


class RatioOperator(ABC):
    """The payoff operator of a matrix game, which is given one row or column at a time.

    Each player has one information set, and the payoffs lie within the range of floats.
    """

    shape: tuple[int, int]

    @abstractmethod
    def float_line(self, player: int, own: Indices, opposing: int) -> Floats:
        """What each of a player's actions `own` earns against one action of the opponent."""

    @abstractmethod
    def exact_line(self, player: int, own: Indices, opposing: int) -> Parts:
        """The payoffs of `float_line`, exactly."""

    def float_payoffs(self, player: int, own: Indices, against: Floats) -> Floats:
        """The payoffs of a player's actions against weights on the opponent's, in floats."""
        payoffs = np.zeros(len(own))
        for opposing in np.flatnonzero(against).tolist():
            payoffs += against[opposing] * self.float_line(player, own, opposing)
        return payoffs

    def exact_payoffs(self, player: int, own: Indices, against: Integers) -> Ratios:
        """The exact payoffs of a player's actions against whole weights on the opponent's."""
        played, weights = against.support()
        if len(played) > _MOST_PLAYED:
            raise TooLargeError(f"a strategy of this game can mix at most {_MOST_PLAYED:,} actions")
        mixture = dict(zip(played.tolist(), weights.tolist(), strict=True))
        total = sum(map(abs, mixture.values())) or 1
        return Ratios(own, partial(self._means, player, mixture, total), total)

    def block(self, rows: Indices, columns: Indices) -> RatioBlock:
        """The first player's payoffs in the chosen rows and columns."""
        return RatioBlock([self.exact_line(0, rows, column) for column in columns.tolist()])

    def _means(self, player: int, mixture: dict[int, int], total: int, own: Indices) -> Parts:
        tops, bottoms = np.zeros(len(own), dtype=object), np.ones(len(own), dtype=object)
        for opposing, weight in mixture.items():
            top, bottom = self.exact_line(player, own, opposing)
            tops, bottoms = tops * bottom + top * bottoms * weight, bottoms * bottom
        return tops, bottoms * total
