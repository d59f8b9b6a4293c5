"""Solves any game that has a sequence form.

1. Cheap iterations guess which actions matter.
2. HiGHS solves the game with only those. Any action that would do better joins, until none would.
3. The last basis is solved over the rationals, with exact pivots if it was wrong.
4. Both best replies over all actions are found exactly. If one gains, it joins at step 2.
"""

from itertools import count

import numpy as np

from blockgames.engine.model.arrays import PLAYERS, Floats, Indices, Mask
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.programs.floats import Estimate, estimate_optimum
from blockgames.engine.programs.simplex import optimise
from blockgames.engine.solvers.guess import completed, guess_plans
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
    plans_guessed = guess_plans(form, progress) if guess is None else completed(form, guess)
    allowed = plans_guessed[0] > 0, plans_guessed[1] > 0
    for rounds in count():
        report(progress, "solving linear programs", rounds)
        restricted = RestrictedGame(form, 0, *allowed)
        estimate = estimate_optimum(restricted.program)
        # The first guess is usually right. Where its program is soon solved exactly, the
        # certificate is tried at once, and floats look for better actions only if it fails.
        is_hopeful = rounds == 0 and len(restricted.program.objective) <= _SOON_SOLVED
        if not is_hopeful and _admit_in_floats(form, restricted, estimate, allowed):
            continue

        report(progress, "certifying")
        optimum = optimise(restricted.program, estimate.basis if estimate else None)
        first, second = restricted.sides
        plans = first.exact_plan(optimum.values), second.exact_plan(optimum.duals)
        profile = profile_of(form, plans, preferred=allowed)
        if profile.lower == profile.upper:
            return profile
        if is_hopeful and _admit_in_floats(form, restricted, estimate, allowed):
            continue
        if not _admit(allowed, [reply.choices for reply in profile.replies]):
            break
    raise SolverError("the optimum of the linear program is no equilibrium of the game")


def _admit_in_floats(
    form: PayoffForm,
    restricted: RestrictedGame,
    estimate: Estimate | None,
    allowed: tuple[Mask, Mask],
) -> bool:
    """Allow the actions that gain against the estimated plans, and say whether there are any."""
    if estimate is None:
        return False
    first, second = restricted.sides
    weights = first.float_plan(estimate.values), second.float_plan(estimate.duals)
    return _admit(allowed, [_float_reply(form, p, weights[1 - p], allowed[p]) for p in PLAYERS])


def _float_reply(form: PayoffForm, player: int, opposing: Floats, allowed: Mask) -> Indices:
    payoffs = form.operator.float_payoffs(player, form.sequences(player), opposing)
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


def _admit(allowed: tuple[Mask, Mask], choices: list[Indices]) -> bool:
    """Allow each player's choices, and say whether any is new."""
    any_new = not all(mask[chosen].all() for mask, chosen in zip(allowed, choices, strict=True))
    for mask, chosen in zip(allowed, choices, strict=True):
        mask[chosen] = True
    return any_new
