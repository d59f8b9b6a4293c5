"""Every distinct ending, solved in both models."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import TYPE_CHECKING, Any

from blockgames._support.files import FilePath
from blockgames._support.numbers import parse, spell
from blockgames.bridge.cards import RANKS
from blockgames.endings.ending import Ending
from blockgames.endings.layout import HAND_SIZE, Layout
from blockgames.engine.results.bounds import Bounds
from blockgames.progress import OnProgress

if TYPE_CHECKING:
    from concurrent.futures import Executor

_FIGURES = ("double_dummy", "block", "lower", "upper")


@dataclass(frozen=True)
class SweptEnding(Bounds[Fraction]):
    """Declarer's expected tricks with the 2 gone. `lower` and `upper` bound the real ending."""

    dummy: str
    """Dummy's cards, from the highest."""
    double_dummy: Fraction
    """Declarer's tricks with all the cards face up."""
    block: Fraction
    """Declarer's tricks in Cowan's block model."""
    lower: Fraction
    """What a legal strategy of declarer's secures."""
    upper: Fraction
    """What a legal defence holds declarer to."""


def distinct_dummies() -> list[str]:
    """With the 2 gone, the highest dummy of each kind. Any other ending is one of these renamed."""
    kinds: dict[tuple[int, ...], str] = {}
    for cards in map("".join, combinations(RANKS[:0:-1], HAND_SIZE)):
        kinds.setdefault(tuple(map(Layout(cards, RANKS[0]).strength, cards)), cards)
    return list(kinds.values())


def sweep(
    *,
    executor: "Executor | None" = None,
    checkpoint: FilePath | None = None,
    progress: OnProgress = None,
) -> tuple[SweptEnding, ...]:
    """Solve all the distinct endings, here or on an `executor`.

    Finished ones are kept in the `checkpoint` file, and those that it holds are not solved again.
    """
    from blockgames._support.jobs import run_jobs

    figures = run_jobs(
        _figures,
        {dummy: dummy for dummy in distinct_dummies()},
        task="solving endings",
        decode=_checked,
        executor=executor,
        checkpoint=checkpoint,
        progress=progress,
    )
    return tuple(SweptEnding(dummy, *found) for dummy, found in figures.items())


def _figures(dummy: str) -> dict[str, str]:
    ending = Ending(dummy)
    real = ending.solve()
    found = ending.double_dummy(), ending.solve("block").lower, real.lower, real.upper
    return dict(zip(_FIGURES, map(spell, found), strict=True))


def _checked(stored: Any) -> list[Fraction]:
    return [parse(stored[name]) for name in _FIGURES]
