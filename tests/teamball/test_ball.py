import math
from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq, fmpq_mat
from hypothesis import given
from hypothesis import strategies as st

import blockgames as bg
from blockgames.teamball import Difference, Power, chance


def ratio(a, b):
    return Fraction(a, a + b) if a + b else Fraction(1, 2)


def by_linear_equations(forward):
    """The walk as a Markov chain, in which a sector that can reach neither goal is worth 1/2."""
    n = len(forward)
    matrix, right = fmpq_mat(n, n), fmpq_mat(n, 1)
    for i, p in enumerate(forward):
        matrix[i, i] = 1
        if 0 in forward[i:] and 1 in forward[: i + 1]:
            right[i, 0] = fmpq(1, 2)
            continue
        p = fmpq(p.numerator, p.denominator)
        if i:
            matrix[i, i - 1] = p - 1
        if i + 1 < n:
            matrix[i, i + 1] = -p
        else:
            right[i, 0] = p
    return Fraction(str(matrix.solve(right)[n // 2, 0]))


pitches = st.sampled_from([3, 5, 7, 9]).flatmap(
    lambda n: st.tuples(*[st.lists(st.integers(0, 3), min_size=n, max_size=n)] * 2)
)


@given(pitches, st.integers(1, 3))
def test_the_formula_solves_the_markov_chain(pitch, power):
    a, b = pitch
    forward = [ratio(x**power, y**power) for x, y in zip(a, reversed(b), strict=True)]
    assert chance(a, b, rule=Power(power)) == by_linear_equations(forward)


@given(pitches)
def test_a_rule_in_floats_is_numerical_and_agrees(pitch):
    numerical = chance(*pitch, rule=lambda a, b: float(ratio(a, b)))
    assert isinstance(numerical, float)
    assert numerical == pytest.approx(chance(*pitch), abs=1e-14)
    assert chance(*pitch, rule=ratio) == chance(*pitch) == 1 - chance(*reversed(pitch))


@pytest.mark.parametrize(
    ("a", "b", "rule", "forward"),
    [
        ((1, 3, 4, 2, 1), (4, 1, 2, 2, 1), Power(1), lambda x, y: x / (x + y)),
        ((3, 1, 4, 2, 1), (1, 1, 2, 2, 4), Power(1.5), lambda x, y: 1 / (1 + (y / x) ** 1.5)),
        ((0, 6, 5), (4, 5, 1), Difference(0.4), lambda x, y: 1 / (1 + np.exp(0.4 * (y - x)))),
    ],
)
def test_a_simulated_ball_agrees(a, b, rule, forward):
    games, random = 200_000, np.random.default_rng(1996)
    chances = forward(np.array(a), np.array(b[::-1]))
    balls, wins = np.full(games, len(a) // 2), 0
    while len(balls):
        balls += np.where(random.random(len(balls)) < chances[balls], 1, -1)
        wins += (balls == len(a)).sum()
        balls = balls[(balls >= 0) & (balls < len(a))]
    expected = float(chance(a, b, rule=rule))
    assert abs(wins / games - expected) < 4 * math.sqrt(expected * (1 - expected) / games)


def test_a_trapped_ball_is_half_a_win():
    assert chance("1-1-0", "1-0-1") == Fraction(1, 2)
    # Midfield is a coin between a sure loss and a trap.
    assert chance("0-0-1-1-0", "1-0-1-1-1") == Fraction(1, 4)


def test_long_odds_are_not_taken_for_a_trap():
    # Each goal is guarded at odds beyond a float's range, and A's a little better.
    assert chance("1001-0-0", "1000-0-0", rule=Difference(1)) == pytest.approx(1 / (1 + 1 / math.e))


@pytest.mark.parametrize(
    "a", ["3-5-3", "3 5 3", " 3, 5, 3", "3–5–3", "30e-1-10/2-3.0", np.array([3, 5, 3])]
)
def test_ways_to_write_a_formation(a):
    assert chance(a, [2, 5, 3]) == Fraction(6, 11)


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [
        ("4-4-2", "1-2-3-3-1", "has 3 sectors, and B's has 5"),
        ("4-2-3-1", "4-2-3-1", "must be odd"),
        ("442", "4-4-2", "A's formation '442': give the strength in each sector"),
        ("4--4-2", "4-4-2", "give the strength in each sector"),
        ({1, 2, 3}, "4-4-2", "give the strength in each sector"),
        ("4-4-2", "4,-4,2", "B's strength in sector 2 is negative"),
        ("4-4-x", "4-4-2", "sector 3: 'x' is not a number"),
        ([1, math.nan, 1], "4-4-2", "not a number"),
        ([1] * 27, [1] * 27, "at most 25"),
        ("1,1e400,1", "4-4-2", "more than"),
    ],
)
def test_bad_formations(a, b, cause):
    with pytest.raises(bg.InputError, match=cause):
        chance(a, b)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Power(0), "from 0.01 to 10"),
        (lambda: Power(11), "from 0.01 to 10"),
        (lambda: Difference(-1), "rate must be"),
        (lambda: "ratio", "a rule is Power"),
        (lambda: lambda a, b: a / b, "for 4 v 2 is 2, which is not between 0 and 1"),
        (lambda: lambda a, b: None, "not a number"),
    ],
)
def test_bad_rules(make, cause):
    with pytest.raises(bg.InputError, match=cause):
        chance("4-4-2", "4-4-2", rule=make())
