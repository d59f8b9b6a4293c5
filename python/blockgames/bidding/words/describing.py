"""Puts a set of hands into words.

Each phrase is true of every hand in the set, and is said only if it rules out a fair share of the
hands that the others allow. A set whose weak and strong hands are unlike is described in parts.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from blockgames import _native
from blockgames.bidding.language.rulebook import prelude
from blockgames.bidding.words.honours import honour_phrases
from blockgames.bidding.words.phrases import listed
from blockgames.bidding.words.shapes import LENGTHS, Mask, Weights, shape_facts
from blockgames.bidding.words.strength import POINTS, exception, point_facts

# A set is parted if that leaves no more than this share of the hands that its words would allow.
_PARTING_PAYS = 0.6
_MOST_PARTINGS = 2


class Description(NamedTuple):
    """A set of hands in words."""

    words: str
    allowed: float
    """How many hands have the shapes and the points that the words allow."""


class _Part(NamedTuple):
    """The hands of a set that have some range of points."""

    cells: Mask
    points: list[str]
    shape: list[str]
    allowed: Weights


def describe(own: _native.HandSet, wider: _native.HandSet | None = None) -> Description:
    """What a set says about a hand that is already known to be in a `wider` one."""
    wider = wider or _hands("any")
    is_first = wider.count() == _hands("any").count()
    own = own if is_first else own.intersection(wider)
    if not own.count():
        return Description("no hand", 0)
    if own.count() == wider.count():
        return Description("any hand" if is_first else "nothing more shown", own.count())
    parts = _parts(_census(own) > 0, _census(wider), _MOST_PARTINGS)
    ranges_by_rest: dict[str, list[str]] = {}
    for part in parts:
        hands = own if len(parts) == 1 else own.intersection(_with_points_of(part))
        first, *others = part.points or [""]
        rest = ", ".join([*others, *part.shape, *honour_phrases(hands, wider)])
        ranges_by_rest.setdefault(rest, []).append(first)
    cases = (", ".join(filter(None, [_either(own), rest])) for rest, own in ranges_by_rest.items())
    words = "; or ".join(filter(None, cases)) or "a hand for no other call"
    return Description(words, sum(part.allowed.sum() for part in parts))


def _parts(cells: Mask, weights: Weights, partings: int) -> list[_Part]:
    whole = _part(cells, weights)
    if not partings or (cut := _best_cut(cells, whole.allowed)) is None:
        return [whole]
    halves = (cells & side for side in (cut > POINTS, cut <= POINTS))
    parts = [part for half in halves for part in _parts(half, weights, partings - 1)]
    held = cells.any(axis=0)
    has_gap = not held[cut - 1] and whole.allowed[:, cut - 1].any()
    pays = sum(part.allowed.sum() for part in parts) <= _PARTING_PAYS * whole.allowed.sum()
    return parts if has_gap or pays else [whole]


def _part(cells: Mask, weights: Weights) -> _Part:
    shapes = cells.any(axis=1)
    points = point_facts(cells, weights * shapes[:, None])
    for fact in points:
        weights = weights * fact.holds
    # Shapes that the hands lack may have other points, which the words above may not rule out.
    held = POINTS[cells.any(axis=0)]
    weights = weights * ((held[0] <= POINTS) & (held[-1] >= POINTS))
    shape = shape_facts(shapes, weights.sum(axis=1))
    for fact in shape:
        weights = weights * fact.holds[:, None]
    if unusual := exception(cells, weights):
        weights = weights * unusual.holds
        shape.append(unusual)
    return _Part(cells, [f.words for f in points if f.words], [f.words for f in shape], weights)


def _best_cut(cells: Mask, allowed: Weights) -> int | None:
    """The points at which to part some cells: after a gap, or where the shapes change most."""
    held = POINTS[cells.any(axis=0)]
    for before, after in zip(held, held[1:], strict=False):
        if allowed[:, before + 1 : after].any():
            return int(after)
    below = np.logical_or.accumulate(cells, axis=1) * allowed.cumsum(axis=1)
    above = np.logical_or.accumulate(cells[:, ::-1], axis=1) * allowed[:, ::-1].cumsum(axis=1)
    kept = below.sum(axis=0)[held[:-1]] + above.sum(axis=0)[::-1][held[1:]]
    return int(held[1 + kept.argmin()]) if len(kept) else None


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
