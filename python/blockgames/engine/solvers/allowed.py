"""Solves a game with a few allowed actions, and changes them until the answer is certified.

Floats solve the restricted game, and actions that would do better are admitted. Where players have
many hands, two more things keep the linear program small. Actions that are no longer played are
dropped, and if a great many hands would gain, they are settled again instead of admitted.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from blockgames._native import settle_hands
from blockgames.engine.model.arrays import PLAYERS, Floats, Indices, Mask
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.programs.floats import Estimate, estimate_optimum
from blockgames.engine.solvers.loop import restrict_and_admit
from blockgames.engine.solvers.replies import Profile, profile_of
from blockgames.engine.solvers.restricted import RestrictedGame
from blockgames.engine.solvers.support import plans_on_support
from blockgames.errors import SolverError
from blockgames.progress import OnProgress, report, reporter

# A gain below this share of the largest payoff is left for exact arithmetic to judge.
_TOLERANCE = 1e-11
_NEW_A_ROUND = 32
_SOON_SOLVED = 600
# With more hands than this that gain, settling is quicker than linear programs.
_MANY_GAIN = 200
# Each settling plays twice as many rounds as the last.
_MOST_SETTLINGS = 3


class Round(NamedTuple):
    """One restricted game, and its optimum in floats if they found one."""

    restricted: RestrictedGame
    estimate: Estimate | None


class AllowedActions:
    """A restriction that starts with the actions that two plans play, and ends when certified."""

    profile: Profile
    """The latest exact plans."""

    def __init__(
        self, form: PayoffForm, plans: tuple[Floats, Floats], progress: OnProgress
    ) -> None:
        self._form, self._progress = form, progress
        self._has_hands = all(space.is_flat() and space.sets > 1 for space in form.spaces)
        self._is_first_round, self._settlings = True, 0
        # An action is dropped only once, so that the rounds cannot go in circles.
        self._was_dropped = [np.zeros(space.sequences, bool) for space in form.spaces]
        self._start_from(plans)

    def run(self) -> None:
        """Go on until `profile` is an equilibrium."""
        restrict_and_admit(self, self._progress, stage="solving linear programs")

    def solve(self) -> Round:
        restricted = RestrictedGame(self._form, 0, *self._allowed)
        near = restricted.basis_near(*self._played) if self._has_hands else None
        return Round(restricted, estimate_optimum(restricted.program, near))

    def admit(self, answer: Round) -> bool:
        # The first guess is usually right. Where its program is soon solved exactly, the
        # certificate is tried at once, and floats look for better actions only if it fails.
        is_small = len(answer.restricted.program.objective) <= _SOON_SOLVED
        is_hopeful, self._is_first_round = self._is_first_round and is_small, False
        restricted, estimate = answer
        if estimate and not is_hopeful and self._admit_in_floats(restricted.float_plans(estimate)):
            return True
        report(self._progress, "certifying")
        for plans in self._exact_plans(answer):
            self.profile = profile_of(self._form, plans, self._allowed)
            if self.profile.lower == self.profile.upper:
                return False
            if self._admit_in_floats((plans[0].in_floats(), plans[1].in_floats())):
                return True
            if self._allow([reply.choices for reply in self.profile.replies(self._form)]):
                return True
        raise SolverError("the optimum of the linear program is no equilibrium of the game")

    def _exact_plans(self, answer: Round) -> Iterator[tuple[Plan, Plan]]:
        """Plans from only the actions that floats play, which is quick; then from all allowed."""
        restricted, estimate = answer
        if self._has_hands and estimate:
            first, second = restricted.float_plans(estimate)
            if plans := plans_on_support(self._form, (first > 0, second > 0)):
                yield plans
        yield restricted.exact_plans(estimate.basis if estimate else None)

    def _mixing(self, player: int, played: Mask) -> int:
        """How many actions are played beyond one for each hand."""
        return int(np.count_nonzero(played)) - self._form.spaces[player].sets

    def _start_from(self, plans: tuple[Floats, Floats]) -> None:
        self._allowed = plans[0] > 0, plans[1] > 0
        # What is likely to be played, from which the next program starts.
        self._played = plans[0] > 0.5, plans[1] > 0.5

    def _admit_in_floats(self, plans: tuple[Floats, Floats]) -> bool:
        """Allow the actions that gain against two plans, and say whether any do."""
        payoffs = [self._form.float_payoffs(p, plans[1 - p]) for p in PLAYERS]
        gains = [self._gains(p, payoffs[p]) for p in PLAYERS]
        many_gain = self._has_hands and max(map(len, gains)) > _MANY_GAIN
        if many_gain and self._settlings < _MOST_SETTLINGS:
            self._settle_again(plans)
            return True
        if not self._allow([self._reply(p, payoffs[p], gains[p]) for p in PLAYERS]):
            return False
        self._played = plans[0] > 0, plans[1] > 0
        if self._has_hands:
            for player in PLAYERS:
                self._drop_unplayed(player, payoffs[player])
        return True

    def _settle_again(self, plans: tuple[Floats, Floats]) -> None:
        self._settlings += 1
        form, report = self._form, reporter(self._progress, "settling hands again")
        self._start_from(
            settle_hands(form.operator, form.spaces, report, plans, 2**self._settlings)
        )

    def _gains(self, player: int, payoffs: Floats) -> Floats:
        """What hands would gain by an action that is not allowed, in order; none in a tree."""
        space = self._form.spaces[player]
        if not space.is_flat():
            return np.empty(0)
        starts, allowed = space.starts()[:-1], self._allowed[player]
        best_allowed = np.maximum.reduceat(np.where(allowed, payoffs, -np.inf), starts)
        gains = np.maximum.reduceat(payoffs, starts) - best_allowed
        return np.sort(gains[gains > _negligible(payoffs)])

    def _reply(self, player: int, payoffs: Floats, gains: Floats) -> Indices:
        # One wrongly frozen hand can make thousands of the opponent's look wrong. Take only the
        # largest gains, so that the program at most doubles in a round.
        space, allowed = self._form.spaces[player], self._allowed[player]
        least = _negligible(payoffs)
        if len(gains) > (most := max(_NEW_A_ROUND, self._mixing(player, allowed))):
            least = gains[-most] - least
        return space.float_best_reply(payoffs + allowed * least, allowed)

    def _drop_unplayed(self, player: int, payoffs: Floats) -> None:
        """Keep a few of the allowed actions that are not played: those that lose least."""
        space, played = self._form.spaces[player], self._played[player]
        allowed, starts = self._allowed[player], space.starts()[:-1]
        [unplayed] = (allowed & ~played & ~self._was_dropped[player]).nonzero()
        best_played = np.maximum.reduceat(np.where(played, payoffs, -np.inf), starts)
        losses = best_played[space.owners()[unplayed]] - payoffs[unplayed]
        as_good = np.count_nonzero(losses <= _negligible(payoffs))
        kept = as_good + _NEW_A_ROUND + 2 * self._mixing(player, played)
        dropped = unplayed[np.argsort(losses, kind="stable")[kept:]]
        allowed[dropped], self._was_dropped[player][dropped] = False, True

    def _allow(self, choices: list[Indices]) -> bool:
        """Allow each player's choices, and say whether any is new."""
        any_new = False
        for mask, chosen in zip(self._allowed, choices, strict=True):
            any_new |= not mask[chosen].all()
            mask[chosen] = True
        return any_new


def _negligible(payoffs: Floats) -> float:
    return _TOLERANCE * float(np.abs(payoffs).max())
