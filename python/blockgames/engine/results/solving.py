"""From a game to its solution, or to bounds on its value if time runs out."""

from math import inf
from time import monotonic
from typing import Any, cast

from blockgames._support.files import naming
from blockgames._support.numbers import Number, exact
from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.game import Game
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.certificate import Certificate
from blockgames.engine.results.solution import Solution, SolutionType
from blockgames.engine.results.value_bounds import ValueBounds
from blockgames.engine.solvers.equilibrium import find_equilibrium
from blockgames.engine.solvers.replies import Profile, require_room_for_replies
from blockgames.errors import InputError
from blockgames.progress import OnProgress, report

_LONGEST_SECONDS = 10**12


def solve(
    game: Game[SolutionType], *, progress: OnProgress = None, time_limit: Number | None = None
) -> SolutionType | ValueBounds:
    """A certified solution of a game, or else bounds on its value once `time_limit` has passed."""
    deadline = inf if time_limit is None else monotonic() + _seconds(time_limit)
    report(progress, "building the game")
    if progress is None and time_limit is None:
        return solution_of(game, find_equilibrium(game.form, None, game.guess(None)))
    from blockgames.engine.solvers.headway import Headway, OutOfTime

    if time_limit is not None:
        with naming("bounds at a time limit"):
            require_room_for_replies(game.form)
    headway = Headway(game.form, progress, deadline)
    try:
        guess = game.guess(headway.report)
        profile = find_equilibrium(game.form, headway.report, guess, headway.note)
    except OutOfTime:
        report(progress, "proving bounds")
        profile = headway.best_profile()
    if profile.lower == profile.upper:
        return solution_of(game, profile)
    return ValueBounds(game, profile.lower, profile.upper, _strategies(game, profile))


def _seconds(time_limit: Number) -> float:
    if time_limit == inf:
        return inf
    if isinstance(time_limit, bool) or (seconds := exact(time_limit, "the time limit")) < 0:
        raise InputError(f"the time limit is a number of seconds from 0 up, not {time_limit}")
    return float(seconds) if seconds < _LONGEST_SECONDS else inf


def solution_of(game: Game[SolutionType], profile: Profile) -> SolutionType:
    """A profile by the game's names. The caller sees to it that the profile is an equilibrium."""
    certificate, kind = Certificate(profile.lower, profile.upper), game.solution_type or Solution
    strategies = _strategies(game, profile)
    return cast(SolutionType, kind(game, profile.lower, strategies, certificate, profile))


def _strategies(game: Game[Any], profile: Profile) -> tuple[Strategy, Strategy]:
    replies = profile.known_replies
    first, second = (
        Strategy(game, p, profile.plans[p], replies[p].choices if replies else None)
        for p in PLAYERS
    )
    return first, second
