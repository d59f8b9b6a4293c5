"""The games of a CSV file."""

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from blockgames._support.cells import Table, read_table
from blockgames._support.notices import FileNotices
from blockgames._support.numbers import excerpt
from blockgames.duplicate.files.entries import Entry
from blockgames.errors import InputError

MOST_CELLS = 50_000_000
COLUMNS = ("deal", "first", "second", "score", "second_score")

_NAMING = "give the file's own names, as in --deal Board --first NS --second EW"
_Records = Iterator[tuple[int, dict[str, str]]]
_EAST_WEST = re.compile(r"(?<![a-z])(e[-/ _]?w|east[-/ _]?west|o[-/ ]?w|second)(?![a-z])")
_OTHER_SCALE = re.compile(r"%|(?<![a-z])(mps?|imps?|vps?|match ?points?|pct|pair|no|id)(?![a-z])")
_POINTS = re.compile(r"[-+\N{MINUS SIGN}]?0*+[1-9][\d.,\s]*+")


@dataclass
class _Stray:
    """A column that was not asked for, and may hold the second seat's scores."""

    points: dict[int, str] = field(default_factory=dict)
    """The column's points by line, in the games whose score is empty or 0."""
    is_beside_scores: bool = False
    """Whether the column has other points in some game that has a score."""


def column_names(wanted: tuple[str, ...], columns: Mapping[str, str]) -> list[str]:
    """The file's name for each of the `wanted` columns."""
    if unknown := columns.keys() - set(COLUMNS):
        raise InputError(f"{min(unknown)} is not one of the columns {', '.join(COLUMNS)}")
    names = [columns.get(column, column).strip().lower() for column in wanted]
    if len(set(names)) < len(names):
        raise InputError("one column is named for two purposes")
    return names


def csv_entries(
    text: str, names: list[str], notices: FileNotices, *, has_second_score: bool = False
) -> tuple[list[Entry], str]:
    """The games, from the columns of these `names` in the order of `COLUMNS`, and the separator."""
    needed = names if has_second_score else names[:4]
    try:
        table = read_table(
            text, notices.path, needed, names, free_text=names[:3], most_cells=MOST_CELLS
        )
    except InputError as error:
        raise type(error)(f"{error}; {_NAMING}") from None
    records, strays = table.records, dict[str, _Stray]()
    if len(names) > 3:
        records = _whole_scores(table, names[3])
        if names[4] not in table.header.cells:
            strays = {name: _Stray() for name in table.header.cells if name not in names}
            records = _with_stray_scores(records, names[3], strays)
    # Names and scores repeat, so one copy of each text saves most of the memory.
    empty = [""] * len(names)
    entries = [
        Entry(line, *map(sys.intern, map(cells.get, names, empty))) for line, cells in records
    ]
    hidden = [entry for entry in entries if entry.deal.startswith("# ")]
    if hidden and len(hidden) < len(entries) and table.header.cells[0] == names[0]:
        line, deal = hidden[0].line, excerpt(hidden[0].deal)
        raise InputError(f"line {line}: {deal!r} could begin a comment or a game; remove the #")
    return _with_east_west(entries, strays, table.header.line, notices), table.separator


def _with_stray_scores(records: _Records, column: str, strays: dict[str, _Stray]) -> _Records:
    """Fill in the `strays` as the records go by, and drop those that are plainly something else."""
    for line, cells in records:
        for name in [name for name in cells if name in strays and _POINTS.fullmatch(cells[name])]:
            if not (score := cells.get(column, "")).strip("-0.,"):
                strays[name].points[line] = cells[name]
            elif cells[name].lstrip("-+") != score.lstrip("-+"):  # It may repeat the score.
                strays[name].is_beside_scores = True
                if not _EAST_WEST.search(name):
                    del strays[name]
        yield line, cells


def _with_east_west(
    entries: list[Entry], strays: dict[str, _Stray], line: int, notices: FileNotices
) -> list[Entry]:
    """Use a column whose name and numbers both say that it has the second seat's scores."""
    found = [name for name in strays if strays[name].points and not _OTHER_SCALE.search(name)]
    named = [name for name in found if _EAST_WEST.search(name)]
    if len(named) == 1 and not (stray := strays[named[0]]).is_beside_scores:
        notices.doubt(line, f"the column {excerpt(named[0])!r} was read as East-West's scores")
        return [entry._replace(second_score=stray.points.get(entry.line, "")) for entry in entries]
    for name in found:
        doubt = f"the column {excerpt(name)!r} is not used, but has numbers where the score"
        notices.doubt(line, f"{doubt} has none; if they are East-West's, give --second-score")
    return entries


def _whole_scores(table: Table, column: str) -> _Records:
    """Refuses a score such as 1,430 whose comma has split it over two columns."""
    following = [*table.header.cells, ""][table.header.cells.index(column) + 1]
    if not following or table.separator != ",":
        yield from table.records
    for line, cells in table.records:
        rest = cells.get(following, "")
        if len(rest) == 3 and re.fullmatch(r"[-+]?[1-7],\d\d0", whole := f"{cells[column]},{rest}"):
            raise InputError(f"line {line}: {whole} may be one score; quote it, or drop the comma")
        yield line, cells
