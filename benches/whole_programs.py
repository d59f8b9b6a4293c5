"""What an expert would do with a large game: hand its whole linear program to a solver."""

import re
import subprocess
import time
from fractions import Fraction

import highspy
import numpy as np
from scipy import sparse


def _plan_constraints(space):
    parents = space.parents()
    followers = np.flatnonzero(parents >= 0)
    signs = np.r_[np.ones(space.sequences), -np.ones(len(followers))]
    places = np.r_[space.owners(), followers], np.r_[np.arange(space.sequences), parents[followers]]
    return sparse.csr_array((signs, places)), 1.0 * (parents < 0)


def highs_simplex(form):
    """The seconds that HiGHS's simplex method takes once it has the program, and the value."""
    rows, columns, cells = form.operator.block(form.sequences(0), form.sequences(1)).entries()
    cells = np.array(cells.tolist(), float)
    largest, (own, other) = np.abs(cells).max(), form.operator.shape
    payoffs = sparse.csr_array((cells / largest, (rows, columns)), shape=(own, other))
    (first, first_roots), (second, second_roots) = map(_plan_constraints, form.spaces)
    matrix = sparse.block_array([[-payoffs.T, second.T], [first, None]]).tocsc()

    program = highspy.HighsLp()
    program.num_row_, program.num_col_ = matrix.shape
    program.sense_ = highspy.ObjSense.kMaximize
    program.col_cost_ = np.r_[np.zeros(own), second_roots]
    program.col_lower_ = np.r_[np.zeros(own), np.full(len(second_roots), -np.inf)]
    program.col_upper_ = np.full(matrix.shape[1], np.inf)
    program.row_lower_ = np.r_[np.full(other, -np.inf), first_roots]
    program.row_upper_ = np.r_[np.zeros(other), first_roots]
    stored = program.a_matrix_
    stored.start_, stored.index_, stored.value_ = matrix.indptr, matrix.indices, matrix.data
    highs = highspy.Highs()
    highs.silent()
    highs.setOptionValue("solver", "simplex")
    highs.passModel(program)
    started = time.perf_counter()
    highs.run()
    return time.perf_counter() - started, highs.getObjectiveValue() * largest * float(form.unit)


def soplex_exactly(payoffs, folder):
    """The seconds that SoPlex's exact mode takes on a matrix of fractions, and the value."""
    lines = ["Maximize", " obj: v", "Subject To"]
    for at, column in enumerate(zip(*payoffs, strict=True)):
        terms = (
            f"{'-' if cell < 0 else '+'} {abs(cell)} x{row}" for row, cell in enumerate(column)
        )
        lines += [f" c{at}: - v", *(f" {term}" for term in terms), " >= 0"]
    lines += [" sum:", *(f" + x{row}" for row in range(len(payoffs))), " = 1"]
    (path := folder / "game.lp").write_text("\n".join([*lines, "Bounds", " v free", "End", ""]))
    exact_mode = ["--readmode=1", "--solvemode=2", "-f0", "-o0", "--int:syncmode=1"]
    started = time.perf_counter()
    printed = subprocess.check_output(["soplex", *exact_mode, "-X", path], text=True)
    seconds = time.perf_counter() - started
    assert "problem is solved [optimal]" in printed
    value = re.search(r"^v\s+(\S+)", printed, re.MULTILINE)
    return seconds, Fraction(value[1] if value else 0)
