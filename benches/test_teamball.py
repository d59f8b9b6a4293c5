"""The baseline is the plain way: the whole matrix by numpy, and one LP in floats by HiGHS."""

from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog

from blockgames import teamball


def formations(players, sectors):
    cuts = np.array(list(combinations(range(1, players), sectors - 1)))
    return np.diff(cuts, prepend=0, append=players)


def matrix_rows(rows, columns):
    """The gambler's ruin, for pitches with no empty sector."""
    middle = rows.shape[1] // 2
    for row in rows:
        steps = np.cumprod(columns[:, ::-1] / row, axis=1)
        yield (1 + steps[:, :middle].sum(axis=1)) / (1 + steps.sum(axis=1))


def by_one_program(sectors, a, b):
    matrix = np.array(list(matrix_rows(formations(a, sectors), formations(b, sectors))))
    return -1 / linprog(-np.ones(matrix.shape[1]), matrix, np.ones(len(matrix))).fun


def test_teamball_against_one_program(benchmark, timed, faster):
    """1,716 by 924 formations."""
    seconds, value = timed(lambda: by_one_program(7, 14, 13))
    assert benchmark(teamball.solve, sectors=7, players=(14, 13)).value == pytest.approx(value)
    faster(seconds, bar=20)


def test_teamball_empty_sectors(benchmark, timed, faster):
    """The baseline only computes a matrix of the same size, 12,376 by 8,008, and solves nothing."""
    rows, columns = formations(18, 7), formations(17, 7)
    seconds, _ = timed(lambda: sum(map(len, matrix_rows(rows, columns))))
    solution = benchmark(teamball.solve, sectors=7, players=(11, 10), empty=True)
    assert solution.certified
    assert solution.formation_counts == (len(rows), len(columns))
    faster(seconds, bar=20)
