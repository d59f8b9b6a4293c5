"""Cells that hold both players' payoffs, as `3,2` or `(3; 2)` do. Some look like decimals."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from blockgames._support.cell_numbers import NumberReader
from blockgames._support.numbers import excerpt, parse
from blockgames.errors import InputError
from blockgames.gamefiles.matchups import is_blank
from blockgames.games.payoffs import Pair

_SIGN = r"[-+\N{MINUS SIGN}]?"
_AFTER_DIGITS = r"(?:[eE][-+]?\d++)?+(?: ?%)?+"
_PLAIN = rf"{_SIGN}(?:(?:0|[1-9]\d*+)(?:\.\d++|/\d++)?+|\.\d++){_AFTER_DIGITS}"
_MARKED = rf"{_SIGN}[\d.,/]++{_AFTER_DIGITS}"
# Where a comma alone parts the two, neither may hold one.
_PAIR = re.compile(
    rf"[(\[]? *+(?:({_PLAIN}) *+, *+({_PLAIN})|({_MARKED}) *+[;|] *+({_MARKED})) *+[)\]]?"
)
_TRIPLE = re.compile(rf"[(\[]{_PLAIN}(?: *+[,;] *+{_PLAIN}){{2,}}[)\]]|{_PLAIN}(?:, ?\d){{2,}}")
_BRACKETED = r"[(\[][-+\N{MINUS SIGN}\d./%eE ]++[,;|][-+\N{MINUS SIGN}\d./%eE ,;|]++[)\]]"
# How a pair is typed, what may stand between two, and how many in a row show them to be pairs.
_UNQUOTED = (_BRACKETED, r"[ \t,;|]", 1), (rf"{_PLAIN},{_PLAIN}(?!\S)", " ", 2)
_DECIMAL = re.compile(rf"{_SIGN}\d+,\d+")
_NUMBER = re.compile(
    rf"\(?{_SIGN}(?:\d++,\d++|\d{{1,3}},\d{{3}}\.\d++|\d{{1,3}}\.\d{{3}},\d++){_AFTER_DIGITS}\)?"
)
_SHORT = re.compile(rf"\(?{_SIGN}\d{{1,9}},\d{{1,9}}\)?")
_THOUSANDS = re.compile(rf"\(?{_SIGN}[1-9]\d{{0,2}},\d{{3}}\)?")
_CHANCE = re.compile(r"-?0,\d+")
# The end of a file shows how its cells are written.
_TAIL = 2_000
_SETTLES = "the option --decimal settles this"


class Reading(NamedTuple):
    """Whether a table's cells are pairs, and the notices if that is in doubt."""

    has_pairs: bool
    notices: tuple[str, ...] = ()


def quote_pairs(text: str) -> str:
    """Put quotes around pairs that were typed without, so that their commas part no cells."""
    for cell, gap, fewest in _UNQUOTED:
        start, row = rf"(?:^|(?<={gap})){cell}", rf"(?:{cell}{gap}*+){{{fewest},}}+"
        if re.search(rf"(?m)(?:^|(?<={gap})){row}$", text[-_TAIL:]):
            lines = (_quoted(line, start, row, cell) for line in text.split("\n"))
            return "\n".join(lines)
    return text


def _quoted(line: str, start: str, row: str, cell: str) -> str:
    if '"' in line or not (first := re.search(start, line)):
        return line
    name, cells = line[: first.start()], line[first.start() :]
    # Brackets may also follow something else in its cell, as in `B;65% (1,200)`.
    follows = re.search(r"[,;|\t]", name) and not name.rstrip(" ").endswith(tuple(",;|\t"))
    return (
        name + re.sub(cell, r'"\g<0>"', cells) if re.fullmatch(row, cells) and not follows else line
    )


