"""Chooses, among the optimal strategies, ones that make the most of an opponent's mistakes.

An optimal strategy may do anything that still deters where the opponent has erred. A second linear
program takes the one that wins most against an opponent who picks evenly at every set. No strategy
weakly dominates it (Ganzfried and Sandholm, 2015).
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from blockgames._native import Integers
from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.model.plans import even_plan
from blockgames.engine.programs.program import Rational
from blockgames.engine.solvers.optima import Optima
from blockgames.engine.solvers.replies import Profile, Reply, profile_of
from blockgames.errors import SolverError
from blockgames.progress import OnProgress, report

# HiGHS's tolerances are absolute, so the greatest gain is scaled to this.
_GREATEST_GAIN = 2**16


def refined(form: PayoffForm, equilibrium: Profile, progress: OnProgress) -> Profile:
    """The refined equilibrium. Its best replies say what is done at sets that a plan avoids."""

    def as_refining(_: object) -> None:
        report(progress, "refining")

    as_refining(None)
    careless = [even_plan(space).weights for space in form.spaces]
    gains = [
        form.operator.exact_payoffs(p, form.sequences(p), careless[1 - p]).tolist() for p in PLAYERS
    ]
    first, second = (
        _winning_most(Optima(form, p, equilibrium, progress and as_refining), gains[p])
        for p in PLAYERS
    )
    profile = profile_of(form, (first, second), (first.played, second.played))
    if profile.lower != profile.upper:
        raise SolverError("the refined strategies are not optimal")
    own, other = (_breaking_ties(form, p, profile.replies(form)[p], gains[p]) for p in PLAYERS)
    return replace(profile, known_replies=(own, other))


def _winning_most(optima: Optima, gains: Sequence[Rational]) -> Plan:
    scale = Fraction(_GREATEST_GAIN) / (_greatest(gains) or 1)
    return optima.maximise({at: gain * scale for at, gain in enumerate(gains) if gain})


def _breaking_ties(form: PayoffForm, player: int, reply: Reply, gains: Sequence[Rational]) -> Reply:
    """The best reply that gains most, from the leaves up."""
    space = form.spaces[player]
    if space.is_flat():  # He avoids none of his sets.
        return reply
    is_best, forbidding = reply.best_actions(space), 2 * len(gains) * _greatest(gains) + 1
    payoffs = [
        int(gain if best else -forbidding) for gain, best in zip(gains, is_best, strict=True)
    ]
    return replace(reply, choices=space.exact_best_reply(Integers(payoffs), is_best)[1])


def _greatest(gains: Sequence[Rational]) -> Rational:
    return max(max(gains), -min(gains))
