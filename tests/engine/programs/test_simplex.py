import random
from fractions import Fraction

import numpy as np
import pytest

from blockgames.engine.programs.program import Entries
from blockgames.engine.programs.simplex import optimise


def program_of(matrix, objective, limits, equalities, free):
    entries = Entries()
    entries.add(*matrix.nonzero(), matrix[matrix != 0].tolist())
    return entries.program(objective, limits, equalities=equalities, free=free)


def fractions(quotients):
    return np.array([Fraction(n, quotients.denominator) for n in quotients.numerators.tolist()])


@pytest.mark.parametrize("seed", range(200))
def test_any_starting_basis_ends_in_strong_duality(seed):
    """The program is built around a feasible point and feasible duals, so it has an optimum."""
    rng = np.random.default_rng(seed)
    height, width = rng.integers(1, 7, size=2)
    matrix = rng.integers(-2, 3, (height, width)).astype(object) * Fraction(1, 1 + seed % 3)
    equalities, free = rng.random(height) < 0.3, rng.random(width) < 0.3
    limits = matrix @ rng.integers(0, 3, width) + rng.integers(0, 2, height) * ~equalities
    objective = rng.integers(0, 3, height) @ matrix - rng.integers(0, 2, width) * ~free
    start = random.Random(seed).sample(range(height + width), height) if seed % 5 else None

    program = program_of(matrix, objective.tolist(), limits.tolist(), equalities, free)
    optimum = optimise(program, start)

    values, duals = map(fractions, optimum)
    matrix, limits, objective = (array.astype(object) for array in (matrix, limits, objective))
    slack, surplus = limits - matrix @ values, duals @ matrix - objective
    assert min(*slack, *surplus, *values[~free], *duals[~equalities]) >= 0
    assert not any([*slack[equalities], *surplus[free]])
    assert objective @ values == duals @ limits


def test_chvatals_example_does_not_cycle():
    # V. Chvátal, Linear Programming (1983), chapter 3, with two rows doubled. Its optimum is 1.
    matrix = np.array([[1, -11, -5, 18], [1, -3, -1, 2], [1, 0, 0, 0]])
    none = np.zeros(4, dtype=bool)
    program = program_of(matrix, [10, -57, -9, -24], [0, 0, 1], none[:3], none)
    assert fractions(optimise(program, None).values).tolist() == [1, 0, 1, 0]
