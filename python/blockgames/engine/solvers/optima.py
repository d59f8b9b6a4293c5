"""All of one player's optimal strategies, as a polytope that can be searched.

Fix one optimal plan y of the opponent. By complementary slackness a plan is optimal exactly when it
uses only best replies to y, and makes every action that y plays a best reply in turn. The
opponent's other actions are constraints too, and they join as they are found to bind.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.programs.floats import estimate_optimum
from blockgames.engine.programs.program import LinearProgram, Rational
from blockgames.engine.programs.simplex import optimise
from blockgames.engine.solvers.loop import restrict_and_admit
from blockgames.engine.solvers.replies import Profile, reply_to
from blockgames.engine.solvers.restricted import RestrictedGame, Side
from blockgames.errors import SolverError
from blockgames.progress import OnProgress

# A recent plan often shows that a probability reaches 0 or 1, which saves a linear program.
_PLANS_KEPT = 8
_FEW = 300


class Optima:
    """The optimal plans of `player`, given one equilibrium and its best replies."""

    def __init__(
        self, form: PayoffForm, player: int, equilibrium: Profile, progress: OnProgress = None
    ) -> None:
        plans, replies = equilibrium.plans, equilibrium.replies(form)
        self._form, self._player, self._progress = form, player, progress
        self._known = plans[player]
        self._opponents_value = replies[1 - player].value
        self._best_replies = replies[player].best_actions(form.spaces[player])
        self._opponent_plays = plans[1 - player].played
        self._found = [self._known]
        # All constraints are there at once if they are few, or if a tree would add them too slowly.
        other = form.spaces[1 - player]
        self._constraints = self._opponent_plays | (other.sequences <= _FEW or not other.is_flat())
        self._constraints[replies[1 - player].choices] = True
        self._restrict()

    def probability_range(self, index: int, action: int) -> tuple[Fraction, Fraction]:
        """The least and most probability of a set's action, among optimal plans that reach it."""
        space = self._form.spaces[self._player]
        first, end = space.starts()[index : index + 2].tolist()
        if end - first == 1:
            return Fraction(1), Fraction(1)
        parent = int(space.parents()[index])
        plan = self._known
        if parent >= 0 and not plan.played[parent]:
            plan = self.maximise({parent: Fraction(1)})
            if not plan.played[parent]:
                return Fraction(0), Fraction(1)
        least, most = (self._extreme(first + action, parent, plan, sign) for sign in (-1, 1))
        return least, most

    def polytope(self) -> tuple[Side, LinearProgram]:
        """A program whose feasible points are the optimal plans, and the side that they are of."""
        if not self._constraints.all():
            self._constraints[:] = True
            self._restrict()
        return self._restricted.sides[0], self._program

    def is_single_plan(self) -> bool:
        """Whether the known plan is the only one.

        Weights add up at each set, so another plan would give some sequence more weight.
        """
        known, free = self._known, self._restricted.sides[0].free.tolist()
        unplayed = {sequence: Fraction(1) for sequence in free if not known.played[sequence]}
        if unplayed and _worth(unplayed, self.maximise(unplayed)):
            return False
        played = [{sequence: Fraction(1)} for sequence in known.mixed.tolist()]
        return all(_worth(one, self.maximise(one)) == _worth(one, self._known) for one in played)

    def _extreme(self, sequence: int, parent: int, plan: Plan, sign: int) -> Fraction:
        """Push the ratio of a sequence's weight to its parent's, by Dinkelbach's method."""
        if parent < 0:
            at_bound = (p for p in self._found if p.weight(sequence) == (sign > 0))
            plan = next(at_bound, None) or self.maximise({sequence: Fraction(sign)})
            return plan.weight(sequence)
        while True:
            ratio = plan.weight(sequence) / plan.weight(parent)
            objective = {sequence: Fraction(sign), parent: -sign * ratio}
            plan = self.maximise(objective)
            if _worth(objective, plan) == 0:
                return ratio

    def maximise(self, objective: Mapping[int, Fraction]) -> Plan:
        """An optimal plan on which a linear function of the weights is greatest."""
        return restrict_and_admit(_Maximising(self, objective), self._progress)

    def best_within_constraints(self, objective: Mapping[int, Fraction]) -> Plan:
        """The best plan that meets the constraints so far, which may not be an optimal one."""
        own = self._restricted.sides[0]
        gains: list[Rational] = [0] * len(self._program.objective)
        for at, sequence in enumerate(own.free.tolist()):
            if gain := objective.get(sequence):
                gains[at] = gain
        if not any(gains):
            return self._known
        program = replace(self._program, objective=gains)
        estimate = estimate_optimum(program, progress=self._progress)
        optimum = optimise(program, estimate.basis if estimate else None, self._progress)
        return own.exact_plan(optimum.values)

    def constrain_against(self, plan: Plan) -> bool:
        """Add the opponent's best reply to the constraints, unless the plan is optimal."""
        if plan is self._known:
            return False
        reply = reply_to(self._form, 1 - self._player, plan, self._constraints)
        if reply.value == self._opponents_value:
            self._found = [plan, *self._found[:_PLANS_KEPT]]
            return False
        if self._constraints[reply.choices].all():
            raise SolverError("a plan that meets the conditions of optimality is not optimal")
        self._constraints[reply.choices] = True
        self._restrict()
        return True

    def _restrict(self) -> None:
        self._restricted = RestrictedGame(
            self._form, self._player, self._best_replies, self._constraints
        )
        program, other = self._restricted.program, self._restricted.sides[1]
        equalities = program.equalities.copy()
        equalities[: len(other.free)] = self._opponent_plays[other.free]
        self._program = replace(program, equalities=equalities)


@dataclass(frozen=True)
class _Maximising:
    """The restriction in which what is admitted is the opponent's actions, as constraints."""

    optima: Optima
    objective: Mapping[int, Fraction]

    def solve(self) -> Plan:
        return self.optima.best_within_constraints(self.objective)

    def admit(self, answer: Plan) -> bool:
        return self.optima.constrain_against(answer)


def _worth(objective: Mapping[int, Fraction], plan: Plan) -> Fraction:
    return Fraction(
        sum(gain * plan.numerator(s) for s, gain in objective.items()), plan.denominator
    )
