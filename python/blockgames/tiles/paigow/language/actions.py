"""What a rule tells a player to do. Each action allows some settings, in an order of its own."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from blockgames.engine.model.arrays import Mask
from blockgames.tiles.paigow.dominoes import LEVEL, PAIR
from blockgames.tiles.paigow.language.conditions import Holding, Making, any_of
from blockgames.tiles.paigow.language.terms import Span, Tile, is_tile
from blockgames.tiles.paigow.layout import Layout, Whole, in_order, is_best


class Offer(NamedTuple):
    """The settings that an action allows."""

    allowed: Mask
    merit: Whole
    """Of the allowed settings that pass a rule's tests, the one with most is played."""
    spare: Mask
    """The tiles of each setting that the action does not name."""


class Action(Protocol):
    """The part of a rule that says how to set a hand."""

    def offer(self, layout: Layout) -> Offer: ...


@dataclass(frozen=True)
class Best:
    """The action "best low" or "best high", perhaps "for the most points"."""

    duo: str
    points_first: bool = False

    def offer(self, layout: Layout) -> Offer:
        scores = (layout.low, layout.high) if self.duo == "low" else (layout.high, layout.low)
        return _plain(layout, is_best(in_order(*[layout.points] * self.points_first, *scores)))


@dataclass(frozen=True)
class OnlyWay:
    """The action "play the only way"."""

    def offer(self, layout: Layout) -> Offer:
        return _plain(layout, is_best(layout.high) & is_best(layout.low))


@dataclass(frozen=True)
class MiddleWay:
    """The action "play the middle way", which lies between the best high and the best low."""

    def offer(self, layout: Layout) -> Offer:
        return _plain(layout, layout.undominated & ~is_best(layout.high) & ~is_best(layout.low))


@dataclass(frozen=True)
class TwoPairs:
    """The action "keep two pairs"."""

    def offer(self, layout: Layout) -> Offer:
        return _plain(layout, layout.low // LEVEL == PAIR)


@dataclass(frozen=True)
class Pair:
    """As in "keep 4s" and "split 8s". Splitting leaves a hand of two pairs alone."""

    tile: Tile
    is_split: bool

    def offer(self, layout: Layout) -> Offer:
        dominoes, kept = layout.dominoes, layout.high_first.argmax(axis=1)
        tiles = layout.pick(layout.tiles, kept)
        is_pair = [
            layout.pick(scores, kept) // LEVEL == PAIR for scores in (layout.high, layout.low)
        ]
        in_high = is_pair[0] & is_tile(self.tile, dominoes, tiles[:, 0])
        in_low = is_pair[1] & is_tile(self.tile, dominoes, tiles[:, 2])
        pair = np.where(in_high[:, None], tiles[:, :2], tiles[:, 2:])
        spare = np.asarray((layout.tiles[..., None] != pair[:, None, None, :]).all(axis=3))
        is_kept = layout.high // LEVEL == PAIR
        if self.is_split:
            # Only the two Gee Joons can part in two ways. The first puts the 2-4 with the better.
            allowed = (in_high & ~is_pair[1])[:, None] & ~is_kept
            return Offer(allowed, np.zeros_like(layout.high), spare)
        return Offer((in_high | in_low)[:, None] & is_kept, layout.low_first, spare)


@dataclass(frozen=True)
class Worths:
    """As in "play Gong" and "play 7-9". The best duo that is named comes first, then the low."""

    duos: tuple[Span, ...]
    """What either duo may be worth."""
    settings: tuple[Making, ...]

    def offer(self, layout: Layout) -> Offer:
        spare, best = np.ones(layout.tiles.shape, bool), np.zeros_like(layout.high)
        allowed = [making.holds(layout, spare) for making in self.settings]
        for span in self.duos:
            for scores in (layout.high, layout.low):
                allowed.append(span.has(layout.dominoes, scores))
                best = np.maximum(best, scores * allowed[-1])
        return Offer(any_of(allowed), _named_first(layout, best), spare)


@dataclass(frozen=True)
class Together:
    """As in "play Teen+7" and "play H10+9 / L10+L8". The best first duo comes first."""

    first: tuple[Tile, ...]
    second: tuple[Tile, ...] = ()

    def offer(self, layout: Layout) -> Offer:
        spare = np.ones(layout.tiles.shape, bool)
        in_high, in_low = (
            Holding(self.first, one).holds(layout, spare)
            & Holding(self.second, other).holds(layout, spare)
            for one, other in (("high", "low"), ("low", "high"))
        )
        if not self.second:
            spare = np.stack([~in_high, ~in_high, in_high, in_high], axis=2)
        named = np.where(in_high, layout.high, layout.low)
        return Offer(in_high | in_low, _named_first(layout, named), spare)


def _named_first(layout: Layout, named: Whole) -> Whole:
    """Of settings that rank alike, the one that spares the low duo the better tile comes first."""
    return in_order(named, layout.low, layout.high, layout.tiles[..., 2:].sum(axis=2))


def _plain(layout: Layout, allowed: Mask) -> Offer:
    return Offer(allowed, layout.low_first, np.ones(layout.tiles.shape, bool))
