"""Tables as spreadsheets save them and people type them."""

import csv
import io
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from blockgames._support.files import FilePath
from blockgames._support.numbers import excerpt, first_of_lines
from blockgames.errors import InputError, Notice, TooLargeError

MOST_CELLS = 10_000_000

_SEPARATORS = "\t;|,"
_LINES_SAMPLED = 50
_HEAD_CHARACTERS = 100_000  # The header is sought before the cells are counted against the limit.
_MARKED = re.compile(r"^ *# +\w.*", re.MULTILINE)
_MISSING = {"nan", "na", "n/a", "inf", "-inf", "+inf", "infinity", "-infinity", "null", "∞", "-∞"}


@dataclass(slots=True)
class Row:
    """The cells of a line, trimmed, up to the last that is not empty."""

    line: int
    cells: list[str]
    is_marked: bool = False
    """Whether it begins with `# ` as a comment does, and yet has the shape of the other rows."""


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
    text: str,
    path: FilePath,
    needed: Sequence[str],
    optional: Sequence[str] = (),
    *,
    free_text: Collection[str] = (),
    most_cells: int = MOST_CELLS,
) -> Table:
    """The table under the first row that names the `needed` columns. Notices name `path`.

    Of those and the `optional` ones, only the `free_text` columns have cells that begin with `# `.
    """
    rows, separator = _rows(text, most_cells, needed)
    nearest = Row(0, [])
    above: dict[int, int] = {}  # The first line of each width that has a number.
    for row in rows:
        names = [cell.lower() for cell in row.cells]
        if row.is_marked and names[0] not in (*needed, *optional):
            names[0] = names[0].lstrip("# ")  # As numpy writes a header.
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
        warnings.warn(f"{path}: {left_out}, so it was left out as a title", Notice, 2)

    def records() -> Iterator[tuple[int, dict[str, str]]]:
        marked, keeps_marked = [], names[0] in free_text or names[0] not in (*needed, *optional)
        for row in rows:
            if row.cells == header.cells:  # Files that were joined repeat it.
                continue
            if row.is_marked:
                marked.append(row.line)
                if not keeps_marked:
                    continue
            if len(row.cells) > len(names):
                raise InputError(f"line {row.line}: there are more cells than the header has names")
            yield row.line, dict(zip(names, row.cells, strict=False))
        if marked:
            notice = marked_rows_notice(marked, are_kept=keeps_marked)
            warnings.warn(f"{path}: {notice}", Notice, 2)

    return Table(Row(header.line, names), records(), separator)


def marked_rows_notice(lines: Sequence[int], *, are_kept: bool) -> str:
    """Say what became of the rows that begin with `# `."""
    fate = "read as a row; delete it if it is a comment" if are_kept else "left out as a comment"
    return f"{first_of_lines(lines)} begins with # and is as wide as the table, and was {fate}"


def _rows(text: str, most_cells: int, needed: Sequence[str] = ()) -> tuple[Iterator[Row], str]:
    unmarked = _MARKED.sub("", text)
    # If no more than a header is left, the marked lines are the table.
    is_table = re.search(r"\d", unmarked) or "\n" in unmarked.strip()
    sample = _last_lines(unmarked if is_table else text)
    if declared := re.match(r'"?sep=(.)"?$', text, re.MULTILINE):  # As Excel understands it.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(sample) or _header_separator(text, needed) or " "
    gaps = re.sub(" +", " ", text).count(" ") if separator == " " else text.count(separator)
    if gaps + text.count("\n") > most_cells:
        raise TooLargeError(f"the table has more than {most_cells:,} cells")
    text, marked = _without_comments(text, sample, separator)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)

    def rows() -> Iterator[Row]:
        try:
            for record in reader:
                if cells := _trimmed(record):
                    yield Row(reader.line_num, cells, reader.line_num in marked)
        except csv.Error as error:
            raise InputError(f"line {reader.line_num}: not valid CSV: {error}") from None

    return rows(), separator


