"""Follows a search: how far apart its best plans still are, and whether its time is up."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import inf
from sys import float_info
from time import monotonic

import numpy as np

from blockgames._native import Integers
from blockgames.engine.model.arrays import PLAYERS, Floats
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.model.plans import pure_plan, rounded_plan
from blockgames.engine.solvers.estimates import FloatReplies
from blockgames.engine.solvers.replies import Profile, profile_of
from blockgames.progress import OnProgress, Progress

# Judging plans takes two best replies. The search gets this many times as long in between.
_PATIENCE = 5
# The first judgement is expected to take this long.
_SECONDS_A_SEQUENCE = 1e-7
# After a judgement of fewer seconds than this, the next need not wait.
_NEGLIGIBLE = 0.001


class OutOfTime(Exception):
    """Unwinds a search whose time is up."""


class Headway:
    """Stands between a search and the user's callback. `deadline` is on the monotonic clock."""

    def __init__(self, form: PayoffForm, progress: OnProgress, deadline: float = inf) -> None:
        self._form, self._progress, self._deadline = form, progress, deadline
        self._unjudged: tuple[Floats, Floats] | None = None
        self._best: list[Floats | None] = [None, None]
        self._conceded = [inf, inf]
        self._gap: float | None = None
        self._stage = ""
        self._wait_after(_SECONDS_A_SEQUENCE * sum(form.operator.shape))

    def report(self, progress: Progress) -> None:
        """Pass a report on with the present gap, or raise `OutOfTime`."""
        if monotonic() > self._deadline:
            raise OutOfTime
        # Within a stage, a report may come while the core's threads are taken.
        if progress.stage != self._stage:
            self._stage = progress.stage
            self._judge_if_due()
        if self._progress is not None:
            self._progress(replace(progress, gap=self._gap))

    def note(self, plans: tuple[Floats, Floats]) -> None:
        """Take note of plans that the search has reached."""
        self._unjudged = plans
        self._judge_if_due()

    def best_profile(self) -> Profile:
        """Each player's best plan so far, rounded, with exactly what it guarantees."""
        self._judge()
        first, second = map(self._exact_plan, PLAYERS)
        return profile_of(self._form, (first, second), (first.played, second.played))

    def _exact_plan(self, player: int) -> Plan:
        space, best = self._form.spaces[player], self._best[player]
        return pure_plan(space, space.starts()[:-1]) if best is None else rounded_plan(space, best)

    def _wait_after(self, seconds: float) -> None:
        self._judge_after = monotonic() + (_PATIENCE * seconds if seconds > _NEGLIGIBLE else 0)

    def _judge_if_due(self) -> None:
        if self._unjudged and (start := monotonic()) >= self._judge_after:
            self._judge()
            self._wait_after(monotonic() - start)

    def _judge(self) -> None:
        if (noted := self._unjudged) is None:
            return
        first, second = plans = [self._form.spaces[p].weigh(noted[p].clip(0)) for p in PLAYERS]
        replies, self._unjudged = FloatReplies(self._form, (first, second)), None
        earnings, rounding = replies.earnings, float_info.epsilon * replies.scale
        for player, plan in enumerate(plans):
            if earnings[1 - player] < self._conceded[player]:
                self._best[player], self._conceded[player] = plan, earnings[1 - player]
        if self._progress is not None and (gap := max(sum(self._conceded), rounding)) < inf:
            self._gap = float(min(Fraction(gap) * self._unit, Fraction(float_info.max)))

    @cached_property
    def _unit(self) -> Fraction:
        """The payoff that 1 stands for in the operator's floats, which it may scale as it likes."""
        operator, columns = self._form.operator, self._form.operator.shape[1]
        # A few columns spread over the matrix, with small weights that are unlikely to cancel.
        sample = np.unique(np.arange(32) * 2_654_435_761 % columns).astype(np.uint32)
        weights = np.zeros(columns)
        weights[sample] = np.arange(len(sample)) ** 2 + 1
        floats = self._form.float_payoffs(0, weights)
        row = np.array([np.abs(floats).argmax()], np.uint32)
        if not 0 < abs(rough := float(floats[row[0]])) < inf:
            return self._form.unit
        whole = Integers.scatter(columns, sample, 0, [(at, int(weights[at])) for at in sample])
        [exact] = operator.exact_payoffs(0, row, whole).tolist()
        return self._form.unit * abs(exact / Fraction(rough))
