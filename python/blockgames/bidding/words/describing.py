"""Puts a set of hands into words.

Each phrase is true of every hand in the set, unless it says "usually" or "seldom". It is said only
if it rules out a fair share of the hands that the others allow. A set that has hands of unlike
kinds is described in parts.
"""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from blockgames import _native
from blockgames.bidding.language.rulebook import prelude
from blockgames.bidding.words.honours import honour_phrases
from blockgames.bidding.words.phrases import listed
from blockgames.bidding.words.shapes import BALANCED, LENGTHS, NEWS, Mask, Weights, shape_facts
from blockgames.bidding.words.strength import POINTS, exception, point_facts

# A set is parted if that leaves no more than this share of the hands that its words would allow.
_PARTING_PAYS = 0.55
# It must also rule out so many hands for each one of the whole set.
_LEAST_GAIN = 0.5
# A first cut need only leave this share, since a second may follow.
_WORTH_TRYING = 0.75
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
    """The hands of a set that are described together."""

    cells: Weights
    points: list[str]
    shape: list[str]
    allowed: Weights


def describe(own: _native.HandSet, wider: _native.HandSet | None = None) -> Description:
    """What a set says about a hand that is known to be in a `wider` one, which holds it all."""
    wider = wider or _any_hand()
    is_first = wider.count() == _any_hand().count()
    if not own.count():
        return Description("no hand", 0, 0)
    if own.count() == wider.count():
        return Description(
            "any hand" if is_first else "nothing more shown", own.count(), own.count()
        )
    parts = _parts(_census(own), _census(wider), _MOST_PARTINGS, _LEAST_GAIN * own.count())
    ranges_by_rest: dict[str, list[str]] = {}
    for part in parts:
        hands = own if len(parts) == 1 else _hands_in(part, own)
        first, *others = part.points or [""]
        unusual = exception(part.cells, part.allowed, unit="" if part.points else " HCP")
        phrases = *others, *part.shape, unusual, *honour_phrases(hands, wider)
        rest = ", ".join(filter(None, phrases))
        ranges_by_rest.setdefault(rest, []).append(first)
    cases = [", ".join(filter(None, [_either(own), rest])) for rest, own in ranges_by_rest.items()]
    words = "; or ".join(cases) if all(cases) else ""
    return Description(words, own.count(), sum(float(part.allowed.sum()) for part in parts))


def _parts(cells: Weights, wider: Weights, partings: int, least_gain: float) -> list[_Part]:
    whole = _part(cells, wider)
    if not partings:
        return [whole]

    def parted(side: Mask) -> list[_Part]:
        halves = cells * side, cells * ~side
        return [part for half in halves for part in _parts(half, wider, partings - 1, least_gain)]

    if gap := _after_a_gap(cells, whole.allowed):
        return parted(gap > POINTS)
    if (side := _likeliest_side(cells, whole.allowed)) is None:
        return [whole]
    parts = parted(side)
    before, after = whole.allowed.sum(), sum(part.allowed.sum() for part in parts)
    return parts if after <= min(_PARTING_PAYS * before, before - least_gain) else [whole]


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


def _likeliest_side(cells: Weights, allowed: Weights) -> Mask | None:
    """The cells to describe apart from the rest, by their points or their shapes, if any."""

    def boxed(own: Weights) -> float:
        """The hands within the limits of some cells' points and lengths."""
        if own.sum() < _SMALLEST_PART * cells.sum():
            return np.inf
        shapes, held = own.any(axis=1), POINTS[own.any(axis=0)]
        lengths, kinds = LENGTHS[shapes], np.isin(BALANCED, BALANCED[shapes])
        within = ((lengths.min(axis=0) <= LENGTHS) & (lengths.max(axis=0) >= LENGTHS)).all(axis=1)
        return float(allowed[within & kinds, held[0] : held[-1] + 1].sum())

    if allowed[cells > 0].sum() > _PARTING_PAYS * allowed.sum():
        return None
    by_points = [cut > POINTS for cut in POINTS[cells.any(axis=0)][1:]]
    by_length = [LENGTHS[:, [suit]] >= length for length in (6, 5, 4) for suit in range(4)]
    sides = [*by_points, *by_length, BALANCED[:, None]]
    kept = [boxed(cells * side) + boxed(cells * ~side) for side in sides]
    return sides[int(np.argmin(kept))] if min(kept) <= _WORTH_TRYING * allowed.sum() else None


def _either(ranges: list[str]) -> str:
    """Ranges of points as one phrase, such as `12-14 or 18-19 HCP`."""
    if not all(ranges):
        return ""
    *others, last = dict.fromkeys(ranges)
    are_plain = all(one.endswith(" HCP") for one in ranges)
    return listed([*(one.removesuffix(" HCP" * are_plain) for one in others), last])


def _hands_in(part: _Part, own: _native.HandSet) -> _native.HandSet:
    held = POINTS[part.cells.any(axis=0)].tolist()
    return own.part((part.cells.sum(axis=1) > 0).tolist(), held[0], held[-1])


@lru_cache(maxsize=4)
def _census(hands: _native.HandSet) -> Weights:
    return hands.census().reshape(len(LENGTHS), len(POINTS)).astype(float)


@cache
def _any_hand() -> _native.HandSet:
    return prelude().queries.hands("any")
