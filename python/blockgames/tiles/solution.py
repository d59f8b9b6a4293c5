"""What a solved tile game can say beyond its value."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from blockgames._support.files import FilePath, write_csv
from blockgames._support.numbers import approximate, spell
from blockgames.engine.model.form import Plan
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.solution import Solution
from blockgames.tiles.setting import Setting

if TYPE_CHECKING:
    from blockgames.tiles.game import TileGame


@dataclass(frozen=True)
class Chances:
    """How a deal ends for the named seat."""

    win: Fraction
    """The chance that it wins both duos."""
    push: Fraction
    """The chance that it wins one."""
    loss: Fraction
    """The chance that it wins neither."""

    @classmethod
    def _from_counts(cls, both: Fraction, duos: Fraction) -> Chances:
        """From the chance that both duos win, and the expected number that do."""
        return cls(win=both, push=duos - 2 * both, loss=1 - duos + both)


@dataclass(frozen=True)
class Advice:
    """One way to set a hand."""

    setting: Setting
    """The two duos."""
    gain: Fraction
    """The expected gain on a bet of 1."""
    probability: Fraction
    """How often to play it."""
    chances: Chances
    """How the deal ends with this setting."""


class TileSolution(Solution):
    """The solution of a tile game. The value and the first strategy are the named seat's.

    With commission, the second strategy is that seat's worst opponent, and need not be the best
    play for the other seat's own money.
    """

    game: TileGame
    """The game that was solved, with its seat and commission."""

    @cached_property
    def chances(self) -> Chances:
        """The chances with these two strategies. Another optimal pair may have others."""
        return chances_of(self.game, *self._plans)

    def advise(self, hand: object) -> tuple[Advice, ...]:
        """Each setting of the named seat's hand, best first. The tiles may come in any order."""
        return advise(self.game, hand, self.strategies[0], self._plans[1])

    def write_csv(self, path: FilePath) -> None:
        """Write both strategies, a row for each setting that is played."""
        rows = (
            (seat, str(hand), str(setting.high), str(setting.low), spell(p), approximate(p, 15))
            for seat, strategy in zip(self.game.players, self.strategies, strict=True)
            for hand, distribution in strategy._played()
            for setting, p in distribution.items()
        )
        write_csv(path, ["seat", "hand", "high", "low", "probability", "decimal"], rows)


def chances_of(game: TileGame, own: Plan, opposing: Plan) -> Chances:
    """How a deal ends when the named seat plays `own`."""
    played, weights = own.weights.support()
    counts = game._count_wins(played, opposing)
    deals = game.deals * own.denominator * opposing.denominator
    return Chances._from_counts(*(Fraction(weights.dot(count), deals) for count in counts))


def advise(game: TileGame, hand: object, own: Strategy, opposing: Plan) -> tuple[Advice, ...]:
    """Each setting of a hand against a plan, best first, with how often `own` plays it."""
    index = game._labels.find(hand)
    [chance] = game._form.reach(0, np.array([index], np.uint32), opposing)
    deals = chance * game.deals * opposing.denominator
    both, duos = game._count_wins(np.array(own._sequences(index), np.uint32), opposing)
    advice = []
    for at, (setting, share) in enumerate(own._distribution(index).items()):
        chances = Chances._from_counts(both[at] / deals, duos[at] / deals)
        gain = (1 - game.commission) * chances.win - chances.loss
        advice.append(Advice(setting, gain, share, chances))
    return tuple(sorted(advice, key=lambda way: (-way.gain, -way.probability)))
