"""The one face to the float solver, which is HiGHS. Nothing that it finds is trusted."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import highspy
import numpy as np
from numpy.typing import NDArray

from blockgames.engine.model.arrays import Floats, Mask
from blockgames.engine.programs.program import Basis, LinearProgram
from blockgames.progress import OnProgress, report

# A program with fewer entries is solved within milliseconds, and presolving it costs more than it
# saves.
_SMALL = 20_000
# With one side this many times the other, presolving takes time in the square of the longer.
_LOPSIDED = 100
# Only payoffs a billion times smaller than the largest are scaled below this. They make HiGHS fail
# more often than they guide it, so they are left to the exact simplex method.
_NEGLIGIBLE = 1e-4
_POLL_SECONDS = 0.05
TIGHTEST_TOLERANCE = 1e-10
"""HiGHS allows no smaller tolerance for feasibility."""


@dataclass(frozen=True, kw_only=True)
class FloatProgram:
    """Maximise or minimise `objective · x`, with each variable and each row of `A x` in bounds.

    Column `j` of `A` has `entries[starts[j]:starts[j + 1]]` in the matching `rows`.
    """

    objective: Floats
    column_bounds: tuple[Floats, Floats]
    row_bounds: tuple[Floats, Floats]
    starts: NDArray[np.int32]
    rows: NDArray[np.int32]
    entries: Floats
    maximise: bool = True

    @property
    def is_small(self) -> bool:
        """Whether the program is solved within milliseconds."""
        return len(self.entries) + len(self.row_bounds[0]) < _SMALL


class Row(NamedTuple):
    """A further constraint: the sum of some variables, each times its factor, lies in bounds."""

    least: float
    most: float
    factors: Mapping[int, float]


@dataclass(frozen=True)
class Estimate:
    """An optimum as floats see it."""

    objective: float
    values: Floats
    duals: Floats
    warm_start: highspy.HighsBasis
    """The solver's own record of the basis, from which it can start on a similar program."""

    @cached_property
    def basis(self) -> Basis:
        """The basis, from which the exact simplex method can start."""
        basic = highspy.HighsBasisStatus.kBasic
        statuses = [*self.warm_start.col_status, *self.warm_start.row_status]
        return [variable for variable, status in enumerate(statuses) if status == basic]


