"""Solves a game with a few allowed actions, and changes them until the answer is certified.

Floats solve the restricted game, and actions that would do better are admitted. Where players have
many hands, two more things keep the linear program small. Actions that are no longer played are
dropped, and if a great many hands would gain, they are settled again instead of admitted.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from blockgames._native import SparseMatrix, settle_hands
from blockgames.engine.model.arrays import PLAYERS, Floats, Indices, Mask
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.programs.floats import Estimate, estimate_optimum
from blockgames.engine.solvers.estimates import FloatReplies
from blockgames.engine.solvers.guess import learn_shares
from blockgames.engine.solvers.loop import OnPlans, restrict_and_admit, unheeded
from blockgames.engine.solvers.replies import Profile, profile_of
from blockgames.engine.solvers.restricted import RestrictedGame, Side
from blockgames.engine.solvers.support import Supports
from blockgames.errors import SolverError
from blockgames.progress import OnProgress, report, reporter

_STAGE = "solving linear programs"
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
    plans: tuple[Floats, Floats] | None
    """The estimate's plans."""


class AllowedActions:
    """A restriction that starts with the actions that two plans play, and ends when certified."""

    profile: Profile
    """The latest exact plans."""

    def __init__(
        self,
        form: PayoffForm,
        plans: tuple[Floats, Floats],
        progress: OnProgress,
        on_plans: OnPlans = unheeded,
    ) -> None:
        self._form, self._progress, self._on_plans = form, progress, on_plans
        self._has_hands = all(space.is_flat() and space.sets > 1 for space in form.spaces)
        self._is_first_round, self._settlings = True, 0
        # An action is dropped only once, so that the rounds cannot go in circles.
        self._was_dropped = [np.zeros(space.sequences, bool) for space in form.spaces]
        self._start_from(plans)

    def run(self, most_pairs: int | None = None) -> bool:
        """Go on until `profile` is an equilibrium, and return True.

        Give up if the two players' free sequences come to make more than `most_pairs`.
        """
        self._most_pairs = most_pairs
        return restrict_and_admit(self, self._progress, stage=_STAGE) is not None

    def solve(self) -> Round | None:
        if self._most_pairs is not None and self._pairs() > self._most_pairs:
            return None
        restricted = RestrictedGame(self._form, 0, *self._allowed)
        near = restricted.basis_near(*self._played) if self._has_hands else None
        estimate = estimate_optimum(restricted.program, near, self._progress)
        if plans := restricted.float_plans(estimate) if estimate else None:
            self._on_plans(plans)
        elif self._on_plans is not unheeded and isinstance(self._form.operator, SparseMatrix):
            # Long pivots are ahead, and they show no plans before their end.
            learn_shares(self._form, self._progress, self._on_plans)
        return Round(restricted, estimate, plans)

    def admit(self, answer: Round | None) -> bool:
        if answer is None:
            return False
        # The first guess is usually right. Where its program is soon solved exactly, the
        # certificate is tried at once, and floats look for better actions only if it fails.
        is_small = len(answer.restricted.program.objective) <= _SOON_SOLVED
        is_hopeful, self._is_first_round = self._is_first_round and is_small, False
        if answer.plans and not is_hopeful and self._admit_in_floats(answer.plans):
            return True
        for plans in self._exact_plans(answer):
            report(self._progress, "certifying")
            self.profile = profile_of(self._form, plans, self._allowed)
            if self.profile.lower == self.profile.upper:
                return False
            floats = plans[0].in_floats(), plans[1].in_floats()
            if self._admit_in_floats(floats):
                return True
            if self._allow([reply.choices for reply in self.profile.replies(self._form)]):
                self._allow_near_ties(floats)
                return True
        raise SolverError("the optimum of the linear program is no equilibrium of the game")

    def _exact_plans(self, answer: Round) -> Iterator[tuple[Plan, Plan]]:
        """Plans from only the actions that floats play, which is quick; then from all allowed."""
        restricted, estimate, floats = answer
        if self._has_hands and floats:
            yield from self._on_support(floats)
        yield restricted.exact_plans(estimate.basis if estimate else None, self._progress)

    def _on_support(self, floats: tuple[Floats, Floats]) -> Iterator[tuple[Plan, Plan]]:
        played = floats[0] > 0, floats[1] > 0
        # Where the players mix unequally many actions, only a basis tells the vertex.
        if self._mixing(0, played[0]) == self._mixing(1, played[1]):
            supports = Supports(self._form, played)
            if plans := supports.exact_plans(supports.on_free(floats), 0, self._progress):
                yield plans

    def _pairs(self) -> int:
        first, second = (Side.of(self._form.spaces[p], self._allowed[p]) for p in PLAYERS)
        return len(first.free) * len(second.free)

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

    def _allow_near_ties(self, plans: tuple[Floats, Floats]) -> None:
        """Floats missed a gain, and would miss others one costly round at a time."""
        if isinstance(self._form.operator, SparseMatrix):
            replies = FloatReplies(self._form, plans)
            for player, allowed in enumerate(self._allowed):
                allowed |= replies.gaining(player, allowed, _TOLERANCE * replies.scale)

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
