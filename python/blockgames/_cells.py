"""Tables as spreadsheets save them and people type them."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from blockgames._numbers import excerpt, parse
from blockgames.errors import InputError, Notice, TooLargeError

MOST_CELLS = 10_000_000

_SEPARATORS = "\t;|,"
_LINES_SAMPLED = 50
_MISSING = {"nan", "na", "n/a", "inf", "-inf", "+inf", "infinity", "-infinity", "null", "∞", "-∞"}


@dataclass(slots=True)
class Row:
    """The cells of a line, trimmed, up to the last that is not empty."""

    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """A table with a header. Its names are in lower case."""

    header: Row
    records: Iterator[tuple[int, dict[str, str]]]
    """Each row below it, with its line and its cells by column."""
    separator: str


def read_rows(text: str) -> tuple[list[Row], str]:
    """The rows that are neither empty nor comments, and the separator that the file uses."""
    rows, separator = _rows(text, MOST_CELLS)
    return list(rows), separator


def read_table(
    text: str, needed: Sequence[str], optional: Sequence[str] = (), *, most_cells: int = MOST_CELLS
) -> Table:
    """The table under the first row that names the `needed` columns."""
    rows, separator = _rows(text, most_cells)
    nearest = Row(0, [])
    above: dict[int, int] = {}  # The first line of each width that has a number.
    for row in rows:
        names = [cell.lower() for cell in row.cells]
        if set(needed) <= set(names):
            break
        nearest = nearest if len(nearest.cells) >= len(names) else row
        if any(cell and not is_name(cell) for cell in row.cells):
            above.setdefault(len(names), row.line)
    else:
        found = f"; line {nearest.line} has {excerpt(', '.join(nearest.cells))}" * bool(
            nearest.line
        )
        listed = " and ".join(filter(None, [", ".join(needed[:-1]), needed[-1]]))
        raise InputError(f"no row names the column{'s' * (len(needed) > 1)} {listed}{found}")
    if twice := [name for name in (*needed, *optional) if names.count(name) > 1]:
        raise InputError(f"line {row.line}: there are two columns called {twice[0]}")
    header = row
    if len(names) > 1 and len(names) in above:  # As when a sheet is sorted with its header.
        left_out = f"line {above[len(names)]} is above the header at line {header.line}"
        warnings.warn(f"{left_out}, so it was left out as a title", Notice, 2)

    def records() -> Iterator[tuple[int, dict[str, str]]]:
        for row in rows:
            if len(row.cells) > len(names):
                raise InputError(f"line {row.line}: there are more cells than the header has names")
            if row.cells != header.cells:  # Files that were joined repeat it.
                yield row.line, dict(zip(names, row.cells, strict=False))

    return Table(Row(header.line, names), records(), separator)


def _rows(text: str, most_cells: int) -> tuple[Iterator[Row], str]:
    text = re.sub(r"(?m)^ *# +\w.*", "", text)
    if declared := re.match(r'"?sep=(.)"?$', text, re.MULTILINE):  # As Excel understands it.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text)
    gaps = re.sub(" +", " ", text).count(" ") if separator == " " else text.count(separator)
    if gaps + text.count("\n") > most_cells:
        raise TooLargeError(f"the table has more than {most_cells:,} cells")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)

    def rows() -> Iterator[Row]:
        try:
            for record in reader:
                cells = list(map(str.strip, record))
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    yield Row(reader.line_num, cells)
        except csv.Error as error:
            raise InputError(f"line {reader.line_num}: not valid CSV: {error}") from None

    return rows(), separator


def _find_separator(text: str) -> str:
    """The first separator that parts the cells of most lines. Commas may be decimal marks."""
    # The end of a file is past any title, and quoted cells may hold any separator.
    last = text.rstrip(_SEPARATORS + " \n").rsplit("\n", _LINES_SAMPLED)[-_LINES_SAMPLED:]
    lines = [line for line in last if re.search(r"\d", line)] or last
    lines = [re.sub(r'"[^"]*"', "0", line).strip(_SEPARATORS + " ") for line in lines]

    def parts(mark: str, line: str) -> bool:
        _, found, end = line.rpartition(mark)
        return bool(found) and not ("," in end and is_name(end))

    counts = {mark: sum(parts(mark, line) for line in lines) for mark in _SEPARATORS}
    return next((mark for mark in counts if 2 * counts[mark] > max(counts.values())), " ")


def is_name(cell: str) -> bool:
    """Whether a cell is text, and not a number, a mistyped one or a mark for a missing one."""
    if cell.lower() in _MISSING or re.fullmatch(r"#[A-Z/0]+[!?]?", cell):
        return False
    has_letter = any(c.isalpha() for c in re.sub(r"(?<=[\d.,])[eE](?=[-+]?\d)", "", cell))
    return has_letter or (bool(cell) and not any(c.isdigit() or c in "-?" for c in cell))


class NumberReader:
    """Reads the numbers of one table, whose decimal mark is given or shown by the table itself."""

    def __init__(self, cells: Iterable[str], separator: str, decimal: str | None) -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f"the decimal mark is '.' or ',', not {decimal!r}")
        if decimal is None:
            # A number that cannot be in groups of thousands shows its mark to be the decimal one.
            marked = [cell for cell in cells if "." in cell or "," in cell]
            shown = {max(".,", key=cell.rfind) for cell in marked if not _could_be_whole(cell)}
            if len(shown) == 1:
                [decimal] = shown
            elif not shown and separator != ";" and not any("," in cell for cell in marked):
                decimal = "."
        self._decimal = decimal

    def __call__(self, cell: str) -> int | Fraction:
        if re.fullmatch(r"0\d\d", cell):
            raise InputError(
                f"{cell!r} looks like part of a number; remove the marks for thousands"
            )
        if re.fullmatch(r"-?[0-9]{1,18}", cell):
            return int(cell)
        if cell.startswith("(") and cell.endswith(")") and cell[1].isdigit():
            return -self(cell[1:-1])  # As accountants write a loss.
        if not cell:
            raise InputError("the cell is empty")
        if self._decimal is None and re.search("[.,]", cell):
            raise InputError(
                f"the file does not show whether the mark in {excerpt(cell)!r} is a decimal one; "
                "give the option decimal as '.' or ','"
            )
        decimal = self._decimal or "."
        separators = re.escape(".,".replace(decimal, "") + " '\N{NBSP}\N{NNBSP}")
        whole, mark, rest = cell.partition(decimal)
        if re.fullmatch(rf"[-+\N{{MINUS SIGN}}]?[1-9]\d{{0,2}}([{separators}]\d{{3}})+", whole):
            whole = re.sub(f"[{separators}]", "", whole)
        elif decimal == "," and "." in cell:
            raise InputError(f"{excerpt(cell)!r} has a point, and the decimal mark is a comma")
        if re.search(r"[^-+\d\s%eE]", rest) or rest.startswith(("-", "+")):
            raise InputError(f"{excerpt(cell)!r} is not a number")
        return parse(whole + ("." if mark else "") + rest)


def _could_be_whole(cell: str) -> bool:
    return re.fullmatch(r"\D?[1-9]\d{0,2}(([.]\d{3})+|(,\d{3})+)\D?", cell) is not None
