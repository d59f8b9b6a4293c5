"""One way against another, and the audit of a way. Everything here is exact."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from blockgames._native import Showdown
from blockgames._support.tables import Table, Tabular
from blockgames.games.hands import Hand
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.ways import Way, all_splits, from_choices
from blockgames.tiles.setting import Setting
from blockgames.tiles.solution import chances_of


@dataclass(frozen=True)
class Evaluation:
    """The deals that the named seat wins, pushes and loses. They are whole unless a way mixes."""

    win: Fraction
    """The deals on which the seat wins both duos."""
    push: Fraction
    """The deals on which the seat wins one duo."""
    loss: Fraction
    """The deals on which the seat wins neither duo."""
    commission: Fraction
    """The house's share of a win."""

    @property
    def deals(self) -> int:
        """The number of all deals."""
        return int(self.win + self.push + self.loss)

    @property
    def value(self) -> Fraction:
        """The seat's expected gain on a bet of 1, after commission."""
        return ((1 - self.commission) * self.win - self.loss) / self.deals

    @property
    def edge(self) -> Fraction:
        """The house edge: what the seat expects to lose."""
        return -self.value

    @property
    def variance(self) -> Fraction:
        """The variance of the gain on one deal."""
        return ((1 - self.commission) ** 2 * self.win + self.loss) / self.deals - self.value**2

    @property
    def standard_deviation(self) -> float:
        """The square root of the variance, which is rarely a fraction."""
        return math.sqrt(self.variance)


@dataclass(frozen=True)
class Leak:
    """A hand that a way could set better against its best reply."""

    hand: Hand
    """The four tiles."""
    played: tuple[Setting, ...]
    """The settings that the way plays with the hand."""
    better: Setting
    """The best setting against the reply."""
    cost: Fraction
    """What the way loses by its settings, each time that it holds the hand."""
    overall: Fraction
    """The cost times the chance of the hand."""


@dataclass(frozen=True)
class Audit(Tabular):
    """How a way fares against the opponent who knows it. Its table lists the leaks."""

    reply: Way = field(hash=False)
    """The best reply to the way."""
    result: Evaluation
    """The named seat's result when the way meets its best reply."""
    equilibrium: Fraction
    """The value to the named seat when both play perfectly."""
    concedes: Fraction
    """How much the way gives up, compared with perfect play."""
    leaks: tuple[Leak, ...] = field(repr=False)
    """Every hand that could be set better, the greatest overall cost first."""

    def _tabulate(self) -> Table:
        rows = (
            (leak.hand, " or ".join(map(str, leak.played)), leak.better, leak.cost, leak.overall)
            for leak in self.leaks
        )
        return Table(["hand", "played", "better", "cost", "overall"], rows)

    def _caption(self) -> str:
        return f"The way concedes {float(self.concedes):.4%} of the bet to its best reply."


def evaluate(game: PaiGowRules, own: Way, opposing: Way) -> Evaluation:
    """Count the deals when the named seat plays `own`."""
    chances = chances_of(game, own.plan, opposing.plan)
    win, push, loss = (chance * game.deals for chance in (chances.win, chances.push, chances.loss))
    return Evaluation(win, push, loss, game.commission)


def best_reply(game: PaiGowRules, player: int, opposing: Way) -> Way:
    """The best reply for the named seat (0) or its opponent (1). Ties go to the better low duo."""
    choices = (
        max(range(len(own)), key=lambda at: (own[at], splits[at].low.score, splits[at].high.score))
        for own, splits in zip(_payoffs(game, player, opposing), all_splits(game), strict=True)
    )
    return from_choices(game, choices, f"best reply to {opposing.name}")


def audit(game: PaiGowRules, way: Way, player: int, equilibrium: Fraction) -> Audit:
    """Audit the way of the named seat (0) or of its opponent (1)."""
    reply = best_reply(game, 1 - player, way)
    result = evaluate(game, way, reply) if player == 0 else evaluate(game, reply, way)
    labels, hands = game.labels, game.labels.settings.hands
    physical_hands = sum(map(hands.weight, range(len(hands))))
    leaks = []
    for index, payoffs in enumerate(_payoffs(game, player, reply)):
        shares = way.at_index(index)
        lost = sum(
            p * (max(payoffs) - n) for p, n in zip(shares.values(), payoffs, strict=True) if p
        )
        if overall := lost * game.matrix_unit:
            played = tuple(setting for setting, share in shares.items() if share)
            better = labels.actions(index)[payoffs.index(max(payoffs))]
            cost = overall * physical_hands / hands.weight(index)
            leaks.append(Leak(labels.information_set(index), played, better, cost, overall))
    leaks.sort(key=lambda leak: -leak.overall)
    return Audit(reply, result, equilibrium, abs(result.value - equilibrium), tuple(leaks))


def _payoffs(game: PaiGowRules, player: int, opposing: Way) -> list[list[int]]:
    """The payoffs of each hand's settings, in units that depend only on `opposing`."""
    form = game.form
    assert isinstance(form.operator, Showdown)
    payoffs = form.operator.exact_payoffs(player, form.sequences(player), opposing.plan.weights)
    flat = payoffs.tolist()
    return [flat[first:end] for first, end in pairwise(form.spaces[player].starts().tolist())]
