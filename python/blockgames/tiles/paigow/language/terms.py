"""What rules speak of: tiles, and what a duo is worth."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from blockgames.engine.model.arrays import Mask
from blockgames.tiles.paigow.dominoes import LEVEL, Dominoes
from blockgames.tiles.paigow.layout import Whole

Tile: TypeAlias = frozenset[str]
"""One tile, which may have any of these codes."""


def is_tile(tile: Tile, dominoes: Dominoes, kinds: Whole) -> Mask:
    """Which of the kinds may be that tile."""
    return np.array([code in tile for code in dominoes.tiles])[kinds]


@dataclass(frozen=True)
class Worth:
    """A number of points, such as 3 or Gong, or those points with certain top tiles."""

    level: int
    tops: Tile = frozenset()
    is_number: bool = False
    """Whether the level was written in figures, and not as a word such as Gong."""

    def scores(self, dominoes: Dominoes) -> tuple[int, int]:
        """The least and the greatest score of such a duo."""
        tops = [kind for kind, code in enumerate(dominoes.tiles) if code in self.tops]
        scores = [dominoes.score_at(self.level, top) for top in tops]
        whole_level = LEVEL * self.level, LEVEL * self.level + LEVEL - 1
        return (min(scores), max(scores)) if scores else whole_level


@dataclass(frozen=True)
class Span:
    """The worths from one to another. A missing end is no limit."""

    least: Worth | None
    most: Worth | None
    is_opposite: bool = False
    """Whether the worths outside these ends are meant, as "below 3" is not "3 or more"."""

    def has(self, dominoes: Dominoes, scores: Whole) -> Mask:
        """Which of the scores lie in the span."""
        inside = np.ones(scores.shape, bool)
        if self.least:
            inside &= scores >= self.least.scores(dominoes)[0]
        if self.most:
            inside &= scores <= self.most.scores(dominoes)[1]
        return inside ^ self.is_opposite
