"""Finds a Nash equilibrium of a game that is not constant-sum.

The Rust core follows Lemke's path from a *prior*, which is a guess at each player's plan. Where
players have many hands, most are settled first. The path is then followed among the actions in
doubt, and any other that gains is admitted. Exact best replies over all actions end the search.
"""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import count

from blockgames._native import Regrets, settle_hands, trace_equilibrium
from blockgames._support.machine import require_memory
from blockgames.engine.model.arrays import Floats
from blockgames.engine.model.form import Forms, Plan
from blockgames.engine.solvers.admission import Admission
from blockgames.engine.solvers.loop import restrict_and_admit
from blockgames.engine.solvers.replies import Outcome, outcome_of, require_room_for_replies
from blockgames.engine.solvers.support import Supports
from blockgames.errors import SolverError
from blockgames.progress import OnProgress, report, reporter

_STAGE, _LEARNING = "pivoting", "matching regrets"
# A payoff of either player is held exactly in two places, in floats, and in the factors.
_BYTES_A_PAYOFF = 250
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
        self._latest = self._spaces[0].even_plan(), self._spaces[1].even_plan()
        if forms[0].has_hands:
            settling = reporter(progress, "settling hands")
            self._latest = settle_hands(self._operators, self._spaces, settling)
        self._actions = Admission(forms, self._latest, progress)

    def solve(self) -> tuple[Plan, Plan]:
        first = Supports(self._forms[0], self._actions.allowed)
        require_memory(first.payoffs * _BYTES_A_PAYOFF, f"pivoting on {first.payoffs:,} payoffs")
        games = first.game, Supports(self._forms[1], self._actions.allowed).game
        paths = (
            trace_equilibrium(games, first.on_free(guess), pivots, reporter(self._progress, _STAGE))
            for guess, pivots in self._guesses()
        )
        found = next(filter(None, paths))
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

    def _guesses(self) -> Iterator[tuple[tuple[Floats, Floats], int]]:
        """Priors, each with the most pivots that its path may take."""
        if self._forms[0].has_hands:
            yield self._latest, sys.maxsize
            return
        # The lengths of paths differ hugely, so a long one is left for that of a better guess.
        regrets, (first, second) = Regrets(self._spaces), self._spaces
        pivots = _PIVOTS_A_SEQUENCE * (first.sequences + second.sequences) + _SPARE_PIVOTS
        play = partial(regrets.play, self._operators)
        play(_ROUNDS_OF_REGRETS, reporter(self._progress, _LEARNING))  # Early mistakes are dropped.
        for effort in (2**doublings for doublings in count()):
            shares = play(effort * _ROUNDS_OF_REGRETS, reporter(self._progress, _LEARNING))
            yield (first.weigh(shares[0]), second.weigh(shares[1])), effort * pivots
