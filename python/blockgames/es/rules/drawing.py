"""Boards and shapes, as text and as SVG."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import ceil

from blockgames.errors import TooLargeError
from blockgames.es.rules.board import Cell
from blockgames.es.rules.position import Position
from blockgames.es.strategies.pattern import Pattern

CELL = 28
SHADED, ELIMINATED, GRID, ACCENT = "#27364b", "#c3ccd8", "#8d99a9", "#c2410c"

# Text shows a longer side only near its ends and near these many of the latest moves.
_LONGEST_SIDE, _LATEST = 25, 5
_MOST_SHAPES = 500


def text(position: Position, width: int, height: int, moves: Sequence[Cell]) -> str:
    """One character a cell, under the columns' numbers."""
    marks = dict.fromkeys(moves, "o") | dict.fromkeys(position.cells, "#")
    latest = position.cells[-_LATEST:]
    columns = _shown(width, (cell.column for cell in latest))
    rows = _shown(height, (cell.row for cell in latest))

    def mark(column: int | None, row: int | None) -> str:
        if column is None or row is None:
            return " "
        return marks.get(Cell(column, row), "x" if column <= position.board._row(row) else ".")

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


def svg(position: Position, width: int, height: int, moves: Sequence[Cell]) -> str:
    """Shaded cells dark, eliminated ones grey, and a dot on each legal move."""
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


def shapes_svg(shapes: Sequence[Sequence[Pattern]]) -> str:
    """Each shape with its gaps. A gap that can be longer is drawn as its least, and then a band."""
    if len(shapes) > _MOST_SHAPES:
        raise TooLargeError(f"a picture shows at most {_MOST_SHAPES} shapes")
    height = len(shapes[0]) - 1
    pitch = max(8, *(sum(map(sum, shape)) + 1 for shape in shapes))
    across = min(len(shapes), max(1, 32 // pitch))
    panels = []
    for at, shape in enumerate(shapes):
        left, top = at % across * pitch * CELL, at // across * (height + 2) * CELL
        panels.append(f'<g transform="translate({left} {top})">{_shape(shape, height)}</g>')
    return document(panels, across * pitch + 1, ceil(len(shapes) / across) * (height + 2) + 0.5)


def _shape(shape: Sequence[Pattern], height: int) -> str:
    edges = list(accumulate(map(sum, reversed(shape))))
    parts = [staircase(edges[-2::-1], edges[-1], height)]
    for edge, (_, step) in zip(edges, reversed(shape), strict=True):
        if step:
            style = f'fill="{ACCENT}" fill-opacity=".16" stroke="{ACCENT}" stroke-dasharray="4 3"'
            parts.append(box(edge - step, 0, step, height, style))
    return "".join([*parts, label(edges[-1] / 2, height + 0.5, " · ".join(map(str, shape)))])
