"""The rules: which subsequences end the game, and whether ending it wins."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from blockgames._support.numbers import whole
from blockgames.errors import InputError, TooLargeError
from blockgames.es.rules import drawing
from blockgames.es.rules.board import Board, Cell
from blockgames.es.rules.grid import Grid
from blockgames.es.rules.position import Position

LONGEST = 1_000_000


@dataclass(frozen=True)
class Game:
    """Players take turns to add a number, until `a` of them ascend or `b` descend.

    Whoever does that loses, or wins if play is `normal`. The board has `a - 1` columns and `b - 1`
    rows, and a move that leaves it ends the game.
    """

    a: int
    """The length of an ascending subsequence that ends the game."""
    b: int
    """The length of a descending subsequence that ends the game."""
    _: KW_ONLY
    normal: bool = False
    """Whether ending the game wins it. If not, play is misère."""

    def __post_init__(self) -> None:
        for name in ("a", "b"):
            object.__setattr__(self, name, whole(getattr(self, name), name, least=2))
        if self.normal not in (False, True):
            raise InputError(f"normal must be True or False, not {self.normal!r}")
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

    def is_over(self, at: Board | Position) -> bool:
        """Whether `a` entries ascend or `b` descend."""
        board = _board_of(at)
        return board.ascending >= self.a or board.descending >= self.b

    def board_in_play(self, at: Board | Position) -> Board:
        """The position's board. If the game is over there, an error says how it ended."""
        board = _board_of(at)
        if self.is_over(board):
            ended = f"{self.a} entries ascend" if board.ascending >= self.a else None
            raise InputError(f"the game is over: {ended or f'{self.b} entries descend'}")
        return board

    def moves(self, at: Board | Position) -> tuple[Cell, ...]:
        """The cells that the next entry can shade without ending the game."""
        return () if self.is_over(at) else tuple(self._grid.moves(_board_of(at)))

    def ending_moves(self, at: Board | Position) -> tuple[Cell, ...]:
        """The cells, just off the board, of the entries that would end the game."""
        cells = () if self.is_over(at) else Grid(self.a, self.b).moves(_board_of(at))
        return tuple(filter(self._ends, cells))

    def ending_entry(self, position: Position) -> int | None:
        """The entry that ended the game, counted from 1, or None while it goes on."""
        if not isinstance(position, Position):
            raise InputError("only a Position tells who played which entry")
        return next((n for n, cell in enumerate(position.cells, 1) if self._ends(cell)), None)

    def winner(self, position: Position) -> int | None:
        """Who has won, 1 or 2, or None while the game goes on."""
        entry = self.ending_entry(position)
        return None if entry is None else (entry + self.normal) % 2 + 1

    def word(self, at: Board | Position) -> str:
        """The boundary word, from the board's top right to its bottom left.

        Each column gives an E, and each row an N.
        """
        return self._grid.word(self.board_in_play(at))

    def text(self, at: Board | Position, *, moves: Sequence[Cell] | None = None) -> str:
        """The board in characters: # shaded, x eliminated, o a legal move, and . any other.

        Give `moves` where not all are open, as with a finite deck.
        """
        moves = self.moves(at) if moves is None else moves
        return drawing.text(_position_of(at), self._grid, moves)

    def svg(self, at: Board | Position) -> str:
        """The board as an SVG document, with the shaded cells numbered in the order of play."""
        return drawing.svg(_position_of(at), self._grid, self.moves(at))

    def tikz(self, at: Board | Position, *, standalone: bool = False) -> str:
        """The same picture as a `tikzpicture`, or if `standalone` as a whole LaTeX document."""
        return drawing.tikz(_position_of(at), self._grid, self.moves(at), standalone=standalone)

    @property
    def _grid(self) -> Grid:
        return Grid(self.a - 1, self.b - 1)

    def _ends(self, cell: Cell) -> bool:
        return cell.column == self.a or cell.row == self.b


def deciding_grid(game: Game) -> Grid:
    """The grid of the board that decides the game: whoever fills it wins."""
    return Grid(*game.deciding_size)


def closing_entries(game: Game) -> int:
    """How many entries follow the filling of the deciding board."""
    return 2 if game.normal else 1


def _board_of(at: Board | Position) -> Board:
    if not isinstance(at, Board | Position):
        raise InputError(f"expected a Board or a Position, not {type(at).__name__}")
    return at if isinstance(at, Board) else at.board


def _position_of(at: Board | Position) -> Position:
    return at if isinstance(at, Position) else Position.from_board(_board_of(at))
