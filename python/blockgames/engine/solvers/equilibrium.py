"""Solves any game that has a sequence form.

1. Cheap iterations guess a plan for each player.
2. Floats solve the game with the actions in those plans. Any that would do better joins them.
3. The last basis is solved over the rationals, with exact pivots if it was wrong.
4. Both best replies over all actions are found exactly. If one gains, it joins at step 2.

In a large block game, an exact bound rules out most actions before step 2.
"""

from blockgames.engine.model.arrays import Floats
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.solvers.allowed import AllowedActions
from blockgames.engine.solvers.doubt import can_be_narrowed, solve_hands_in_doubt
from blockgames.engine.solvers.guess import completed, guess_plans
from blockgames.engine.solvers.replies import Profile
from blockgames.progress import OnProgress


def find_equilibrium(
    form: PayoffForm, progress: OnProgress, guess: tuple[Floats, Floats] | None = None
) -> Profile:
    """An optimal plan for each player, certified against every reply."""
    plans = guess_plans(form, progress) if guess is None else completed(form, guess)
    if can_be_narrowed(form):
        return solve_hands_in_doubt(form, plans, progress)
    allowed = AllowedActions(form, plans, progress)
    allowed.run()
    return allowed.profile
