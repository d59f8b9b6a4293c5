"""What a solved tile game can say beyond its value."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from blockgames._files import FilePath, write_csv
from blockgames._numbers import approximate, spell
from blockgames.tiles.setting import Setting
from blockgames.zerosum import Solution

if TYPE_CHECKING:
    from blockgames.tiles.game import TileGame


@dataclass(frozen=True)
class Chances:
    """How a deal ends for the named seat."""

    win: Fraction
    push: Fraction
    loss: Fraction


@dataclass(frozen=True)
class Advice:
    """One way to set a hand."""

    setting: Setting
    gain: Fraction
    """The expected gain on a bet of 1, against the opponent's strategy in the solution."""
    probability: Fraction
    """How often the optimal strategy plays it."""


class TileSolution(Solution):
    """The solution of a tile game. The value and the first strategy are the named seat's.

    With commission, the second strategy is that seat's worst opponent, and need not be the best
    play for the other seat's own money.
    """

    game: TileGame

    @cached_property
    def chances(self) -> Chances:
        """The chances with these two strategies. Another optimal pair may have others."""
        loss, win = (self.game._chance_of_winning(places, *self._plans) for places in (0, 2))
        return Chances(win=win, push=1 - win - loss, loss=loss)

    def advise(self, hand: object) -> tuple[Advice, ...]:
        """Each setting of the named seat's hand, best first. The tiles may come in any order."""
        gains, shares = self.action_values(hand), self.strategies[0][hand]
        advice = [Advice(setting, gain, shares[setting]) for setting, gain in gains.items()]
        return tuple(sorted(advice, key=lambda way: (-way.gain, -way.probability)))

    def write_csv(self, path: FilePath) -> None:
        """Write both strategies, a row for each setting that is played."""
        rows = (
            (seat, str(hand), str(setting.high), str(setting.low), spell(p), approximate(p, 15))
            for seat, strategy in zip(self.game.players, self.strategies, strict=True)
            for hand, distribution in strategy._played()
            for setting, p in distribution.items()
        )
        write_csv(path, ["seat", "hand", "high", "low", "probability", "decimal"], rows)
