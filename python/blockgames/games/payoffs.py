"""Payoffs as users give them: what the first player wins, or a pair with what each player wins."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias, TypeGuard

import numpy as np

from blockgames._support.documents import member
from blockgames._support.numbers import Number, exact, excerpt, spell
from blockgames.engine.model.arrays import PLAYERS
from blockgames.errors import InputError

Amount: TypeAlias = int | Fraction
Pair: TypeAlias = tuple[Amount, Amount]
Payoff: TypeAlias = Amount | Pair
GivenPayoff: TypeAlias = Number | tuple[Number, Number]


def is_sequence(given: object) -> TypeGuard[Sequence[Any]]:
    """Whether a payoff was given as a tuple, a list or an array, and not as one number."""
    return isinstance(given, tuple | list) or (isinstance(given, np.ndarray) and given.ndim > 0)


def read_payoff(given: object, what: str) -> Payoff:
    """A number or a pair of them, exactly. Errors name it as `what`."""
    if not is_sequence(given):
        return given if type(given) is int else exact(given, what)
    if len(given) != len(PLAYERS):
        whose = f", as if for {len(given):,} players" * (len(given) > len(PLAYERS))
        raise InputError(
            f"{what}: {excerpt(repr(given))} has {len(given):,} entries{whose}; "
            "a payoff is a number, or a pair for 2 players"
        )
    first, second = (own if type(own) is int else exact(own, what) for own in given)
    return first, second


def spell_payoff(payoff: Payoff) -> str | list[str]:
    """A payoff as JSON data."""
    return list(map(spell, payoff)) if isinstance(payoff, tuple) else spell(payoff)


def text_of(payoff: Payoff) -> str:
    """A payoff for a message."""
    if isinstance(payoff, tuple):
        return f"({text_of(payoff[0])}, {text_of(payoff[1])})"
    return excerpt(spell(payoff))


def first_of(payoff: Payoff) -> Amount:
    """What the first player wins."""
    return payoff[0] if isinstance(payoff, tuple) else payoff


def total_of(payoffs: Iterable[Payoff], stated: Number) -> Fraction | str:
    """What a game's payoffs add up to, or the words that show it not to be constant-sum.

    The `stated` total serves for single numbers. Pairs show their own, which it may only repeat.
    """
    total, remaining = exact(stated, "total"), iter(payoffs)
    first, other = next(remaining), None
    for payoff in remaining:
        if isinstance(payoff, tuple) != isinstance(first, tuple):
            raise InputError(
                f"one payoff is {text_of(first)} and another is {text_of(payoff)}; "
                "give a pair everywhere, or else only what the first player wins"
            )
        if other is None and _sum(payoff) != _sum(first):
            other = payoff
    if not isinstance(first, tuple):
        return total
    if total and (other or total != _sum(first)):
        raise InputError(f"the pairs of payoffs do not all add up to the total {text_of(total)}")
    if other is None:
        return Fraction(_sum(first))
    sums = " and ".join(f"{text_of(p)} adds up to {text_of(_sum(p))}" for p in (first, other))
    is_rounding = abs(Fraction(_sum(first) - _sum(other))) * 10**12 < 1
    return sums + " (if floats were rounded, give Fractions)" * is_rounding


def _sum(payoff: Payoff) -> Amount:
    return payoff[0] + payoff[1] if isinstance(payoff, tuple) else 0


def saved_total(description: dict[str, Any]) -> str:
    """The total in a game's description, which is null if the payoffs are pairs."""
    return "0" if description.get("total", "") is None else member(description, "total", str)
