"""Solves a linear program in floats with HiGHS, to learn which basis is probably optimal."""

import threading
from dataclasses import dataclass

import highspy
import numpy as np
from numpy.typing import NDArray

from blockgames.engine.model.arrays import Floats
from blockgames.engine.programs.program import Basis, LinearProgram

# A program with fewer entries is solved within milliseconds, and presolving it costs more than it
# saves.
_SMALL = 20_000
# With one side this many times the other, presolving takes time in the square of the longer.
_LOPSIDED = 100
# Only payoffs a billion times smaller than the largest are scaled below this. They make HiGHS fail
# more often than they guide it, so they are left to the exact simplex method.
_NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class Estimate:
    """An optimum as floats see it. Nothing in it is trusted."""

    values: Floats
    duals: Floats
    basis: Basis


def estimate_optimum(program: LinearProgram) -> Estimate | None:
    """Return what HiGHS takes for an optimum, or None if it finds none."""
    is_small = len(program.entries) + len(program.limits) < _SMALL
    shorter, longer = sorted([len(program.limits), len(program.objective)])
    presolve_pays = not is_small and longer < _LOPSIDED * shorter
    # Where HiGHS fails with presolve it often succeeds without, and the other way round.
    for presolve in ("on", "off") if presolve_pays else ("off", "on"):
        highs = model_of(program)
        highs.setOptionValue("presolve", presolve)
        if is_small:
            highs.run()
        else:
            run_until_interrupted(highs)
        if estimate := _read_optimum(highs):
            return estimate
    return None


def _read_optimum(highs: highspy.Highs) -> Estimate | None:
    basis = highs.getBasis()
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal or not basis.valid:
        return None
    solution = highs.getSolution()
    basic = highspy.HighsBasisStatus.kBasic
    statuses = [*basis.col_status, *basis.row_status]
    return Estimate(
        values=np.array(solution.col_value),
        duals=np.array(solution.row_dual),
        basis=[variable for variable, status in enumerate(statuses) if status == basic],
    )


def model_of(program: LinearProgram) -> highspy.Highs:
    """An exact program, rounded."""
    limits = np.array(program.limits, dtype=np.float64)
    return model(
        np.array(program.objective, dtype=np.float64),
        (np.where(program.free, -np.inf, 0.0), np.full(len(program.objective), np.inf)),
        (np.where(program.equalities, limits, -np.inf), limits),
        (program.starts, program.rows, program.entries.astype(np.float64)),
        highspy.ObjSense.kMaximize,
    )


def model(
    objective: Floats,
    column_bounds: tuple[Floats, Floats],
    row_bounds: tuple[Floats, Floats],
    columns: tuple[NDArray[np.int32], NDArray[np.int32], Floats],
    sense: highspy.ObjSense,
) -> highspy.Highs:
    """A silent model, from the starts, rows and entries of its columns.

    If HiGHS refuses the numbers, running the model finds no optimum.
    """
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.silent()
    highs.setOptionValue("small_matrix_value", _NEGLIGIBLE)
    starts, rows, entries = columns
    status = highs.passModel(
        len(objective),
        len(row_bounds[0]),
        len(entries),
        int(highspy.MatrixFormat.kColwise),
        int(sense),
        0.0,
        objective,
        *column_bounds,
        *row_bounds,
        starts,
        rows,
        entries,
        np.zeros(len(objective), dtype=np.int32),
    )
    if status == highspy.HighsStatus.kError:
        highs.clearModel()
    return highs


def run_until_interrupted(highs: highspy.Highs) -> None:
    """Run on another thread, so that this one can take Ctrl-C and pass it on."""
    from concurrent.futures import ThreadPoolExecutor

    stop = threading.Event()
    for callback in (highs.cbSimplexInterrupt, highs.cbMipInterrupt):
        callback.clear()  # type: ignore[no-untyped-call]
        callback.subscribe(lambda event: event.interrupt(stop.is_set()))
    with ThreadPoolExecutor(max_workers=1) as executor:
        try:
            executor.submit(highs.run).result()
        finally:
            stop.set()
