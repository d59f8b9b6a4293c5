"""The exact optimum of a linear program, by the simplex method of the Rust core.

The basis from HiGHS is nearly always optimal, and then one exact solve confirms it. Where doubles
were misled, the method goes on in ever longer floats, and in the last resort in whole numbers.
"""

from typing import NamedTuple

from blockgames import _native
from blockgames.engine.programs.program import Basis, LinearProgram
from blockgames.errors import SolverError
from blockgames.progress import OnProgress, reporter


class Optimum(NamedTuple):
    """An exact optimum, with the price of each row."""

    values: _native.Quotients
    duals: _native.Quotients


def optimise(program: LinearProgram, start: Basis | None, progress: OnProgress = None) -> Optimum:
    """Solve a program that has an optimum. Whatever `start` lacks of a basis, slacks make up."""
    found = _native.optimise(program, start or [], reporter(progress, "making it exact"))
    if found is None:
        raise SolverError("a linear program that should have an optimum has none")
    return Optimum(*found)
