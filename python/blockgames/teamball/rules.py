"""How the two strengths in a sector move the ball."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

import numpy as np

from blockgames._support.numbers import Number, decimal, exact, excerpt, spell
from blockgames.errors import InputError, TooLargeError

_POWERS = Fraction(1, 100), Fraction(10)
_RATES = Fraction(1, 10**12), Fraction(100)


@dataclass(frozen=True, init=False, repr=False)
class Power:
    """Strength a moves the ball on against b with odds (a/b)**exponent. 1 is the ratio rule."""

    exponent: Fraction
    """The power to which the ratio of strengths is raised."""

    def __init__(self, exponent: Number) -> None:
        object.__setattr__(self, "exponent", _parameter(exponent, "the power", *_POWERS))

    def __repr__(self) -> str:
        return f"Power({_literal(self.exponent)})"

    @property
    def name(self) -> str:
        """The rule in a few words, as a report would give it."""
        is_ratio = self.exponent == 1
        return "the ratio rule" if is_ratio else f"the power rule with {decimal(self.exponent)}"


@dataclass(frozen=True, init=False, repr=False)
class Difference:
    """Strength a moves the ball on against b with odds exp(rate * (a - b))."""

    rate: Fraction
    """The rise in the log odds for each unit of strength."""

    def __init__(self, rate: Number) -> None:
        object.__setattr__(self, "rate", _parameter(rate, "the difference rule's rate", *_RATES))

    def __repr__(self) -> str:
        return f"Difference({_literal(self.rate)})"

    @property
    def name(self) -> str:
        """The rule in a few words, as a report would give it."""
        return f"the difference rule with rate {decimal(self.rate)}"


BallRule: TypeAlias = Power | Difference | Callable[[Fraction, Fraction], Number]
"""A function takes A's strength and B's, and gives the chance of a move towards B's goal."""


class Odds(NamedTuple):
    """The odds that the ball moves towards B's goal."""

    logarithm: float
    ratio: tuple[int, int] | None
    """For and against, where the rule is exact."""


def odds(rule: BallRule, a: Fraction, b: Fraction) -> Odds:
    """The odds in a sector. Under a power rule, a sector that both leave empty is a coin."""
    if isinstance(rule, Difference):
        return Odds(float(rule.rate * (a - b)), None)
    if isinstance(rule, Power):
        on, back = _lowest_terms(a, b) if a != b else (1, 1)
        power = rule.exponent.numerator
        ratio = (on**power, back**power) if rule.exponent.denominator == 1 else None
        return Odds(float(rule.exponent) * (_log(on) - _log(back)), ratio)
    if not callable(rule):
        raise InputError(
            "a rule is Power(exponent), Difference(rate) or a function of two strengths, "
            f"not {excerpt(repr(rule))}"
        )
    given, what = rule(a, b), f"the rule's chance for {excerpt(spell(a))} v {excerpt(spell(b))}"
    if not 0 <= (forward := exact(given, what)) <= 1:
        raise InputError(f"{what} is {excerpt(str(given))}, which is not between 0 and 1")
    on, back = _lowest_terms(forward, 1 - forward)
    return Odds(
        _log(on) - _log(back), None if isinstance(given, float | np.floating) else (on, back)
    )


def _parameter(value: Number, what: str, least: Fraction, most: Fraction) -> Fraction:
    number = exact(value, what)
    if not least <= number <= most:
        error = InputError if number <= 0 else TooLargeError
        raise error(
            f"{what} must be from {float(least):g} to {most}, not {excerpt(decimal(number))}"
        )
    return number


def _literal(number: Fraction) -> str:
    text = decimal(number)
    return repr(text) if "/" in text else text


def _lowest_terms(a: Fraction, b: Fraction) -> tuple[int, int]:
    return (a / b).as_integer_ratio() if b else (1, 0)


def _log(number: int) -> float:
    return math.log(number) if number else -math.inf


RATIO = Power(1)
