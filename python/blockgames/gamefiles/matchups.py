"""Matchup tables: each deck or character against each other, as players publish them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from statistics import median

from blockgames._cells import Row
from blockgames._numbers import spell
from blockgames.errors import InputError

_BLANK = re.compile(r"[-–—/\\]*|x|n/?a|nan|mirror", re.IGNORECASE)
_RATE = r"[-+]?[\d.,]++ ?%?+|[-–—/]"
_RECORD = r"\d++ ?[-–] ?\d++(?: ?[-–] ?\d++)?"
_GAMES = r"(?:n ?= ?)?[\d,]++(?:/\d++| games| matches)?"
_WITH_COUNTS = re.compile(
    rf"({_RATE})\s*+[(\[]{_RECORD}[)\]]"
    rf"|([\d.,]++ ?%)(?:\s*+[(\[]{_GAMES}[)\]]|\n{_RECORD})"
    rf"|{_RECORD}\s*+\(([\d.,]++ ?%)\)",
    re.IGNORECASE,
)
# The even result as a chance, as wins in ten games, and as a percentage without its sign.
_USUAL_EVEN = (Fraction(1, 2), Fraction(5), Fraction(50))
# How far sampled or rounded results may stray from the scale that they are on.
_SLACK = Fraction(1, 10)


def drop_counts(rows: Sequence[Row]) -> None:
    """Leave only the rate in cells such as `65% (13-7)`."""
    for row in rows:
        for at, cell in enumerate(row.cells):
            # The first cell may be a name such as 2019 (3-1).
            if (at or "%" in cell) and (found := _WITH_COUNTS.fullmatch(cell)):
                row.cells[at] = "".join(found.groups(""))


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or has a mark such as `-` in place of a result."""
    return _BLANK.fullmatch(cell) is not None


def has_blank_diagonal(grid: Sequence[Sequence[str]]) -> bool:
    """Whether a table is square, with no result on its diagonal."""
    is_square = len(grid) == max(map(len, grid)) > 1
    return is_square and all(is_blank("".join(row[at : at + 1])) for at, row in enumerate(grid))


class Mirrors:
    """The blank cells in which an action meets itself. Each gets a 0 in `grid`, until `fill`."""

    def __init__(
        self, grid: list[list[str]], rows: Sequence[str] | None, columns: Sequence[str] | None
    ) -> None:
        places = {name.casefold(): at for at, name in enumerate(columns or ())}
        named = [(at, places.get(name.casefold())) for at, name in enumerate(rows or ())]
        self._pairs = [(row, column) for row, column in named if column is not None]
        # Names across the top are often shortened, and then the order must be the same.
        if all(row == column for row, column in self._pairs) and has_blank_diagonal(grid):
            self._pairs = [(at, at) for at in range(len(grid))]
        self._blank = [
            (row, column)
            for row, column in self._pairs
            if len(self._pairs) > 1
            and column <= len(grid[row])
            and is_blank("".join(grid[row][column : column + 1]))
        ]
        for row, column in self._blank:
            grid[row][column : column + 1] = ["0"]

    def fill(self, payoffs: list[list[int | Fraction]]) -> list[str]:
        """Put the even result in each blank cell, and return the notice that says so."""
        if not self._blank:
            return []
        even = _even_result(
            [
                (payoffs[row][other_column], payoffs[other_row][column])
                for at, (row, column) in enumerate(self._pairs)
                for other_row, other_column in self._pairs[:at]
            ]
        )
        for row, column in self._blank:
            payoffs[row][column] = even
        return [f"the blank mirror cells were filled with the even result, {spell(even)}"]


def _even_result(opposites: list[tuple[int | Fraction, int | Fraction]]) -> Fraction:
    """Half of what a matchup and its reverse add up to."""
    halves = [Fraction(one + other, 2) for one, other in opposites]
    # One matchup alone has a constant sum, whatever it holds.
    if len(halves) > 1 and len(set(halves)) == 1:
        return halves[0]
    results, middle = [result for pair in opposites for result in pair], median(halves)
    if abs(middle) <= _SLACK * max(max(results), -min(results)) and min(results) <= 0:
        return Fraction(0)
    for even in _USUAL_EVEN:
        if abs(middle - even) <= _SLACK * even and 0 <= min(results) <= max(results) <= 2 * even:
            return even
    raise InputError(
        "the mirror cells are blank, and opposite cells do not add up to one total "
        "that would show the even result; write it in them"
    )
