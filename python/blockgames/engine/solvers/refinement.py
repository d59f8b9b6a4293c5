"""Chooses, among the optimal strategies, ones that make the most of an opponent's mistakes.

An optimal strategy may do anything that still deters where the opponent has erred. A second linear
program takes the one that wins most against an opponent who picks evenly at every set. No strategy
weakly dominates it (Ganzfried and Sandholm, 2015).
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from blockgames.engine.model.arrays import PLAYERS, Indices
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.model.plans import even_plan
from blockgames.engine.programs.program import Rational
from blockgames.engine.solvers.optima import Optima
from blockgames.engine.solvers.replies import Profile, profile_of
from blockgames.errors import SolverError
from blockgames.progress import OnProgress, report

# HiGHS's tolerances are absolute, so the greatest gain is scaled to this.
_GREATEST_GAIN = 2**16


def refined(form: PayoffForm, equilibrium: Profile, progress: OnProgress) -> Profile:
    """The optimal plans that win most against even play, certified."""

    def as_one_stage(_: object = None) -> None:
        report(progress, "refining")

    as_one_stage()
    first, second = (
        Optima(form, p, equilibrium, as_one_stage).maximise(_gains(form, p)) for p in PLAYERS
    )
    profile = profile_of(form, (first, second), (first.played, second.played))
    if profile.lower != profile.upper:
        raise SolverError("the refined strategies are not optimal")
    return profile


def where_avoided(form: PayoffForm, equilibrium: Profile, player: int) -> Indices:
    """A player's action at every set, for those that his plan avoids and so leaves open.

    It is a best reply, from the leaves up. Ties go to what wins most against even play, in floats.
    """
    space, reply = form.spaces[player], equilibrium.replies(form)[player]
    is_best = reply.best_actions(space)
    gains = form.float_payoffs(player, form.spaces[1 - player].even_plan())
    return space.float_best_reply(np.where(is_best, gains, -np.inf), is_best)


def _gains(form: PayoffForm, player: int) -> dict[int, Fraction]:
    """What each of a player's sequences wins against even play, in some unit."""
    careless = even_plan(form.spaces[1 - player]).weights
    payoffs = form.operator.exact_payoffs(player, form.sequences(player), careless)
    gains: Sequence[Rational] = payoffs.tolist()
    scale = Fraction(_GREATEST_GAIN) / (max(max(gains), -min(gains)) or 1)
    return {at: gain * scale for at, gain in enumerate(gains) if gain}
