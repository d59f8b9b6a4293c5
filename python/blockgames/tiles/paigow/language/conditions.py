"""The tests in a rule. Each says, for every setting of every hand, whether it passes."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Protocol

import numpy as np

from blockgames.engine.model.arrays import Mask
from blockgames.tiles.paigow.dominoes import LEVEL
from blockgames.tiles.paigow.language.terms import Span, Tile, is_tile
from blockgames.tiles.paigow.layout import Layout, Whole
from blockgames.tiles.setting import HAND_SIZE

DUO_PLACES = {"high": (0, 1), "low": (2, 3)}


class Condition(Protocol):
    """A test of a hand, or of the setting that a rule would play with it."""

    def holds(self, layout: Layout, spare: Mask) -> Mask:
        """Which settings pass. `spare` marks their tiles that the rule's action has not named."""


def _best(values: Whole) -> Whole:
    return np.broadcast_to(values.max(axis=1, keepdims=True), values.shape)


def _lost(scores: Whole) -> Whole:
    return LEVEL * (_best(scores) // LEVEL - scores // LEVEL)


MEASURES: dict[str, Callable[[Layout], Whole]] = {
    "low is": lambda layout: layout.low,
    "high is": lambda layout: layout.high,
    "best low is": lambda layout: _best(layout.low),
    "best high is": lambda layout: _best(layout.high),
    "total is": lambda layout: LEVEL * _best(layout.points),
    "low loses": lambda layout: _lost(layout.low),
    "high loses": lambda layout: _lost(layout.high),
}
"""What a rule can compare, on the scale of a duo's score."""


@dataclass(frozen=True)
class Compared:
    """As in "if the low is 2 or less"."""

    measure: str
    spans: tuple[Span, ...]

    def holds(self, layout: Layout, spare: Mask) -> Mask:
        scores = MEASURES[self.measure](layout)
        return any_of([span.has(layout.dominoes, scores) for span in self.spans])


@dataclass(frozen=True)
class Making:
    """As in "to make 7-9 or better"."""

    low: Span
    high: Span

    def holds(self, layout: Layout, spare: Mask) -> Mask:
        dominoes = layout.dominoes
        return self.low.has(dominoes, layout.low) & self.high.has(dominoes, layout.high)


@dataclass(frozen=True)
class Holding:
    """As in "with 9 and 11", or "with Teen in the low". No tile serves twice."""

    tiles: tuple[Tile, ...]
    duo: str | None = None

    def holds(self, layout: Layout, spare: Mask) -> Mask:
        found = [is_tile(tile, layout.dominoes, layout.tiles) for tile in self.tiles]
        if self.duo is None:
            found = [one & spare for one in found]
        places = DUO_PLACES[self.duo] if self.duo else range(HAND_SIZE)
        return any_of(
            [
                np.logical_and.reduce([one[..., at] for one, at in zip(found, order, strict=True)])
                for order in permutations(places, len(found))
            ]
        )


@dataclass(frozen=True)
class TopTileIn:
    """As in "with the top tile in the high"."""

    duo: str

    def holds(self, layout: Layout, spare: Mask) -> Mask:
        return np.asarray(layout.tiles[..., DUO_PLACES[self.duo][0]] == layout.tiles.max(axis=2))


@dataclass(frozen=True)
class Paired:
    """The test "with a pair"."""

    def holds(self, layout: Layout, spare: Mask) -> Mask:
        names = np.array([domino.name for domino in layout.dominoes.kinds])
        tiles = np.unique_inverse(names).inverse_indices[layout.tiles]
        return any_of(
            [
                (tiles[..., one] == tiles[..., other]) & spare[..., one] & spare[..., other]
                for one, other in combinations(range(HAND_SIZE), 2)
            ]
        )


@dataclass(frozen=True)
class Either:
    """At least one of some tests passes."""

    conditions: tuple[Condition, ...]

    def holds(self, layout: Layout, spare: Mask) -> Mask:
        return any_of([condition.holds(layout, spare) for condition in self.conditions])


@dataclass(frozen=True)
class Unless:
    """At least one of some tests fails."""

    conditions: tuple[Condition, ...]

    def holds(self, layout: Layout, spare: Mask) -> Mask:
        return any_of([~condition.holds(layout, spare) for condition in self.conditions])


def any_of(masks: list[Mask]) -> Mask:
    """Where at least one of the masks is true."""
    return np.asarray(np.logical_or.reduce(masks))
