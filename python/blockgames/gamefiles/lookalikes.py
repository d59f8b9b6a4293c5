"""Lists, and tables of pairs, that would pass for a payoff matrix.

One is refused where a misreading is likely, and gets a notice where it is not.
"""

import re
from collections.abc import Sequence
from itertools import chain
from math import gcd

from blockgames._support.cells import Row, is_name
from blockgames.errors import InputError

# Below this many rows, two columns of payoffs are too often all different by chance.
_ROWS_OF_A_SPARSE_LIST = 12
_SLASHED = re.compile(r"-?(\d{1,9}) ?/ ?(\d{1,9})")
AS_PAIRS = "for both players' payoffs, write each cell as a pair, such as (3, 2)"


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
        return [f"{layout}. It was read as a matrix; the option --labels settles this"]
    raise InputError(
        f"{layout}; pivot it into a matrix, or give the option --labels if it is a matrix already"
    )


def doubt_about_pairs(grid: Sequence[Sequence[str]], columns: Sequence[str]) -> list[str]:
    """Pairs may be parted by a slash, or stand in two columns under one name."""
    if odd := _odd_fraction(grid):
        return [f"cells such as {odd!r} were read as fractions; {AS_PAIRS}"]
    firsts, seconds = columns[::2], columns[1::2]
    if len(firsts) == len(seconds) > 1 and (firsts == seconds or not any(seconds)):
        return [f"the columns come in twos, and each was read as an action; {AS_PAIRS}"]
    return []


def _odd_fraction(grid: Sequence[Sequence[str]]) -> str | None:
    """In a table of fractions, one such as 3/3 or 4/1, unless all have one denominator."""
    odd, denominators = None, set()
    for cell in chain.from_iterable(grid):
        if not (found := _SLASHED.fullmatch(cell)):
            return None
        top, bottom = found.groups()
        denominators.add(bottom)
        if gcd(int(top), int(bottom)) > 1 or bottom == "1":
            odd = odd or cell
    return odd if len(denominators) > 1 else None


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
