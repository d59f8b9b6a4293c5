"""How long calls say where they are."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

__all__ = ["Progress"]


@dataclass(frozen=True)
class Progress:
    """What a `progress` callback receives. An exception from the callback ends the call."""

    stage: str
    """What is being done, in a few words."""
    done: int
    """The steps of this stage that are finished."""
    total: int | None
    """The steps in this stage, where that is known."""
    gap: float | None = None
    """While a game is solved, the distance between the best bounds on its value, in floats."""


OnProgress: TypeAlias = Callable[[Progress], object] | None


def report(progress: OnProgress, stage: str, done: int = 0, total: int | None = None) -> None:
    """Call the callback, if there is one."""
    if progress is not None:
        progress(Progress(stage, done, total or None))


def reporter(progress: OnProgress, stage: str) -> Callable[[int, int], None]:
    """Begin a stage, and return the function through which the Rust core reports on it."""
    report(progress, stage)
    return lambda done, total: report(progress, stage, done, total)