def _trimmed(record: list[str]) -> list[str]:
    cells = list(map(str.strip, record))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _last_lines(text: str) -> list[str]:
    """The end of a file, which is past any title."""
    return text.rstrip(_SEPARATORS + " \n").rsplit("\n", _LINES_SAMPLED)[-_LINES_SAMPLED:]


def _without_comments(text: str, sample: list[str], separator: str) -> tuple[str, set[int]]:
    """Empty each line that begins with `# ` unless it is shaped as a row, and list those."""
    if not _MARKED.search(text):
        return text, set()

    def cells_of(line: str) -> list[str]:
        unquoted = re.sub(r'"[^"]*"', "0", line.strip())
        return _trimmed(re.split(f"{re.escape(separator)} *", unquoted))

    def is_spaced(line: str) -> bool:
        """Whether a space follows the separator, as it does a comma in a sentence."""
        return f"{separator} " in line

    lines, widths = text.split("\n"), {len(cells_of(line)) for line in sample}
    plain = (at for at, line in enumerate(lines) if not _MARKED.match(line))
    top = next((at for at in plain if len(cells_of(lines[at])) > 1), None)
    has_header = top is not None and all(map(is_name, filter(None, cells_of(lines[top]))))
    rows_are_spaced = any(map(is_spaced, sample))

    def is_row(line: str, *, is_above: bool) -> bool:
        rest = cells_of(line)[1:]
        figures = [cell for cell in rest if not is_name(cell)]
        if separator == " ":
            return bool(rest) and figures == rest and len(rest) + 1 in widths
        # The line's last cells may be empty.
        if not rest or widths.isdisjoint({len(rest) + 1, line.count(separator) + 1}):
            return False
        if is_above and has_header:
            return False
        if any(figures):  # Above the table, "# Smith, Games, 1995" is a sentence.
            return figures == rest or not (is_above and is_spaced(line))
        return rows_are_spaced or not is_spaced(line)

    marked = set()
    for at, line in enumerate(lines):
        if _MARKED.match(line):
            if is_row(line, is_above=top is not None and at < top):
                marked.add(at + 1)
            else:
                lines[at] = ""
    return "\n".join(lines), marked


def _find_separator(last: list[str]) -> str | None:
    """The first separator that parts the cells of most lines. Commas may be decimal marks."""
    lines = [line for line in last if re.search(r"\d", line)] or last
    # Quoted cells may hold any separator.
    lines = [re.sub(r'"[^"]*"', "0", line).strip(_SEPARATORS + " ") for line in lines]

    def parts(mark: str, line: str) -> bool:
        _, found, end = line.rpartition(mark)
        return bool(found) and not ("," in end and is_name(end))

    counts = {mark: sum(parts(mark, line) for line in lines) for mark in _SEPARATORS}
    return next((mark for mark in counts if 2 * counts[mark] > max(counts.values())), None)


def _header_separator(text: str, needed: Sequence[str]) -> str | None:
    """The separator between the `needed` names, for rows with too few cells filled to show it."""
    if not needed:
        return None
    for line in text[:_HEAD_CHARACTERS].split("\n")[:_LINES_SAMPLED]:
        for mark in _SEPARATORS:
            names = [name.strip(' "') for name in line.lower().split(mark)]
            if sum(map(bool, names)) > 1 and set(needed) <= set(names):
                return mark
    return None


def is_name(cell: str) -> bool:
    """Whether a cell is text, and not a number, a mistyped one or a mark for a missing one."""
    if re.fullmatch(r"# ?[0-9]+", cell):
        return True
    if cell.lower() in _MISSING or re.fullmatch(r"#[A-Z/0]+[!?]?", cell):
        return False
    has_letter = any(c.isalpha() for c in re.sub(r"(?<=[\d.,])[eE](?=[-+]?\d)", "", cell))
    return has_letter or (bool(cell) and not any(c.isdigit() or c in "-?" for c in cell))
