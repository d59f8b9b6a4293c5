"""The first stage: cheap iterations give a plan for each player, in floats.

The method depends on the shape of the game. Nothing relies on the guess being right.
"""

import numpy as np

from blockgames._native import Operator, settle_hands
from blockgames.engine.model.arrays import Floats
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.solvers.loop import restrict_and_admit
from blockgames.engine.solvers.matrices import GeneratedActions
from blockgames.errors import InputError
from blockgames.progress import OnProgress, reporter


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
