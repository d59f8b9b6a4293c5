"""Solves a game with a few allowed actions, and changes them until the answer is certified.

Floats solve the restricted game, and exact arithmetic takes over once they see nothing that gains.
"""

from collections.abc import Iterator
from typing import NamedTuple

from blockgames._native import SparseMatrix
from blockgames.engine.model.arrays import PLAYERS, Floats
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.programs.floats import Estimate, estimate_optimum
from blockgames.engine.solvers.admission import TOLERANCE, Admission
from blockgames.engine.solvers.estimates import FloatReplies
from blockgames.engine.solvers.guess import learn_shares
from blockgames.engine.solvers.loop import OnPlans, restrict_and_admit, unheeded
from blockgames.engine.solvers.replies import Profile, profile_of
from blockgames.engine.solvers.restricted import RestrictedGame, Side
from blockgames.engine.solvers.support import Supports
from blockgames.errors import SolverError
from blockgames.progress import OnProgress, report

_STAGE = "solving linear programs"
_SOON_SOLVED = 600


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
        self._has_hands = form.has_hands
        self._actions, self._is_first_round = Admission((form, form), plans, progress), True

    def run(self, most_pairs: int | None = None) -> bool:
        """Go on until `profile` is an equilibrium, and return True.

        Give up if the two players' free sequences come to make more than `most_pairs`.
        """
        self._most_pairs = most_pairs
        return restrict_and_admit(self, self._progress, stage=_STAGE) is not None

    def solve(self) -> Round | None:
        if self._most_pairs is not None and self._pairs() > self._most_pairs:
            return None
        restricted = RestrictedGame(self._form, 0, *self._actions.allowed)
        near = restricted.basis_near(*self._actions.played) if self._has_hands else None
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
        if answer.plans and not is_hopeful and self._actions.admit_in_floats(answer.plans):
            return True
        for plans in self._exact_plans(answer):
            report(self._progress, "certifying")
            self.profile = profile_of(self._form, plans, self._actions.allowed)
            if self.profile.lower == self.profile.upper:
                return False
            floats = plans[0].in_floats(), plans[1].in_floats()
            if self._actions.admit_in_floats(floats):
                return True
            if self._actions.allow([reply.choices for reply in self.profile.replies(self._form)]):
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
        if self._actions.mixing(0, played[0]) == self._actions.mixing(1, played[1]):
            supports = Supports(self._form, played)
            if plans := supports.exact_plans(supports.on_free(floats), 0, self._progress):
                yield plans

    def _pairs(self) -> int:
        first, second = (Side.of(self._form.spaces[p], self._actions.allowed[p]) for p in PLAYERS)
        return len(first.free) * len(second.free)

    def _allow_near_ties(self, plans: tuple[Floats, Floats]) -> None:
        """Floats missed a gain, and would miss others one costly round at a time."""
        if isinstance(self._form.operator, SparseMatrix):
            replies = FloatReplies(self._form, plans)
            for player, allowed in enumerate(self._actions.allowed):
                allowed |= replies.gaining(player, allowed, TOLERANCE * replies.scale)
