import multiprocessing
import os
import pickle
import signal
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import blockgames as bg
from blockgames.engine.programs import simplex
from blockgames.engine.solvers import allowed, equilibrium, restricted, support

SIX_PAIRS = Fraction(-4328, 86625)


def test_a_useless_guess_at_the_support_is_repaired(monkeypatch):
    def first_actions(form, _progress):
        return [1.0 * np.isin(np.arange(own.sequences), own.starts()) for own in form.spaces]

    monkeypatch.setattr(equilibrium, "guess_plans", first_actions)
    assert bg.solve(bg.PaiKau(10)).value == Fraction(-248583841, 18032605500)
    monkeypatch.setattr(allowed, "estimate_optimum", lambda *_: None)
    assert bg.solve(bg.PaiKau(5)).value == Fraction(-7, 75)


def test_the_answer_is_exact_when_highs_finds_nothing(monkeypatch):
    monkeypatch.setattr(allowed, "estimate_optimum", lambda *_: None)
    assert bg.solve(bg.PaiKau(6)).value == SIX_PAIRS


def test_the_answer_is_exact_when_highs_solves_the_wrong_program(monkeypatch):
    estimate = allowed.estimate_optimum

    def misled(program, near, _progress):
        return estimate(replace(program, limits=[2 * limit for limit in program.limits]), near)

    monkeypatch.setattr(allowed, "estimate_optimum", misled)
    assert bg.solve(bg.PaiKau(6)).value == SIX_PAIRS


@pytest.mark.parametrize(("factor", "cause"), [(1, "no equilibrium"), (2, "no probability")])
def test_nothing_uncertified_is_returned(monkeypatch, factor, cause):
    optimise = simplex.optimise

    def with_wrong_payoffs(program, start, _progress):
        # The free variables' gains are what the second player's probabilities add up to.
        objective = [
            factor * gain if free else 0
            for gain, free in zip(program.objective, program.free, strict=True)
        ]
        return optimise(replace(program, objective=objective), start)

    monkeypatch.setattr(support.Supports, "exact_plans", lambda *_: None)
    monkeypatch.setattr(restricted, "optimise", with_wrong_payoffs)
    with pytest.raises(bg.SolverError, match=cause):
        bg.solve(bg.PaiKau(6))


def test_progress_is_reported_and_a_callback_can_stop_the_work():
    seen = []
    bg.solve(bg.PaiKau(5), progress=seen.append)
    assert [seen[0].stage, seen[-1].stage] == ["building the game", "certifying"]

    def stop_once_under_way(progress):
        if progress.total:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        bg.PaiKau(40).reduce(progress=stop_once_under_way)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_a_signal_reaches_python_while_rust_is_working():
    game = bg.PaiKau(48)  # Its reduction would take many minutes.
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    try:
        with pytest.raises(KeyboardInterrupt):
            game.reduce()
    finally:
        signal.signal(signal.SIGALRM, previous)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_threads_work_in_a_forked_child():
    game = bg.PaiKau(6)
    expected = game.reduce()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(game.reduce).get(timeout=60) == expected


def test_a_solution_can_be_sent_to_another_process():
    solution = bg.solve(bg.PaiKau(6))
    copy = pickle.loads(pickle.dumps(solution))
    assert copy == solution
    assert copy.chances == solution.chances
