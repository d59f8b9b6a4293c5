"""The proof of a family of shapes as a table of cases: shape, move and reply.

A move takes from one gap and gives to a later one, so the positions after all moves of one kind
are again a few shapes. Each is cut up until one rule of reply serves for a whole part: the reply
to the smallest position is stretched as far as it goes, and what is left is treated alike.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import gcd, lcm, prod
from typing import NamedTuple, TypeAlias

from blockgames.errors import SolverError, TooLargeError
from blockgames.es.rules.pattern import Pattern
from blockgames.es.strategies.automaton import Shape
from blockgames.es.strategies.compiled import CompiledFamily

MOST_CASES, MOST_STEPS = 5_000, 3_000_000

Gaps: TypeAlias = tuple[int, ...]


class Move(NamedTuple):
    """Cells go from the gap `source` to the gap `target`, so the rows between them grow."""

    source: int
    target: int
    cells: int = 1

    def played(self, gaps: Gaps) -> Gaps:
        """The gaps after the move. With a negative number of cells, that takes it back."""
        change = {self.source: -self.cells, self.target: self.cells}
        return tuple(gap + change.get(at, 0) for at, gap in enumerate(gaps))


class Answer(NamedTuple):
    """How the winner gets from some positions into a shape."""

    positions: Shape
    reply: Move | None = None
    """The reply in the smallest of the positions. It is None where none is needed."""
    keeps_gap: bool = False
    """Whether the others get the reply that leaves the same gap, and not one of as many cells."""
    reached: int | None = None
    """The shape's index. It is None if no board of a claimed size has these positions."""


class Case(NamedTuple):
    """One line of the table."""

    shape: int | None
    """The index of the shape that the opponent moves from, or None for the empty board."""
    move: Move | None
    """The opponent's move that leads to the smallest of the answer's positions."""
    answer: Answer


def cases(family: CompiledFamily) -> list[Case]:
    """Cases that cover the opening, and every move from every shape, of a proved family."""
    found = list(islice(_Tabulator(family).cases(), MOST_CASES + 1))
    if len(found) > MOST_CASES:
        raise TooLargeError(f"the table has more than {MOST_CASES:,} cases; use .json")
    return found


def smallest(shape: Shape) -> Gaps:
    """The position of a shape that has the least value in every gap."""
    return tuple(gap.least for gap in shape)


class _Tabulator:
    """Finds the cases, and counts the work."""

    def __init__(self, family: CompiledFamily) -> None:
        self._family, self._steps = family, 0

    def cases(self) -> Iterator[Case]:
        family = self._family
        empty = (family.widths, *[Pattern(0)] * family.heights.least)
        for answer in self._answers(empty, replies=family.winner == 1):
            yield Case(None, None, answer)
        for index, shape in enumerate(family.shapes):
            for source, target in combinations(range(len(shape)), 2):
                for positions in _after_moves(shape, source, target):
                    for answer in self._answers(positions, replies=True):
                        move = _move_to(smallest(answer.positions), shape, source, target)
                        yield Case(index, move, answer)

    def _answers(self, positions: Shape, *, replies: bool) -> Iterator[Answer]:
        parts = [positions]
        for part in parts:
            offered = [*self._into_shapes(part, replies=replies), *self._off_the_claim(part)]
            if not offered:
                raise SolverError("a position of a proved family has no reply")
            yield (best := max(offered, key=_breadth))
            parts += _without(part, best.positions)

    def _into_shapes(self, part: Shape, *, replies: bool) -> Iterator[Answer]:
        """Each way into a shape from the smallest position, with all the positions it serves."""
        gaps = smallest(part)
        for reply in _legal_moves(gaps) if replies else [None]:
            self._steps += len(self._family.shapes)
            if self._steps > MOST_STEPS:
                raise TooLargeError(f"the table of cases needs more than {MOST_STEPS:,} steps")
            for index, shape in enumerate(self._family.shapes):
                if _fits(reply.played(gaps) if reply else gaps, shape):
                    steps = [gap.step for gap in shape]
                    if reply:  # A column move needs the gaps that it passes to stay closed.
                        passed = range(reply.source + 1, reply.target)
                        steps[passed.start : passed.stop] = [0] * len(passed)
                    yield Answer(_thinned(part, steps), reply, False, index)
                    if reply and reply.source > 0 and reply.target == reply.source + 1:
                        steps[reply.source] = steps[reply.target]
                        yield Answer(_thinned(part, steps), reply, True, index)

    def _off_the_claim(self, part: Shape) -> Iterator[Answer]:
        """The positions that lie on no claimed board, if the smallest is one of them."""
        widths, width = self._family.widths, sum(smallest(part))
        if not widths.allows(width):
            step = 0 if width < widths.least else widths.step or 1
            yield Answer(_thinned(part, [step] * len(part)))


