"""The proof of a family of shapes, as a LaTeX document."""

from itertools import accumulate, groupby
from typing import NamedTuple

from blockgames.errors import InputError
from blockgames.es.rules.pattern import Pattern
from blockgames.es.strategies.cases import Answer, Case, Gaps, Move, cases, smallest
from blockgames.es.strategies.compiled import compiled
from blockgames.es.strategies.drawing import panels_of
from blockgames.es.strategies.family import Family
from blockgames.es.templates import render


class _Line(NamedTuple):
    """A case in words, with its smallest instance."""

    move: str
    gaps: tuple[Pattern, ...]
    reply: str
    reached: int | None
    width: int
    stages: list[list[int]]
    """The rows' lengths before the move, after it, and after the reply."""


def proof_tex(family: Family) -> str:
    """The theorem, the shapes and the table of cases, for a family that has been proved."""
    if not family.shapes:
        raise InputError(
            f"{family.name} is an automaton, so it has no table of cases; save its proof as .json"
        )
    own = compiled(family)
    panels = panels_of(own.shapes)
    by_shape = groupby(cases(own), key=lambda case: case.shape)
    tables = {shape: list(map(_line, group)) for shape, group in by_shape}
    height = own.heights.least
    return render("proof.tex", family=family, panels=panels, tables=tables, height=height)


def _line(case: Case) -> _Line:
    move, answer = case.move, case.answer
    gaps = smallest(answer.positions)
    before = move._replace(cells=-move.cells).played(gaps) if move else gaps
    stages = before, gaps, answer.reply.played(gaps) if answer.reply else gaps
    said = _rows_of(move) if move else "none"
    lengths = list(map(_lengths, stages))
    return _Line(said, answer.positions, _reply(answer), answer.reached, sum(gaps), lengths)


def _rows_of(move: Move) -> str:
    first, last = move.source + 1, move.target
    return f"row {last}" if first == last else f"rows {first}--{last}"


def _reply(answer: Answer) -> str:
    if (reply := answer.reply) is None:
        return "no such board" if answer.reached is None else "none"
    if answer.keeps_gap:
        left = answer.positions[reply.source].least - reply.cells
        return f"{_rows_of(reply)} until $g_{{{reply.source}}} = {left}$"
    return f"{_rows_of(reply)} by {reply.cells}"


def _lengths(gaps: Gaps) -> list[int]:
    return list(accumulate(gaps[:0:-1]))[::-1]