def reading_of(
    grid: Sequence[Sequence[str]], separator: str, decimal: str | None, *, expects_pairs: bool
) -> Reading:
    """Whether the cells are pairs of payoffs, or numbers that may have a decimal comma."""
    cells = [cell for row in grid for cell in row if not is_blank(cell)]
    pairs = list(filter(_PAIR.fullmatch, cells))
    if 2 * len(pairs) > len(cells) and not all(map(_NUMBER.fullmatch, pairs)):
        return Reading(has_pairs=True)
    pairs = list(filter(_SHORT.fullmatch, pairs))
    if decimal == "," or not pairs:
        return Reading(has_pairs=False)
    are_all, are_thousands = len(pairs) == len(cells), all(map(_THOUSANDS.fullmatch, pairs))
    if decimal == ".":
        return Reading(has_pairs=are_all and not are_thousands)
    such_cells = f"cells such as {excerpt(pairs[0], 20)!r}"
    doubt = f"{such_cells} may be pairs of payoffs or decimals, and were read as pairs; {_SETTLES}"
    are_bracketed = all(pair.startswith("(") for pair in pairs)
    if are_all and (expects_pairs or are_bracketed) and not all(map(_CHANCE.fullmatch, pairs)):
        is_plain = (are_bracketed or separator == ",") and not are_thousands
        return Reading(True, () if is_plain else (doubt,))
    if len(pairs) < 2 or all(_CHANCE.fullmatch(p) or _THOUSANDS.fullmatch(p) for p in pairs):
        return Reading(has_pairs=False)
    if are_all and (separator == "," or _look_like_pairs(grid, cells)):
        return Reading(True, (doubt,))
    # A spreadsheet that writes a whole number as 1 does not write another as 5,0.
    if not are_all and not any(pair.endswith(",0") for pair in pairs):
        return Reading(has_pairs=False)
    doubt = f"{such_cells} were read as decimals, and not as pairs of payoffs; {_SETTLES}"
    return Reading(False, (doubt,))


class PairReader:
    """Reads the cells of a table of pairs."""

    def __init__(self, cells: Sequence[str], decimal: str | None) -> None:
        found = (pair for pair in map(_PAIR.fullmatch, cells) if pair and pair[3])
        marked = (half for pair in found for half in pair.group(3, 4))
        self._marked = NumberReader(marked, ";", decimal)
        self._plain = NumberReader((), ",", ".")

    def __call__(self, cell: str) -> Pair:
        if not (pair := _PAIR.fullmatch(cell)):
            found = f"{excerpt(cell)!r} is no pair" if cell else "the cell is empty"
            raise InputError(f"{found}, and the other cells hold pairs of payoffs")
        if pair[1]:
            return self._plain(pair[1]), self._plain(pair[2])
        return self._marked(pair[3]), self._marked(pair[4])


def too_many_players(cell: str) -> str | None:
    """What is wrong with a cell that is plainly a payoff for each of three players or more."""
    if not _TRIPLE.fullmatch(cell):
        return None
    count = len(re.split("[,;]", cell))
    return f"{excerpt(cell)!r} has payoffs for {count} players, and a game must have 2"


def _look_like_pairs(grid: Sequence[Sequence[str]], cells: Sequence[str]) -> bool:
    if not all(map(_DECIMAL.fullmatch, cells)) or _have_one_sum(cells):
        return True
    opposites, zeros = _opposites(grid), sum(cell.endswith(",0") for cell in cells)
    is_symmetric = bool(opposites) and all(one == other[::-1] for one, other in opposites)
    # A payoff is often 0, but only one decimal in ten is.
    has_many_zeros = zeros > 1 and 3 * zeros >= len(cells)
    return is_symmetric or (has_many_zeros and not _are_matchups(opposites))


def _opposites(grid: Sequence[Sequence[str]]) -> list[tuple[list[str], list[str]]]:
    """In a square table, each cell's two halves, with those of the cell across the diagonal."""
    if max(map(len, grid)) != len(grid):
        return []
    cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
    return [
        (cell.split(","), cells.get((column, row), "").split(","))
        for (row, column), cell in cells.items()
        if not is_blank(cell)
    ]


def _are_matchups(pairs: list[tuple[list[str], list[str]]]) -> bool:
    """Whether, as decimals, each cell and the one across the diagonal have the same sum."""
    if not all(len(one) == len(other) == 2 for one, other in pairs):
        return False
    return len({parse(".".join(one)) + parse(".".join(other)) for one, other in pairs}) == 1


def _have_one_sum(cells: Sequence[str]) -> bool:
    pairs = (cell.replace("\N{MINUS SIGN}", "-").split(",") for cell in cells)
    return len({int(first) + int(second) for first, second in pairs}) == 1
