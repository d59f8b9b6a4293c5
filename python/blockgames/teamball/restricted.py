"""The game between a few formations of each team: exactly by the engine, or quickly in floats."""

from fractions import Fraction
from typing import TypeAlias

import highspy
import numpy as np

from blockgames.engine.programs.floats import model
from blockgames.games.questions import solve
from blockgames.teamball.ball import Floats

Weights: TypeAlias = dict[int, Fraction]
"""The rows or columns that are played, with their probabilities."""

_TIGHTEST = 1e-10  # HiGHS allows no smaller tolerance.
_GRID = 10**13


def solve_exactly(payoffs: list[list[Fraction]]) -> tuple[Fraction, list[Weights]]:
    """The certified value, and an optimal mixture of the rows and of the columns."""
    solution = solve(payoffs)
    return solution.value, [
        {index: share for index, share in shares.items() if share}
        for strategy in solution.strategies
        for shares in strategy.values()
    ]


def solve_roughly(payoffs: Floats) -> tuple[float, list[Weights]]:
    """The same for floats that are not negative, with no certificate."""
    rows, columns = payoffs.shape
    # For a positive matrix M, the most that y can sum to with M y <= 1 is 1 / value.
    highs = model(
        np.ones(columns),
        (np.zeros(columns), np.full(columns, np.inf)),
        (np.full(rows, -np.inf), np.ones(rows)),
        (
            np.arange(0, payoffs.size + 1, rows, dtype=np.int32),
            np.tile(np.arange(rows, dtype=np.int32), columns),
            (payoffs + 1).T.ravel(),
        ),
        highspy.ObjSense.kMaximize,
    )
    highs.setOptionValue("presolve", "off")
    for side in ("primal", "dual"):
        highs.setOptionValue(f"{side}_feasibility_tolerance", _TIGHTEST)
    highs.run()
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        # One grid for all keeps the engine's common denominator short.
        grid = [[Fraction(round(cell * _GRID), _GRID) for cell in row] for row in payoffs.tolist()]
        value, mixtures = solve_exactly(grid)
        return float(value), mixtures
    solution = highs.getSolution()
    first, second = _in_proportion(solution.row_dual), _in_proportion(solution.col_value)
    shares = [np.array(list(mixture.values()), dtype=float) for mixture in (first, second)]
    return float(shares[0] @ payoffs[np.ix_(list(first), list(second))] @ shares[1]), [
        first,
        second,
    ]


def _in_proportion(amounts: list[float]) -> Weights:
    least = 1e-13 * max(amounts)
    played = {index: Fraction(amount) for index, amount in enumerate(amounts) if amount > least}
    total = sum(played.values())
    return {index: amount / total for index, amount in played.items()}