def _breadth(answer: Answer) -> tuple[int, int]:
    steps = [gap.step for gap in answer.positions if gap.step]
    return len(steps), -prod(steps)


def _fits(gaps: Gaps, shape: Shape) -> bool:
    return all(map(Pattern.allows, shape, gaps))


def _thinned(shape: Shape, steps: Sequence[int]) -> Shape:
    """The positions in which each gap exceeds its least by a multiple of its step."""
    return tuple(Pattern(gap.least, lcm(gap.step, s)) for gap, s in zip(shape, steps, strict=True))


def _without(whole: Shape, thinned: Shape) -> Iterator[Shape]:
    """What thinning has left out, as shapes with no position in common."""
    for at, ((least, step), (_, wide)) in enumerate(zip(whole, thinned, strict=True)):
        if step != wide:
            starts = range(least + step, least + wide, step) if wide else [least + step]
            for start in starts:
                yield (*thinned[:at], Pattern(start, wide or step), *whole[at + 1 :])


def _legal_moves(gaps: Gaps) -> Iterator[Move]:
    for source, gap in enumerate(gaps[:-1]):
        most = gap if source else min(gap, 1)
        yield from (Move(source, source + 1, cells) for cells in range(1, most + 1))
        for target in range(source + 2, len(gaps)):
            if gap and not any(gaps[source + 1 : target]) and any(gaps[target:]):
                yield Move(source, target)


def _after_moves(shape: Shape, source: int, target: int) -> Iterator[Shape]:
    """The positions after every legal move between two gaps."""
    head, between, tail = shape[:source], shape[source + 1 : target], shape[target:]
    if not between:
        for left, taken in _divisions(shape[source], is_first=source == 0):
            yield from ((*head, left, grown, *tail[1:]) for grown in _sums(tail[0], taken))
    elif (left_over := shape[source].less_one()) and not any(smallest(between)):
        closed = [Pattern(0)] * len(between)
        for first, *others in _not_all_zero(tail):
            yield (*head, left_over, *closed, first.plus(1), *others)


def _divisions(gap: Pattern, *, is_first: bool) -> Iterator[tuple[Pattern, Pattern]]:
    """What a row move can leave of a gap, with what it then takes."""
    least, step = gap
    if is_first:
        yield from ((left, Pattern(1)) for left in [gap.less_one()] if left)
        return
    repeating = max(least - step, 0)
    yield from ((Pattern(left), Pattern(least - left, step)) for left in range(repeating))
    for left in range(repeating, repeating + step):
        yield Pattern(left, step), Pattern((least - left - 1) % step + 1, step)


def _sums(one: Pattern, other: Pattern) -> Iterator[Pattern]:
    """The sums of a number from each. They make one pattern if one step divides the other."""
    if (step := gcd(one.step, other.step)) in (one.step, other.step):
        yield Pattern(one.least + other.least, step)
    else:
        starts = range(one.least, one.least + lcm(one.step, other.step), one.step)
        yield from map(other.plus, starts)


def _not_all_zero(gaps: Shape) -> Iterator[Shape]:
    """The values of these gaps, by the first of them that is not zero."""
    for at, gap in enumerate(gaps):
        if fewer := gap.less_one():
            yield (*[Pattern(0)] * at, fewer.plus(1), *gaps[at + 1 :])
        if gap.least:
            return


def _move_to(gaps: Gaps, shape: Shape, source: int, target: int) -> Move:
    """A move between two gaps that leads from the shape to this position."""
    sizes = range(1, gaps[target] + 1)
    cells = next(n for n in sizes if _fits(Move(source, target, -n).played(gaps), shape))
    return Move(source, target, cells)
