"""Solves any game that has a sequence form.

1. Cheap iterations guess a plan for each player.
2. Floats solve the game with the actions in those plans. Any that would do better joins them.
3. The last basis is solved over the rationals, with exact pivots if it was wrong.
4. Both best replies over all actions are found exactly. If one gains, it joins at step 2.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from blockgames.engine.model.arrays import PLAYERS, Floats, Indices, Mask
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.programs.floats import Estimate, estimate_optimum
from blockgames.engine.solvers.guess import completed, guess_plans
from blockgames.engine.solvers.loop import restrict_and_admit
from blockgames.engine.solvers.replies import Profile, profile_of
from blockgames.engine.solvers.restricted import RestrictedGame
from blockgames.errors import SolverError
from blockgames.progress import OnProgress, report

# A gain below this share of the largest payoff is left for exact arithmetic to judge.
_TOLERANCE = 1e-11
_NEW_A_ROUND = 32
_SOON_SOLVED = 600


def find_equilibrium(
    form: PayoffForm, progress: OnProgress, guess: tuple[Floats, Floats] | None = None
) -> Profile:
    """An optimal plan for each player, with the best replies that prove it."""
    first, second = guess_plans(form, progress) if guess is None else completed(form, guess)
    allowed = _AllowedActions(form, (first > 0, second > 0), progress)
    return restrict_and_admit(allowed, progress, stage="solving linear programs").profile


@dataclass(frozen=True)
class _Round:
    """One restricted game. It is solved in floats at once, and exactly only on demand."""

    form: PayoffForm
    allowed: tuple[Mask, Mask]
    restricted: RestrictedGame
    estimate: Estimate | None

    @cached_property
    def profile(self) -> Profile:
        return profile_of(self.form, self.restricted.exact_plans(self.estimate), self.allowed)


class _AllowedActions:
    """A restriction that ends only when its answer is certified."""

    def __init__(self, form: PayoffForm, allowed: tuple[Mask, Mask], progress: OnProgress) -> None:
        self._form, self._allowed, self._progress = form, allowed, progress
        self._is_first_round = True

    def solve(self) -> _Round:
        restricted = RestrictedGame(self._form, 0, *self._allowed)
        return _Round(self._form, self._allowed, restricted, estimate_optimum(restricted.program))

    def admit(self, answer: _Round) -> bool:
        # The first guess is usually right. Where its program is soon solved exactly, the
        # certificate is tried at once, and floats look for better actions only if it fails.
        is_small = len(answer.restricted.program.objective) <= _SOON_SOLVED
        is_hopeful, self._is_first_round = self._is_first_round and is_small, False
        if not is_hopeful and self._admit_in_floats(answer):
            return True
        report(self._progress, "certifying")
        if answer.profile.lower == answer.profile.upper:
            return False
        if is_hopeful and self._admit_in_floats(answer):
            return True
        if self._allow([reply.choices for reply in answer.profile.replies]):
            return True
        raise SolverError("the optimum of the linear program is no equilibrium of the game")

    def _admit_in_floats(self, answer: _Round) -> bool:
        """Allow the actions that gain against the estimated plans, and say whether any do."""
        if (estimate := answer.estimate) is None:
            return False
        first, second = answer.restricted.sides
        plans = first.float_plan(estimate.values), second.float_plan(estimate.duals)
        return self._allow(
            [_float_reply(self._form, p, plans[1 - p], self._allowed[p]) for p in PLAYERS]
        )

    def _allow(self, choices: list[Indices]) -> bool:
        """Allow each player's choices, and say whether any is new."""
        any_new = False
        for mask, chosen in zip(self._allowed, choices, strict=True):
            any_new |= not mask[chosen].all()
            mask[chosen] = True
        return any_new


def _float_reply(form: PayoffForm, player: int, opposing: Floats, allowed: Mask) -> Indices:
    payoffs = form.float_payoffs(player, opposing)
    space = form.spaces[player]
    least_gain = _TOLERANCE * np.abs(payoffs).max()
    if space.is_flat():
        # One wrongly frozen hand can make thousands of the opponent's look wrong. Take only the
        # largest gains, so that the program at most doubles in a round.
        starts = space.starts()[:-1]
        best_allowed = np.maximum.reduceat(np.where(allowed, payoffs, -np.inf), starts)
        gains = np.maximum.reduceat(payoffs, starts) - best_allowed
        gains = np.sort(gains[gains > least_gain])
        if len(gains) > (most := max(_NEW_A_ROUND, int(allowed.sum()) - space.sets)):
            least_gain = gains[-most] - least_gain
    return space.float_best_reply(payoffs + allowed * least_gain, allowed)
