"""Exact solution of a sparse square system, and of its transpose.

A basis of a sequence-form LP is mostly a tree of ±1 entries around a dense core. Eliminating the
sparse rows and columns first leaves FLINT only that core.
"""

import heapq
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from flint import fmpq, fmpq_mat, fmpz

from blockgames.engine.programs.program import Rational

Line: TypeAlias = dict[int, Rational]

_ROWS, _COLUMNS = 0, 1
# A line with at least one entry in this many belongs to the dense core.
_SPARSE = 16


class SingularError(ArithmeticError):
    """The matrix has no inverse."""


class _Pivot(NamedTuple):
    place: tuple[int, int]
    inverse: Rational
    rest: tuple[Line, Line]
    """The other entries of its row and of its column, when it was eliminated."""


class SquareSystem:
    """A square matrix, given as columns that map row numbers to entries other than zero.

    The constructor, or else the first solve, raises `SingularError` if there is no inverse.
    """

    def __init__(self, columns: Sequence[Mapping[int, Rational]]) -> None:
        rows: dict[int, Line] = {row: {} for row in range(len(columns))}
        for column, entries in enumerate(columns):
            for row, entry in entries.items():
                rows[row][column] = entry
        self._lines = (rows, {column: dict(entries) for column, entries in enumerate(columns)})
        self._pivots: list[_Pivot] = []
        self._eliminate_sparse_lines()
        rows, core_columns = self._lines
        entries_of_core = [row.get(column, 0) for row in rows.values() for column in core_columns]
        self._core = fmpq_mat(len(rows), len(rows), entries_of_core)

    def solve(self, right: Sequence[Rational]) -> list[Rational]:
        """Return x with A x = right."""
        return self._substitute(list(right), _ROWS, self._core)

    def solve_transposed(self, right: Sequence[Rational]) -> list[Rational]:
        """Return y with y A = right."""
        return self._substitute(list(right), _COLUMNS, self._core.transpose())

    def _eliminate_sparse_lines(self) -> None:
        lines = self._lines
        queue: list[tuple[int, int, int]] = []

        def enqueue(axis: int, changed: Iterable[int]) -> None:
            longest = max(2, len(lines[axis]) // _SPARSE)
            for at in changed:
                if len(lines[axis][at]) <= longest:
                    heapq.heappush(queue, (len(lines[axis][at]), axis, at))

        enqueue(_ROWS, lines[_ROWS])
        enqueue(_COLUMNS, lines[_COLUMNS])
        while queue:
            length, axis, at = heapq.heappop(queue)
            line = lines[axis].get(at)
            if line is None or len(line) != length:
                continue
            if length == 0:
                raise SingularError
            _, across = min((len(lines[1 - axis][across]), across) for across in line)
            pivot = self._eliminate(*((at, across) if axis == _ROWS else (across, at)))
            enqueue(_COLUMNS, pivot.rest[_ROWS])
            enqueue(_ROWS, pivot.rest[_COLUMNS])

    def _eliminate(self, row: int, column: int) -> _Pivot:
        rows, columns = self._lines
        row_rest, column_rest = rows.pop(row), columns.pop(column)
        entry = row_rest.pop(column)
        del column_rest[row]
        inverse = entry if entry in (1, -1) else 1 / fmpq(entry)
        for other_column in row_rest:
            del columns[other_column][row]
        for other_row, below in column_rest.items():
            target = rows[other_row]
            del target[column]
            for other_column, beside in row_rest.items():
                if updated := target.get(other_column, 0) - below * inverse * beside:
                    target[other_column] = columns[other_column][other_row] = updated
                else:
                    del target[other_column], columns[other_column][other_row]
        self._pivots.append(_Pivot((row, column), inverse, (row_rest, column_rest)))
        return self._pivots[-1]

    def _substitute(self, right: list[Rational], axis: int, core: fmpq_mat) -> list[Rational]:
        """Solve with the lines of `axis` as the equations."""
        for place, inverse, rest in self._pivots:
            if share := right[place[axis]] * inverse:
                for equation, entry in rest[1 - axis].items():
                    right[equation] -= entry * share
        unknowns: list[Rational] = [0] * len(right)
        core_right = fmpq_mat(core.nrows(), 1, [right[at] for at in self._lines[axis]])
        try:
            core_unknowns = core.solve(core_right).entries()
        except ZeroDivisionError:
            raise SingularError from None
        scale, whole_unknowns = cleared(core_unknowns)
        for at, value in zip(self._lines[1 - axis], whole_unknowns, strict=True):
            unknowns[at] = value
        for place, inverse, rest in reversed(self._pivots):
            known = dot(rest[axis], unknowns)
            unknowns[place[1 - axis]] = (right[place[axis]] * scale - known) * inverse
        return [value / scale if value else 0 for value in unknowns]


def cleared(vector: Sequence[Rational]) -> tuple[fmpq, list[Rational]]:
    """The common denominator, and the vector times it. Long sums then need no gcd at each step."""
    common = fmpz(1)
    for value in vector:
        common = common.lcm(fmpz(value.denominator))
    scale = fmpq(common)
    return scale, [value * scale if value else 0 for value in vector]


def dot(line: Mapping[int, Rational], vector: Sequence[Rational]) -> Rational:
    """The product of a sparse and a dense vector."""
    return sum([entry * vector[at] for at, entry in line.items() if vector[at]])
