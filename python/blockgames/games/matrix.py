"""A plain payoff matrix: the block game with one hand a side."""

import os
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any, Self

from blockgames._support.numbers import Number
from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.game import Game
from blockgames.engine.results.solution import Solution
from blockgames.errors import InputError
from blockgames.games.blocks.game import BlockGame
from blockgames.games.blocks.table import MATRIX_HANDS, Table
from blockgames.games.lists import listed


class MatrixGame(BlockGame):
    """The row player wins `payoffs[row][column]`, given as nested lists or an array.

    Every cell may instead be a pair, with what the row player wins and what the column player wins.
    A tuple of two matrices, `(A, B)`, gives the same.

    The one hand of each player is called "row" or "column". Actions count from 0 unless named.
    `notices` say what a reader had to assume about the file that the matrix came from.
    """

    kind = "matrix"

    def __init__(
        self,
        payoffs: Any,
        *,
        rows: Sequence[Hashable] | None = None,
        columns: Sequence[Hashable] | None = None,
        players: Sequence[str] = ("Row", "Column"),
        title: str = "",
        total: Number = 0,
        notices: Sequence[str] = (),
    ) -> None:
        matrices = payoffs if _are_two_matrices(payoffs) else [payoffs]
        if frames := [one for one in matrices if hasattr(one, "index") and hasattr(one, "columns")]:
            names = list(frames[0].index), list(frames[0].columns)
            if (list(frames[-1].index), list(frames[-1].columns)) != names:
                raise InputError("the two data frames should have the same rows and columns")
            rows = names[0] if rows is None else rows
            columns = names[1] if columns is None else columns
        cells = _rows_of(payoffs) if len(matrices) == 1 else _paired(*map(_rows_of, matrices))
        if not cells or not cells[0]:
            raise InputError("a matrix needs a row and a column")
        own = listed(range(len(cells)) if rows is None else rows, "rows", len(cells))
        other = listed(
            range(len(cells[0])) if columns is None else columns, "columns", len(cells[0])
        )
        table = Table(
            ([MATRIX_HANDS[0]], [MATRIX_HANDS[1]]),
            [[1]],
            [own],
            lambda _g, _seen: other,
            lambda _h, at, _g, _columns: listed(cells[at], f"row {own[at]}", len(other)),
            sees_action=False,
        )
        self._adopt(table, players, title, total)
        self._notices = tuple(notices)

    @property
    def rows(self) -> tuple[Any, ...]:
        """The first player's actions."""
        return tuple(self._labels[0].actions(0))

    @property
    def columns(self) -> tuple[Any, ...]:
        """The second player's actions."""
        return tuple(self._labels[1].actions(0))

    @property
    def payoffs(self) -> tuple[tuple[Fraction, ...], ...]:
        """What the first player wins, row by row."""
        return tuple(tuple(map(Fraction, row)) for row in self._table.payoffs_to(0, 0, 0))

    @property
    def second_payoffs(self) -> tuple[tuple[Fraction, ...], ...]:
        """What the second player wins, row by row."""
        if (total := self.total) is None:
            return tuple(tuple(map(Fraction, row)) for row in self._table.payoffs_to(1, 0, 0))
        return tuple(tuple(total - payoff for payoff in row) for row in self.payoffs)

    def _size(self) -> str:
        return f"{len(self.rows):,} by {len(self.columns):,}"

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        game = super().from_description(description)
        if game.hands != tuple(zip(MATRIX_HANDS)) or game.sees_action:
            raise InputError('a matrix has the hands "row" and "column", and no action is seen')
        return game


def _rows_of(matrix: object) -> list[list[Any]]:
    return [listed(row, f"row {at}") for at, row in enumerate(listed(matrix, "a matrix"))]


def _are_two_matrices(given: object) -> bool:
    """Whether payoffs are `(A, B)`. With two columns, only types tell that from rows of pairs."""
    if not isinstance(given, tuple | list) or len(given) != len(PLAYERS):
        return False
    match given[0]:
        case [list(), *_]:
            return isinstance(given, tuple)
        case first:
            return getattr(first, "ndim", 0) == 2


def _paired(first: list[list[Any]], second: list[list[Any]]) -> list[list[Any]]:
    if list(map(len, first)) != list(map(len, second)):
        raise InputError("the two matrices should have the same shape")
    return [list(zip(*rows, strict=True)) for rows in zip(first, second, strict=True)]


def as_game(game: object) -> Game[Solution]:
    """A game as it is, and anything else as a matrix."""
    if isinstance(game, str | os.PathLike):
        raise InputError(f"{game} is not a game; open a file with read_game")
    return game if isinstance(game, Game) else MatrixGame(game)
