"""A visit to the tables, and how it may end."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod

FLOOR = 1e-300
"""Floats lose their digits soon after this, so it stands for every smaller chance but 0."""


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
    """How a visit ends, in floats. A chance of exactly 1e-300 means one below 1e-300."""

    chance: float
    """Of reaching the target."""
    ruin: float
    """Of falling below the least stake first."""
    unfinished: float
    """Of running out of deals before either."""
    expected_deals: float
    """The mean length of the visit."""


def floored(outlook: Outlook, visit: Visit, deals: int | None) -> Outlook:
    """Raise to `FLOOR` the chances that may have underflowed, leaving the ones known to be 0."""
    stake, push = visit.stakes[-1], 1 - visit.win - visit.loss
    possible = [visit.win > 0, visit.loss > 0, deals is not None]
    if deals is not None:
        possible[0] &= visit.bank + deals * stake * visit.payout >= visit.target
        possible[1] &= visit.bank - deals * stake < visit.stakes[0]
        # In a short visit even the rarest run of deals is above the floor.
        if float(min(filter(None, (visit.win, visit.loss, push)))) ** deals > FLOOR:
            possible = [False] * 3
    chances = outlook.chance, outlook.ruin, outlook.unfinished
    chance, ruin, unfinished = (
        min(max(p, FLOOR * may), 1.0) for p, may in zip(chances, possible, strict=True)
    )
    return Outlook(chance, ruin, unfinished, outlook.expected_deals)


def chance_of_all(outlooks: Sequence[Outlook]) -> float:
    """The chance that independent visits all succeed."""
    chances = [outlook.chance for outlook in outlooks]
    return max(prod(chances), FLOOR) if all(chances) else 0.0
