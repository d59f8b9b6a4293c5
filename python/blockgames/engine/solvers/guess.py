"""The first stage: cheap iterations give a plan for each player, in floats.

The method depends on the shape of the game. Nothing relies on the guess being right.
"""

from math import inf, prod

import numpy as np

from blockgames._native import Operator, Regrets, SparseMatrix, settle_hands
from blockgames.engine.model.arrays import Floats, Mask
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.solvers.estimates import FloatReplies, at_random
from blockgames.engine.solvers.loop import OnPlans, restrict_and_admit
from blockgames.engine.solvers.matrices import GeneratedActions
from blockgames.engine.solvers.restricted import Side
from blockgames.errors import InputError
from blockgames.progress import OnProgress, reporter

# An action that regret matching plays less often than this is left out.
_RARE = 1e-5
_FIRST_ROUNDS = 16
# In a tree the guess must also learn to deter, which takes longer.
_MOST_ROUNDS_IF_FLAT, _MOST_ROUNDS_IN_A_TREE = 512, 4_096
# With a gap this small beside the payoffs and the gap of random play, interior points get on
# faster than regrets do.
_NEAR = 1e-3
# An action that loses less than this many times its set's part of the gap is a near miss.
_NEAR_MISS = 50
# A sequence in one round of regrets costs about so many operations of a dense factorisation.
_FLOPS_A_SEQUENCE = 50


def guess_plans(form: PayoffForm, progress: OnProgress) -> tuple[Floats, Floats]:
    """Plans that probably play every action which an equilibrium needs, and few others."""
    first, second = form.spaces
    if not form.is_flat:
        return first.even_plan(), second.even_plan()
    if first.sets == second.sets == 1 and not isinstance(form.operator, Operator):
        # There are no hands to settle, and a matrix that is not stored may be far too large.
        generated = GeneratedActions(form, start=(0, 0))
        return restrict_and_admit(generated, progress, stage="generating actions")
    operators = form.operator, form.operator
    return settle_hands(operators, form.spaces, reporter(progress, "settling hands"))


def learn_shares(
    form: PayoffForm, progress: OnProgress, on_plans: OnPlans
) -> tuple[Floats, Floats]:
    """Each action's probability at its set, by regret matching.

    The rounds double until the plans are near an equilibrium, or have stopped getting nearer.
    """
    regrets, report = Regrets(form.spaces), reporter(progress, "matching regrets")
    operators = form.operator, form.operator
    regrets.play(operators, rounds := _FIRST_ROUNDS, report)
    first, second = form.spaces
    most_rounds = _MOST_ROUNDS_IF_FLAT if form.is_flat else _MOST_ROUNDS_IN_A_TREE
    gaps, start = [inf, inf], at_random(form)
    while True:
        # Only the later half of all the rounds counts, so early mistakes leave no trace.
        shares = regrets.play(operators, rounds, report)
        rounds *= 2
        on_plans(plans := (first.weigh(shares[0]), second.weigh(shares[1])))
        replies = FloatReplies(form, plans, start.scale / 4)
        is_going_well = _NEAR * min(replies.scale, start.gap) < replies.gap < gaps[-2] / 2
        if rounds >= most_rounds or not (is_going_well or _are_cheaper(rounds, form, shares)):
            return shares
        gaps.append(replies.gap)


def _are_cheaper(rounds: int, form: PayoffForm, shares: tuple[Floats, Floats]) -> bool:
    """Whether more rounds cost less than the interior steps, which they would make smaller.

    That is so with betting, where a round sweeps the hands once and a step couples every two.
    """
    is_swept = isinstance(form.operator, Operator) and not isinstance(form.operator, SparseMatrix)
    if form.is_flat or not is_swept:
        return False
    sides = map(Side.of, form.spaces, kept_actions(form, shares))
    pairs = prod(len(side.free) - side.space.sets for side in sides)
    return bool(_FLOPS_A_SEQUENCE * rounds * sum(form.operator.shape) < pairs**1.5)


def kept_actions(form: PayoffForm, shares: tuple[Floats, Floats]) -> tuple[Mask, Mask]:
    """The actions that are played more than rarely, compared with the likeliest of their set."""
    first, second = kept = [
        own >= _RARE * np.maximum.reduceat(own, space.starts()[:-1])[space.owners()]
        for space, own in zip(form.spaces, shares, strict=True)
    ]
    if form.is_flat:
        # Near misses are few, and spare a second round. In a tree they bring whole subtrees along.
        replies = FloatReplies(form, shares)
        for player, own in enumerate(kept):
            own |= replies.gaining(player, own, _NEAR_MISS * replies.gap / form.spaces[player].sets)
    return first, second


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