class FloatSolver:
    """Holds one program, which may be changed and solved again. Ctrl-C stops a long solve.

    If HiGHS refuses the program's numbers, solving finds nothing.
    """

    def __init__(
        self,
        program: FloatProgram,
        *,
        presolve: bool | None = None,
        tolerance: float | None = None,
        progress: OnProgress = None,
    ) -> None:
        self._is_brief, self._progress = program.is_small, progress
        self._highs = highs = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.silent()
        highs.setOptionValue("small_matrix_value", _NEGLIGIBLE)
        if presolve is not None:
            highs.setOptionValue("presolve", "on" if presolve else "off")
        if tolerance is not None:
            highs.setOptionValue("primal_feasibility_tolerance", tolerance)
            highs.setOptionValue("dual_feasibility_tolerance", tolerance)
        status = highs.passModel(
            len(program.objective),
            len(program.row_bounds[0]),
            len(program.entries),
            int(highspy.MatrixFormat.kColwise),
            int(highspy.ObjSense.kMaximize if program.maximise else highspy.ObjSense.kMinimize),
            0.0,
            program.objective,
            *program.column_bounds,
            *program.row_bounds,
            program.starts,
            program.rows,
            program.entries,
            np.zeros(len(program.objective), dtype=np.int32),
        )
        if status == highspy.HighsStatus.kError:
            highs.clearModel()

    def optimum(self, start: Estimate | None = None) -> Estimate | None:
        """An optimum of a linear program, or None. `start` is that of a program of like shape."""
        highs = self._highs
        if start is not None:
            highs.setBasis(start.warm_start)
        self._run()
        basis = highs.getBasis()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal or not basis.valid:
            return None
        found, objective = highs.getSolution(), highs.getObjectiveValue()
        return Estimate(objective, np.array(found.col_value), np.array(found.row_dual), basis)

    def start_near(self, basic: Mask) -> None:
        """Begin with these variables and slacks in the basis. HiGHS mends what is no basis."""
        statuses = highspy.HighsBasisStatus.kLower, highspy.HighsBasisStatus.kBasic
        flags, width = [statuses[flag] for flag in basic.tolist()], self._highs.getNumCol()
        basis = highspy.HighsBasis()
        basis.col_status, basis.row_status, basis.alien = flags[:width], flags[width:], True
        self._highs.setBasis(basis)

    def feasible_point(self, *, most_nodes: int) -> Floats | None:
        """The values at any point that a fresh search of so many nodes finds, or None."""
        highs = self._highs
        highs.setOptionValue("mip_max_nodes", most_nodes)
        highs.clearSolver()
        self._run()
        if highs.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            return None
        return np.array(highs.getSolution().col_value)

    def add_switches(self, count: int) -> range:
        """Add variables that are 0 or 1, and return their numbers."""
        first, self._is_brief = self._highs.getNumCol(), False
        self._highs.addVars(count, np.zeros(count), np.ones(count))
        whole = np.full(count, highspy.HighsVarType.kInteger, dtype=np.uint8)
        self._highs.changeColsIntegrality(count, np.arange(count, dtype=np.int32) + first, whole)
        return range(first, first + count)

    def add_rows(self, rows: Sequence[Row]) -> None:
        """Add constraints."""
        least, most = np.array([row[:2] for row in rows], dtype=float).reshape(-1, 2).T.copy()
        starts = np.cumsum([0, *(len(row.factors) for row in rows)], dtype=np.int32)
        columns = np.array([at for row in rows for at in row.factors], dtype=np.int32)
        factors = np.array([x for row in rows for x in row.factors.values()], dtype=float)
        self._highs.addRows(len(rows), least, most, len(columns), starts[:-1], columns, factors)

    def set_bounds(self, variable: int, least: float, most: float) -> None:
        """Change the bounds of one variable."""
        self._highs.changeColBounds(variable, least, most)

    def _run(self) -> None:
        """Long work runs on another thread, so that this one can take Ctrl-C and pass it on."""
        highs = self._highs
        if self._is_brief:
            highs.run()
            return
        from concurrent.futures import ThreadPoolExecutor, wait

        stop = threading.Event()
        for callback in (highs.cbSimplexInterrupt, highs.cbMipInterrupt):
            callback.clear()  # type: ignore[no-untyped-call]
            callback.subscribe(lambda event: event.interrupt(stop.is_set()))
        with ThreadPoolExecutor(max_workers=1) as executor:
            try:
                running = executor.submit(highs.run)
                while not wait([running], _POLL_SECONDS).done:
                    report(self._progress, "solving linear programs")
                running.result()
            finally:
                stop.set()


def rounded(program: LinearProgram) -> FloatProgram:
    """An exact program in floats."""
    limits = np.array(program.limits, dtype=np.float64)
    unbounded = np.full(len(program.objective), np.inf)
    return FloatProgram(
        objective=np.array(program.objective, dtype=np.float64),
        column_bounds=(np.where(program.free, -np.inf, 0.0), unbounded),
        row_bounds=(np.where(program.equalities, limits, -np.inf), limits),
        starts=program.starts,
        rows=program.rows,
        entries=program.entries.astype(np.float64),
    )


def estimate_optimum(
    program: LinearProgram, near: Mask | None = None, progress: OnProgress = None
) -> Estimate | None:
    """What floats take for an optimum of an exact program, or None if they find none.

    `near` marks the variables and the slacks that are likely to be in the basis.
    """
    in_floats = rounded(program)
    if near is not None:
        solver = FloatSolver(in_floats, presolve=False, progress=progress)
        solver.start_near(near)
        if estimate := solver.optimum():
            return estimate
    shorter, longer = sorted([len(program.limits), len(program.objective)])
    presolve_pays = not in_floats.is_small and longer < _LOPSIDED * shorter
    # Where HiGHS fails with presolve it often succeeds without, and the other way round.
    return (
        FloatSolver(in_floats, presolve=presolve_pays, progress=progress).optimum()
        or FloatSolver(in_floats, presolve=not presolve_pays, progress=progress).optimum()
    )
