"""Plans from a support, against the matrices' known equilibria and the exact simplex method."""

from fractions import Fraction

import numpy as np
import pytest

import blockgames as bg
from blockgames.engine.solvers.support import Supports


def near(matrix, first, second, digits=3):
    plans = np.array(first, float), np.array(second, float)
    supports = Supports(bg.MatrixGame(matrix).form, (plans[0] > 0, plans[1] > 0))
    exact = supports.exact_plans(supports.on_free(plans), digits, None)
    return exact and [[plan.weight(at) for at in range(plan.sequences)] for plan in exact]


def on_support(matrix, rows, columns):
    played = np.isin(range(len(matrix)), rows), np.isin(range(len(matrix[0])), columns)
    return near(matrix, *(mask / mask.sum() for mask in played))


def test_the_first_pivot_may_be_zero():
    matrix = [[0, 1, 4], [2, 3, -5], [3, -4, 1]]
    solution = bg.solve(matrix)
    expected = [[*shares.values()] for own in solution.strategies for shares in own.values()]
    assert on_support(matrix, [0, 1, 2], [0, 1, 2]) == expected


@pytest.mark.parametrize("seed", range(20))
def test_the_support_of_an_equilibrium_gives_it_back(seed):
    matrix = np.random.default_rng(seed).integers(-(10**6), 10**6, (12, 15)).tolist()
    expected = [
        [*shares.values()] for own in bg.solve(matrix).strategies for shares in own.values()
    ]
    assert on_support(matrix, *map(np.flatnonzero, expected)) == expected


def test_a_support_that_needs_a_negative_weight_gives_no_plans():
    assert on_support([[3, 2], [1, -1]], [0, 1], [0, 1]) is None


def test_weights_that_the_equations_leave_open_keep_their_floats_rounded():
    twice_heads = [[1, -1], [1, -1], [-1, 1]]
    first, second = near(twice_heads, [0.37654, 0.12341, 0.50005], [0.4999, 0.5001])
    assert first == [Fraction(377, 1000), Fraction(123, 1000), Fraction(1, 2)]
    assert second == [Fraction(1, 2)] * 2
