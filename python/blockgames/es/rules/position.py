"""The numbers that have been played, and the way between numbers and cells."""

from bisect import bisect_left
from collections.abc import Iterable
from copy import copy
from fractions import Fraction
from math import ceil, floor
from operator import neg
from typing import Self

from blockgames._support.numbers import Number, decimal, exact, excerpt
from blockgames.errors import InputError
from blockgames.es.rules.board import Board, Cell, after_legal

# Numbers that we choose start here, and leave this much room at either end.
_FIRST, _STEP = 50, 10


class Position:
    """A sequence of different numbers, such as a permutation, with the cells that they shade.

    In a text, spaces part the numbers.
    """

    def __init__(self, numbers: Iterable[Number] | str = ()) -> None:
        self._numbers: list[Fraction] = []
        self._cells: list[Cell] = []
        self._sorted: list[Fraction] = []
        # The tops of the patience piles: the best last entry for a subsequence of each length.
        self._rising: list[Fraction] = []
        self._falling: list[Fraction] = []
        self._board = Board()
        for number in numbers.split() if isinstance(numbers, str) else numbers:
            self._append(exact(number, "an entry"))

    @classmethod
    def from_cells(cls, cells: Iterable[tuple[int, int]]) -> Self:
        """Numbers that shade these cells in turn."""
        position = cls()
        for cell in cells:
            position._append(position.number_for(cell))
        return position

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """One of the sequences that leave this board."""
        first_row = [(column, 1) for column in range(1, board.ascending + 1)]
        return cls.from_cells(first_row + [(n, row) for row, n in enumerate(board.rows[1:], 2)])

    @property
    def numbers(self) -> tuple[Fraction, ...]:
        """The entries in the order of play."""
        return tuple(self._numbers)

    @property
    def permutation(self) -> tuple[int, ...]:
        """Each entry's rank among the entries, from 1."""
        return tuple(bisect_left(self._sorted, number) + 1 for number in self._numbers)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The shaded cells, one for each entry."""
        return tuple(self._cells)

    @property
    def board(self) -> Board:
        """The board of the cells that these entries have eliminated."""
        return self._board

    @property
    def mover(self) -> int:
        """Whose turn it is: 1 or 2."""
        return len(self._numbers) % 2 + 1

    def play(self, number: Number) -> Self:
        """The position with one more entry."""
        following: Self = copy(self)
        following._numbers, following._sorted = self._numbers.copy(), self._sorted.copy()
        following._rising, following._falling = self._rising.copy(), self._falling.copy()
        following._cells = self._cells.copy()
        following._append(exact(number, "an entry"))
        return following

    def interval(self, cell: tuple[int, int]) -> tuple[Fraction | None, Fraction | None]:
        """The bounds between which any new number shades `cell`. None is no bound."""
        self._board.after(cell)
        column, row = cell
        lower = self._rising[: column - 1][-1:] + self._falling[row - 1 : row]
        upper = self._rising[column - 1 : column] + self._falling[: row - 1][-1:]
        return max(lower, default=None), min(upper, default=None)

    def number_for(self, cell: tuple[int, int]) -> Fraction:
        """A short decimal that shades `cell`."""
        low, high = self.interval(cell)
        if low is None:
            return Fraction(_FIRST if high is None else ceil(self._sorted[0]) - _STEP)
        if high is None:
            return Fraction(floor(self._sorted[-1]) + _STEP)
        above = bisect_left(self._sorted, (low + high) / 2)
        return _short_decimal(*self._sorted[above - 1 : above + 1])

    def _append(self, number: Fraction) -> None:
        at = bisect_left(self._sorted, number)
        if self._sorted[at : at + 1] == [number]:
            raise InputError(f"{excerpt(decimal(number))} has already been played")
        column, row = (
            bisect_left(self._rising, number),
            bisect_left(self._falling, -number, key=neg),
        )
        self._rising[column : column + 1] = self._falling[row : row + 1] = [number]
        self._sorted.insert(at, number)
        self._numbers.append(number)
        self._cells.append(Cell(column + 1, row + 1))
        self._board = after_legal(self._board, self._cells[-1])

    def __len__(self) -> int:
        return len(self._numbers)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._numbers == other._numbers

    def __hash__(self) -> int:
        return hash(self.numbers)

    def __str__(self) -> str:
        return " ".join(map(decimal, self._numbers))

    def __repr__(self) -> str:
        return f"<Position {excerpt(str(self)) or 'before the first move'}>"


def _short_decimal(low: Fraction, high: Fraction) -> Fraction:
    """The number nearest the middle, among those strictly between with the fewest places."""
    middle = (low + high) / 2
    places = bisect_left(
        range(ceil(1 / (high - low)).bit_length()),
        True,
        key=lambda places: low < round(middle, places) < high,
    )
    return round(middle, places)
