"""The tabled shares were derived by hand, and the limits found by differential evolution."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import minimize

import blockgames as bg
from blockgames.teamball import Difference, Power, chance, saddle_limits, saddle_point, solve
from blockgames.teamball.divisible import ascent, mixed


@pytest.mark.parametrize(
    ("strength", "shares", "value", "holds"),
    [
        ((1, 1), (1, 2, 1), "1/2", True),
        ((1, 1), (1, 2, 3, 2, 1), "1/2", True),
        ((1, 1), (1, 2, 3, 4, 3, 2, 1), "1/2", True),
        ((11, 10), (11, 21, 10), "121/221", True),
        ((11, 10), (121, 231, 331, 210, 100), "1331/2331", True),
        ((11, 10), (1331, 2541, 3641, 4641, 3310, 2100, 1000), "14641/24641", True),
        ((2, 1), (2, 3, 1), "4/5", True),
        ((2, 1), (4, 6, 7, 3, 1), "8/9", True),
        ((2, 1), (8, 12, 14, 15, 7, 3, 1), "16/17", False),
    ],
)
def test_the_table_of_closed_forms(strength, shares, value, holds):
    saddle = saddle_point(sectors=len(shares), strength=strength)
    a, b = (tuple(Fraction(total * share, sum(shares)) for share in shares) for total in strength)
    assert saddle.formations == (a, b[::-1])
    assert saddle.value == Fraction(value) == chance(*saddle.formations)
    assert saddle.holds == holds
    # Only concavity and an exact deviation are proofs.
    assert saddle.proved == (len(shares) == 3 or not holds)


def test_the_counterexample_on_nine_sectors():
    saddle = saddle_point(sectors=9, strength=(100, 100))
    known = chance((0, 0, 6, 18, 28, 21, 14, 9, 4), saddle.formations[1])
    assert known == Fraction(132741, 258901)
    by_a, by_b = saddle.deviations
    assert (by_a.team, by_b.team) == ("A", "B")
    assert by_a.formation[:2] == (0, 0)
    assert sum(by_a.formation) == 100
    assert by_a.chance == chance(by_a.formation, saddle.formations[1]) >= known
    assert by_b.chance == chance(saddle.formations[0], by_b.formation) <= 1 - known


@pytest.mark.parametrize(
    ("sectors", "power", "ratio"),
    [
        (3, 1.6471, math.inf),
        (5, 1.3319, 2.2129),
        (7, 1.0941, 1.1519),
        (9, 0.9026, None),
        (11, 0.7629, None),
    ],
)
def test_the_limits(sectors, power, ratio):
    limits = saddle_limits(sectors=sectors)
    assert (limits.power, limits.ratio) == pytest.approx((power, ratio), abs=5e-5)
    for step in (-1e-4, 1e-4):
        saddle = saddle_point(sectors=sectors, strength=(1, 1), rule=Power(power + step))
        assert (saddle.holds, saddle.proved) == (step < 0, False)
        if ratio not in (None, math.inf):
            saddle = saddle_point(sectors=sectors, strength=(1, ratio + step))
            assert [deviation.team for deviation in saddle.deviations] == ["A"] * (step > 0)


@pytest.mark.parametrize("rule", [Difference(0.3), Power(0.5)])
def test_no_formation_beats_a_proved_saddle_point(rule):
    saddle = saddle_point(sectors=5, strength=(11, 7), rule=rule)
    assert (saddle.holds, saddle.proved) == (True, True)
    assert not solve(sectors=5, strength=(11, 7), rule=rule).certified
    a, b = (np.array(formation, dtype=float) for formation in saddle.formations)
    random = np.random.default_rng(0)
    for shares, step in zip(random.dirichlet([0.3] * 5, 100), [1, 0.01] * 50, strict=True):
        assert chance(a + step * (11 * shares - a), b, rule=rule) < saddle.value
        assert chance(a, b + step * (7 * shares - b), rule=rule) > saddle.value


def best_reply(total, mixture, power):
    """By another method and another formula than the product's: SLSQP on the gambler's ruin."""
    opposing, weights = np.array(list(mixture))[:, ::-1], np.array(list(mixture.values()))
    n = opposing.shape[1]

    def loss(shares):
        steps = np.cumprod((opposing / (total * shares)) ** power, axis=1)
        return -weights @ ((1 + steps[:, : n // 2].sum(axis=1)) / (1 + steps.sum(axis=1)))

    whole = {"type": "eq", "fun": lambda shares: shares.sum() - 1}
    return -min(
        minimize(loss, start, bounds=[(1e-9, 1)] * n, constraints=whole, tol=1e-13).fun
        for start in np.random.default_rng(0).dirichlet(np.ones(n), 12)
    )


@pytest.mark.parametrize(
    ("sectors", "strength", "power"),
    [
        (5, (3, 1), 1),
        (5, (1, 3), 1),
        (3, (1, 1), 2),
        pytest.param(7, (2, 1), 1, marks=pytest.mark.slow),
        pytest.param(9, (1, 1), 1, marks=pytest.mark.slow),
    ],
)
def test_a_mixed_solution_withstands_an_independent_search(sectors, strength, power):
    rule = Power(power)
    solution = solve(sectors=sectors, strength=strength, rule=rule)
    first, second = solution.strategies
    assert not solution.certified
    assert 0 <= solution.gap < 1e-6
    assert max(len(first), len(second)) == 2
    for total, mixture in zip(strength, solution.strategies, strict=True):
        assert sum(mixture.values()) == pytest.approx(1)
        assert list(map(sum, mixture)) == pytest.approx([total] * len(mixture))
    played = sum(
        p * q * chance(a, b, rule=rule) for a, p in first.items() for b, q in second.items()
    )
    assert played == pytest.approx(solution.value, abs=1e-12)
    assert best_reply(strength[0], second, power) == pytest.approx(solution.upper, abs=1e-6)
    assert 1 - best_reply(strength[1], first, power) == pytest.approx(solution.lower, abs=1e-6)


def test_the_gap_is_honest_when_the_rounds_run_out(monkeypatch):
    monkeypatch.setattr(mixed, "_MOST_ROUNDS", 2)
    solution = solve(sectors=3, strength=(1, 1), rule=Power(2))
    assert solution.gap > 1e-3
    assert best_reply(1, solution.strategies[1], 2) == pytest.approx(solution.upper, abs=1e-6)


def test_only_a_proved_and_exact_closed_form_is_certified():
    assert solve(sectors=3, strength=(11, 10)).certified
    assert not solve(sectors=5, strength=(11, 10)).certified


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"strength": (0, 1)}, "A's strength must be more than 0"),
        ({"strength": (1, -1)}, "B's strength is negative"),
        ({"strength": (1, "1e-400")}, "decimals"),
        ({"strength": (1, 10**6)}, "too unequal"),
        ({"strength": (1, 1), "rule": lambda a, b: 0.5}, "no closed form"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(bg.InputError, match=cause):
        solve(sectors=5, **options)


def test_a_solution_carries_the_closed_form_that_it_tested():
    saddle = saddle_point(sectors=9, strength=(100, 100))
    assert not saddle.holds
    assert solve(sectors=9, strength=(100, 100)).saddle_point == saddle
    assert solve(sectors=5, players=(11, 10)).saddle_point is None


def test_the_command_tests_the_saddle_point_once(run, monkeypatch):
    climbs, climb = [], ascent.climb
    monkeypatch.setattr(ascent, "climb", lambda *given: climbs.append(1) or climb(*given))
    run("teamball solve --sectors 5 --strength 11 10")
    assert len(climbs) == 2  # One search for each team's deviations.
