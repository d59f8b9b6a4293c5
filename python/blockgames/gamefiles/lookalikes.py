"""Tables that would pass for a payoff matrix, and may be something else.

Each function refuses a table where a misreading is likely, and returns a notice where it is not.
"""

import re
from collections.abc import Sequence

from blockgames._support.cells import Row, is_name
from blockgames._support.numbers import excerpt, parse
from blockgames.errors import InputError
from blockgames.gamefiles.matchups import is_blank

_PAYOFF = r"[-+\N{MINUS SIGN}]?(?:0|[1-9]\d{0,8})(?:\.\d{1,2})?"
_PAIR = re.compile(rf"[(\[]?({_PAYOFF}) ?, ?({_PAYOFF})[)\]]?")
_DECIMAL = re.compile(r"[-+\N{MINUS SIGN}]?\d+,\d+")
_CHANCE_OR_THOUSANDS = re.compile(r"-?0,\d+|-?[1-9]\d{0,2},\d{3}")
# Below this many rows, two columns of payoffs are too often all different by chance.
_ROWS_OF_A_SPARSE_LIST = 12


def doubt_about_pairs(grid: Sequence[Sequence[str]], separator: str) -> list[str]:
    """Both players' payoffs in each cell, as in `3,7`, look like numbers with a decimal comma."""
    cells = [cell for row in grid for cell in row if not is_blank(cell)]
    pairs = list(filter(_PAIR.fullmatch, cells))
    if len(pairs) < 2 or all(map(_CHANCE_OR_THOUSANDS.fullmatch, pairs)):
        return []
    example, zeros = excerpt(pairs[0], 20), sum(pair.endswith(",0") for pair in pairs)
    # A payoff is often 0, but only one decimal in ten is.
    has_many_zeros = zeros > 1 and 3 * zeros >= len(pairs)
    opposites = _opposites(grid) if len(pairs) == len(cells) else []
    if len(pairs) == len(cells) and (
        separator == ","
        or not all(map(_DECIMAL.fullmatch, cells))
        or _have_one_sum(cells)
        or (opposites and all(one == other[::-1] for one, other in opposites))
        or (has_many_zeros and not _are_matchups(opposites))
    ):
        raise InputError(
            f"cells such as {example!r} may be pairs, with both players' payoffs, or decimals; "
            "for pairs keep only the first player's payoffs, and for decimals give the option "
            "--decimal as ','"
        )
    # A spreadsheet that writes a whole number as 1 does not write another as 5,0.
    if len(pairs) < len(cells) and not zeros:
        return []
    return [
        f"cells such as {example!r} were read as decimals, and not as pairs of payoffs; "
        "the option --decimal settles this"
    ]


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


def doubt_about_list(rows: Sequence[Row]) -> list[str]:
    """A list has a row for each cell of the matrix: two actions, and then one or two payoffs."""
    has_header = all(map(is_name, filter(None, rows[0].cells)))
    body = [row.cells for row in rows[has_header:]]
    if {len(cells) for cells in body} not in ({3}, {4}, {5}):
        return []
    # A data frame's numbers for its rows may stand before the actions.
    skips = (0, 1) if has_header and not rows[0].cells[0] else (0,)
    lists = ([(cells[at], cells[at + 1]) for cells in body] for at in skips)
    actions = next(filter(_are_all_meetings, lists), None)
    if actions is None:
        return []
    layout = "the table seems to be a list with one row for each cell: two actions and a payoff"
    if not (has_header or any(map(is_name, actions[0]))):
        return [f"{layout}. It was read as a matrix; the option labels settles this"]
    raise InputError(
        f"{layout}; pivot it into a matrix, or give the option labels if it is a matrix already"
    )


def _are_all_meetings(actions: list[tuple[str, str]]) -> bool:
    """Whether each action on the left meets each on the right once, or nearly so."""
    left, right = ({pair[side] for pair in actions} for side in (0, 1))
    count, whole = len(actions), len(left) * len(right)
    if len(set(actions)) < count or min(len(left), len(right)) < 2:
        return False
    lacks_only_mirrors = left == right and count == whole - len(left) > 2
    is_most = count >= _ROWS_OF_A_SPARSE_LIST and 2 * count >= whole > 2 * max(
        len(left), len(right)
    )
    return count == whole or (lacks_only_mirrors and all(a != b for a, b in actions)) or is_most
