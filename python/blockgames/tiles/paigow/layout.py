"""Every hand's settings as arrays, with a row for each hand and a column for each setting."""

from functools import cached_property
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from blockgames.engine.model.arrays import Mask
from blockgames.tiles.paigow.dominoes import LEVEL, Dominoes
from blockgames.tiles.setting import TileLabels

Whole: TypeAlias = NDArray[np.int64]
_Value = TypeVar("_Value", bound=np.generic)

MOST_SETTINGS = 3
# Greater than any duo's score.
_SCALE = 512


class Layout:
    """The tiles and scores of each setting. A hand with fewer than three repeats its last."""

    def __init__(self, dominoes: Dominoes, labels: TileLabels) -> None:
        starts, hands = labels.settings.space.starts().astype(np.int64), labels.settings.hands
        kinds = range(len(dominoes.kinds))
        scores = np.array([[dominoes.duo_score(high, low) for low in kinds] for high in kinds])
        self.dominoes = dominoes
        self.sequences: Whole = np.minimum(
            starts[:-1, None] + np.arange(MOST_SETTINGS), starts[1:, None] - 1
        )
        """The number by which the engine knows each setting."""
        self.tiles: Whole = labels.kinds_by_setting().astype(np.int64)[self.sequences]
        """The kinds of the high duo and then of the low, along a third axis."""
        self.high: Whole = scores[self.tiles[..., 0], self.tiles[..., 1]]
        self.low: Whole = scores[self.tiles[..., 2], self.tiles[..., 3]]
        self.weights: Whole = np.array([hands.weight(at) for at in range(len(hands))], np.int64)
        """The number of physical hands that each hand stands for."""

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def points(self) -> Whole:
        """The points of the two duos together."""
        return self.high // LEVEL + self.low // LEVEL

    @cached_property
    def low_first(self) -> Whole:
        """A number that is greater for a better low duo, and then for a better high."""
        return in_order(self.low, self.high)

    @cached_property
    def high_first(self) -> Whole:
        """A number that is greater for a better high duo, and then for a better low."""
        return in_order(self.high, self.low)

    @cached_property
    def undominated(self) -> Mask:
        """Whether no other setting is as good in both duos, and better in one."""
        high, low = (scores[:, None, :] - scores[:, :, None] for scores in (self.high, self.low))
        return np.asarray(~((high >= 0) & (low >= 0) & (high + low > 0)).any(axis=2))

    @cached_property
    def has_choice(self) -> Mask:
        """For each hand, whether its best high and its best low are different settings."""
        return np.asarray(~(is_best(self.high) & is_best(self.low)).any(axis=1))

    def pick(self, values: NDArray[_Value], places: Whole) -> NDArray[_Value]:
        """For each hand, the value of the setting at its place."""
        return values[np.arange(len(self)), places]


def in_order(*scores: Whole | Mask) -> Whole:
    """One number that compares as the scores do, the first deciding."""
    merit = np.zeros(scores[0].shape, np.int64)
    for score in scores:
        merit = merit * _SCALE + score
    return merit


def is_best(merit: Whole) -> Mask:
    """Whether no other setting of the hand has more."""
    return np.asarray(merit == merit.max(axis=1, keepdims=True))
