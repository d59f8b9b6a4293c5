"""Pudwell's board: the staircase of cells that the entries so far have eliminated."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from blockgames._support.numbers import excerpt, whole
from blockgames.errors import InputError


class Cell(NamedTuple):
    """The lengths of the longest ascending and descending subsequences that end at an entry."""

    column: int
    """The length of the longest ascending subsequence, from 1."""
    row: int
    """The length of the longest descending subsequence, from 1."""

    def __str__(self) -> str:
        return f"({self.column},{self.row})"

    def transposed(self) -> "Cell":
        """The same cell when every number is negated."""
        return Cell(self.row, self.column)


@dataclass(frozen=True, init=False)
class Board:
    """The cells that play has eliminated, which are all that matters for the rest of the game."""

    rows: tuple[int, ...]
    """How many cells of each row are eliminated, from the top. Empty rows are left out."""

    def __init__(self, rows: Iterable[int] = ()) -> None:
        lengths = [whole(length, "a row's length", least=0) for length in rows]
        if any(above < below for above, below in pairwise(lengths)):
            raise InputError(f"rows {excerpt(str(lengths))}: a row is longer than the one above")
        object.__setattr__(self, "rows", tuple(filter(None, lengths)))

    @classmethod
    def from_word(cls, word: str) -> Self:
        """Read a boundary word of the letters E and N."""
        letters = _letters(word, "EN", "a boundary word")
        rows, length = [], letters.count("E")
        for gap in letters.split("N")[:-1]:
            length -= len(gap)
            rows.append(length)
        return cls(rows)

    @classmethod
    def from_ternary(cls, word: str) -> Self:
        """Read a word of the letters R, B and P."""
        letters = _letters(word, "RBP", "a ternary word")
        if letters.startswith("B") or letters.endswith("R") or "RB" in letters:
            raise InputError(
                f"no permutation has the word {excerpt(letters)}: "
                "it cannot begin with B, end with R, or contain RB"
            )
        return cls.from_word(
            letters[::-1].translate({ord("R"): "E", ord("B"): "N", ord("P"): "NE"})
        )

    @property
    def ascending(self) -> int:
        """The length of the longest ascending subsequence."""
        return self.rows[0] if self.rows else 0

    @property
    def descending(self) -> int:
        """The length of the longest descending subsequence."""
        return len(self.rows)

    @property
    def ternary(self) -> str:
        """The word of Albert et al.: the tops of the patience piles, from the lowest number.

        R tops an ascending pile, B a descending one, and P one of each.
        """
        gaps = (length - below for below, length in pairwise((0, *reversed(self.rows))))
        steps = "".join("E" * gap + "N" for gap in gaps)  # The boundary word, backwards.
        return steps.replace("EN", "P").replace("E", "R").replace("N", "B")

    def transposed(self) -> "Board":
        """The board when every number is negated."""
        columns: list[int] = []
        for row in range(self.descending, 0, -1):
            columns += [row] * (self.rows[row - 1] - len(columns))
        return unchecked_board(tuple(columns))

    def after(self, cell: tuple[int, int]) -> "Board":
        """The board once `cell` is shaded. An illegal move raises an error that says why."""
        column, row = cell = Cell(*(whole(part, "a column or row", least=1) for part in cell))
        if column <= row_length(self, row):
            raise InputError(f"{cell} is already eliminated")
        follows_left = column > 1 and row_length(self, row) == column - 1
        follows_above = row > 1 and row_length(self, row - 1) >= column
        if not (follows_left or follows_above or cell == (1, 1)):
            raise InputError(
                f"{cell} is out of reach: the cells to its left and above it are both still open"
                if self.rows
                else "the first move is (1,1), whatever its number"
            )
        return after_legal(self, cell)


def row_length(board: Board, row: int) -> int:
    """How many cells are eliminated in a row, which is counted from 1."""
    return board.rows[row - 1] if row <= len(board.rows) else 0


def after_legal(board: Board, cell: Cell) -> Board:
    """`Board.after` without its checks, for a move that is known to be legal."""
    above = [max(length, cell.column) for length in board.rows[: cell.row - 1]]
    return unchecked_board((*above, cell.column, *board.rows[cell.row :]))


def unchecked_board(rows: tuple[int, ...]) -> Board:
    """A board without the constructor's checks, for rows that are right by construction."""
    board = object.__new__(Board)
    object.__setattr__(board, "rows", rows)
    return board


def _letters(word: str, alphabet: str, what: str) -> str:
    letters = "".join(word.split()).upper()
    if stray := re.search(f"[^{alphabet}]", letters):
        raise InputError(f"{what} has the letters {', '.join(alphabet)}, and no {stray[0]!r}")
    return letters
