"""A visit to the tables in exact numbers, and the checks on what a user gives for one."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from blockgames._support.numbers import Number, approximate, exact
from blockgames.errors import InputError, TooLargeError

MOST_STAKES = 10_000
"""The most stakes that a gambler can choose among."""


@dataclass(frozen=True)
class Visit:
    """A gambler's bet, money and stakes, all checked.

    Play stops at the target, when the least stake cannot be covered, or when the deals run out.
    """

    win: Fraction
    loss: Fraction
    payout: Fraction
    """What a win pays for each unit staked."""
    bank: Fraction
    target: Fraction
    stakes: tuple[Fraction, ...]
    """The stakes that he may choose among, in ascending order."""
    deals: int | None
    """The most deals that he plays, or None if there is no limit."""


def read_stakes(stakes: Number | Iterable[Number]) -> tuple[Fraction, ...]:
    """One stake or several, in ascending order and without repeats."""
    given = stakes if isinstance(stakes, Iterable) and not isinstance(stakes, str) else [stakes]
    listed = [read_amount(stake, "a stake") for stake in islice(given, MOST_STAKES + 1)]
    if not listed:
        raise InputError("there must be a stake")
    if len(listed) > MOST_STAKES:
        raise TooLargeError(f"there can be at most {MOST_STAKES:,} stakes")
    return tuple(sorted(set(listed)))


def read_amount(value: object, what: str) -> Fraction:
    """A sum of money, which must be positive. An error names it as `what`."""
    if (amount := exact(value, what)) <= 0:
        raise InputError(f"{what} must be more than 0, not {approximate(amount)}")
    return amount
