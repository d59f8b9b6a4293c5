"""A position, as text and as SVG."""

from collections.abc import Iterable, Sequence

from blockgames.es.rules.board import Cell, row_length
from blockgames.es.rules.grid import Grid
from blockgames.es.rules.position import Position

CELL = 28
SHADED, ELIMINATED, GRID, ACCENT = "#27364b", "#c3ccd8", "#8d99a9", "#c2410c"

# Text shows a longer side only near its ends and near these many of the latest moves.
_LONGEST_SIDE, _LATEST = 25, 5


def text(position: Position, grid: Grid, moves: Sequence[Cell]) -> str:
    """One character a cell, under the columns' numbers."""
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
    """Shaded cells dark, eliminated ones grey, and a dot on each legal move."""
    width, height = grid
    rows = [min(length, width) for length in position.board.rows[:height]]
    parts = [staircase(rows, width, height)]
    for turn, (column, row) in enumerate(position.cells, 1):
        if column <= width and row <= height:
            parts.append(box(column - 1, row - 1, 1, 1, f'fill="{SHADED}" stroke="{GRID}"'))
            parts.append(label(column - 0.5, row - 0.5, turn, "white"))
    parts += (
        f'<circle cx="{(c - 0.5) * CELL:.0f}" cy="{(r - 0.5) * CELL:.0f}" r="3" fill="{ACCENT}"/>'
        for c, r in moves
    )
    parts += (label(column + 0.5, -0.4, column + 1) for column in range(width))
    parts += (label(-0.5, row + 0.5, row + 1) for row in range(height))
    return document(parts, width + 1.5, height + 1.5)


def document(parts: Iterable[str], width: float, height: float) -> str:
    """An SVG of so many cells, with a margin of one above and to the left."""
    width, height = round(width * CELL), round(height * CELL)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="sans-serif" font-size="12" text-anchor="middle">\n'
        f'<rect width="{width}" height="{height}" fill="white"/>\n'
        f'<g transform="translate({CELL} {CELL})">\n' + "\n".join(parts) + "\n</g></svg>\n"
    )


def staircase(rows: Sequence[int], width: int, height: int) -> str:
    """The eliminated cells, under a grid."""
    outline = "".join(f"H{length * CELL}v{CELL}" for length in rows)
    grid = [f"M{column * CELL} 0v{height * CELL}" for column in range(width + 1)]
    grid += [f"M0 {row * CELL}h{width * CELL}" for row in range(height + 1)]
    return (
        f'<path d="M0 0{outline}H0z" fill="{ELIMINATED}"/>'
        f'<path d="{"".join(grid)}" stroke="{GRID}"/>'
    )


def box(left: int, top: int, width: int, height: int, style: str) -> str:
    """A rectangle, measured in cells."""
    return (
        f'<rect x="{left * CELL}" y="{top * CELL}" width="{width * CELL}" '
        f'height="{height * CELL}" {style}/>'
    )


def label(x: float, y: float, content: object, colour: str = SHADED) -> str:
    """Our own text, centred on a point that is measured in cells."""
    return f'<text x="{x * CELL:.0f}" y="{y * CELL + 4:.0f}" fill="{colour}">{content}</text>'
