"""What can be said about the points of some hands.

Hands are counted in *cells*: a row for each shape, and a column for each number of high-card points.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from blockgames.bidding.words.phrases import listed, runs, span
from blockgames.bidding.words.shapes import (
    BALANCED,
    LENGTHS,
    NAMES,
    NEWS,
    PATTERNS,
    Fact,
    Mask,
    Weights,
)

POINTS = np.arange(38)

# A limit above this is no news to a bridge player.
_UNLIMITED = 28
# Another way of counting, or an exception, must rule out this share of the hands.
_WORTH_A_CLAUSE = 0.08


def point_facts(own: Mask, weights: Weights) -> list[Fact]:
    """The limits of the `own` cells, in the way or ways of counting that they best fit.

    `weights` should be those of hands with the same shapes, so that shape alone explains nothing.
    """
    plain = _limits("points", np.zeros(len(LENGTHS), int), own, weights)
    counted = (_limits(name, extra, own, weights) for name, extra in _ways_to_count(own))
    best = min(counted, key=lambda fact: weights[fact.holds].sum())
    both = weights[plain.holds & best.holds].sum()
    if both > (1 - _WORTH_A_CLAUSE) * weights[plain.holds].sum():
        return [plain] if plain.words else []
    return [best] if both > (1 - NEWS) * weights[best.holds].sum() else [plain, best]


def exception(own: Mask, weights: Weights) -> Fact | None:
    """Points that the balanced hands lack, or the others, such as `not 15-17 if balanced`."""
    for name, shapes in ("balanced", BALANCED), ("unbalanced", ~BALANCED):
        held, possible = own[shapes].any(axis=0), weights[shapes].any(axis=0)
        holds = ~shapes[:, None] | held
        if held.any() and weights[~holds].sum() >= _WORTH_A_CLAUSE * weights.sum():
            every = POINTS[possible].tolist()
            ranges = runs(POINTS[held].tolist(), every)
            words = listed(span(*ends, is_open=ends[1] >= _UNLIMITED) for ends in ranges)
            return Fact(f"{words} if {name}", holds)
    return None


def _limits(name: str, extra: NDArray[np.int_], own: Mask, weights: Weights) -> Fact:
    """The range of the points plus each shape's `extra`. It has no words if it is no news."""
    values = POINTS + extra[:, None]
    least, most = values[own].min(), values[own].max()
    is_open = most >= _UNLIMITED or (most - least > 9 and not weights[values > most].any())
    holds = (values >= least) & (is_open | (values <= most))
    if not weights[~holds].any():
        return Fact("", holds)
    if name != "points" and not weights[values < least].any():
        return Fact(f"at most {most} {name}", values <= most)
    return Fact(f"{span(least, most, is_open=is_open)} {name}", holds)


def _ways_to_count(own: Mask) -> Iterator[tuple[str, NDArray[np.int_]]]:
    yield "points with length", np.maximum(LENGTHS - 4, 0).sum(axis=1)
    yield "in points plus the two longest suits", PATTERNS[:, :2].sum(axis=1)
    for suit in np.flatnonzero(LENGTHS[own.any(axis=1)].min(axis=0) >= 2):
        yield (
            f"points in support of {NAMES[suit]}",
            _shortness().sum(axis=1) - _shortness()[:, suit],
        )


@cache
def _shortness() -> NDArray[np.int_]:
    return np.maximum(5 - 2 * LENGTHS, 0)
