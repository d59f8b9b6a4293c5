"""A visit to the tables, and how it may end."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

FLOOR = 1e-300
"""Floats lose their digits soon after this, so it stands for every smaller chance but 0."""


@dataclass(frozen=True)
class Outlook:
    """How a visit ends, in floats. A chance of exactly 1e-300 means one below 1e-300."""

    chance: float
    """Of reaching the target."""
    ruin: float
    """Of falling below the least stake first."""
    unfinished: float
    """Of running out of deals before either."""
    expected_deals: float
    """The mean length of the visit."""


def chance_of_all(outlooks: Sequence[Outlook]) -> float:
    """The chance that independent visits all succeed."""
    chances = [outlook.chance for outlook in outlooks]
    return max(prod(chances), FLOOR) if all(chances) else 0.0
