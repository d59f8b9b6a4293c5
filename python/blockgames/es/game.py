"""The rules: which subsequences end the game, and whether ending it wins."""

from dataclasses import KW_ONLY, dataclass

from blockgames._numbers import whole
from blockgames.errors import InputError, TooLargeError
from blockgames.es import drawing
from blockgames.es.board import Board, Cell
from blockgames.es.position import Position

LONGEST = 1_000_000


@dataclass(frozen=True)
class Game:
    """Players take turns to add a number, until `a` of them ascend or `b` descend.

    Whoever does that loses, or wins if play is `normal`. The board has `a - 1` columns and `b - 1`
    rows, and a move that leaves it ends the game.
    """

    a: int
    b: int
    _: KW_ONLY
    normal: bool = False

    def __post_init__(self) -> None:
        for name in ("a", "b"):
            object.__setattr__(self, name, whole(getattr(self, name), name, least=2))
        if max(self.a, self.b) > LONGEST:
            raise TooLargeError(f"a and b can be at most {LONGEST:,}")

    def __str__(self) -> str:
        return f"({self.a},{self.b}), {'normal' if self.normal else 'misère'} play"

    @property
    def deciding_size(self) -> tuple[int, int]:
        """The columns and rows of the board that decides the game: whoever fills it wins.

        It is smaller in normal play, where the last row and column let the opponent finish.
        """
        margin = 2 if self.normal else 1
        return self.a - margin, self.b - margin

    def is_over(self, board: Board) -> bool:
        """Whether `a` entries ascend or `b` descend."""
        return not board._fits(self.a - 1, self.b - 1)

    def moves(self, board: Board) -> tuple[Cell, ...]:
        """The cells that the next entry can shade without ending the game."""
        return () if self.is_over(board) else tuple(board._moves(self.a - 1, self.b - 1))

    def ending_moves(self, board: Board) -> tuple[Cell, ...]:
        """The cells, just off the board, of the entries that would end the game."""
        if self.is_over(board):
            return ()
        cells = board._moves(self.a, self.b)
        return tuple(cell for cell in cells if cell.column == self.a or cell.row == self.b)

    def winner(self, position: Position) -> int | None:
        """Who has won, 1 or 2, or None while the game goes on."""
        for earlier, (column, row) in enumerate(position.cells):
            if column == self.a or row == self.b:
                return (earlier + (not self.normal)) % 2 + 1
        return None

    def word(self, board: Board) -> str:
        """The boundary from the board's top right to its bottom left.

        Each column gives an E, and each row an N.
        """
        return self._in_play(board)._word(self.a - 1, self.b - 1)

    def text(self, position: Position) -> str:
        """The board in characters: # shaded, x eliminated, o a legal move, and . any other."""
        return drawing.text(position, self.a - 1, self.b - 1, self.moves(position.board))

    def svg(self, position: Position) -> str:
        """The board as an SVG document, with the shaded cells numbered in the order of play."""
        return drawing.svg(position, self.a - 1, self.b - 1, self.moves(position.board))

    def _in_play(self, board: Board) -> Board:
        if not isinstance(board, Board):
            raise InputError(
                f"expected a Board, such as position.board, not {type(board).__name__}"
            )
        if self.is_over(board):
            ended = f"{self.a} entries ascend" if board.ascending >= self.a else None
            raise InputError(f"the game is over: {ended or f'{self.b} entries descend'}")
        return board

    def _last_entries(self) -> int:
        """The entries that follow the filling of the deciding board."""
        return 2 if self.normal else 1
