"""The first stage: cheap iterations give a plan for each player, in floats.

The method depends on the shape of the game. Nothing relies on the guess being right.
"""

from math import inf

import numpy as np

from blockgames._native import Operator, Regrets, settle_hands
from blockgames.engine.model.arrays import Floats, Mask
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.solvers.estimates import FloatReplies
from blockgames.engine.solvers.loop import OnPlans, restrict_and_admit
from blockgames.engine.solvers.matrices import GeneratedActions
from blockgames.errors import InputError
from blockgames.progress import OnProgress, reporter

# An action that regret matching plays less often than this is left out.
_RARE = 1e-5
_FIRST_ROUNDS, _MOST_ROUNDS = 16, 4_096
# With a gap this small beside the payoffs, interior points get on faster than regrets do.
_NEAR = 1e-3


def guess_plans(form: PayoffForm, progress: OnProgress) -> tuple[Floats, Floats]:
    """Plans that probably play every action which an equilibrium needs, and few others."""
    first, second = form.spaces
    if not (first.is_flat() and second.is_flat()):
        return first.even_plan(), second.even_plan()
    if first.sets == second.sets == 1 and not isinstance(form.operator, Operator):
        # There are no hands to settle, and a matrix that is not stored may be far too large.
        generated = GeneratedActions(form, start=(0, 0))
        return restrict_and_admit(generated, progress, stage="generating actions")
    return settle_hands(form.operator, form.spaces, reporter(progress, "settling hands"))


def learn_shares(
    form: PayoffForm, progress: OnProgress, on_plans: OnPlans
) -> tuple[Floats, Floats]:
    """Each action's probability at its set, by regret matching.

    The rounds double until the plans are near an equilibrium, or have stopped getting nearer.
    """
    regrets, report = Regrets(form.spaces), reporter(progress, "matching regrets")
    regrets.play(form.operator, rounds := _FIRST_ROUNDS, report)
    gaps = [inf, inf]
    while True:
        # Only the later half of all the rounds counts, so early mistakes leave no trace.
        shares = regrets.play(form.operator, rounds, report)
        rounds *= 2
        on_plans(plans := _plans_of(form, shares))
        replies = FloatReplies(form, plans)
        is_going_well = _NEAR * replies.scale < replies.gap < gaps[-2] / 2
        if not is_going_well or rounds >= _MOST_ROUNDS:
            return shares
        gaps.append(replies.gap)


def kept_actions(form: PayoffForm, shares: tuple[Floats, Floats]) -> tuple[Mask, Mask]:
    """The actions that are played more than rarely, or that lose too little to be ruled out."""
    replies = FloatReplies(form, _plans_of(form, shares))

    def kept(player: int) -> Mask:
        space, own = form.spaces[player], shares[player]
        played = own >= _RARE * np.maximum.reduceat(own, space.starts()[:-1])[space.owners()]
        return played | replies.gaining(player, played, margin=replies.gap / space.sets)

    return kept(0), kept(1)


def _plans_of(form: PayoffForm, shares: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
    return form.spaces[0].weigh(shares[0]), form.spaces[1].weigh(shares[1])


def completed(form: PayoffForm, guess: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
    """A game's own guess, checked, and with an action in every set where it had none."""
    shape = [(space.sequences,) for space in form.spaces]
    if list(map(np.shape, guess)) != shape:
        raise InputError(f"a guess is two plans, of {shape[0][0]:,} and {shape[1][0]:,} weights")
    first, second = plans = [np.where(np.greater(plan, 0), plan, 0.0) for plan in guess]
    for space, plan in zip(form.spaces, plans, strict=True):
        starts = space.starts()[:-1]
        plan[starts[np.maximum.reduceat(plan, starts) == 0]] = 1
    return first, second
