"""Plans from a support, against the matrices' known equilibria and the exact simplex method."""

from fractions import Fraction

import numpy as np
import pytest

import blockgames as bg
from blockgames.engine.solvers.support import plans_on_support


def on_support(matrix, rows, columns):
    played = np.isin(range(len(matrix)), rows), np.isin(range(len(matrix[0])), columns)
    plans = plans_on_support(bg.MatrixGame(matrix).form, played)
    return plans and [[plan.weight(at) for at in range(plan.sequences)] for plan in plans]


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


def test_a_support_that_decides_nothing_gives_no_plans():
    assert on_support([[1, -1], [-1, 1]], [0, 1], [0, 1]) == [[Fraction(1, 2)] * 2] * 2
    assert on_support([[1, -1], [-1, 1]], [0, 1], [0]) is None
    assert on_support([[1, 1], [1, 1]], [0, 1], [0, 1]) is None
    assert on_support([[3, 2], [1, -1]], [0, 1], [0, 1]) is None
