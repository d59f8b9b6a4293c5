"""Time limits, the gap that progress shows, and interruptions."""

import pickle
import signal
from dataclasses import replace
from fractions import Fraction
from itertools import count

import pytest

import blockgames as bg
import ladder
import misleading_games
from blockgames.engine.solvers import headway

DICE = bg.TreeGame(ladder.efg("dice-4"))


def stopped_at(report, game, monkeypatch):
    """Solve with a clock that jumps past the limit at one of the reports of progress."""
    reports, clock = count(), [0.0]

    def progress(_):
        if next(reports) == report:
            clock[0] = float("inf")

    monkeypatch.setattr(headway, "_PATIENCE", 0)
    monkeypatch.setattr(headway, "monotonic", lambda: clock[0])
    return bg.solve(game, progress=progress, time_limit=1e6)


@pytest.mark.parametrize(
    "game", [DICE, bg.PaiKau(9), bg.PaiKau(14), bg.MatrixGame(ladder.matrix_rows(210))], ids=repr
)
def test_bounds_at_any_moment_are_what_their_strategies_guarantee(game, monkeypatch):
    solution, gaps = bg.solve(game), []
    for report in range(0, 40, 2):
        if isinstance(bounds := stopped_at(report, game, monkeypatch), bg.Solution):
            break
        first, second = (solution.best_reply(bounds.strategies[p], player=p) for p in (0, 1))
        assert (bounds.lower, bounds.upper) == (first.guarantee, game.total - second.guarantee)
        assert bounds.lower <= solution.value <= bounds.upper
        gaps.append(bounds.gap)
    assert 0 < gaps[-1] < gaps[0] / 2


def test_bounds_cannot_be_taken_for_a_solution():
    bounds = bg.solve(DICE, time_limit=0)
    assert isinstance(bounds, bg.ValueBounds)
    assert bounds.is_exact
    assert "not solved" in repr(bounds)
    assert [name for name in ("value", "certificate", "save") if hasattr(bounds, name)] == []
    assert pickle.loads(pickle.dumps(bounds)).gap == bounds.gap


@pytest.mark.parametrize("limit", [60, "60", Fraction(121, 2), float("inf"), 10**400])
def test_a_game_that_is_solved_in_time_gives_its_solution(limit):
    assert bg.solve(DICE, time_limit=limit) == bg.solve(DICE)


@pytest.mark.parametrize("limit", [-1, float("nan"), "soon", True, [1]])
def test_a_time_limit_is_a_number_of_seconds(limit):
    with pytest.raises(bg.InputError, match="time limit"):
        bg.solve(DICE, time_limit=limit)


@pytest.mark.parametrize("factor", [1, Fraction(1, 1000), 10**200])
def test_progress_shows_a_falling_gap_in_the_games_own_units(factor, monkeypatch):
    monkeypatch.setattr(headway, "_PATIENCE", 0)
    matrix = [[factor * cell for cell in row] for row in ladder.matrix_rows(210)]
    seen = []
    bg.solve(matrix, progress=seen.append)
    gaps = [progress.gap for progress in seen if progress.gap is not None]
    # The search begins with each row, and each column, about as likely as any other.
    assert gaps == sorted(gaps, reverse=True)
    assert 10 * factor < gaps[0] < 200 * factor
    assert gaps[-1] < factor / 1_000


def test_the_gap_is_right_for_an_operator_that_has_only_exact_payoffs():
    stored = bg.MatrixGame(ladder.matrix_rows(100)).form

    class Written(bg.engine.PayoffOperator):
        shape = stored.operator.shape

        def exact_payoffs(self, player, own, against):
            return stored.operator.exact_payoffs(player, own, against)

    seen = []
    following = headway.Headway(replace(stored, operator=Written()), seen.append)
    following.note((stored.spaces[0].even_plan(), stored.spaces[1].even_plan()))
    following.report(bg.Progress("stage", 0, None))
    assert seen[0].gap == pytest.approx(
        following.best_profile().upper - following.best_profile().lower
    )


def test_a_gap_is_shown_before_long_pivots(monkeypatch):
    monkeypatch.setattr(headway, "_PATIENCE", 0)
    seen = []
    bg.solve(misleading_games.win_rates(100), progress=seen.append)
    assert next(progress.gap for progress in seen if progress.stage == "making it exact") < 0.01


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
@pytest.mark.parametrize("stage", ["matching regrets", "taking interior steps", "making it exact"])
def test_a_signal_ends_each_stage(stage):
    seen = []

    def ring_once_there(progress):
        seen.append(progress.stage)
        if progress.stage == stage and seen.count(stage) == 1:
            signal.setitimer(signal.ITIMER_REAL, 0.001)

    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            bg.solve(misleading_games.cosines(210), progress=ring_once_there)
    finally:
        signal.signal(signal.SIGALRM, previous)
    assert "certifying" not in seen
