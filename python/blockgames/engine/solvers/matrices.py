"""Matrix games in floats: a small one by one linear program, a large one by generating actions."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from blockgames._native import Integers, Space, SparseMatrix
from blockgames.engine.model.arrays import PLAYERS, Floats
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.programs.floats import (
    TIGHTEST_TOLERANCE,
    FloatProgram,
    FloatSolver,
    estimate_optimum,
)
from blockgames.engine.solvers.restricted import RestrictedGame

Weights: TypeAlias = dict[int, float]
"""The rows or the columns that are played, with their probabilities."""

TOLERANCE = 1e-9
"""A gain below this share of the largest payoff is not sought."""
_GRID = 10**13
_NEW_A_ROUND = 4
_REMEMBERED_PAYOFFS = 15_000_000


def estimate_matrix_game(payoffs: Floats) -> tuple[float, tuple[Weights, Weights]]:
    """The value and both mixtures, for payoffs that are not negative and are of the order of 1."""
    rows, columns = payoffs.shape
    # For a positive matrix M, the most that y can sum to with M y <= 1 is 1 / value.
    program = FloatProgram(
        objective=np.ones(columns),
        column_bounds=(np.zeros(columns), np.full(columns, np.inf)),
        row_bounds=(np.full(rows, -np.inf), np.ones(rows)),
        starts=np.arange(0, payoffs.size + 1, rows, dtype=np.int32),
        rows=np.tile(np.arange(rows, dtype=np.int32), columns),
        entries=(payoffs + 1).T.ravel(),
    )
    found = FloatSolver(program, presolve=False, tolerance=TIGHTEST_TOLERANCE).optimum()
    first, second = map(_mixture, (found.duals, found.values) if found else _by_pivots(payoffs))
    shares = [np.array(list(mixture.values())) for mixture in (first, second)]
    return float(shares[0] @ payoffs[np.ix_(list(first), list(second))] @ shares[1]), (
        first,
        second,
    )


class GeneratedActions:
    """A restriction of a game in which each player has one information set, wholly in floats.

    The matrix is never built: only the rows and columns of admitted actions are asked for.
    """

    def __init__(self, form: PayoffForm, start: tuple[int, int]) -> None:
        self._form = form
        self.pools: tuple[list[int], list[int]] = [], []
        """Each player's admitted actions."""
        self._matrix = np.empty((0, 0))
        self._largest = 0.0
        self._lines = [_lines_of(form, player) for player in PLAYERS]
        for player, action in enumerate(start):
            self._add(player, action)

    def solve(self) -> tuple[Floats, Floats]:
        spread = self._matrix - self._matrix.min()
        _, mixtures = estimate_matrix_game(spread / (spread.max() or 1))
        first, second = plans = [np.zeros(space.sequences) for space in self._form.spaces]
        for plan, pool, mixture in zip(plans, self.pools, mixtures, strict=True):
            plan[[pool[at] for at in mixture]] = list(mixture.values())
        return first, second

    def admit(self, answer: tuple[Floats, Floats]) -> bool:
        better = [(p, action) for p in PLAYERS for action in self._better(p, answer)]
        for player, action in better:
            self._add(player, action)
        return bool(better)

    def _payoffs(self, player: int, opposing: Floats) -> Floats:
        """What each of a player's actions earns against a mixture of admitted ones."""
        payoffs = np.zeros(self._form.spaces[player].sequences)
        for action in np.flatnonzero(opposing).tolist():
            payoffs += opposing[action] * self._lines[player](action)
        return payoffs

    def _better(self, player: int, plans: tuple[Floats, Floats]) -> list[int]:
        """The best few actions that would gain."""
        payoffs, pool = self._payoffs(player, plans[1 - player]), self.pools[player]
        enough = payoffs[pool] @ plans[player][pool] + TOLERANCE * self._largest
        few = min(_NEW_A_ROUND, len(payoffs))
        best = np.sort(np.argpartition(payoffs, -few)[-few:]).tolist()
        return [action for action in best if payoffs[action] > enough and action not in pool]

    def _add(self, player: int, action: int) -> None:
        replies = self._lines[1 - player](action)
        self._largest = max(self._largest, float(np.abs(replies).max()))
        line = replies[self.pools[1 - player]]
        self._matrix = (
            np.vstack([self._matrix, -line]) if player == 0 else np.c_[self._matrix, line]
        )
        self.pools[player].append(action)


def _lines_of(form: PayoffForm, player: int) -> Callable[[int], Floats]:
    """Gives a player's payoffs against one action. A mixture changes little between rounds."""

    @lru_cache(maxsize=_REMEMBERED_PAYOFFS // form.spaces[player].sequences)
    def against(action: int) -> Floats:
        plan = np.zeros(form.spaces[1 - player].sequences)
        plan[action] = 1
        return form.float_payoffs(player, plan)

    return against


def _by_pivots(payoffs: Floats) -> list[Floats]:
    """Both mixtures where floats fail, from the exact solution of the matrix on a fine grid."""
    rows, columns = payoffs.shape
    cells = Integers([round(cell * _GRID) for cell in payoffs.ravel().tolist()])
    in_row, in_column = np.indices((rows, columns), np.uint32).reshape(2, -1)
    spaces = Space([0, rows], [None]), Space([0, columns], [None])
    form = PayoffForm(spaces, SparseMatrix((rows, columns), in_row, in_column, cells), Fraction(1))
    whole = RestrictedGame(form, 0, np.ones(rows, bool), np.ones(columns, bool))
    estimate = estimate_optimum(whole.program)
    plans = whole.exact_plans(estimate.basis if estimate else None)
    return [plan.in_floats() for plan in plans]


def _mixture(amounts: Floats) -> Weights:
    """The shares of the amounts that are more than rounding errors, each correctly rounded."""
    played = np.flatnonzero(amounts > 1e-13 * amounts.max()).tolist()
    total = sum(map(Fraction, amounts[played].tolist()))
    return {at: float(Fraction(amounts[at]) / total) for at in played}
