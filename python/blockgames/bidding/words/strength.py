"""What can be said about the points of some hands.

Hands are counted in *cells*: a row for each shape, and a column for each number of points.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from blockgames.bidding.words.phrases import listed, runs, span
from blockgames.bidding.words.shapes import BALANCED, LENGTHS, NAMES, NEWS, SELDOM, Fact, Weights

POINTS = np.arange(38)

# A limit above this is no news to a bridge player.
_UNLIMITED = 28
# An upper limit matters more than most phrases, so it need rule out only this share of the hands.
_NEWS_OF_A_LIMIT = 0.005
# A further clause must rule out this share of the hands.
_WORTH_A_CLAUSE = 0.08
# Another way of counting must account for this share of what plain points get wrong.
_EXPLAINED = 0.75
# Points are seldom held if under this share of the hands that have them are in the set.
_THIN = 0.2
_SHORTNESS = np.maximum(5 - 2 * LENGTHS, 0)


def point_facts(own: Weights, wider: Weights) -> list[Fact]:
    """The range of the points in the `own` cells, and any other count that fits them better."""
    held = POINTS[own.any(axis=0)]
    least, most = held[0], held[-1]
    # Only hands of the same shapes are compared, so that shape alone explains nothing.
    alike, is_open = wider * own.any(axis=1, keepdims=True), most >= _UNLIMITED
    holds = np.broadcast_to((least <= POINTS) & (is_open | (most >= POINTS)), own.shape)
    is_news = wider[~holds].sum() >= (NEWS if is_open else _NEWS_OF_A_LIMIT) * wider.sum()
    plain = Fact(f"{span(least, most, is_open=is_open)} HCP" if is_news else "", holds)
    within, slack = alike * holds, alike[holds & (own == 0)].sum()
    counted = (_counted(name, extra, own, within) for name, extra in _ways_to_count(own))
    best = min(counted, key=lambda fact: within[fact.holds].sum())
    if within[~best.holds].sum() < max(_EXPLAINED * slack, _WORTH_A_CLAUSE * within.sum()):
        return [plain._replace(words=plain.words and plain.words + _seldom(own, within))]
    if not plain.words or (is_open and alike[best.holds & ~holds].sum() < NEWS * within.sum()):
        return [best]
    return [plain, best]


def exception(own: Weights, allowed: Weights, *, unit: str) -> str | None:
    """Points that only the balanced hands lack, as in `12-14 or 18-19 if balanced`."""
    held, possible = own[BALANCED].any(axis=0), allowed[BALANCED].any(axis=0)
    lacking = possible & ~held
    if not (held.any() and own[~BALANCED].any()) or lacking.sum() < 2:
        return None
    if allowed[BALANCED][:, lacking].sum() < _WORTH_A_CLAUSE * allowed.sum():
        return None
    ranges = runs(POINTS[held].tolist(), POINTS[held | possible].tolist())
    return (
        listed(span(*ends, is_open=ends[1] >= _UNLIMITED) for ends in ranges)
        + f"{unit} if balanced"
    )


def _seldom(own: Weights, allowed: Weights) -> str:
    """A remark on the ends of the range that only a few odd hands reach."""
    counts, others = own.sum(axis=0), allowed.sum(axis=0)
    is_thin, remarks = counts <= _THIN * others * counts.sum() / others.sum(), []
    for word, order in ("under", POINTS), ("over", POINTS[::-1]):
        is_rare = counts[order].cumsum() <= SELDOM * counts.sum()
        tail = order[np.logical_and.accumulate(is_thin[order] & is_rare)]
        if others[tail].sum() >= _WORTH_A_CLAUSE * others.sum():
            remarks.append(f"{word} {order[len(tail)]}")
    return f" (seldom {listed(remarks)})" if remarks else ""


def _counted(name: str, extra: NDArray[np.int_], own: Weights, allowed: Weights) -> Fact:
    """The limits of the points plus each shape's `extra`, as far as they are news."""
    values = POINTS + extra[:, None]
    least, most = values[own > 0].min(), values[own > 0].max()
    if allowed[values > most].sum() < NEWS * allowed.sum():
        return Fact(f"{least}+ points {name}", values >= least)
    if allowed[values < least].sum() < NEWS * allowed.sum():
        return Fact(f"at most {most} points {name}", values <= most)
    return Fact(f"{span(least, most)} points {name}", (least <= values) & (values <= most))


def _ways_to_count(own: Weights) -> Iterator[tuple[str, NDArray[np.int_]]]:
    yield "with length", np.maximum(LENGTHS - 4, 0).sum(axis=1)
    for suit in np.flatnonzero(LENGTHS[own.any(axis=1)].min(axis=0) >= 3):
        yield f"in support of {NAMES[suit]}", _SHORTNESS.sum(axis=1) - _SHORTNESS[:, suit]
