"""The payoff operator, through which the engine sees a game's payoffs."""

from abc import ABC, abstractmethod

import numpy as np

from blockgames._native import Integers, SparseMatrix
from blockgames.engine.model.arrays import Floats, Indices

_FLOAT_UNIT = 2**52
# A payoff beyond this would overflow a float. Cutting it short only makes the guide worse.
_LARGEST = 2**1000


class PayoffOperator(ABC):
    """A matrix of whole payoffs to the first player, which need never be stored.

    It has a row for each of the first player's sequences, and a column for each of the second's.
    Only `shape` and `exact_payoffs` must be written. Override the rest where you can be faster.
    """

    shape: tuple[int, int]
    """The numbers of rows and of columns."""

    @abstractmethod
    def exact_payoffs(self, player: int, own: Indices, against: Integers) -> Integers:
        """What each of the sequences `own` earns for `player`, who is 0 or 1.

        `own` is in ascending order and is never empty. `against` has a whole weight, of any size,
        for every sequence of the opponent. The weights need not be a plan: most are often 0, and
        some may be negative. What one player earns, the other must lose.
        """

    def float_payoffs(self, player: int, own: Indices, against: Floats) -> Floats:
        """The payoffs of `exact_payoffs` in floats, which only guide the search.

        They may all be divided by one positive constant, which must be the same in every call.
        """
        weights = Integers(np.rint(against * _FLOAT_UNIT).astype(np.int64).tolist())
        payoffs = self.exact_payoffs(player, own, weights).tolist()
        return np.array([max(-_LARGEST, min(p, _LARGEST)) / _FLOAT_UNIT for p in payoffs])

    def block(self, rows: Indices, columns: Indices) -> SparseMatrix:
        """The first player's payoffs in the chosen rows and columns, numbered by their places."""
        payoffs: list[int] = []
        for at in range(len(columns) if len(rows) else 0):
            column = Integers.scatter(self.shape[1], columns[at : at + 1], 1)
            payoffs += self.exact_payoffs(0, rows, column).tolist()
        in_column, in_row = np.indices((len(columns), len(rows)), np.uint32).reshape(2, -1)
        return SparseMatrix((len(rows), len(columns)), in_row, in_column, Integers(payoffs))
