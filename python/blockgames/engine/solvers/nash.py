"""Finds a Nash equilibrium of a game that is not constant-sum.

The Rust core follows Lemke's path from a *prior*, which is a guess at each player's plan. Where
players have many hands, most are settled first. The path is then followed among the actions in
doubt, and any other that gains is admitted. Exact best replies over all actions end the search.
"""

from blockgames._native import Regrets, settle_hands, trace_equilibrium
from blockgames.engine.model.arrays import Floats
from blockgames.engine.model.form import Forms, Plan
from blockgames.engine.solvers.admission import Admission
from blockgames.engine.solvers.loop import restrict_and_admit
from blockgames.engine.solvers.replies import Outcome, outcome_of, require_room_for_replies
from blockgames.engine.solvers.support import Supports
from blockgames.errors import SolverError
from blockgames.progress import OnProgress, report, reporter

_STAGE = "pivoting"
_ROUNDS_OF_REGRETS = 250
# From a good guess, a path seldom has more pivots than this for each sequence.
_PIVOTS_A_SEQUENCE, _SPARE_PIVOTS = 4, 100


def find_nash(forms: Forms, progress: OnProgress) -> Outcome:
    """Two plans, each of which is an exact best reply to the other."""
    require_room_for_replies(forms[0])
    search = _Search(forms, progress)
    restrict_and_admit(search, progress, stage=_STAGE)
    return search.outcome


class _Search:
    """The restriction whose answers are exact equilibria among the allowed actions."""

    outcome: Outcome
    """The latest plans that were certified, or failed to be."""

    def __init__(self, forms: Forms, progress: OnProgress) -> None:
        self._forms, self._progress, self._spaces = forms, progress, forms[0].spaces
        self._operators = forms[0].operator, forms[1].operator
        self._regrets = None if forms[0].has_hands else Regrets(self._spaces)
        self._latest = self._spaces[0].even_plan(), self._spaces[1].even_plan()
        if forms[0].has_hands:
            settling = reporter(progress, "settling hands")
            self._latest = settle_hands(self._operators, self._spaces, settling)
        self._actions = Admission(forms, self._latest, progress)

    def solve(self) -> tuple[Plan, Plan]:
        first, second = (Supports(form, self._actions.allowed) for form in self._forms)
        pivots = _PIVOTS_A_SEQUENCE * sum(len(side.free) for side in first.sides) + _SPARE_PIVOTS
        found, effort = None, 1
        # The lengths of paths differ hugely, so a long one is left for that of a better guess.
        while not found:
            priors = first.on_free(self._guess(effort))
            pivoting = reporter(self._progress, _STAGE)
            found = trace_equilibrium((first.game, second.game), priors, effort * pivots, pivoting)
            effort *= 2
        return first.sides[0].exact_plan(found[0]), first.sides[1].exact_plan(found[1])

    def admit(self, answer: tuple[Plan, Plan]) -> bool:
        self._latest = answer[0].in_floats(), answer[1].in_floats()
        if self._forms[0].has_hands and self._actions.admit_in_floats(self._latest):
            return True
        report(self._progress, "certifying")
        self.outcome = outcome_of(self._forms, answer)
        if self.outcome.is_equilibrium:
            return False
        if not self._actions.allow([reply.choices for reply in self.outcome.replies]):
            raise SolverError("the end of Lemke's path is no equilibrium of the game")
        return True

    def _guess(self, effort: int) -> tuple[Floats, Floats]:
        if self._regrets is None:
            return self._latest
        learning = reporter(self._progress, "matching regrets")
        # The second average leaves out the early mistakes.
        for _ in range(2):
            shares = self._regrets.play(self._operators, effort * _ROUNDS_OF_REGRETS, learning)
        return self._spaces[0].weigh(shares[0]), self._spaces[1].weigh(shares[1])
