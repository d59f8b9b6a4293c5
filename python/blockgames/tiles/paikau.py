"""Pai Kau under Richard Cowan's simplified rules, which docs/casinos/pai-kau.md gives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, Self

from blockgames._support.documents import member
from blockgames._support.numbers import Number, excerpt, spell, whole
from blockgames.errors import InputError, TooLargeError
from blockgames.tiles.game import Seat, TileGame, read_commission, read_seat
from blockgames.tiles.setting import Setting
from blockgames.tiles.solution import TileEquilibrium, TileSolution

FEWEST_PAIRS = 4
MOST_PAIRS = 128


@cache
def _names(pairs: int) -> list[str]:
    return [str(tile) for tile in range(1, pairs + 1)]


@dataclass(frozen=True)
class _NumberedTiles:
    """Two each of the tiles 1 to `pairs`."""

    pairs: int

    @property
    def tiles(self) -> range:
        return range(1, self.pairs + 1)

    @property
    def copies(self) -> list[int]:
        return [2] * self.pairs

    def kind(self, tile: object) -> int:
        names = _names(self.pairs)
        if (name := str(tile).strip().lstrip("0")) not in names:
            raise InputError(f"there is no tile {excerpt(str(tile))}; they are 1 to {self.pairs}")
        return names.index(name)

    def read(self, tiles: Sequence[object]) -> list[int]:
        return list(map(self.kind, tiles))

    def split(self, text: str) -> list[str]:
        return re.findall(r"[^\s,;/+|()\[\]]+", text)

    def duo_score(self, high: int, low: int) -> int:
        """Pairs come first. Then points decide, then the higher tile, then the lower."""
        points = 10 if high == low else (high + 1 + low + 1) % 10
        return (points * self.pairs + high) * self.pairs + low


@dataclass(frozen=True, init=False, repr=False)
class PaiKau(TileGame[TileSolution]):
    """Pai Kau with `pairs` pairs of tiles, from the side of one seat.

    A win pays that seat `1 - commission`. The commission may be written as 0.04, "4%" or "1/25".
    `solve` finds what the seat can guarantee. In an `equilibrium`, the other seat pays too.

    >>> solution = bg.solve(bg.PaiKau())
    >>> print(solution.value, solution.advise("16 11 10 3")[0].setting)
    -743210227/160785363375 16 3 / 11 10
    """

    kind = "paikau"
    solution_type, equilibrium_type = TileSolution, TileEquilibrium

    pairs: int
    """The number of kinds of tile, of which the deck has two each."""
    commission: Fraction
    """The house's share of the seat's wins."""
    seat: Seat
    """Whose side is taken: `player` or `banker`."""

    def __init__(self, pairs: int = 16, *, commission: Number = 0, seat: str = "player") -> None:
        pairs = whole(pairs, "pairs")
        if pairs < FEWEST_PAIRS:
            raise InputError(f"two hands of four need at least {FEWEST_PAIRS} pairs, not {pairs}")
        if pairs > MOST_PAIRS:
            raise TooLargeError(f"there can be at most {MOST_PAIRS} pairs, not {pairs:,}")
        vars(self).update(pairs=pairs, commission=read_commission(commission), seat=read_seat(seat))

    def why_higher(self, setting: Setting) -> str:
        """A sentence on why a setting's high duo is the high one.

        >>> game = bg.PaiKau()
        >>> game.why_higher(game.settings()[16, 9, 7, 1][0])
        '7 1 is the higher duo: the last digit of its sum is 8, and that of 16 9 is 5.'
        """
        high, low = setting
        points, other = sum(high) % 10, sum(low) % 10
        if high == low:
            return f"Both duos are {high}."
        if high[0] == high[1]:
            reason = "it is the higher pair" if low[0] == low[1] else "a pair beats any other duo"
        elif points > other:
            reason = f"the last digit of its sum is {points}, and that of {low} is {other}"
        else:
            reason = f"both sums end in {points}, so the higher tiles decide"
        return f"{high} is the higher duo: {reason}."

    def __repr__(self) -> str:
        commission = repr(spell(self.commission)) if self.commission else 0
        return f"PaiKau(pairs={self.pairs}, commission={commission}, seat={self.seat!r})"

    @property
    def _name(self) -> str:
        return f"Pai Kau, {self.pairs} pairs"

    @property
    def _tile_set(self) -> _NumberedTiles:
        return _NumberedTiles(self.pairs)

    def describe(self) -> dict[str, Any]:
        commission = spell(self.commission)
        return {"pairs": self.pairs, "commission": commission, "seat": self.seat}

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        commission, seat = member(description, "commission", str), member(description, "seat", str)
        return cls(member(description, "pairs", int), commission=commission, seat=seat)
