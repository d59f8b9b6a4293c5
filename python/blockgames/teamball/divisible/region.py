"""Where the closed form is a saddle point, by bisection on the search for a deviation."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from blockgames.progress import OnProgress, report
from blockgames.teamball.ball import Flags, Floats
from blockgames.teamball.divisible import ascent
from blockgames.teamball.divisible.saddle import LEAST_GAIN, closed_form, is_concave
from blockgames.teamball.pitch import read_sectors

_STEEPEST = 3.0  # The saddle point fails at this power on every pitch.
_WIDEST = 10.0  # And at this ratio under the ratio rule, from five sectors up.
_HALVINGS = 22


@dataclass(frozen=True)
class SaddleLimits:
    """How far the closed form holds on a pitch. The figures are numerical."""

    sectors: int
    """The number of sectors on the pitch."""
    power: float
    """The largest power at which the closed form holds between equal teams."""
    ratio: float | None
    """The largest ratio of strengths under the ratio rule: inf if any, and None if not even 1."""


def saddle_limits(*, sectors: int, progress: OnProgress = None) -> SaddleLimits:
    """The power and the ratio of strengths past which the search finds a deviation."""
    sectors, one = read_sectors(sectors), np.ones(1)
    [power] = largest_powers(sectors, one, progress).tolist()
    if is_concave(sectors, 1):
        return SaddleLimits(sectors, power, math.inf)
    if power < 1:
        return SaddleLimits(sectors, power, None)
    ratios = _bisect(lambda r: _holds(sectors, r, one), one, one * _WIDEST, _HALVINGS, progress)
    return SaddleLimits(sectors, power, float(ratios[0]))


def largest_powers(
    sectors: int, ratios: Floats, progress: OnProgress, halvings: int = _HALVINGS
) -> Floats:
    """The edge of the region, at each ratio of strengths."""
    proved, fails = np.full_like(ratios, 1 / (sectors // 2)), np.full_like(ratios, _STEEPEST)
    return _bisect(lambda g: _holds(sectors, ratios, g), proved, fails, halvings, progress)


def _bisect(
    holds: Callable[[Floats], Flags],
    low: Floats,
    high: Floats,
    halvings: int,
    progress: OnProgress,
) -> Floats:
    for done in range(halvings):
        report(progress, "finding the limits", done, halvings)
        middle = (low + high) / 2
        inside = holds(middle)
        low, high = np.where(inside, middle, low), np.where(inside, high, middle)
    return (low + high) / 2


def _holds(sectors: int, ratios: Floats, powers: Floats) -> Flags:
    # The first axis is the team that deviates.
    leads = np.log([ratios, 1 / ratios])
    edges = np.exp(leads * powers)
    own = np.log(np.array([[closed_form(sectors, s) for s in row] for row in edges], dtype=float))
    opposition = ascent.Opposition(own[..., None, ::-1], np.ones(1), leads, powers)
    _, heights = ascent.climb(opposition, ascent.variations(own))
    gains = heights.max(axis=-1) - leads * powers * (sectors // 2 + 1)
    return np.asarray((gains < LEAST_GAIN).all(axis=0))
