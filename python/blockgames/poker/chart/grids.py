"""The grids of a chart. Each cell takes whichever entry earns most with the holdings in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames.engine.model.arrays import Floats, Mask
from blockgames.poker.cards import LOWS
from blockgames.poker.holdings import Bytes, Holdings

ALWAYS, NEVER = "any", "–"

Places: TypeAlias = NDArray[np.intp]


@dataclass(frozen=True)
class Grid:
    """A table in a chart."""

    row_title: str
    """What chooses the row."""
    column_title: str
    """What chooses the column."""
    columns: tuple[str, ...]
    """The heading of each column."""
    rows: Mapping[str, tuple[str, ...]]
    """The cells, by the heading of their row. A cell is empty if no hand belongs there."""
    usual: str
    """The entry that holds for any row or column that is left out."""


@dataclass(frozen=True)
class Rule:
    """How to set one kind of hand."""

    hands: str
    """The kind of hand."""
    text: str
    """What to do, in words."""
    grid: Grid | None = None
    """The table that the words refer to, if they need one."""


class Axis(NamedTuple):
    """What chooses the row, or the column, of each holding. The greatest value comes first."""

    title: str
    values: Bytes
    heading: Callable[[int], str]


class Fitter:
    """Sets the lows of holdings, cell by cell. `worths` has what each setting earns."""

    def __init__(self, holdings: Holdings, worths: Floats, lows: Bytes) -> None:
        self._holdings, self._worths = holdings, worths
        self.lows = lows
        """The low of each holding so far."""

    def best_of(self, hands: Mask, rows: Axis, columns: Axis, options: Mapping[str, Bytes]) -> Grid:
        """A grid in which each cell names one of some ways to choose the low."""
        worths = {name: self._worth(lows) for name, lows in options.items()}

        def entry(cell: Places) -> str:
            name = max(worths, key=lambda name: worths[name][cell].sum())
            self.lows[cell] = options[name][cell]
            return name

        return _grid(hands, rows, columns, entry, usual=next(iter(options)))

    def least_side_cards(
        self, hands: Mask, rows: Axis, columns: Axis, side: Bytes, otherwise: Bytes
    ) -> Grid:
        """A grid in which each cell has the least `side` cards that go in the low."""
        gains = self._worth(side) - self._worth(otherwise)

        def entry(cell: Places) -> str:
            held, places = np.unique(side[cell], return_inverse=True)
            from_the_top = np.bincount(places, gains[cell])[::-1].cumsum()
            taken = int(np.argmax([0, *from_the_top]))
            self.lows[cell] = np.where(places >= len(held) - taken, side[cell], otherwise[cell])
            if taken in (0, len(held)):
                return ALWAYS if taken else NEVER
            least, below = LOWS[int(held[-taken])], LOWS[int(held[-taken - 1])]
            return least if least[0] == below[0] else least[0]

        return _grid(hands, rows, columns, entry, usual=NEVER)

    def _worth(self, lows: Bytes) -> Floats:
        """What each holding earns with its low, where it can play that."""
        worth: Floats = self._worths[self._holdings.starts[:-1] + self._holdings.choices_of(lows)]
        return worth


def _grid(
    hands: Mask, rows: Axis, columns: Axis, entry: Callable[[Places], str], usual: str
) -> Grid:
    [members] = hands.nonzero()
    in_row, in_column = rows.values[members], columns.values[members]
    cells = {
        (row, column): entry(members[(in_row == row) & (in_column == column)])
        for row, column in np.unique(np.stack([in_row, in_column], axis=1), axis=0).tolist()
    }
    unusual = [place for place, text in cells.items() if text != usual]
    down, across = (sorted({place[at] for place in unusual}, reverse=True) for at in (0, 1))
    listed = {rows.heading(r): tuple(cells.get((r, c), "") for c in across) for r in down}
    return Grid(rows.title, columns.title, tuple(map(columns.heading, across)), listed, usual)
