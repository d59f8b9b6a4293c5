"""What a solved tile game can say beyond its payoffs."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from blockgames._native import Integers, Showdown
from blockgames._support.tables import Rounded, Table
from blockgames.engine.model.form import Plan
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.equilibrium import Equilibrium
from blockgames.engine.results.solution import Solution
from blockgames.engine.results.strategy_pair import StrategyPair
from blockgames.tiles.game import TileGame
from blockgames.tiles.setting import Setting


@dataclass(frozen=True)
class Chances:
    """How a deal ends for the named seat."""

    win: Fraction
    """The chance that the seat wins both duos."""
    push: Fraction
    """The chance that the seat wins one."""
    loss: Fraction
    """The chance that the seat wins neither."""


@dataclass(frozen=True)
class Advice:
    """One way to set a hand."""

    setting: Setting
    """The high duo and the low duo."""
    gain: Fraction
    """The expected gain on a bet of 1."""
    probability: Fraction
    """How often to play the setting."""
    chances: Chances
    """How the deal ends with this setting."""


class _SetHands(StrategyPair):
    """A way of setting hands for each seat."""

    game: TileGame[Any]

    @cached_property
    def chances(self) -> Chances:
        """The named seat's chances with these two strategies. Another pair may have others."""
        return chances_of(self.game, *self._plans)

    def _tabulate(self) -> Table:
        rows = (
            (seat, hand, setting.high, setting.low, p, Rounded.of(p))
            for seat, strategy in zip(self.game.players, self.strategies, strict=True)
            for hand, distribution in strategy.played()
            for setting, p in distribution.items()
        )
        header = ["seat", "hand", "high", "low", "probability", "decimal"]
        return Table(header, rows, sum(map(len, self.strategies)))


class TileSolution(_SetHands, Solution):
    """The solution of a tile game. The value and the first strategy are the named seat's.

    With commission, the second strategy is that seat's worst opponent, and need not be the best
    play for the other seat's own money.
    """

    game: TileGame[Any]
    """The game that was solved, with its seat and commission."""

    def advise(self, hand: object) -> tuple[Advice, ...]:
        """Each setting of the named seat's hand, best first. The tiles may come in any order."""
        return advise(self.game, hand, self.strategies[0], self._plans[1])


class TileEquilibrium(_SetHands, Equilibrium):
    """An equilibrium of a tile game in which both seats pay the commission on their wins.

    The first payoff and the first strategy are the named seat's.
    """

    game: TileGame[Any]
    """The game that the strategies are for, with its commission."""

    @property
    def cut(self) -> Fraction:
        """What the casino expects from a deal, which is what the two seats lose together."""
        return -self.payoffs[0] - self.payoffs[1]

    def advise(self, hand: object, *, seat: str | None = None) -> tuple[Advice, ...]:
        """Each setting of a hand, best first, for the game's named seat or the one given."""
        game = self.game if seat is None else self.game.in_seat(seat)
        own = self.game.player_index(game.seat)
        return advise(game, hand, self.strategies[own], self._plans[1 - own])


def chances_of(game: TileGame[Any], own: Plan, opposing: Plan) -> Chances:
    """How a deal ends when the named seat plays `own`."""
    deals = game.deals * own.denominator * opposing.denominator
    return chances_from(
        *(Fraction(c.expected_payoff(own, opposing), deals) for c in _counters(game))
    )


def advise(game: TileGame[Any], hand: object, own: Strategy, opposing: Plan) -> tuple[Advice, ...]:
    """Each setting of a hand against a plan, best first, with how often `own` plays it."""
    index = game.labels.find(hand)
    [chance] = game.form.chances_of_sets(0, np.array([index], np.uint32), opposing)
    deals = chance * game.deals * opposing.denominator
    settings = np.array(game.form.sequences_at(0, index), np.uint32)
    both, duos = (counter.payoffs_against(0, settings, opposing) for counter in _counters(game))
    advice = []
    for at, (setting, share) in enumerate(own.at_index(index).items()):
        chances = chances_from(both[at] / deals, duos[at] / deals)
        gain = (1 - game.commission) * chances.win - chances.loss
        advice.append(Advice(setting, gain, share, chances))
    return tuple(sorted(advice, key=lambda way: (-way.gain, -way.probability)))


def _counters(game: TileGame[Any]) -> list[Showdown]:
    """Operators that count the deals on which the seat wins both duos, and the duos it wins."""
    settings, takes_ties = game.labels.settings, game.players.index("banker")
    return [Showdown(settings, Integers(won), takes_ties) for won in ([0, 0, 1], [0, 1, 2])]


def chances_from(both: Fraction, duos: Fraction) -> Chances:
    """The three chances, from the chance that both duos win and the expected number that do."""
    return Chances(win=both, push=duos - 2 * both, loss=1 - duos + both)
