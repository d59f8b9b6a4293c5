"""The rows of a PBN table, such as `ScoreTable`."""

import re
from functools import cache
from itertools import groupby
from typing import NamedTuple

from blockgames._support.notices import FileNotices
from blockgames.bridge.records.tags import UNKNOWN, Rows, Tag, Word

MOST_COLUMNS = 100
ROW_SET_ASIDE = "the row is set aside"


class _Column(NamedTuple):
    name: str
    width: int
    """The least width of the column's cells, or 0 if the header does not say."""

    @property
    def has_names(self) -> bool:
        return "name" in self.name or self.name in ("north", "east", "south", "west", "club")

    def may_hold(self, cell: str) -> bool:
        """Whether a cell that was cut out by the widths can be this column's."""
        if self.name.startswith("pairid") and cell != "-" and not any(map(str.isdigit, cell)):
            return False
        return self.has_names or (" " not in cell and bool(cell or self.width))


def table_rows(tag: Tag, notices: FileNotices) -> Rows:
    """Each row's line and its known cells. A row that does not fit the header is set aside."""
    columns = [_column(part) for part in tag.value.rstrip("; ").split(";")]
    lines = [list(words) for _, words in groupby(tag.words, lambda word: word.line)]
    rows, has_names = [], any(column.has_names for column in columns)
    for words in _flowing_rows(lines, len(columns)) or lines:
        cells = [word.text for word in words]
        if len(cells) != len(columns):
            cells = _by_widths(words[0].source, columns)
        elif has_names and "" in (aligned := _by_widths(words[0].source, columns)):
            # An empty cell and a space in a name leave the right number of words.
            has_space = any(" " in cell and cell not in cells for cell in aligned)
            cells = aligned if has_space else cells
        if cells:
            named = zip((column.name for column in columns), cells, strict=True)
            rows.append((words[0].line, {name: c for name, c in named if c not in UNKNOWN}))
        else:
            notices.fault(
                f"line {words[0].line}: the rows of this table do not all have {len(columns)} "
                "cells; write - for an empty one, and put a name in quotes",
                ROW_SET_ASIDE,
            )
    return tuple(rows)


def _column(text: str) -> _Column:
    name, _, layout = text.partition("\\")
    width = re.match(r"\\?([0-9]{1,3})", layout)
    return _Column(name.strip(" +-").lower(), int(width[1]) if width else 0)


def _flowing_rows(lines: list[list[Word]], width: int) -> list[list[Word]]:
    """The rows, if each run of lines holds whole ones. PBN lets a row wrap, or share a line."""
    sizes = {len(words) for words in lines}
    if width in sizes and min(sizes) < width:
        return []  # Where other rows fit on a line, the short ones lack cells.
    rows: list[list[Word]] = []
    run: list[Word] = []
    for words in lines:
        run += words
        if len(run) >= width:
            if len(run) % width:
                return []
            rows += (run[at : at + width] for at in range(0, len(run), width))
            run = []
    return [] if run else rows


def _by_widths(line: str, columns: list[_Column]) -> list[str]:
    """The cells of a line that has a space in a name or an empty cell, or none if it does not fit.

    As in PBN's export format, each cell fills its column's width, and one space follows it.
    """
    cells, at = [], 0
    for column in columns:
        found = _cell_pattern(column.width).match(line, at)
        if found is None:
            return []
        cells.append(found[0].strip().strip('"'))
        at = found.end()
    if (rest := line[at:].strip()) and not columns[-1].has_names:
        return []
    cells[-1] = f"{cells[-1]} {rest}".strip()
    if not all(map(_Column.may_hold, columns, cells)):
        return []
    if any(column.has_names and not column.width for column in columns[:-1]):
        # Nothing shows where one name ends and the next begins.
        return ["" if column.has_names else c for column, c in zip(columns, cells, strict=True)]
    return cells


@cache
def _cell_pattern(width: int) -> re.Pattern[str]:
    if not width:
        return re.compile(r'\s*+("[^"]*+"|\S++)(\s|$)|$')
    # A cell may be too long for its column, and the line may end early.
    return re.compile(rf".{{{width}}}(?<=\S)\S*+(\s|$)|.{{{width}}}(\s|$)|.{{0,{width}}}$")
