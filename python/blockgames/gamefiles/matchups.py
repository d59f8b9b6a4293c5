"""Matchup tables: each deck or character against each other, as players publish them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from operator import eq
from statistics import median

from blockgames._support.cells import Row
from blockgames._support.numbers import excerpt, spell
from blockgames.errors import InputError

_NO_GAMES = r"0(?:[.,]0+)? ?%?\s*+[(\[](?:0 ?[-–] ?|n ?= ?)*+0[)\]]"
_BLANK = re.compile(rf"[-–—/\\]*|x|n/?a|nan|mirror|{_NO_GAMES}", re.IGNORECASE)
_SPLIT = re.compile(r"(\d{1,3}(?:\.\d\d?)?) ?([-–:/]) ?(\d{1,3}(?:\.\d\d?)?)")
_FIGURE = re.compile(
    r"\b(total|overall|avg|rank|share|win ?rate|wr|games|matches|played|popularity|tier)\b|%"
)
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
_STRANGERS_NAMED = 5


def drop_counts(rows: Sequence[Row]) -> None:
    """Leave only the rate in cells such as `65% (13-7)`."""
    for row in rows:
        for at, cell in enumerate(row.cells):
            # The first cell may be a name such as 2019 (3-1).
            found = (at or "%" in cell) and _WITH_COUNTS.fullmatch(cell)
            if found and not is_blank(cell):
                row.cells[at] = "".join(found.groups(""))


def keep_own_shares(grid: list[list[str]]) -> list[str]:
    """Leave only the row's share where every cell splits 10 or 100 games, as `6-4` or `60/40` does.

    Returns the notice that says so.
    """
    splits = []
    for cell in (cell for row in grid for cell in row if not is_blank(cell)):
        if not (found := _SPLIT.fullmatch(cell)):
            return []
        splits.append((Fraction(found[1]), found[2], Fraction(found[3])))
    # Nobody writes a fraction as 6/4.
    are_fractions = all(
        mark == "/" and (own / (other or 1)).numerator == own for own, mark, other in splits
    )
    totals = {own + other for own, _, other in splits}
    if are_fractions or totals not in ({10}, {100}) or len(set(splits)) < 2:
        return []
    for row in grid:
        row[:] = (found[1] if (found := _SPLIT.fullmatch(cell)) else cell for cell in row)
    return [
        "each cell splits the games between two sides, and the first number was read as the row's"
    ]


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
        self._strangers = _without_counterpart(rows or (), columns or ())
        # Names across the top are often shortened, and then the order must be the same.
        initials = ([name[:1].casefold() for name in names or ()] for names in (rows, columns))
        self._are_named_apart = bool(rows and columns) and not (self._pairs or eq(*initials))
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
        """Put the even result in each blank cell, and return the notices about the table."""
        strangers = [
            name for name in self._strangers if self._blank or _FIGURE.search(name.lower())
        ]
        notices = [
            f"{excerpt(name)!r} has no mirror, and was read as an action; remove it if it is none"
            for name in strangers[:_STRANGERS_NAMED]
        ]
        if not self._blank:
            return notices
        even = _even_result(
            [
                (payoffs[row][other_column], payoffs[other_row][column])
                for at, (row, column) in enumerate(self._pairs)
                for other_row, other_column in self._pairs[:at]
            ],
            exactly=self._are_named_apart,
        )
        for row, column in self._blank:
            payoffs[row][column] = even
        return [f"the blank mirror cells were filled with the even result, {spell(even)}", *notices]


def _without_counterpart(rows: Sequence[str], columns: Sequence[str]) -> list[str]:
    """Where the two edges share several names, those that only one of them has."""
    shared = {name.casefold() for name in rows} & {name.casefold() for name in columns}
    others = [name for name in (*rows, *columns) if name.casefold() not in shared]
    is_matchup = len(shared) > 1 and (len(shared) in (len(rows), len(columns)) or len(others) <= 4)
    return others if is_matchup else []


def _even_result(
    opposites: list[tuple[int | Fraction, int | Fraction]], *, exactly: bool
) -> Fraction:
    """Half of what a matchup and its reverse add up to, `exactly` or nearly."""
    halves = [Fraction(one + other, 2) for one, other in opposites]
    # One matchup alone has a constant sum, whatever it holds.
    if len(halves) > 1 and len(set(halves)) == 1:
        return halves[0]
    results, middle = [result for pair in opposites for result in pair], median(halves)
    least, most, slack = min(results), max(results), 0 if exactly else _SLACK
    if not (exactly and len(halves) > 1):
        if least <= 0 and abs(middle) <= slack * max(most, -least):
            return Fraction(0)
        for even in _USUAL_EVEN:
            if abs(middle - even) <= slack * even and least >= 0 and most <= 2 * even:
                return even
    raise InputError(
        "a cell in which an action meets itself is blank; write its payoff, since the cells "
        "across the diagonal do not add up to one total that would show the even result"
    )
