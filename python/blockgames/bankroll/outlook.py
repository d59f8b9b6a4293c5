"""How a visit to the tables may end."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod

from blockgames.errors import InputError

FLOOR = 1e-300
"""The chance that stands for every smaller one but 0, since floats lose their digits below it."""


@dataclass(frozen=True)
class Outlook:
    """How a visit ends, in floats. A chance of exactly 1e-300, the `FLOOR`, means one below it."""

    chance: float
    """The chance of reaching the target."""
    ruin: float
    """The chance of falling below the least stake before reaching the target."""
    unfinished: float
    """The chance of running out of deals before either the target or ruin."""
    expected_deals: float
    """The mean length of the visit."""


def chance_of_all(outlooks: Iterable[Outlook]) -> float:
    """The chance that independent visits all reach their targets.

    It is 0 only if one of them cannot, and is otherwise at least `FLOOR`.
    """
    if not isinstance(outlooks, Iterable):
        raise InputError(f"expected a list of outlooks, not {type(outlooks).__name__}")
    chances = []
    for outlook in outlooks:
        if not isinstance(outlook, Outlook):
            raise InputError(f"expected an Outlook for each visit, not {type(outlook).__name__}")
        chances.append(outlook.chance)
    return max(prod(chances, start=1.0), FLOOR) if all(chances) else 0.0
