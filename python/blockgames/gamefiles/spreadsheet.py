"""A payoff matrix as CSV, with or without names for its rows and columns."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from blockgames._cells import NumberReader, Row, is_name, read_rows
from blockgames._numbers import excerpt
from blockgames.blocks import MatrixGame
from blockgames.errors import InputError
from blockgames.zerosum.labels import distinct_names

# Whether the rows have names, and whether the columns have.
_LAYOUTS = {
    "both": (True, True),
    "rows": (True, False),
    "columns": (False, True),
    "none": (False, False),
}
_ADVICE = "if names are meant, give the option labels as 'both', 'rows' or 'columns'"
_SUMMARIES = {"total", "totals", "sum", "min", "max", "mean", "average"}


def read_matrix(text: str, *, labels: str | None, decimal: str | None) -> MatrixGame:
    """The game in which the row player wins the number in each cell."""
    if labels is not None and labels not in _LAYOUTS:
        raise InputError(f"labels is 'both', 'rows', 'columns' or 'none', not {labels!r}")
    rows, separator = read_rows(text)
    title, rows, margin = _trim(rows)
    named_rows, named_columns = _LAYOUTS[labels] if labels else _find_names(rows)
    body = rows[1:] if named_columns else rows
    start = int(named_rows)
    width = max((len(row.cells) for row in body), default=0) - start
    if width < 1:
        raise InputError("the file has no payoffs")

    number = NumberReader((cell for row in body for cell in row.cells[start:]), separator, decimal)
    payoffs: list[list[int | Fraction]] = []
    for row in body:
        if len(row.cells) - start < width:
            found = len(row.cells) - start
            raise InputError(f"line {row.line}: {found} payoffs, where another row has {width}")
        payoffs.append([])
        for column, cell in enumerate(row.cells[start:], start=margin + start + 1):
            try:
                payoffs[-1].append(number(cell))
            except InputError as error:
                advice = (
                    f"; {_ADVICE}" if is_name(cell) and (row is rows[0] or not payoffs[-1]) else ""
                )
                raise type(error)(f"line {row.line}, column {column}: {error}{advice}") from None

    row_names = [row.cells[0] for row in body] if named_rows else _counted(len(body))
    column_names = _column_names(rows[0], start, width) if named_columns else _counted(width)
    game = MatrixGame(
        payoffs, rows=distinct_names(row_names), columns=distinct_names(column_names), title=title
    )
    notices = [] if labels else _doubts(body, start, named_columns)
    notices += [
        f"{name!r} was read as an action; remove it if it sums up the others"
        for name in (row_names[-1], column_names[-1])
        if name.lower() in _SUMMARIES
    ]
    game.notices = tuple(notices)
    return game


def _trim(rows: list[Row]) -> tuple[str, list[Row], int]:
    """Split off a title and comments, and drop the empty columns on the left."""

    def filled(row: Row) -> list[str]:
        return [cell for cell in row.cells if cell]

    rows = [r for r in rows if not (r.cells[0].startswith("#") and all(map(is_name, filled(r))))]
    numeric = [at for at, row in enumerate(rows) if not all(map(is_name, filled(row)))]
    if not numeric:
        raise InputError("the file has no payoffs")
    # Of the rows of text above the numbers, only the last can name the columns.
    top = numeric[0]
    payoffs = sum(not is_name(cell) for cell in filled(rows[numeric[-1]]))
    if top and (len(filled(rows[top - 1])) > 1 or payoffs == 1):
        top -= 1
    titles = [filled(row)[0] for row in rows[:top] if not row.cells[0].startswith("sep=")]
    rows = rows[top:]
    margin = min(row.cells.index(filled(row)[0]) for row in rows)
    return titles[0] if titles else "", [Row(r.line, r.cells[margin:]) for r in rows], margin


def _find_names(rows: Sequence[Row]) -> tuple[bool, bool]:
    (corner, *top), side = rows[0].cells, [row.cells[0] for row in rows[1:]]
    names_on_top, names_at_side = (
        bool(cells) and all(map(is_name, cells)) for cells in (top, side)
    )
    if not corner:
        if all(any(map(is_name, cells)) or _is_count(cells) for cells in (top, side)):
            return True, True
        raise InputError(f"line {rows[0].line}: the first cell is empty; {_ADVICE}")
    if not is_name(corner):
        return False, False
    if not top or not side:
        return names_at_side or not side, not top
    if not names_on_top and not names_at_side:
        raise InputError(f"line {rows[0].line}: {excerpt(corner)!r} is not a number; {_ADVICE}")
    return names_at_side, names_on_top


def _column_names(header: Row, start: int, width: int) -> list[str]:
    # Some programs write no cell for the corner.
    names = header.cells if len(header.cells) == width and header.cells[0] else header.cells[start:]
    if len(names) != width:
        raise InputError(f"line {header.line}: {len(names)} names for {width} columns of payoffs")
    return names


def _doubts(body: Sequence[Row], start: int, named_columns: bool) -> list[str]:
    """Numbers along an edge may be names, and nothing in the file can tell."""
    edges = {
        "row": [] if named_columns else body[0].cells[start:],
        "column": [] if start else [row.cells[0] for row in body],
    }
    # Where the other edge has names, this one is likely to have them too.
    other_is_named = start or named_columns
    return [
        f"the first {edge} counts {cells[0]}, {cells[1]}, ... and was read as payoffs; {_ADVICE}"
        for edge, cells in edges.items()
        if len(cells) > 1
        and len(body) > 1
        and (_is_count(cells) or (other_is_named and _rises_evenly(cells)))
    ]


def _rises_evenly(cells: Sequence[str]) -> bool:
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    steps = {int(later) - int(earlier) for earlier, later in pairwise(cells)}
    return len(steps) == 1 and min(steps) > 0


def _is_count(cells: Sequence[str]) -> bool:
    return any(list(cells) == _counted(len(cells), first) for first in (0, 1))


def _counted(count: int, first: int = 1) -> list[str]:
    return [str(number) for number in range(first, first + count)]
