"""Finds a short list of rules that sets hands well against one opponent.

Against a fixed opponent each hand stands alone, so a list is worth the sum of what its settings
are. The search is simulated annealing. A step takes one rule out, and puts it back with one test
drawn afresh, or puts in a new rule that mends some costly hand. Each draw weighs every test, or
every place in the list, at once.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames.engine.model.arrays import Floats
from blockgames.progress import OnProgress, report
from blockgames.tiles.paigow.cards.options import NO_TEST, Draft, Options, all_options
from blockgames.tiles.paigow.cards.phrases import CLOSING_RULES
from blockgames.tiles.paigow.language.sentences import read_sentence
from blockgames.tiles.paigow.layout import Layout, Whole

_Tests: TypeAlias = tuple[int, ...]

# Whole numbers that add up to less than 2^24 have exact sums in single precision, so a card does
# not depend on the order in which a machine adds.
_ALL_REGRET = 2**21
# The runs, by the closing rule of each. Most good cards close with the first.
_RUNS = (0, 0, 0, 1)
_STEPS_A_RULE, _MOST_STEPS = 1_000, 8_000
_SHARE_OF_NEW_RULES, _SHARE_WITHOUT_HEAT = 0.3, 0.1
# These are in a unit that is each rule's share of what the better closing rule alone would lose.
_FIRST_HEAT, _LAST_HEAT, _PRICE_OF_EFFORT = 0.015, 0.001, 0.002


def search(layout: Layout, payoffs: Floats, count: int, progress: OnProgress) -> list[str]:
    """At most `count` rules, given the payoff of each setting. The last fits every hand.

    Each of the others gains over the last, on the hands that it takes.
    """
    regrets = payoffs.max(axis=1, keepdims=True) - payoffs
    scale = _ALL_REGRET / (regrets.max(axis=1).sum() or 1)
    worth = -np.rint(regrets * scale).astype(np.int64)
    closings = [layout.pick(worth, read_sentence(rule).places(layout)) for rule in CLOSING_RULES]
    unit = -max(int(closing.sum()) for closing in closings) / count
    if count == 1 or not unit:
        return [CLOSING_RULES[int(np.argmax(np.sum(closings, axis=1)))]]

    options, steps = all_options(layout, worth), min(_STEPS_A_RULE * count, _MOST_STEPS)
    heats = unit * np.geomspace(_FIRST_HEAT, _LAST_HEAT, steps)
    heats[-round(steps * _SHARE_WITHOUT_HEAT) :] = 1e-3
    runs = [_Run(options, closings[at], unit, seed) for seed, at in enumerate(_RUNS)]
    for done, run in enumerate(runs):
        for step, heat in enumerate(heats.tolist()):
            if not step % 100:
                report(progress, "searching for rules", done * steps + step, len(runs) * steps)
            run.step(count - 1, heat)
        run.tidy()
    best = max(range(len(runs)), key=lambda at: runs[at].merit())
    texts = [rule.options.text(rule.tests) for rule in runs[best].rules]
    return [*texts, CLOSING_RULES[_RUNS[best]]]


class _Run:
    """One list of rules, as annealing changes it."""

    def __init__(self, options: list[Options], closing: Whole, unit: float, seed: int) -> None:
        self.rules: list[Draft] = []
        self._options, self._closing, self._rng = options, closing, np.random.default_rng(seed)
        self._worth_by_action = np.array([own.worth for own in options]).T.copy()
        self._price, self._heat = max(round(unit * _PRICE_OF_EFFORT), 1), 1.0
        self._takers, self._worth = self._applied(self.rules)

    def merit(self) -> int:
        """What the list is worth, less the price of learning it."""
        price = self._price * sum(rule.effort for rule in self.rules)
        return int(self._applied(self.rules)[1].sum()) - price

    def step(self, room: int, heat: float) -> None:
        """Change or replace one rule, or add one if there is room."""
        at, self._heat = int(self._rng.integers(min(len(self.rules) + 1, room))), heat
        old = self.rules.pop(at) if at < len(self.rules) else None
        self._takers, self._worth = self._applied(self.rules)
        if old and self._rng.random() > _SHARE_OF_NEW_RULES:
            slot = int(self._rng.integers(len(old.tests)))
            drafts = [old, _draft(old.options, self._redrawn(old.options, old.tests, slot, at))]
        else:
            drafts = [draft for draft in (old, self._invented()) if draft]
        places = len(self.rules) + 1
        # The last choice is to put nothing back.
        choice = self._draw(np.concatenate([*map(self._gains_by_place, drafts), [0]]))
        if choice < len(drafts) * places:
            self.rules.insert(choice % places, drafts[choice // places])

    def tidy(self) -> None:
        """Drop the rules that add nothing, and move those that add more up where order is free."""
        while self.rules and (added := self._added(self.rules)).min() <= 0:
            del self.rules[int(added.argmin())]
        rules, worth = self.rules, self._applied(self.rules)[1]
        for at in [*range(len(rules) - 1)] * len(rules):
            swapped = [*rules[:at], rules[at + 1], rules[at], *rules[at + 2 :]]
            added = self._added(swapped)
            if (
                added[at] > self._added(rules)[at]
                and added.min() > 0
                and np.array_equal(self._applied(swapped)[1], worth)
            ):
                self.rules = rules = swapped

    def _invented(self) -> Draft | None:
        """A rule that sets better some hand, which is drawn by what it now loses."""
        losses = np.cumsum(-self._worth)
        if not losses[-1]:
            return None
        hand = int(losses.searchsorted(self._rng.integers(losses[-1]), "right"))
        to_beat = max(self._worth[hand], self._closing[hand])
        if not len(better := np.flatnonzero(self._worth_by_action[hand] > to_beat)):
            return None
        options, place = self._options[self._rng.choice(better)], self._takers[hand]
        slots = options.action.free_tests
        tests = (NO_TEST,) * slots
        for slot in range(slots):
            # Later tests may shed the hands that lose, so an early one favours those that gain.
            hope = int(self._rng.integers(3 * (slots - 1 - slot) + 1))
            tests = self._redrawn(options, tests, slot, place, keeping=hand, hope=hope)
        for slot in range(slots - 1):
            tests = self._redrawn(options, tests, slot, place)
        return _draft(options, tests)

    def _redrawn(
        self,
        options: Options,
        tests: _Tests,
        slot: int,
        place: int,
        *,
        keeping: int | None = None,
        hope: int = 0,
    ) -> _Tests:
        """The tests of a rule at some place in the list, with one of them drawn afresh."""
        others = [*tests[:slot], *tests[slot + 1 :]]
        rows = np.flatnonzero(options.passes[others].all(axis=0))
        hands = options.hands[rows]
        gains = (options.worth[hands] - self._worth[hands]) * (self._takers[hands] >= place)
        gains += hope * np.maximum(gains, 0)
        matters = np.flatnonzero(gains)
        # BLAS would share so small a product among threads, which is slow on a busy machine.
        merits = np.einsum(
            "h,ht", gains[matters].astype(np.float32), options.columns[rows[matters]]
        )
        for number in {*others} - {NO_TEST}:
            merits[options.subjects == options.subjects[number]] = -np.inf
        if keeping is not None:
            merits[~options.passes[:, options.hands.searchsorted(keeping)]] = -np.inf
        merits -= self._price * options.efforts
        return (*tests[:slot], self._draw(merits), *tests[slot + 1 :])

    def _gains_by_place(self, rule: Draft) -> Floats:
        """What the list would gain by the rule in each place where it beats the closing rule."""
        worth, takers = rule.options.worth[rule.hands], self._takers[rule.hands]
        over_list, over_closing = (
            np.bincount(takers, worth - base[rule.hands], len(self.rules) + 1)[::-1].cumsum()[::-1]
            for base in (self._worth, self._closing)
        )
        return np.where(over_closing > 0, over_list - self._price * rule.effort, -np.inf)

    def _draw(self, merits: NDArray[np.floating]) -> int:
        """One choice, with chances in proportion to exp(merit / heat)."""
        return int((merits + self._rng.gumbel(0, self._heat, len(merits))).argmax())

    def _applied(self, rules: list[Draft]) -> tuple[Whole, Whole]:
        """For each hand, the rule that sets it and what it is then worth."""
        takers, worth = np.full(len(self._closing), len(rules)), self._closing.copy()
        for at, rule in reversed(list(enumerate(rules))):
            takers[rule.hands], worth[rule.hands] = at, rule.options.worth[rule.hands]
        return takers, worth

    def _added(self, rules: list[Draft]) -> NDArray[np.number]:
        """What each rule adds to those before it, when the closing rule sets all other hands."""
        takers, worth = self._applied(rules)
        return np.bincount(takers, worth - self._closing, len(rules) + 1)[:-1]


def _draft(options: Options, tests: _Tests) -> Draft:
    return Draft(options, tests, options.fitted(tests))
