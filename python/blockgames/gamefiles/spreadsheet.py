"""A payoff matrix as CSV, with or without names for its rows and columns."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import TypeVar

from blockgames._support.cell_numbers import NumberReader
from blockgames._support.cells import Row, is_name, marked_rows_notice
from blockgames._support.numbers import counted, excerpt
from blockgames.engine.model.labels import distinct_names
from blockgames.errors import InputError
from blockgames.gamefiles import matchups, pairs
from blockgames.gamefiles.lookalikes import AS_PAIRS, doubt_about_list, doubt_about_pairs
from blockgames.games.matrix import MatrixGame
from blockgames.games.payoffs import Payoff

# Whether the rows have names, and whether the columns have.
_LAYOUTS = {
    "both": (True, True),
    "rows": (True, False),
    "columns": (False, True),
    "none": (False, False),
}
_ADVICE = "if names are meant, give the option --labels as 'both', 'rows' or 'columns'"
_IF_COMMENT = "; the line is as wide as the table, so delete it if it is a comment"
_ZERO_SUM = "each cell was read as one number and no pair, so Column pays what Row wins"
_SUMMARY = re.compile(
    r"\b(totals?|sum|m(in|ax)(im(um|a|ax|in))?|mean|average|avg|overall)\b", re.IGNORECASE
)

T = TypeVar("T", bound=Payoff)


def read_matrix(
    text: str, *, labels: str | None, decimal: str | None, expects_pairs: bool = False
) -> MatrixGame:
    """The game in which each cell has what the row player wins, or what each player does."""
    if labels is not None and labels not in _LAYOUTS:
        raise InputError(f"labels is 'both', 'rows', 'columns' or 'none', not {labels!r}")
    rows, separator = pairs.rows_with_pairs(text, expects_pairs=expects_pairs)
    if "(" in text or "[" in text or "%\n" in text:
        matchups.drop_counts(rows)
    rows, notices = _settle_marked(rows, labels)
    title, rows, margin = _trim(rows, named_rows=labels in ("both", "rows"))
    notices += [] if labels else doubt_about_list(rows)
    named_rows, named_columns = _LAYOUTS[labels] if labels else _find_names(rows)
    body = rows[1:] if named_columns else rows
    start = int(named_rows)
    width = max((len(row.cells) for row in body), default=0) - start
    if width < 1:
        raise InputError("the file has no payoffs")
    if unnamed := next((row for row in body if named_rows and not row.cells[0]), None):
        mend = "keep one row of column names, and one column of row names"
        raise InputError(f"line {unnamed.line}: the row has no name in its first cell; {mend}")

    grid = [row.cells[start:] for row in body]
    row_names = [row.cells[0] for row in body] if named_rows else None
    column_names = _column_names(rows[0], start, width) if named_columns else None
    notices += matchups.keep_own_shares(grid)
    reading = pairs.reading_of(grid, separator, decimal, expects_pairs=expects_pairs)
    notices += reading.notices
    payoffs: Sequence[Sequence[Payoff]]
    if reading.has_pairs:
        pair = pairs.PairReader([cell for cells in grid for cell in cells], decimal)
        payoffs = _read_cells(pair, body, grid, rows[0], first_column=margin + start + 1)
    else:
        mirrors = matchups.Mirrors(grid, row_names, column_names)
        number = NumberReader((cell for cells in grid for cell in cells), separator, decimal)
        payoffs = _read_cells(number, body, grid, rows[0], first_column=margin + start + 1)
        notices += mirrors.fill(payoffs)
        notices += [_ZERO_SUM] * expects_pairs + doubt_about_pairs(grid, column_names or ())

    row_names, column_names = row_names or _counted(len(body)), column_names or _counted(width)
    notices += [] if labels else _doubts(body, named_rows, named_columns)
    notices += [
        f"{name!r} was read as an action; remove it if it sums up the others"
        for name in (row_names[-1], column_names[-1])
        if _SUMMARY.search(name) and not any(repr(name) in notice for notice in notices)
    ]
    return MatrixGame(
        payoffs,
        rows=distinct_names(row_names),
        columns=distinct_names(column_names),
        title=title,
        notices=notices,
    )


def _read_cells(
    read: Callable[[str], T],
    body: Sequence[Row],
    grid: Sequence[Sequence[str]],
    top: Row,
    *,
    first_column: int,
) -> list[list[T]]:
    """The payoffs of the rows in `body`, whose cells without their names are in `grid`."""
    payoffs: list[list[T]] = []
    width = max(map(len, grid))
    for row, cells in zip(body, grid, strict=True):
        if len(cells) < width:
            raise InputError(
                f"line {row.line}: {counted(len(cells), 'payoff')}, where another row has {width}"
                + "; delete the line if it is a heading" * (not cells)
            )
        payoffs.append([])
        for column, cell in enumerate(cells, start=first_column):
            try:
                payoffs[-1].append(read(cell))
            except InputError as error:
                may_be_name = is_name(cell) and (row is top or not payoffs[-1])
                advice = _IF_COMMENT if row.is_marked else f"; {_ADVICE}" * may_be_name
                advice += f"; {AS_PAIRS}" * cell.endswith("/0")
                cause = pairs.too_many_players(cell) or f"{error}{advice}"
                raise type(error)(f"line {row.line}, column {column}: {cause}") from None
    return payoffs


def _settle_marked(rows: list[Row], labels: str | None) -> tuple[list[Row], list[str]]:
    """Keep the rows that begin with `# `, unless the table has no names for them to begin with."""
    if not (marked := [row for row in rows if row.is_marked]):
        return rows, []
    last = next((row.cells[0] for row in reversed(rows) if not row.is_marked), "")
    has_no_names = bool(last) and not is_name(last) and labels not in ("both", "rows")
    header = rows[0] if is_name(rows[0].cells[0][1:]) else None
    hidden = {row.line for row in marked if has_no_names and row is not header}
    kept = [row.line for row in marked if row.line not in hidden]
    fates = (kept, True), (sorted(hidden), False)
    notices = [marked_rows_notice(lines, are_kept=fate) for lines, fate in fates if lines]
    return [row for row in rows if row.line not in hidden], notices


def _trim(rows: list[Row], named_rows: bool) -> tuple[str, list[Row], int]:
    """Split off the title, and drop the empty columns on the left."""

    def filled(row: Row) -> list[str]:
        return [cell for cell in row.cells if cell]

    def indent(row: Row) -> int:
        return row.cells.index(filled(row)[0])

    last = next((row for row in reversed(rows) if not all(map(is_name, filled(row)))), None)
    if last is None:
        raise InputError("the file has no payoffs")
    width = len(last.cells) - indent(last) - (named_rows or is_name(filled(last)[0]))

    def is_title(row: Row) -> bool:
        """Text that is too short to name the columns, and is not placed as if it did."""
        cells = filled(row)
        is_placed = len(cells) > 1 and indent(row) > indent(last)
        return all(map(is_name, cells)) and len(cells) < width and not is_placed

    titles = list(takewhile(is_title, rows))
    rows = rows[len(titles) :]
    margin = min(map(indent, rows))
    title = filled(titles[0])[0] if titles else ""
    return title, [Row(row.line, row.cells[margin:], row.is_marked) for row in rows], margin


def _find_names(rows: Sequence[Row]) -> tuple[bool, bool]:
    (corner, *top), side = rows[0].cells, [row.cells[0] for row in rows[1:]]
    names_on_top, names_at_side = (
        bool(cells) and all(map(is_name, cells)) for cells in (top, side)
    )
    if matchups.has_blank_diagonal([row.cells for row in rows]) and not names_at_side:
        return False, False
    if not corner.strip("-–—/\\"):
        if all(any(map(is_name, cells)) or _is_count(cells) for cells in (top, side)):
            return True, True
        if corner:
            return False, False
        raise InputError(f"line {rows[0].line}: the first cell is empty; {_ADVICE}")
    if not is_name(corner):
        return False, False
    if not top or not side:
        return names_at_side or not side, not top
    if not names_on_top and not names_at_side:
        advice = _ADVICE + _IF_COMMENT * rows[0].is_marked
        raise InputError(f"line {rows[0].line}: {excerpt(corner)!r} is not a number; {advice}")
    return names_at_side, names_on_top


def _column_names(header: Row, start: int, width: int) -> list[str]:
    # Some programs write no cell for the corner.
    names = header.cells if len(header.cells) == width and header.cells[0] else header.cells[start:]
    if len(names) != width:
        sizes = f"{counted(len(names), 'name')} for {counted(width, 'column')}"
        advice = "; put each pair of payoffs in brackets, as in (3,2)" * (width == 2 * len(names))
        raise InputError(f"line {header.line}: {sizes} of payoffs{advice}")
    return names


def _doubts(body: Sequence[Row], named_rows: bool, named_columns: bool) -> list[str]:
    """Numbers along an edge may be names, if they count up or if the other edge has names."""
    edges = {
        "row": [] if named_columns else body[0].cells[named_rows:],
        "column": [] if named_rows else [row.cells[0] for row in body],
    }
    return [
        f"the first {edge} ({excerpt(', '.join(cells), 20)}) was read as payoffs and not as names; "
        "the option --labels settles this"
        for edge, cells in edges.items()
        if len(cells) > 1 and len(body) > 1 and (named_rows or named_columns or _is_count(cells))
    ]


def _is_count(cells: Sequence[str]) -> bool:
    return any(list(cells) == _counted(len(cells), first) for first in (0, 1))


def _counted(count: int, first: int = 1) -> list[str]:
    return [str(number) for number in range(first, first + count)]
