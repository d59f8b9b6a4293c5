"""Chooses the few hands that a way should set otherwise, when the opponent replies to that."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from blockgames._support.numbers import counted
from blockgames.engine.model.arrays import Floats, Mask
from blockgames.engine.model.form import Plan
from blockgames.progress import OnProgress, report
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.ways import Way

Changes: TypeAlias = Sequence[tuple[int, int]]
"""Hands by their places, each with the place of the setting that it is to play."""

# A gain below this share of the bet may be rounding.
_NEGLIGIBLE = 1e-11


def changed_plan(game: PaiGowRules, plan: Plan, changes: Changes) -> Plan:
    """A plan with some hands set otherwise."""
    hands, places = np.array(changes, np.int64).reshape(-1, 2).T
    sequences = game.layout.sequences
    kept = np.setdiff1d(plan.pure, sequences[hands])
    pure = np.append(kept, sequences[hands, places]).astype(np.uint32)
    mixed = np.setdiff1d(plan.mixed, sequences[hands]).tolist()
    return Plan.of(plan.sequences, pure, {at: plan.weight(at) for at in mixed})


def amended(game: PaiGowRules, way: Way, changes: Changes) -> Way:
    """A way with some hands set otherwise. If it has rules, the changes are put before them."""
    from blockgames.tiles.paigow.language.rulebook import rulebook_text
    from blockgames.tiles.paigow.worded_ways import way_of_text

    suffix = f", with {counted(len(changes), 'change')}"
    if not way.rules:
        return Way(game, changed_plan(game, way.plan, changes), way.name + suffix)
    settings = (game.labels.actions(hand)[place] for hand, place in changes)
    rules = [f"Play {'+'.join(high)} / {'+'.join(low)}." for high, low in settings]
    title, remark = (
        (way.title or f"The way {way.name}") + suffix,
        "The changes, the most valuable first",
    )
    return way_of_text(game, rulebook_text(title, [remark], rules, way.text), way.name + suffix)


def best_changes(
    game: PaiGowRules, player: int, plan: Plan, count: int, progress: OnProgress
) -> Changes:
    """At most `count` changes that leave the best reply little, the most valuable first.

    They are added one at a time, and then exchanged for others until no exchange helps.
    """
    search = _Search(game, player, plan)
    chosen = search.extended([], count, game.layout.undominated, progress)
    unchanged = 0
    while unchanged < len(chosen):
        report(progress, "exchanging changes", unchanged, len(chosen))
        others = chosen[1:]
        gain = search.left(others) - search.left(chosen)
        better = search.best_addition(others, game.layout.undominated, gain)
        chosen, unchanged = [*others, better or chosen[0]], 0 if better else unchanged + 1
    among = np.zeros_like(game.layout.undominated)
    among[*np.array(chosen, np.int64).reshape(-1, 2).T] = True
    ordered = search.extended([], count, among, progress)
    # Some changes help only together.
    return ordered + [change for change in chosen if change not in ordered]


class _Search:
    """Tries changes in floats."""

    def __init__(self, game: PaiGowRules, player: int, plan: Plan) -> None:
        self._form, self._layout, self._player = game.form, game.layout, player
        self._weights, self._negligible = plan.in_floats(), _NEGLIGIBLE / float(game.matrix_unit)

    def left(self, changes: Changes) -> float:
        """What the best reply earns after some changes."""
        return float(self._payoffs(1 - self._player, self._changed(changes)).max(axis=1).sum())

    def extended(
        self, changes: list[tuple[int, int]], count: int, among: Mask, progress: OnProgress
    ) -> list[tuple[int, int]]:
        """The changes, with the best of some others added in turn while any helps."""
        while len(changes) < count and (change := self.best_addition(changes, among, 0)):
            report(progress, "choosing changes", len(changes), count)
            changes = [*changes, change]
        return changes

    def best_addition(self, changes: Changes, among: Mask, bar: float) -> tuple[int, int] | None:
        """The change that helps most after some others, if it gains more than `bar`."""
        layout, weights = self._layout, self._changed(changes)
        replies = self._payoffs(1 - self._player, weights)
        reply = np.zeros_like(weights)
        reply[layout.pick(layout.sequences, replies.argmax(axis=1))] = 1
        # A new reply only takes back, so no change gains more than it does against this one.
        payoffs = self._form.float_payoffs(self._player, reply)
        now = np.add.reduceat(payoffs * weights, layout.sequences[:, 0])
        hopes = (payoffs[layout.sequences] - now[:, None]) * among
        hopes[[hand for hand, _ in changes]] = 0
        before, best = replies.max(axis=1).sum(), None
        for at in np.argsort(-hopes, axis=None, kind="stable").tolist():
            change = divmod(at, hopes.shape[1])
            if hopes[change] <= max(bar, 0) + self._negligible:
                break
            if (gain := before - self.left([*changes, change])) > max(bar, 0) + self._negligible:
                bar, best = gain, change
        return best

    def _changed(self, changes: Changes) -> Floats:
        hands, places = np.array(changes, np.int64).reshape(-1, 2).T
        weights, sequences = self._weights.copy(), self._layout.sequences
        weights[sequences[hands]] = 0
        weights[sequences[hands, places]] = 1
        return weights

    def _payoffs(self, player: int, opposing: Floats) -> Floats:
        return self._form.float_payoffs(player, opposing)[self._layout.sequences]
