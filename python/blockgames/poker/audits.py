"""What a way concedes to the opponent who knows it, by kind of hand. Everything here is exact."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import compress
from typing import Any

import numpy as np

from blockgames._support.tables import Table, Tabular
from blockgames.engine.model.form import Plan
from blockgames.games.hands import Hand
from blockgames.poker.advice import as_setting
from blockgames.poker.cards import LOWS, named
from blockgames.poker.holdings import KINDS
from blockgames.poker.rules import PokerRules
from blockgames.poker.ways import Way
from blockgames.progress import OnProgress, reporter
from blockgames.tiles import Evaluation, Setting

_EXAMPLES = 3


@dataclass(frozen=True)
class Example:
    """A hand that a way could set better."""

    hand: Hand
    """The seven cards."""
    played: Setting
    """The setting that the way plays."""
    better: Setting
    """The best setting against the reply."""
    cost: Fraction
    """What the way loses by its setting, each time that it plays it."""


@dataclass(frozen=True)
class Leak:
    """What a way loses with one kind of hand, beside the best settings against its best reply."""

    kind: str
    """The kind of hand, such as `"two pairs"` or `"a straight with one pair"`."""
    chance: Fraction
    """The chance of being dealt a hand of this kind."""
    cost: Fraction
    """What the way loses on average, each time that it holds one."""
    overall: Fraction
    """The cost times the chance."""
    examples: tuple[Example, ...]
    """Hands from the three holdings that lose most overall."""


@dataclass(frozen=True)
class Audit(Tabular):
    """How a way fares against the opponent who knows it. Its table lists the leaks."""

    reply: Way = field(hash=False, compare=False)
    """The best reply to the way."""
    result: Evaluation
    """The named seat's result when the way meets its best reply."""
    equilibrium: Fraction
    """The value to the named seat when both play perfectly."""
    concedes: Fraction
    """How much the way gives up, compared with perfect play."""
    leaks: tuple[Leak, ...] = field(repr=False)
    """Every kind of hand that could be set better, the greatest overall cost first."""

    def _tabulate(self) -> Table:
        rows = (
            (leak.kind, leak.chance, leak.cost, leak.overall, example.played, example.better)
            for leak in self.leaks
            for example in leak.examples[:1]
        )
        return Table(["kind", "chance", "cost", "overall", "played", "better"], rows)

    def _caption(self) -> str:
        return f"The way concedes {float(self.concedes):.4%} of the bet to its best reply."


def evaluate(game: PokerRules[Any], own: Plan, opposing: Plan, progress: OnProgress) -> Evaluation:
    """Count the deals when the named seat plays `own`."""
    chances = game.chances(own, opposing, progress)
    win, push, loss = (chance * game.deals for chance in (chances.win, chances.push, chances.loss))
    return Evaluation(win, push, loss, game.commission)


def audit(
    game: PokerRules[Any], way: Way, player: int, equilibrium: Fraction, progress: OnProgress
) -> Audit:
    """Audit the way of the named seat (0) or of its opponent (1)."""
    reply = game.reply_to(1 - player, way.plan, progress)
    first, second = (reply, way.plan) if player else (way.plan, reply)
    result = evaluate(game, first, second, progress)
    leaks = _leaks(game, way.plan, player, reply, progress)
    named_reply = Way(game, reply, f"best reply to {way.name}")
    return Audit(named_reply, result, equilibrium, abs(result.value - equilibrium), leaks)


def _leaks(
    game: PokerRules[Any], own: Plan, player: int, reply: Plan, progress: OnProgress
) -> tuple[Leak, ...]:
    labels, holdings = game.labels, game.labels.holdings
    found = game.operator.leaks(player, own, reply.pure, reporter(progress, "looking for leaks"))
    totals = found.totals.tolist()

    def example(holding: int) -> Example:
        (index,), (played,) = holdings.played(found.played[holding : holding + 1])
        _, (better,) = holdings.played(found.better[holding : holding + 1])
        settings = labels.settings(cards := list(labels.deck.cards(index)))
        cost = int(found.costs[holding]) * game.unit * game.hands
        return Example(
            named(cards),
            as_setting(settings[LOWS[played]]),
            as_setting(settings[LOWS[better]]),
            cost,
        )

    leaks = []
    for place, kind in enumerate(KINDS):
        members = np.flatnonzero(holdings.kinds == place).tolist()
        if losing := list(compress(members, map(totals.__getitem__, members))):
            losing.sort(key=totals.__getitem__, reverse=True)
            overall = sum(map(totals.__getitem__, losing)) * game.unit / own.denominator
            chance = Fraction(int(holdings.hands[members].sum()), game.hands)
            examples = tuple(map(example, losing[:_EXAMPLES]))
            leaks.append(Leak(kind, chance, overall / chance, overall, examples))
    return tuple(sorted(leaks, key=lambda leak: -leak.overall))
