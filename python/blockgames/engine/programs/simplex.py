"""The simplex method in exact arithmetic, from any starting basis.

The basis from HiGHS is nearly always optimal, and then this only confirms it. Where floats misled
HiGHS, the dual simplex method makes the basis feasible and the primal method makes it optimal.
Each takes the largest violation first, and follows Bland's rule after a pivot that gained nothing,
so neither can cycle.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from flint import fmpq

from blockgames.engine.programs.linear_systems import (
    Line,
    SingularError,
    SquareSystem,
    cleared,
    dot,
)
from blockgames.engine.programs.program import Basis, LinearProgram, Rational
from blockgames.errors import SolverError


@dataclass(frozen=True)
class Optimum:
    """An exact optimum, with the price of each row."""

    values: Sequence[Rational]
    duals: Sequence[Rational]


def optimise(program: LinearProgram, start: Basis | None) -> Optimum:
    """Solve a program that has an optimum. With no usable `start`, begin at the slacks."""
    simplex = _Simplex(program, start)
    costs = [*program.objective, *[0] * len(program.limits)]
    simplex.make_feasible(costs)
    duals = simplex.make_optimal(costs)
    values: list[Rational] = [0] * len(costs)
    for variable, value in zip(simplex.basis, simplex.values, strict=True):
        values[variable] = value
    return Optimum(values[: len(program.objective)], duals)


class _Simplex:
    """A basis and its values. Every variable outside the basis is zero."""

    def __init__(self, program: LinearProgram, start: Basis | None) -> None:
        width, height = len(program.objective), len(program.limits)
        rows, entries = program.rows.tolist(), program.entries.tolist()
        self.columns: list[Line] = [
            dict(zip(rows[begin:end], entries[begin:end], strict=True))
            for begin, end in pairwise(program.starts.tolist())
        ]
        self.columns += [{row: 1} for row in range(height)]
        self.limits = program.limits
        self.free = set(program.free.nonzero()[0].tolist())
        self.fixed = set((width + program.equalities.nonzero()[0]).tolist())
        slacks = list(range(width, width + height))
        try:
            self._adopt(start if start is not None and len(start) == height else slacks)
        except SingularError:
            self._adopt(slacks)

    def make_feasible(self, costs: Sequence[Rational]) -> None:
        """The dual simplex method, on costs altered so that the starting basis is optimal."""
        if not self._violations():
            return
        costs = list(costs)
        for variable, gain in self._gains(costs, self._duals(costs)).items():
            costs[variable] -= gain if variable in self.free else 2 * max(gain, 0)
        stalled = False
        while violations := self._violations():
            place = self.basis.index(_choose(violations, stalled))
            unit = [int(at == place) for at in range(len(self.basis))]
            inverse_row = self.system.solve_transposed(unit)
            gains = self._gains(costs, self._duals(costs))
            ratios = []
            for variable, gain in gains.items():
                rate = dot(self.columns[variable], inverse_row)
                if rate * self.values[place] > 0 or (rate and variable in self.free):
                    ratios.append((abs(fmpq(gain) / rate), variable))
            if not ratios:
                raise SolverError("a linear program that should be feasible is not")
            ratio, entering = min(ratios)
            stalled = ratio == 0
            self._exchange(place, entering)

    def make_optimal(self, costs: Sequence[Rational]) -> list[Rational]:
        """The primal simplex method from a feasible basis. Returns the duals."""
        stalled = False
        while True:
            duals = self._duals(costs)
            gains = self._gains(costs, duals).items()
            improving = {v: gain for v, gain in gains if gain > 0 or (gain and v in self.free)}
            if not improving:
                return duals
            entering = _choose(improving, stalled)
            blocking = min(
                self._steps(entering, 1 if improving[entering] > 0 else -1), default=None
            )
            if blocking is None:
                raise SolverError("a linear program that should be bounded is not")
            step, leaving = blocking
            stalled = step == 0
            self._exchange(self.basis.index(leaving), entering)

    def _steps(self, entering: int, direction: int) -> Iterator[tuple[fmpq, int]]:
        """How far `entering` can move before each basic variable meets its bound."""
        column = self.columns[entering]
        rates = self.system.solve([direction * column.get(r, 0) for r in range(len(self.basis))])
        for variable, value, rate in zip(self.basis, self.values, rates, strict=True):
            if variable not in self.free and (rate > 0 or (rate and variable in self.fixed)):
                yield fmpq(value) / rate, variable

    def _violations(self) -> dict[int, Rational]:
        return {
            variable: value
            for variable, value in zip(self.basis, self.values, strict=True)
            if (value < 0 and variable not in self.free) or (value and variable in self.fixed)
        }

    def _duals(self, costs: Sequence[Rational]) -> list[Rational]:
        return self.system.solve_transposed([costs[variable] for variable in self.basis])

    def _gains(self, costs: Sequence[Rational], duals: Sequence[Rational]) -> dict[int, Rational]:
        """The reduced cost of each variable that could enter the basis."""
        scale, whole_duals = cleared(duals)
        barred = self.fixed.union(self.basis)
        return {
            variable: costs[variable] - dot(column, whole_duals) / scale
            for variable, column in enumerate(self.columns)
            if variable not in barred
        }

    def _exchange(self, place: int, entering: int) -> None:
        self._adopt([*self.basis[:place], entering, *self.basis[place + 1 :]])

    def _adopt(self, basis: Basis) -> None:
        self.basis = basis
        self.system = SquareSystem([self.columns[variable] for variable in basis])
        self.values = self.system.solve(self.limits)


def _choose(violations: Mapping[int, Rational], stalled: bool) -> int:
    return min(violations) if stalled else max(violations, key=lambda v: abs(fmpq(violations[v])))
