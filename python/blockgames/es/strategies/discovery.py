"""Looks for shapes with which either player wins for one b, and for every a from there on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from blockgames import _native
from blockgames._support.numbers import whole
from blockgames.errors import InputError, SolverError, TooLargeError
from blockgames.es.rules.pattern import LARGEST, Pattern
from blockgames.es.strategies.automaton import Shape
from blockgames.es.strategies.family import MOST_GAPS, Family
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
    halves: tuple["Discovery", ...] = ()
    """Where no family serves for every a, those found for the odd or the even a alone."""


def discover(
    b: int,
    *,
    odd: bool = False,
    even: bool = False,
    normal: bool = False,
    threshold: int | None = None,
    period: int = 2,
    progress: OnProgress = None,
) -> Discovery:
    """Search for a strategy of either player for every a >= b, or every `odd` or `even` one.

    Gaps below a threshold are told apart, and larger ones only by their remainder modulo `period`.
    Each threshold is tried in turn, up to `threshold`. A family states its sizes for misère play,
    so for `normal` play they are one less than those asked for.
    """
    b, period = whole(b, "b", least=2), whole(period, "period", least=1)
    if odd and even:
        raise InputError("choose odd or even; with neither, every a is searched")
    if (odd or even) and period % 2:
        raise InputError("telling odd a from even needs an even period")
    if normal and b == 2:
        raise InputError("normal play with b = 2 needs no family: Player 2 ends it at once")
    last = _last_threshold(b, normal, threshold, period)

    def search(a: Pattern, suffix: str = "") -> Discovery:
        name = f"b{b}{suffix}{'-normal' * normal}"
        return _search(name, a.plus(-normal), b - normal, last, period, progress)

    odd_a, even_a = Pattern(b + 1 - b % 2, 2), Pattern(b + b % 2, 2)
    if odd or even:
        return search(odd_a if odd else even_a)
    if (found := search(Pattern(b, 1))).family or period % 2:
        return found
    halves = search(odd_a, "-odd"), search(even_a, "-even")
    return replace(found, halves=tuple(half for half in halves if half.family))


def _search(
    name: str, a: Pattern, b: int, last: int, period: int, progress: OnProgress
) -> Discovery:
    """The family of the lowest threshold that wins misère play at these sizes."""
    for tried in range(1, last + 1):
        widths = range(a.least - 1, a.least + tried + period, a.step)
        stage = reporter(progress, f"trying threshold {tried}")
        if found := _native.safe_classes(b - 1, tried, period, widths, stage):
            first_player_wins, classes = found
            shapes = _merged(_shape_of(gaps, tried, period) for gaps in classes)
            texts = (" ".join(map(str, shape)) for shape in shapes)
            winner = 1 if first_player_wins else 2
            family = Family(a=str(a), b=b, winner=winner, shapes=texts, name=name)
            if not prove(family, progress=progress).holds:
                raise SolverError("the search found a family that the prover rejects")
            return Discovery(family, tried, period, len(classes))
    return Discovery(None, last, period, 0)


def _last_threshold(b: int, normal: bool, asked: int | None, period: int) -> int:
    def classes(threshold: int) -> int:
        return int(2 * (threshold + period) ** (min(b - normal, MOST_GAPS) - 1))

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
