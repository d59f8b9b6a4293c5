"""From a game to its solution, or to bounds on its value if time runs out."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from operator import add
from time import monotonic
from typing import Any, cast

from blockgames._support.files import naming
from blockgames._support.numbers import Number, exact, excerpt
from blockgames.engine.model.arrays import PLAYERS, Indices
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.model.game import Game
from blockgames.engine.model.plans import along_paths
from blockgames.engine.model.sketch import Sketches
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.certificate import Certificate
from blockgames.engine.results.solution import Solution, SolutionType
from blockgames.engine.results.value_bounds import ValueBounds
from blockgames.engine.results.vast import Vast
from blockgames.engine.solvers.doubt import solve_near
from blockgames.engine.solvers.equilibrium import find_equilibrium
from blockgames.engine.solvers.replies import Profile, require_room_for_replies
from blockgames.errors import InputError, TooLargeError
from blockgames.progress import OnProgress, report

# Past these, refining takes seconds. Along a longer play, even picks have weights below any float.
_MOST_SEQUENCES_REFINED, _MOST_MOVES_REFINED = 3_000, 500
_LONGEST_SECONDS = 10**12


def solve(
    game: Game[SolutionType],
    *,
    progress: OnProgress = None,
    time_limit: Number | None = None,
    refine: bool | None = None,
) -> SolutionType | ValueBounds:
    """A certified solution of a game, or else bounds on its value once `time_limit` has passed."""
    if refine not in (None, True, False):
        raise InputError(f"refine is True, False or None, not {excerpt(repr(refine))}")
    game.require_total()
    deadline = inf if time_limit is None else monotonic() + _seconds(time_limit)
    report(progress, "building the game")
    if isinstance(game, Vast):
        if refine:
            raise TooLargeError(f"{game.title} has too many actions to be refined")
        game.require_room_to_solve()
        return _as_it_stands(game, _search_vast(game, game.form, progress, deadline))
    if progress is None and time_limit is None:
        return _finished(game, find_equilibrium(game.form, None, game.guess(None)), refine, None)
    from blockgames.engine.solvers.headway import Headway, OutOfTime

    if time_limit is not None:
        with naming("bounds at a time limit"):
            require_room_for_replies(game.form)
    headway, profile = Headway(game.form, progress, deadline), None
    try:
        guess = game.guess(headway.report)
        profile = find_equilibrium(game.form, headway.report, guess, headway.note)
        return _finished(game, profile, refine, headway.report)
    except OutOfTime:
        if profile is None:
            report(progress, "proving bounds")
            profile = headway.best_profile()
    return _as_it_stands(game, profile)


def _search_vast(game: Vast, form: PayoffForm, progress: OnProgress, deadline: float) -> Profile:
    """An equilibrium, or once time is up, the choices of the latest guess."""
    from blockgames.engine.solvers.headway import Headway, OutOfTime

    in_time, latest = Headway(form, progress, deadline).report, deque[Sketches](maxlen=1)
    with suppress(OutOfTime):
        latest.extend(game.sketches(in_time))
        found = solve_near(form, latest[0], game.anchor, in_time, latest.append)
        assert found is not None, "there is no limit on the hands that mix"
        return found
    first, second = (Plan.of(form.spaces[p].sequences, latest[0][p].choices, {}) for p in PLAYERS)
    return game.profile_of((first, second), progress)


def _as_it_stands(game: Game[SolutionType], profile: Profile) -> SolutionType | ValueBounds:
    if profile.lower == profile.upper:
        return _finished(game, profile, False, None)
    return ValueBounds(game, profile.lower, profile.upper, _strategies(game, profile))


def _finished(
    game: Game[SolutionType], equilibrium: Profile, refine: bool | None, progress: OnProgress
) -> SolutionType:
    """The solution, which is refined if that is asked for or is the default."""
    if refine is None:
        refine = _is_refined_by_default(game)
    if not refine and game.form.is_flat:
        return solution_of(game, equilibrium, refined=False)
    from blockgames.engine.solvers.refinement import refined, where_avoided

    profile = refined(game.form, equilibrium, progress) if refine else equilibrium
    fallbacks = [] if game.form.is_flat else [where_avoided(game.form, profile, p) for p in PLAYERS]
    return solution_of(game, profile, refined=bool(refine), fallbacks=fallbacks)


def _is_refined_by_default(game: Game[Any]) -> bool:
    if max(game.form.operator.shape) > _MOST_SEQUENCES_REFINED or not game.sees_moves:
        return False
    moves = (max(along_paths(space, [1] * space.sets, add)) for space in game.form.spaces)
    return max(moves) <= _MOST_MOVES_REFINED


def _seconds(time_limit: Number) -> float:
    if time_limit == inf:
        return inf
    if isinstance(time_limit, bool) or (seconds := exact(time_limit, "the time limit")) < 0:
        raise InputError(f"the time limit is a number of seconds from 0 up, not {time_limit}")
    return float(seconds) if seconds < _LONGEST_SECONDS else inf


def solution_of(
    game: Game[SolutionType],
    profile: Profile,
    *,
    refined: bool | None = None,
    fallbacks: Sequence[Indices] | None = None,
) -> SolutionType:
    """A profile by the game's names. The caller sees to it that the profile is an equilibrium.

    `fallbacks` has each player's action at the sets that he avoids. By default it is a best reply.
    """
    certificate, kind = Certificate(profile.lower, profile.upper), game.solution_type or Solution
    strategies = _strategies(game, profile, fallbacks)
    solution = kind(game, profile.lower, strategies, certificate, profile, refined=refined)
    return cast(SolutionType, solution)


def _strategies(
    game: Game[Any], profile: Profile, fallbacks: Sequence[Indices] | None = None
) -> tuple[Strategy, Strategy]:
    choices = fallbacks or [reply.choices for reply in profile.known_replies or ()]
    first, second = (
        Strategy(game, p, profile.plans[p], choices[p] if choices else None) for p in PLAYERS
    )
    return first, second
