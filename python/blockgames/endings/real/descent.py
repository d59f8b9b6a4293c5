"""Looks for a good legal defence where none is as good as the relaxed one.

A sequence's weight is a product of both defenders' chances, so their problem is not convex. This is
sequential linear programming in a trust region, from several seeded starts, in floats.
"""

import numpy as np
from scipy import sparse

from blockgames.endings.real.legal import Suggestion
from blockgames.endings.real.relaxed import DECLARER, DEFENCE, Behaviour, Relaxed
from blockgames.engine.model.arrays import Floats
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.programs.floats import FloatProgram, FloatSolver
from blockgames.engine.solvers.restricted import plan_constraints
from blockgames.progress import OnProgress, report

_STARTS, _MOST_STEPS = 12, 20
# Payoffs are in thousandths of a trick.
_NEGLIGIBLE = 1e-4


def descend(
    relaxed: Relaxed, form: PayoffForm, fixed: Behaviour, progress: OnProgress
) -> Suggestion:
    """The best defence found, given the `fixed` choices that are already part of `form`."""
    problem, chance = _Problem(relaxed, form, fixed), np.random.default_rng(0)
    best, least = np.ones(len(problem.cards)), np.inf
    for start in range(_STARTS):
        report(progress, "improving the defence", start, _STARTS)
        # Every second start is a new one, and the others shake the best so far.
        shaken = best * (start % 2) + chance.random(len(best)) ** 2
        found, tricks = problem.improved(
            shaken / np.bincount(problem.owners, shaken)[problem.owners]
        )
        if tricks < least - _NEGLIGIBLE:
            best, least = found, tricks
    suggestion: Suggestion = {}
    for (knowledge, card), at in problem.cards.items():
        suggestion.setdefault(knowledge, {})[card] = best[at]
    return suggestion


class _Problem:
    """The unknowns are the chance of each card, given what its player really knows."""

    def __init__(self, relaxed: Relaxed, form: PayoffForm, fixed: Behaviour) -> None:
        self.cards: dict[tuple[int, int], int] = {}
        paths: list[list[int]] = []
        for choice, card in relaxed.moves(DEFENCE):
            path = [] if choice.parent is None else [*paths[choice.parent]]
            if choice.knowledge not in fixed:
                path.append(self.cards.setdefault((choice.knowledge, card), len(self.cards)))
            paths.append(path)
        # Short paths are padded with an extra unknown that is always 1.
        count, depth = len(self.cards), max(1, *map(len, paths))
        self._paths = np.array([path + [count] * (depth - len(path)) for path in paths]).T
        _, self.owners = np.unique([knowledge for knowledge, _ in self.cards], return_inverse=True)
        self._sets = sparse.csr_array((np.ones(count), (self.owners, np.arange(count))))

        self._space = space = form.spaces[DECLARER]
        rows, columns, payoffs = form.operator.block(*map(form.sequences, (0, 1))).entries()
        scaled = np.array([float(1000 * form.unit * payoff) for payoff in payoffs.tolist()])
        self._payoffs = sparse.csr_array((scaled, (rows, columns)), (space.sequences, len(paths)))
        actions, parents = (
            sparse.csr_array(
                (np.full(len(sets), sign), (sets, sequences)), (space.sets, space.sequences)
            )
            for sets, sequences, sign in plan_constraints(space)
        )
        self._plans = actions + parents

    def improved(self, chances: Floats) -> tuple[Floats, float]:
        """A local optimum, and what declarer wins against it."""
        tricks, radius, found = self._tricks(chances), 0.5, None
        for _ in range(_MOST_STEPS):
            found = FloatSolver(self._linearised(chances, radius)).optimum(start=found)
            if found is None or (promised := tricks - found.objective) < _NEGLIGIBLE:
                break
            step = found.values[: len(chances)]
            gained = tricks - self._tricks(step)
            radius *= 0.5 if gained < promised / 4 else 2 if gained > promised * 3 / 4 else 1
            if gained > 0:
                chances, tricks = step, tricks - gained
        return chances, tricks

    def _tricks(self, chances: Floats) -> float:
        payoffs = self._payoffs @ np.append(chances, 1)[self._paths].prod(axis=0)
        chosen = np.zeros(len(payoffs), dtype=bool)
        chosen[self._space.float_best_reply(payoffs, chosen)] = True
        played, _, _ = self._space.restrict(chosen)
        return float(payoffs[played].sum())

    def _linearised(self, chances: Floats, radius: float) -> FloatProgram:
        """Minimise the value of declarer's best reply, with each weight replaced by its tangent."""
        factors = np.append(chances, 1)[self._paths]
        slopes = [np.delete(factors, at, axis=0).prod(axis=0) for at in range(len(factors))]
        places = np.indices(factors.shape)[1].ravel(), self._paths.ravel()
        tangent = sparse.csr_array(
            (np.ravel(slopes), places), (factors.shape[1], len(chances) + 1)
        )[:, :-1]
        limits = self._payoffs @ (tangent @ chances - factors.prod(axis=0))
        matrix = sparse.block_array(
            [[self._payoffs @ tangent, -self._plans.T], [self._sets, None]], format="csc"
        )
        ones, unbounded = np.ones(self._sets.shape[0]), np.full(self._space.sets, np.inf)
        return FloatProgram(
            objective=np.r_[np.zeros(len(chances)), self._space.parents() < 0],
            column_bounds=(
                np.r_[np.maximum(chances - radius, 0), -unbounded],
                np.r_[chances + radius, unbounded],
            ),
            row_bounds=(np.r_[np.full(len(limits), -np.inf), ones], np.r_[limits, ones]),
            starts=matrix.indptr,
            rows=matrix.indices,
            entries=matrix.data,
            maximise=False,
        )
