"""The rectangle in which a board grows. Its size fixes the boundary word and the moves."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import comb, lgamma, log
from typing import NamedTuple

from blockgames.es.rules.board import Board, Cell


class Corner(NamedTuple):
    """An open cell with none to its left or above, and the runs of the boundary that meet there."""

    column: int
    row: int
    east: int
    north: int

    def moves(self) -> Iterator[Cell]:
        """The legal cells along the corner's row and down its column.

        The grid's edge does not help a move, as an eliminated neighbour does.
        """
        column, row, east, north = self
        if east and north:
            yield from (Cell(column + step, row) for step in range(east if row > 1 else 1))
            yield from (Cell(column, row + step) for step in range(1, north if column > 1 else 1))


class Grid(NamedTuple):
    """A rectangle of cells, with the boards that fit in it as its positions."""

    width: int
    height: int

    @property
    def positions(self) -> int:
        """How many boards fit in the grid, with the empty one and the full one."""
        return comb(self.width + self.height, self.height)

    @property
    def log_positions(self) -> float:
        """The logarithm of `positions` to base 10, which is quick to find at any size."""
        width, height = self
        return (lgamma(width + height + 1) - lgamma(width + 1) - lgamma(height + 1)) / log(10)

    def transposed(self) -> "Grid":
        """The grid with its rows and columns exchanged."""
        return Grid(self.height, self.width)

    def holds(self, board: Board) -> bool:
        """Whether every eliminated cell of the board is inside the grid."""
        return board.ascending <= self.width and board.descending <= self.height

    def word(self, board: Board) -> str:
        """The board's boundary from the top right: an E for each column, and an N for each row."""
        return "".join("E" * east + "N" * north for east, north in self.runs(board))

    def runs(self, board: Board) -> list[tuple[int, int]]:
        """The boundary word as runs of E and then N. Only the last has no N."""
        width, height = self
        steps = [(length, len(list(rows))) for length, rows in groupby(board.rows)]
        steps += [(0, height - board.descending)] * (board.descending < height) + [(0, 0)]
        return [(above - length, n) for (above, _), (length, n) in pairwise([(width, 0), *steps])]

    def corners(self, board: Board) -> Iterator[Corner]:
        """The corners of the board's boundary from the top right, one for each of its runs."""
        column, row = self.width + 1, 1
        for east, north in self.runs(board):
            column -= east
            yield Corner(column, row, east, north)
            row += north

    def moves(self, board: Board) -> Iterator[Cell]:
        """The legal moves that stay inside the grid."""
        return (cell for corner in self.corners(board) for cell in corner.moves())
