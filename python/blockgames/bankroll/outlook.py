"""A visit to the tables, and how it may end."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Visit:
    """A question, checked. Play stops at the target, or when the least stake cannot be covered."""

    win: Fraction
    loss: Fraction
    payout: Fraction
    """What a win pays for each unit staked."""
    bank: Fraction
    target: Fraction
    stakes: tuple[Fraction, ...]
    """In ascending order."""


@dataclass(frozen=True)
class Outlook:
    """How a visit ends, in floats. Chances keep their digits down to about 1e-300."""

    chance: float
    """Of reaching the target."""
    ruin: float
    """Of falling below the least stake first."""
    unfinished: float
    """Of running out of deals before either."""
    expected_deals: float
