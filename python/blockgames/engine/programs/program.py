"""A linear program with exact coefficients."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames.engine.model.arrays import Mask

Rational: TypeAlias = int | Fraction
Basis: TypeAlias = list[int]
"""One variable for each row. Variable `len(objective) + row` is the slack of that row."""


@dataclass(frozen=True)
class LinearProgram:
    """Maximise `objective · x` subject to `A x ≤ limits` and `x ≥ 0`.

    Column `j` of `A` has `entries[starts[j]:starts[j + 1]]` in the matching `rows`.
    """

    objective: Sequence[Rational]
    limits: Sequence[Rational]
    starts: NDArray[np.int32]
    rows: NDArray[np.int32]
    entries: NDArray[np.object_]
    equalities: Mask
    """The rows that must meet their limit."""
    free: Mask
    """The variables that may be negative."""


class Entries:
    """Collects the entries of a matrix, each cell at most once, and puts them in column order."""

    def __init__(self) -> None:
        self._rows: list[NDArray[np.integer]] = []
        self._columns: list[NDArray[np.integer]] = []
        self._values: list[NDArray[np.object_]] = []

    def add(
        self,
        rows: NDArray[np.integer],
        columns: NDArray[np.integer],
        values: Rational | Sequence[Rational],
    ) -> None:
        """Add entries other than zero: one for each cell, or the same for all."""
        self._rows.append(rows)
        self._columns.append(columns)
        self._values.append(np.empty(len(rows), dtype=object))
        self._values[-1][:] = values

    def program(
        self,
        objective: Sequence[Rational],
        limits: Sequence[Rational],
        *,
        equalities: Mask,
        free: Mask,
    ) -> LinearProgram:
        """The program that has this matrix."""
        columns = np.concatenate(self._columns)
        order = np.argsort(columns, kind="stable")
        starts = np.searchsorted(columns[order], np.arange(len(objective) + 1)).astype(np.int32)
        rows = np.concatenate(self._rows)[order].astype(np.int32)
        entries = np.concatenate(self._values)[order]
        return LinearProgram(objective, limits, starts, rows, entries, equalities, free)
