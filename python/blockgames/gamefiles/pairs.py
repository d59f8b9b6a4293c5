"""Cells that hold both players' payoffs, as `3,2` or `(3; 2)` do. Some look like decimals."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from blockgames._support.cell_numbers import NumberReader
from blockgames._support.cells import Row, read_rows
from blockgames._support.numbers import excerpt, parse
from blockgames.errors import InputError
from blockgames.gamefiles.matchups import is_blank
from blockgames.games.payoffs import Pair

_SIGN = r"[-+\N{MINUS SIGN}\N{EN DASH}]?"
_AFTER_DIGITS = r"(?:[eE][-+]?\d++)?+(?: ?%)?+"
_PLAIN = rf"{_SIGN}(?:(?:0|[1-9]\d*+)(?:\.\d++|/\d++)?+|\.\d++){_AFTER_DIGITS}"
_MARKED = rf"{_SIGN}[\d.,/]++{_AFTER_DIGITS}"
# Where a comma alone parts the two, they are plain. Otherwise each may have marks of its own.
_PAIR = re.compile(
    rf"[(\[]? *+(?:({_PLAIN}) *+, *+({_PLAIN})|({_MARKED}) *+[;|] *+({_MARKED})) *+[)\]]?"
)
_SEVERAL = re.compile(rf"[(\[]?{_PLAIN}(?:(, ?|; ?){_PLAIN})(?:\1{_PLAIN})++[)\]]?")
_DECIMAL = re.compile(rf"{_SIGN}\d+,\d+")
# What `NumberReader` could take for one number, though it has the shape of a pair.
_NUMBER = re.compile(
    rf"\(?{_SIGN}(?:\d++,\d++|\d{{1,3}},\d{{3}}\.\d++|\d{{1,3}}\.\d{{3}},\d++){_AFTER_DIGITS}\)?"
)
_SHORT = re.compile(rf"\(?{_SIGN}\d{{1,9}},\d{{1,9}}\)?")
_THOUSANDS = re.compile(rf"\(?{_SIGN}[1-9]\d{{0,2}},\d{{3}}\)?")
_CHANCE_OR_THOUSANDS = re.compile(rf"-?0,\d+|{_THOUSANDS.pattern}")
_BRACKETS = re.compile(r"[(\[](?=\W{0,3}\d)(?=[^()\[\]\n]*?[,;|])[^()\[\]\n\t\"]*+[)\]]")
_WITH_COMMA, _WITH_OTHER = (rf"{_PLAIN}{mark}{_PLAIN}" for mark in (",", "[;|]"))
# Unicode keeps these four for a program's own use.
_MARKS, _STAND_INS = ",;| ", "\ufdd0\ufdd1\ufdd2\ufdd3"
_HIDE, _SHOW = str.maketrans(_MARKS, _STAND_INS), str.maketrans(_STAND_INS, _MARKS)
_SETTLES = "the option --decimal settles this, as '.' for pairs and ',' for decimals"


class Reading(NamedTuple):
    """Whether a table's cells are pairs, and the notices if that is in doubt."""

    has_pairs: bool
    notices: tuple[str, ...] = ()


def rows_with_pairs(text: str, *, expects_pairs: bool) -> tuple[list[Row], str]:
    """What `read_rows` gives, but with no pair split for want of quotes around it."""

    def hidden(found: re.Match[str]) -> str:
        return found[0].translate(_HIDE)

    masked = _BRACKETS.sub(hidden, text)
    if expects_pairs and (bare := _bare_pairs(masked)):
        masked = re.sub(bare, hidden, masked)
    rows, separator = read_rows(masked)
    for row in rows if masked != text else ():
        row.cells[:] = (cell.translate(_SHOW) for cell in row.cells)
    return rows, separator


def _bare_pairs(text: str) -> str | None:
    """The pattern of the pairs, if the mark within them would pass for the separator."""
    last = text.rstrip(" ,\n").rpartition("\n")[2]
    if sum(re.fullmatch(_WITH_COMMA, word) is not None for word in last.split()[-2:]) == 2:
        return rf"(?<!\S){_WITH_COMMA}(?!\S)"
    # `3;3,0;5` could be three numbers, so only a header with commas shows it to be two pairs.
    has_header = re.search(r"(?m)^(?:[^,;|\n]*+,){2}[^;|\n]*+$", text)
    if has_header and re.fullmatch(_WITH_OTHER, last.rpartition(",")[2].strip()):
        return rf"(?<![^,\s]){_WITH_OTHER}(?![^,\s])"
    return None


def reading_of(
    grid: Sequence[Sequence[str]], separator: str, decimal: str | None, *, expects_pairs: bool
) -> Reading:
    """Whether the cells are pairs of payoffs, or single numbers that may have a comma."""
    cells = [cell for row in grid for cell in row if not is_blank(cell)]
    pairs = list(filter(_PAIR.fullmatch, cells))
    are_most = 2 * len(pairs) > len(cells)
    if are_most and not all(map(_NUMBER.fullmatch, pairs)):
        return Reading(has_pairs=True)
    # Each could be one number: a decimal, thousands, or in brackets an accountant's loss.
    pairs = list(filter(_SHORT.fullmatch, pairs))
    if decimal == "," or not pairs:
        return Reading(has_pairs=False)
    are_all, are_thousands = len(pairs) == len(cells), all(map(_THOUSANDS.fullmatch, pairs))
    are_bracketed = are_most and all(pair.startswith("(") for pair in pairs)
    if are_bracketed and (expects_pairs or (are_all and len(pairs) > 1 and not are_thousands)):
        return Reading(has_pairs=True)
    such_cells = f"cells such as {excerpt(pairs[0], 20)!r}"
    if are_thousands:
        doubt = f"{such_cells} were read as pairs of payoffs; if they are thousands, use solve"
        return Reading(True, (doubt,)) if are_all and expects_pairs else Reading(has_pairs=False)
    if decimal == ".":
        return Reading(has_pairs=are_most)
    is_possible = are_all and not _are_plainly_decimals(pairs)
    is_suspect = len(pairs) > 1 and not all(map(_CHANCE_OR_THOUSANDS.fullmatch, pairs))
    if is_possible and (expects_pairs or (is_suspect and _look_like_pairs(grid, cells, separator))):
        doubt = f"{such_cells} may be pairs of payoffs or decimals, and were read as pairs"
        return Reading(True, (f"{doubt}; {_SETTLES}",))
    # A spreadsheet that writes a whole number as 1 does not write another as 5,0.
    if is_suspect and (are_all or any(pair.endswith(",0") for pair in pairs)):
        doubt = f"{such_cells} were read as decimals, and not as pairs of payoffs"
        return Reading(False, (f"{doubt}; {_SETTLES}",))
    return Reading(has_pairs=False)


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
    if not _SEVERAL.fullmatch(cell):
        return None
    count = len(re.split("[,;]", cell))
    return f"{excerpt(cell)!r} has payoffs for {count} players, and a game must have 2"


def _are_plainly_decimals(cells: Sequence[str]) -> bool:
    """Whether all are chances, or one begins with the -0 that nobody writes in a pair."""
    return all(c.startswith("0,") for c in cells) or any(c.startswith("-0,") for c in cells)


def _look_like_pairs(grid: Sequence[Sequence[str]], cells: Sequence[str], separator: str) -> bool:
    if separator == "," or not all(map(_DECIMAL.fullmatch, cells)) or _have_one_sum(cells):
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
    return len({sum(map(parse, cell.split(","))) for cell in cells}) == 1
