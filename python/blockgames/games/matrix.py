"""A plain payoff matrix: the block game with one hand a side."""

import os
import warnings
from collections.abc import Hashable, Sequence
from fractions import Fraction
from types import FunctionType
from typing import Any, Self

from blockgames._support.numbers import Number
from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.game import Game
from blockgames.engine.results.solution import Solution
from blockgames.errors import InputError, Notice
from blockgames.games.blocks.game import BlockGame
from blockgames.games.blocks.table import MATRIX_HANDS, Table
from blockgames.games.lists import listed
from blockgames.games.payoffs import is_sequence

_ADVICE = "for a matrix for each player, give MatrixGame(first, second_payoffs=second)"


class MatrixGame(BlockGame):
    """The row player wins `payoffs[row][column]`, given as nested lists or an array.

    Every cell may instead be a pair, with what the row player wins and what the column player wins.
    A second matrix, `second_payoffs`, gives the same.

    The one hand of each player is called "row" or "column". Actions count from 0 unless named.
    `notices` say what a reader had to assume about the file that the matrix came from.

    >>> pennies = bg.MatrixGame([[1, -1], [-1, 1]], rows=["H", "T"], columns=["H", "T"])
    >>> print(bg.solve(pennies).strategies[1])
    column: H (1/2), T (1/2)
    """

    kind = "matrix"

    def __init__(
        self,
        payoffs: Any,
        *,
        second_payoffs: Any = None,
        rows: Sequence[Hashable] | None = None,
        columns: Sequence[Hashable] | None = None,
        players: Sequence[str] = ("Row", "Column"),
        title: str = "",
        total: Number = 0,
        notices: Sequence[str] = (),
    ) -> None:
        if _is_frame(payoffs):
            rows = list(payoffs.index) if rows is None else rows
            columns = list(payoffs.columns) if columns is None else columns
        cells = _rows_of(payoffs)
        if second_payoffs is not None:
            _require_same_names(payoffs, second_payoffs)
            cells = _paired(cells, _rows_of(second_payoffs))
        elif not _is_frame(payoffs):
            notices = [*notices, *_doubt_about_two_matrices(payoffs, cells)]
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


def _is_frame(matrix: object) -> bool:
    return hasattr(matrix, "index") and hasattr(matrix, "columns")


def _require_same_names(first: Any, second: Any) -> None:
    if _is_frame(first) and _is_frame(second):
        names = [(list(frame.index), list(frame.columns)) for frame in (first, second)]
        if names[0] != names[1]:
            raise InputError("the two data frames should have the same rows and columns")


def _doubt_about_two_matrices(given: Any, cells: list[list[Any]]) -> list[str]:
    """Two matrices with two columns each have the same shape as two rows of pairs."""
    if len(cells) != len(PLAYERS) or not cells[0] or not is_sequence(cell := cells[0][0]):
        return []
    if isinstance(cell, tuple) and isinstance(given, Sequence) and isinstance(given[0], list):
        return []
    if len(cell) != len(PLAYERS):
        raise InputError(
            f"a cell has {len(cell):,} entries, and not a pair for 2 players; {_ADVICE}"
        )
    notice = f"the payoffs were read as two rows of pairs, as lists of tuples always are; {_ADVICE}"
    warnings.warn(notice, Notice, stacklevel=3)
    return [notice]


def _paired(first: list[list[Any]], second: list[list[Any]]) -> list[list[Any]]:
    if list(map(len, first)) != list(map(len, second)):
        raise InputError("the two matrices should have the same shape")
    return [list(zip(*rows, strict=True)) for rows in zip(first, second, strict=True)]


def as_game(game: object) -> Game[Solution]:
    """A game as it is, and anything else as a matrix."""
    if isinstance(game, str | os.PathLike):
        raise InputError(f"{game} is not a game; open a file with read_game")
    if isinstance(getattr(game, "game", None), Game):
        raise InputError(f"a {type(game).__name__} is not a game; give its .game")
    if isinstance(game, type) and issubclass(game, Game):
        raise InputError(f"{game.__name__} is a kind of game; call it to make one")
    if isinstance(game, FunctionType):
        raise InputError(f"{game.__name__} is a function; call it, or give it to FunctionGame")
    return game if isinstance(game, Game) else MatrixGame(game)
