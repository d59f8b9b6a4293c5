"""Puts a set of hands into words.

Each phrase is true of every hand in the set, unless it says "usually" or "seldom". It is said only
if it rules out a fair share of the hands that the others allow. A set whose weak and strong hands
are unlike is described in parts.
"""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from blockgames import _native
from blockgames.bidding.language.rulebook import prelude
from blockgames.bidding.words.honours import honour_phrases
from blockgames.bidding.words.phrases import listed
from blockgames.bidding.words.shapes import LENGTHS, NEWS, Weights, shape_facts
from blockgames.bidding.words.strength import POINTS, exception, point_facts

# A set is parted if that leaves no more than this share of the hands that its words would allow.
_PARTING_PAYS = 0.55
_MOST_PARTINGS, _SMALLEST_PART = 2, 0.02


class Description(NamedTuple):
    """A set of hands in words."""

    words: str
    """The phrases, of which there are none if nothing much sets the hands apart."""
    hands: int
    """How many hands the set has."""
    allowed: float
    """How many hands have the shapes and the points that the words allow."""


class _Part(NamedTuple):
    """The hands of a set that have some range of points."""

    cells: Weights
    points: list[str]
    shape: list[str]
    allowed: Weights


def describe(own: _native.HandSet, wider: _native.HandSet | None = None) -> Description:
    """What a set says about a hand that is known to be in a `wider` one, which holds it all."""
    wider = wider or _hands("any")
    is_first = wider.count() == _hands("any").count()
    if not own.count():
        return Description("no hand", 0, 0)
    if own.count() == wider.count():
        return Description(
            "any hand" if is_first else "nothing more shown", own.count(), own.count()
        )
    parts = _parts(_census(own), _census(wider), _MOST_PARTINGS)
    ranges_by_rest: dict[str, list[str]] = {}
    for part in parts:
        hands = own if len(parts) == 1 else own.intersection(_with_points_of(part))
        first, *others = part.points or [""]
        unusual = exception(part.cells, part.allowed, unit="" if part.points else " points")
        phrases = *others, *part.shape, unusual, *honour_phrases(hands, wider)
        rest = ", ".join(filter(None, phrases))
        ranges_by_rest.setdefault(rest, []).append(first)
    cases = (", ".join(filter(None, [_either(own), rest])) for rest, own in ranges_by_rest.items())
    words = "; or ".join(filter(None, cases))
    return Description(words, own.count(), sum(float(part.allowed.sum()) for part in parts))


def _parts(cells: Weights, wider: Weights, partings: int) -> list[_Part]:
    whole = _part(cells, wider)
    gap = _after_a_gap(cells, whole.allowed)
    cut = gap or (
        _where_shapes_change(cells, whole.allowed) if partings == _MOST_PARTINGS else None
    )
    if not partings or cut is None:
        return [whole]
    halves = (cells * side for side in (cut > POINTS, cut <= POINTS))
    parts = [part for half in halves for part in _parts(half, wider, partings - 1)]
    pays = sum(part.allowed.sum() for part in parts) <= _PARTING_PAYS * whole.allowed.sum()
    return parts if gap or pays else [whole]


def _part(cells: Weights, allowed: Weights) -> _Part:
    points = point_facts(cells, allowed)
    for fact in points:
        allowed = allowed * fact.holds
    shape = shape_facts(cells.sum(axis=1), allowed.sum(axis=1))
    for fact in shape:
        allowed = allowed * (fact.holds | cells.any(axis=1))[:, None]
    return _Part(cells, [f.words for f in points if f.words], [f.words for f in shape], allowed)


def _after_a_gap(cells: Weights, allowed: Weights) -> int | None:
    """The first points after some that many hands have, and none of the set."""
    for before, after in pairwise(POINTS[cells.any(axis=0)]):
        if allowed[:, before + 1 : after].sum() >= NEWS * cells.sum():
            return int(after)
    return None


def _where_shapes_change(cells: Weights, allowed: Weights) -> int | None:
    """The points from which on the shapes are least like those before, if it may pay to part."""
    held = POINTS[cells.any(axis=0)]
    below = np.logical_or.accumulate(cells > 0, axis=1) * allowed.cumsum(axis=1)
    above = np.logical_or.accumulate(cells[:, ::-1] > 0, axis=1) * allowed[:, ::-1].cumsum(axis=1)
    kept = below.sum(axis=0)[held[:-1]] + above.sum(axis=0)[::-1][held[1:]]
    share = cells.sum(axis=0).cumsum()[held[:-1]] / cells.sum()
    kept[np.minimum(share, 1 - share) < _SMALLEST_PART] = np.inf
    may_pay = len(kept) and kept.min() <= _PARTING_PAYS * allowed.sum()
    return int(held[1 + kept.argmin()]) if may_pay else None


def _either(ranges: list[str]) -> str:
    """Ranges of points as one phrase, such as `12-14 or 18-19 points`."""
    *others, last = ranges
    are_plain = all(one.endswith(" points") for one in ranges)
    return listed([*(one.removesuffix(" points" * are_plain) for one in others), last])


def _with_points_of(part: _Part) -> _native.HandSet:
    held = POINTS[part.cells.any(axis=0)]
    return _hands(f"{held[0]}-{held[-1]} hcp")


@lru_cache(maxsize=4)
def _census(hands: _native.HandSet) -> Weights:
    return hands.census().reshape(len(LENGTHS), len(POINTS)).astype(float)


@cache
def _hands(condition: str) -> _native.HandSet:
    return prelude().queries.hands(condition)
