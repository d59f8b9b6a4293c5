"""A visit to the tables, in exact numbers."""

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
