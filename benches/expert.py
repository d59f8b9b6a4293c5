"""The fair baseline: Pai Kau with 16 pairs as an expert would solve it with numpy, in floats.

The matrix is built once. Damped best replies show which settings matter, and small linear programs
finish the job, with any setting that would gain added to them. Run as a script, this prints the
seconds that it took and the value. It imports nothing from blockgames.
"""

import sys
import time
from math import comb

import numpy as np
from scipy.optimize import linprog

from baselines import hands_and_sorts, weighted_matrix, without_inferior

ROUNDS = 40


class Hands:
    """The hand that each setting belongs to, which is the same for both players."""

    def __init__(self, owners):
        self.owners = owners
        self.firsts = np.searchsorted(owners, np.arange(owners[-1] + 1))

    def best(self, payoffs):
        return np.lexsort((-payoffs, self.owners))[self.firsts]

    def plan(self, settings):
        return np.bincount(settings, minlength=len(self.owners)).astype(np.float32)

    def fixed_and_free(self, allowed):
        choices = np.bincount(self.owners, allowed)[self.owners]
        return np.flatnonzero(allowed & (choices == 1)), np.flatnonzero(allowed & (choices > 1))

    def sums(self, free):
        return np.equal.outer(np.unique(self.owners[free]), self.owners[free]) * 1.0


def likely_settings(matrix, hands):
    rounded = matrix.astype(np.float32)
    x = y = hands.plan(hands.firsts)
    for done in range(ROUNDS):
        step = 2 / (done + 3)
        x = (1 - step) * x + step * hands.plan(hands.best(rounded @ y))
        y = (1 - step) * y + step * hands.plan(hands.best(-(x @ rounded)))
    return x > 0.02, y > 0.02


def restricted_optimum(matrix, hands, allowed_rows, allowed_columns):
    fixed_rows, rows = hands.fixed_and_free(allowed_rows)
    fixed_columns, columns = hands.fixed_and_free(allowed_columns)
    own, theirs = hands.sums(rows), hands.sums(columns)
    found = linprog(
        -np.r_[matrix[rows][:, fixed_columns].sum(1, dtype=float), np.ones(len(theirs))],
        A_ub=np.c_[-matrix[np.ix_(rows, columns)].T, theirs.T],
        b_ub=matrix[fixed_rows][:, columns].sum(0, dtype=float),
        A_eq=np.c_[own, np.zeros((len(own), len(theirs)))],
        b_eq=np.ones(len(own)),
        bounds=[(0, None)] * len(rows) + [(None, None)] * len(theirs),
    )
    x, y = np.zeros((2, len(matrix)))
    x[fixed_rows], x[rows] = 1, found.x[: len(rows)]
    y[fixed_columns], y[columns] = 1, -found.ineqlin.marginals
    return x, y


def solve(pairs):
    listed, sorts = hands_and_sorts(pairs)
    matrix, owners = weighted_matrix(listed, without_inferior(sorts), pairs)
    hands = Hands(owners)
    rows, columns = likely_settings(matrix, hands)
    while True:
        x, y = restricted_optimum(matrix, hands, rows, columns)
        # einsum spares a copy of the matrix in float64.
        mine, theirs = np.einsum("ij,j->i", matrix, y), -np.einsum("i,ij->j", x, matrix)
        most = mine[hands.best(mine)].sum()
        if most + theirs[hands.best(theirs)].sum() < 1e-5:
            return most / (comb(2 * pairs, 4) * comb(2 * pairs - 4, 4))
        rows[hands.best(mine + rows * 1e-7)] = columns[hands.best(theirs + columns * 1e-7)] = True


if __name__ == "__main__":
    started = time.perf_counter()
    value = solve(16)
    sys.stdout.write(f"{time.perf_counter() - started} {value}\n")
