"""Solves any game that has a sequence form.

1. Cheap iterations guess which actions each player needs.
2. Floats solve the game with those actions. Any that would do better joins them.
3. The answer is made exact.
4. Both best replies over all actions are found exactly. If one gains, the search goes on.

Pivots serve while few actions mix, and end at a vertex, whose fractions are short. Past that,
interior points are far quicker. In a large block game, an exact bound first rules out most actions.
"""

import numpy as np

from blockgames._native import Operator, SparseMatrix
from blockgames.engine.model.arrays import Floats
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.solvers.allowed import AllowedActions
from blockgames.engine.solvers.doubt import can_be_narrowed, solve_hands_in_doubt
from blockgames.engine.solvers.guess import completed, guess_plans
from blockgames.engine.solvers.loop import OnPlans, unheeded
from blockgames.engine.solvers.replies import Profile
from blockgames.progress import OnProgress

# Pivots are left for interior points once the two players' free sequences make more pairs than
# this. A tree's payoffs are sparse, so its pivots are cheaper.
_MOST_PAIRS_IF_FLAT, _MOST_PAIRS_IN_A_TREE = 200**2, 500**2
# An interior step couples all the actions of a set. Pivots do better where those pairs outnumber
# the payoffs this many times.
_SPARSE = 10
# Where payoffs are not stored, the pairs must also be this many for each sequence of the game.
_PAIRS_A_SEQUENCE = 20


def find_equilibrium(
    form: PayoffForm,
    progress: OnProgress,
    guess: tuple[Floats, Floats] | None = None,
    on_plans: OnPlans = unheeded,
) -> Profile:
    """An optimal plan for each player, certified against every reply."""
    plans = guess_plans(form, progress) if guess is None else completed(form, guess)
    on_plans(plans)
    if can_be_narrowed(form):
        found = solve_hands_in_doubt(form, plans, progress, on_plans, _most_pairs(form))
    else:
        by_pivots = AllowedActions(form, plans, progress, on_plans)
        found = by_pivots.profile if by_pivots.run(_most_pairs(form)) else None
    return found or _from_the_interior(form, progress, on_plans)


def _from_the_interior(form: PayoffForm, progress: OnProgress, on_plans: OnPlans) -> Profile:
    """An equilibrium by interior points, or else by pivots after all."""
    from blockgames.engine.solvers.interior import KeptActions

    kept = KeptActions(form, progress, on_plans)
    kept.run()
    if kept.profile:
        return kept.profile
    # In a tree, a vertex does not deter what was left out, and would admit it over many rounds.
    first, second = (np.where(own | (not form.is_flat), 1.0, 0.0) for own in kept.allowed)
    by_pivots = AllowedActions(form, (first, second), progress, on_plans)
    by_pivots.run()
    return by_pivots.profile


def _most_pairs(form: PayoffForm) -> int | None:
    """The size at which pivots are left for interior points, if they ever are."""
    usual = _MOST_PAIRS_IF_FLAT if form.is_flat else _MOST_PAIRS_IN_A_TREE
    if not isinstance(form.operator, SparseMatrix):
        if not form.is_flat:
            return usual
        # Hundreds of rounds of regrets cost more than pivots in Python, or with many hands.
        is_compiled, sequences = isinstance(form.operator, Operator), sum(form.operator.shape)
        return max(usual, _PAIRS_A_SEQUENCE * sequences) if is_compiled else None
    coupled = min(np.square(np.diff(space.starts()), dtype=float).sum() for space in form.spaces)
    return None if coupled > _SPARSE * form.operator.nonzeros else usual
