"""Answers about any position, from a table of them all."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from blockgames._support.files import FilePath
from blockgames._support.tables import Table, Tabular, write_csv
from blockgames.errors import InputError
from blockgames.es.certificates.files import require_savable, write_positions
from blockgames.es.rules.board import Board, Cell, after_legal, unchecked_board
from blockgames.es.rules.game import Game, closing_entries, deciding_grid
from blockgames.es.rules.position import Position
from blockgames.es.search.limits import require_room_for, staircases_for, thread_count
from blockgames.es.search.solving import SearchResult, result_of
from blockgames.progress import OnProgress, report, reporter

_BATCH = 10_000


class Analysis(Tabular):
    """Every position of a game, solved. The table takes one bit a position.

    Lengths and Grundy values each take four bytes more, and are found when first asked for. Pass
    `lengths=True` if you will ask for lengths: a game with no room for them is then refused at
    once, and not after the search. `savable=True` does the like for `save`.
    """

    def __init__(
        self,
        game: Game,
        *,
        lengths: bool = False,
        savable: bool = False,
        threads: int | None = None,
        progress: OnProgress = None,
    ) -> None:
        if lengths:
            require_room_for(game, "lengths")
        if savable:
            require_savable(game)
        threads = thread_count(threads)
        self._staircases = staircases_for(game, threads, keeps_table=True)
        self._table = self._staircases.table(threads, reporter(progress, "searching"))
        self._progress = progress
        self._grid = deciding_grid(game)
        self._is_turned = game.a < game.b
        self.game: Game = game
        """The game that was solved."""
        self.result: SearchResult = result_of(game, self._table.census())
        """The game's winner, and the counts of its positions."""

    def mover_wins(self, at: Board | Position) -> bool:
        """Whether the player to move wins with best play."""
        board = self.game.board_in_play(at)
        return not self._grid.holds(board) or not self._table.is_p(self._rows(board))

    def winning_moves(self, at: Board | Position) -> tuple[Cell, ...]:
        """Every move that keeps a win. In normal play these may be the ones that end the game."""
        board = self.game.board_in_play(at)
        if not self._grid.holds(board):
            return self.game.ending_moves(board)
        cells = self._grid.moves(board)
        is_p = self._table.is_p
        return tuple(cell for cell in cells if is_p(self._rows(after_legal(board, cell))))

    def length(self, at: Board | Position | None = None) -> int:
        """The entries still to come when the winner hurries and the loser stalls."""
        board = Board() if at is None else self.game.board_in_play(at)
        if not self._grid.holds(board):
            return 1
        moves = self._lengths[self._staircases.rank(self._rows(board))]
        return int(moves) + closing_entries(self.game)

    def best_move(self, at: Board | Position) -> Cell:
        """The move that wins most quickly, or else the one that loses most slowly."""
        game, board = self.game, self.game.board_in_play(at)

        def length_after(cell: Cell) -> int:
            after = after_legal(board, cell)
            return 0 if game.is_over(after) else self.length(after)

        if winning := self.winning_moves(board):
            return min(winning, key=length_after)
        return max(game.moves(board) or game.ending_moves(board), key=length_after)

    def grundy(self, at: Board | Position | None = None) -> int:
        """The Grundy value in the game of filling the deciding board. It is 0 at a P-position."""
        board = Board() if at is None else self.game.board_in_play(at)
        if not self._grid.holds(board):
            raise InputError("the position is outside the deciding board: the mover wins at once")
        return int(self._grundy_values[self._staircases.rank(self._rows(board))])

    def p_positions(self) -> Iterator[Board]:
        """The positions that are lost for the player to move. No move leads to an earlier one."""
        first = 0
        while batch := self._table.p_positions(first, _BATCH):
            first = self._staircases.rank(batch[-1]) + 1
            boards = (unchecked_board(tuple(filter(None, rows))) for rows in batch)
            yield from map(Board.transposed, boards) if self._is_turned else boards

    def save(self, path: FilePath) -> None:
        """Write the P-positions as a certificate of who wins, which `verify` rechecks."""
        require_savable(self.game)
        write_positions(path, self.game, self.result.winner, self._table.bits(), self._progress)

    def write_csv(self, path: FilePath) -> None:
        """Write the P-positions: the eliminated cells in each row of the deciding board."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        height = max(self._grid.height, 1)

        def lines() -> Iterator[list[int]]:
            for done, board in enumerate(self.p_positions()):
                if done % _BATCH == 0:
                    report(self._progress, "writing", done, self.result.p_positions)
                yield [*board.rows, *[0] * (height - board.descending)]

        return Table([f"row{row + 1}" for row in range(height)], lines(), self.result.p_positions)

    @cached_property
    def _lengths(self) -> NDArray[np.uint32]:
        return self._for_each_position(self._staircases.lengths, "lengths")

    @cached_property
    def _grundy_values(self) -> NDArray[np.uint32]:
        return self._for_each_position(self._staircases.grundy_values, "Grundy values")

    def _for_each_position(
        self, find: Callable[[Callable[[int, int], None]], NDArray[np.uint32]], what: str
    ) -> NDArray[np.uint32]:
        require_room_for(self.game, what)
        return find(reporter(self._progress, f"finding {what}"))

    def _rows(self, board: Board) -> tuple[int, ...]:
        return (board.transposed() if self._is_turned else board).rows

    def __getstate__(self) -> dict[str, object]:
        # A callback belongs to the process that gave it.
        return vars(self) | {"_progress": None}

    def __repr__(self) -> str:
        return f"<Analysis of {self.game}: Player {self.result.winner} wins>"
