"""The game between a few formations of each team, which the engine solves."""

from fractions import Fraction
from typing import TypeAlias

import numpy as np

from blockgames.questions import solve
from blockgames.teamball.ball import Floats

Weights: TypeAlias = dict[int, Fraction]
"""The rows or columns that are played, with their probabilities."""

_GRID = 10**13


def solve_exactly(
    payoffs: list[list[Fraction]] | list[list[int]],
) -> tuple[Fraction, list[Weights]]:
    """The certified value, and an optimal mixture of the rows and of the columns."""
    solution = solve(payoffs)
    return solution.value, [
        {index: share for index, share in shares.items() if share}
        for strategy in solution.strategies
        for shares in strategy.values()
    ]


def solve_rounded(payoffs: Floats) -> tuple[float, list[Weights]]:
    """The same for floats. One grid for all keeps the engine's common denominator short."""
    value, mixtures = solve_exactly([list(map(int, row)) for row in np.rint(payoffs * _GRID)])
    return float(value / _GRID), mixtures
