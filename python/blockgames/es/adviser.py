"""The best advice that a game's size allows: from a table, or else from a strategy."""

from dataclasses import dataclass
from math import log10

from blockgames.errors import InputError
from blockgames.es.rules.board import Board, Cell
from blockgames.es.rules.game import Game, deciding_grid
from blockgames.es.rules.position import Position
from blockgames.es.search.analysis import Analysis
from blockgames.es.search.limits import require_room_for
from blockgames.es.strategies.strategy import Strategy
from blockgames.progress import OnProgress

# Each takes a second or two: lengths and Grundy values with this many positions times a + b, and a
# table of this many positions.
_QUICK_DETAIL, _QUICK_TABLE = 2 * 10**8, 10**9


@dataclass(frozen=True)
class Advice:
    """What is known about a position. A field is None where its value is not known."""

    mover_wins: bool | None
    """Whether the player to move wins with best play."""
    winning_moves: tuple[Cell, ...]
    """The winning moves that are known: all of them from a table, and one from a strategy."""
    move: Cell
    """The move to play, whether or not it wins."""
    length: int | None = None
    """The entries still to come with best play."""
    grundy: int | None = None
    """The position's Grundy value in the game of filling the deciding board."""


class Adviser:
    """Advises on a game's positions from a table, or from a strategy if a table would be slow.

    A `thorough` adviser always makes the table, with lengths and Grundy values.
    """

    def __init__(self, game: Game, *, thorough: bool = False, progress: OnProgress = None) -> None:
        self._game, self._grid = game, deciding_grid(game)
        digits = self._grid.log_positions
        self._has_detail = thorough or digits <= log10(_QUICK_DETAIL / (game.a + game.b))
        if thorough:
            require_room_for(game, "lengths", "Grundy values")
        self.source: Analysis | Strategy
        """The table or the strategy that the advice comes from."""
        if not thorough and digits > log10(_QUICK_TABLE):
            try:
                self.source = Strategy(game)
                return
            except InputError:
                pass
        self.source = Analysis(game, progress=progress)

    def advise(self, at: Board | Position) -> Advice:
        """Who wins a position, and what to play there.

        A table gives every winning move. A strategy gives one, where it has one.
        """
        source, board = self.source, self._game.board_in_play(at)
        if isinstance(source, Strategy):
            if reply := source.reply(board):
                return Advice(True, (reply,), reply)
            return Advice(False if source.is_safe(board) else None, (), self._stall(board))
        winning = source.winning_moves(board)
        if not self._has_detail:
            return Advice(bool(winning), winning, winning[0] if winning else self._stall(board))
        grundy = source.grundy(board) if self._grid.holds(board) else None
        return Advice(bool(winning), winning, source.best_move(board), source.length(board), grundy)

    def _stall(self, board: Board) -> Cell:
        """A move that does not lose at once, if there is one."""
        game = self._game
        inside = next(self._grid.moves(board), None)
        return inside or (game.moves(board) or game.ending_moves(board))[0]
