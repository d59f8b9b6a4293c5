"""A position, as text, as SVG and as TikZ."""

from collections.abc import Iterable, Sequence

from blockgames.errors import TooLargeError
from blockgames.es.rules.board import Cell, row_length
from blockgames.es.rules.grid import Grid
from blockgames.es.rules.position import Position
from blockgames.es.templates import render

# Text shows a longer side only near its ends and near these many of the latest moves.
_LONGEST_SIDE, _LATEST = 25, 5
# TeX's numbers end at 16,383, and its memory long before that.
_LONGEST_TIKZ_SIDE, _MOST_TIKZ_ENTRIES = 1_000, 5_000


def text(position: Position, grid: Grid, moves: Sequence[Cell]) -> str:
    """A position with one character for each cell, under the columns' numbers."""
    marks = dict.fromkeys(moves, "o") | dict.fromkeys(position.cells, "#")
    latest = position.cells[-_LATEST:]
    columns = _shown(grid.width, (cell.column for cell in latest))
    rows = _shown(grid.height, (cell.row for cell in latest))

    def mark(column: int | None, row: int | None) -> str:
        if column is None or row is None:
            return " "
        return marks.get(
            Cell(column, row), "x" if column <= row_length(position.board, row) else "."
        )

    lines = [["", *(str(column or "…") for column in columns)]]
    lines += [[str(row or "…"), *(mark(column, row) for column in columns)] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(" ".join(map(str.rjust, line, widths)).rstrip() for line in lines)


def _shown(length: int, of_interest: Iterable[int]) -> list[int | None]:
    """The rows or columns to draw, with None where some are left out."""
    if length <= _LONGEST_SIDE:
        return [*range(1, length + 1)]
    near = {at + step for at in (1, length, *of_interest) for step in range(-2, 3)}
    shown: list[int | None] = []
    for at in sorted(at for at in near if 1 <= at <= length):
        shown += [at] if at - 1 in near else [None, at]
    return shown


def svg(position: Position, grid: Grid, moves: Sequence[Cell]) -> str:
    """A position with shaded cells dark, eliminated ones grey, and a dot on each legal move."""
    return _drawn("board.svg", position, grid, moves=moves)


def tikz(position: Position, grid: Grid, moves: Sequence[Cell], *, standalone: bool) -> str:
    """The same picture for LaTeX."""
    if max(grid) > _LONGEST_TIKZ_SIDE or len(position) > _MOST_TIKZ_ENTRIES:
        raise TooLargeError(
            f"a TikZ picture has at most {_LONGEST_TIKZ_SIDE:,} cells a side and "
            f"{_MOST_TIKZ_ENTRIES:,} entries; SVG can show more"
        )
    return _drawn("board.tex", position, grid, moves=moves, standalone=standalone)


def _drawn(template: str, position: Position, grid: Grid, **values: object) -> str:
    rows = [min(length, grid.width) for length in position.board.rows[: grid.height]]
    shaded = [
        (turn, cell)
        for turn, cell in enumerate(position.cells, 1)
        if cell.column <= grid.width and cell.row <= grid.height
    ]
    return render(template, grid=grid, rows=rows, shaded=shaded, **values)
