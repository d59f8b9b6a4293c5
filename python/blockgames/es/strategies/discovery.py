"""Looks for a family of shapes that wins for one b and every a from there on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from blockgames import _native
from blockgames._support.numbers import whole
from blockgames.errors import InputError, SolverError, TooLargeError
from blockgames.es.strategies.automaton import Shape
from blockgames.es.strategies.family import MOST_GAPS, Family
from blockgames.es.strategies.pattern import LARGEST, Pattern
from blockgames.es.strategies.proof import prove
from blockgames.progress import OnProgress, reporter

MOST_CLASSES = 2**27

# Unless told otherwise, thresholds rise to the first of these, or until classes pass the second.
_USUAL_THRESHOLD, _USUAL_CLASSES = 20, 3_000_000


@dataclass(frozen=True)
class Discovery:
    """What a search for a family found. Finding nothing does not show that no strategy exists."""

    family: Family | None
    """The family that was found and proved, or None."""
    threshold: int
    """The threshold that succeeded, or else the last one tried."""
    period: int
    """The modulus by which gaps from the threshold up were told apart."""
    classes: int
    """How many classes of positions the family had, before they were merged into shapes."""


def discover(
    b: int,
    *,
    odd: bool = False,
    threshold: int | None = None,
    period: int = 2,
    progress: OnProgress = None,
) -> Discovery:
    """Search for a strategy for Player 1 in misère play for every a >= b, or every `odd` one.

    Gaps below a threshold are told apart, and larger ones only by their remainder modulo `period`.
    Each threshold is tried in turn, up to `threshold`.
    """
    b, period = whole(b, "b", least=2), whole(period, "period", least=1)
    if odd and period % 2:
        raise InputError("telling odd a from even needs an even period")
    least_a = b | odd
    for tried in range(1, _last_threshold(b, threshold, period) + 1):
        widths = range(least_a - 1, least_a + tried + period, 1 + odd)
        stage = reporter(progress, f"trying threshold {tried}")
        if classes := _native.safe_classes(b - 1, tried, period, widths, stage):
            shapes = _merged(_shape_of(gaps, tried, period) for gaps in classes)
            texts = (" ".join(map(str, shape)) for shape in shapes)
            family = Family(a=str(Pattern(least_a, 1 + odd)), b=b, shapes=texts, name=f"b{b}")
            if not prove(family, progress=progress).holds:
                raise SolverError("the search found a family that the checker rejects")
            return Discovery(family, tried, period, len(classes))
    return Discovery(None, tried, period, 0)


def _last_threshold(b: int, asked: int | None, period: int) -> int:
    def classes(threshold: int) -> int:
        return int(2 * (threshold + period) ** (min(b, MOST_GAPS) - 1))

    usual = [t for t in range(1, _USUAL_THRESHOLD + 1) if classes(t) <= _USUAL_CLASSES]
    last = max(usual, default=1) if asked is None else whole(asked, "threshold", least=1)
    if classes(last) > MOST_CLASSES or last + period > LARGEST:
        raise TooLargeError(
            f"b = {b} with threshold {last} and period {period} is past the limits: "
            f"{MOST_CLASSES:,} classes of positions, and {LARGEST} of gaps"
        )
    return last


def _shape_of(gaps: list[int], threshold: int, period: int) -> Shape:
    *inner, last = gaps
    return (*(Pattern(gap, period * (gap >= threshold)) for gap in inner), Pattern(last, last))


def _merged(shapes: Iterable[Shape]) -> list[Shape]:
    """The same positions in fewer shapes: join those that differ in one gap, until none can be."""
    merged, before = set(shapes), None
    while len(merged) != before:
        before = len(merged)
        for gap in reversed(range(len(min(merged)))):
            choices = defaultdict(set)
            for shape in merged:
                choices[shape[:gap], shape[gap + 1 :]].add(shape[gap])
            merged = {
                (*left, pattern, *right)
                for (left, right), patterns in choices.items()
                for pattern in _joined(patterns)
            }
    return sorted(merged)


def _joined(patterns: set[Pattern]) -> Iterator[Pattern]:
    """The same numbers in few patterns. Those that repeat do so with a step of 1 or the period."""
    period = max(step for _, step in patterns)
    settled = max(least for least, _ in patterns) + 1
    numbers = {n for n in range(settled + period) if any(p.allows(n) for p in patterns)}
    recurring = sorted(n for n in numbers if n >= settled)
    step = 1 if len(recurring) == period else period
    rest = set(numbers)
    for least in recurring[:step]:
        while least - step in numbers:
            least -= step
        rest -= set(range(least, settled + period, step))
        yield Pattern(least, step)
    yield from map(Pattern, rest)
