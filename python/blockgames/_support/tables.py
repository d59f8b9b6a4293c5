"""Results that are tables: as a data frame, as HTML for a notebook, and as CSV."""

import csv
import re
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Self, TextIO

from blockgames._support.extras import require_extra
from blockgames._support.files import FilePath, writing
from blockgames._support.machine import require_memory
from blockgames._support.numbers import approximate, excerpt, spell
from blockgames._support.pages import notebook_table

if TYPE_CHECKING:
    import pandas as pd

_NOTEBOOK_ROWS = 60
_BYTES_A_CELL = 100


class Table(NamedTuple):
    """Rows of plain values. None is an empty cell."""

    header: Sequence[Hashable]
    rows: Iterable[Sequence[object]]
    most_rows: int = 0
    """For a table that may be huge, a bound on its length."""
    names: int = 0
    """So many columns at the left hold a user's names, which may be values of any type."""
    has_index: bool = False
    """Whether the first column names the rows."""


class Rounded(float):
    """A number that is written with at most 15 digits."""

    text: str

    @classmethod
    def of(cls, number: Fraction | float) -> Self:
        """The float nearest to a number. A fraction is rounded for writing only once."""
        rounded = cls(number)
        rounded.text = approximate(number, 15) if isinstance(number, Fraction) else f"{number:.15g}"
        return rounded


class Tabular:
    """A result that is a table. A notebook shows its first rows."""

    def _tabulate(self) -> Table:
        raise NotImplementedError

    def to_frame(self) -> "pd.DataFrame":
        """The table as a pandas data frame. Exact numbers stay fractions."""
        require_extra("frames", "a data frame")
        import pandas as pd

        header, _, most_rows, _, has_index = table = self._tabulate()
        require_memory(most_rows * len(header) * _BYTES_A_CELL, f"a frame of {most_rows:,} rows")
        frame = pd.DataFrame(frame_rows(table), columns=pd.Index(list(header), tupleize_cols=False))
        return frame.iloc[:, 1:].set_axis(pd.Index(frame.iloc[:, 0])) if has_index else frame

    def _repr_html_(self) -> str:
        header, rows, *_ = self._tabulate()
        shown = [list(map(_for_reading, row)) for row in islice(rows, _NOTEBOOK_ROWS + 1)]
        shown[_NOTEBOOK_ROWS:] = [["…"] * len(header)] * (len(shown) > _NOTEBOOK_ROWS)
        return notebook_table(self._caption(), header, shown)

    def _caption(self) -> str:
        return excerpt(repr(self).removeprefix("<").removesuffix(">"), 200)


def frame_rows(table: Table) -> list[list[object]]:
    """The rows with each hand or history as it prints, so that a frame is searched by that text."""
    return [
        [str(cell) if isinstance(cell, tuple) and type(cell) is not tuple else cell for cell in row]
        for row in table.rows
    ]


def write_csv(path: FilePath, table: Table) -> None:
    """Write a table whole or not at all."""
    with writing(path) as file:
        fill_csv(file, table)


def fill_csv(file: TextIO, table: Table) -> None:
    """Write a table to an open file."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(table.header)
    for row in table.rows:
        cells = [*map(str, row[: table.names]), *row[table.names :]] if table.names else row
        # A table may have millions of whole numbers, which need no looking at.
        writer.writerow([cell if type(cell) is int else _for_csv(cell) for cell in cells])


def _for_reading(cell: object) -> str:
    return f"{cell:.6g}" if isinstance(cell, float) else excerpt(_spelt(cell))


def _for_csv(cell: object) -> str:
    """A cell's text, with a quote in front of a user's label that a spreadsheet would run."""
    text = _spelt(cell)
    if isinstance(cell, int | float | Fraction) or re.fullmatch(r"-[0-9]+(\.[0-9]+)?", text):
        return text
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _spelt(cell: object) -> str:
    if isinstance(cell, Rounded):
        return cell.text
    return "" if cell is None else spell(cell) if isinstance(cell, Fraction) else str(cell)
