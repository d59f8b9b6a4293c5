"""Exact numbers: from what users type or pass, and back to text."""

import numbers
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import Any, TypeAlias

import numpy as np

from blockgames.errors import InputError, TooLargeError

Number: TypeAlias = int | float | str | Fraction | Decimal

MOST_DIGITS = 100_000
LARGEST_EXPONENT = 1_000
MOST_COMMON_BITS = 700_000
_LONGEST_SPELT = 10**15
# Python spells so many bits under any setting of its limit on digits.
_SHORT_BITS = 2_000

# A word processor makes a dash of a minus sign.
_MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")

_NUMBER = re.compile(
    r"""(?P<sign>[-+]?)
        (?: (?P<numerator>\d+) \s*/\s* (?P<denominator>\d+)
          | (?=\.?\d) (?P<whole>\d*) \.? (?P<decimals>(?<=\.)\d*)? (?:[eE] (?P<exponent>[-+]?\d+))?
        )
        \s* (?P<percent>%)?""",
    re.VERBOSE | re.ASCII,
)


def exact(value: object, what: str) -> Fraction:
    """Return `value` as a fraction, or raise an error that names it as `what`.

    A float stands for the shortest decimal that reads back as that float, so 0.04 is 1/25.
    """
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, np.bool_):
        return Fraction(bool(value))
    if isinstance(value, str | float | Decimal | np.floating):
        try:
            return parse(str(value))
        except InputError as error:
            raise type(error)(f"{what}: {error}") from None
    raise InputError(f"{what}: {excerpt(repr(value))} is not a number")


def parse(text: str) -> Fraction:
    """Read an integer, a fraction, a decimal with or without exponent, or a percentage."""
    if len(text) > MOST_DIGITS:
        raise TooLargeError(f"a number has more than {MOST_DIGITS:,} digits")
    match = _NUMBER.fullmatch(text.strip().translate(_MINUS_SIGNS))
    if match is None:
        hint = (
            "; use a point as the decimal mark, and no marks for thousands"
            if re.search(r"\d,\d", text)
            else ""
        )
        raise InputError(f"{excerpt(text)!r} is not a number{hint}")
    if match["denominator"]:
        numerator, denominator = _integer(match["numerator"]), _integer(match["denominator"])
        if denominator == 0:
            raise InputError(f"{excerpt(text)!r} divides by zero")
    else:
        exponent = _integer((match["exponent"] or "0").lstrip("+"))
        if abs(exponent) > LARGEST_EXPONENT:
            raise TooLargeError(f"the exponent of {excerpt(text)} is beyond ±{LARGEST_EXPONENT:,}")
        decimals = match["decimals"] or ""
        numerator = _integer(match["whole"] + decimals) * 10 ** max(exponent, 0)
        denominator = 10 ** (len(decimals) + max(-exponent, 0))
    sign = -1 if match["sign"] == "-" else 1
    return Fraction(sign * numerator, denominator * 100 if match["percent"] else denominator)


def percentage_hint(given: Number) -> str:
    """The end of a message about a share that is too large, if it looks like a percentage."""
    share = exact(given, "a share")
    spelt = excerpt(given if isinstance(given, str) else decimal(share))
    is_likely = 1 <= share <= 100 and "%" not in spelt
    return f"; for a percentage write {spelt}%" * is_likely


def whole(value: object, what: str, *, least: int | None = None, most: int | None = None) -> int:
    """Return `value`, which must be an integer from `least` to `most`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise InputError(f"{what} must be a whole number, not {excerpt(repr(value))}")
    if least is not None and int(value) < least:
        raise InputError(f"{what} must be at least {least}, not {excerpt(spell(int(value)))}")
    if most is not None and int(value) > most:
        raise InputError(f"{what} must be at most {most}, not {excerpt(spell(int(value)))}")
    return int(value)


def over_common_denominator(fractions: Sequence[Fraction]) -> tuple[list[int], int]:
    """Return the numerators, and the least denominator that serves for all."""
    denominator = lcm(*{fraction.denominator for fraction in fractions})
    return [f.numerator * (denominator // f.denominator) for f in fractions], denominator


def common_denominator(fractions: Iterable[Fraction]) -> int:
    """The least denominator that serves for a user's probabilities, if it is within the limit."""
    common = 1
    for denominator in {fraction.denominator for fraction in fractions}:
        common = lcm(common, denominator)
        if common.bit_length() > MOST_COMMON_BITS:
            raise TooLargeError(
                f"the probabilities' common denominator has more than {MOST_COMMON_BITS:,} bits"
            )
    return common


def random_below(limit: int, chance: "np.random.Generator") -> int:
    """A whole number from 0 up to `limit`, each equally likely. numpy's own stop at 64 bits."""
    bits = limit.bit_length()
    while (drawn := int.from_bytes(chance.bytes((bits + 7) // 8)) >> (-bits % 8)) >= limit:
        pass
    return drawn


def spell(number: Fraction | int) -> str:
    """Write a number in full, as "-7/75". Python's own conversion stops at 4,300 digits."""
    if max(number.numerator.bit_length(), number.denominator.bit_length()) < _SHORT_BITS:
        return f"{number.numerator}/{number.denominator}".removesuffix("/1")
    from flint import fmpq

    return str(fmpq(number.numerator, number.denominator))


def decimal(number: Fraction) -> str:
    """Write a number in full, as a decimal if that ends and as a fraction if not."""
    places = number.denominator.bit_length()
    scaled = abs(number) * 10**places
    if scaled.denominator > 1:
        return spell(number)
    digits = spell(scaled).zfill(places + 1)
    return f"{'-' * (number < 0)}{digits[:-places]}.{digits[-places:]}".rstrip("0").rstrip(".")


def approximate(number: Fraction | int, digits: int = 6) -> str:
    """Write a number as a rounded decimal, however large or small it is."""
    return f"{Decimal(number.numerator) / Decimal(number.denominator):.{digits}g}"


def spell_chance(chance: Fraction | float) -> str:
    """A chance as a decimal, after its fraction if it is exact and that is short."""
    if not isinstance(chance, Fraction):
        # Near 1, the digits that matter are those of the opposite chance.
        return f"{chance:.6g}" if chance < 0.999 else f"{chance:.12g}"
    if chance.denominator == 1:
        return spell(chance)
    if chance.denominator > _LONGEST_SPELT:
        return f"about {spell_chance(float(chance))}"
    return f"{spell(chance)} ({approximate(chance)})"


def spell_mixture(shares: Mapping[Any, Fraction], spell_share: Callable[[Fraction], str]) -> str:
    """The actions that are played, each with its probability unless it is the only one."""
    return ", ".join(f"{a}" if p == 1 else f"{a} ({spell_share(p)})" for a, p in shares.items())


def counted(count: int, noun: str, plural: str = "") -> str:
    """Write a count with its noun, as "1 deal" or "1,200 deals"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def first_of_lines(lines: Sequence[int]) -> str:
    """Name the places of one kind of fault, as "line 4" or "line 4 (and 2 more)"."""
    return f"line {lines[0]}" + f" (and {len(lines) - 1:,} more)" * (len(lines) > 1)


def excerpt(text: str, most: int = 70) -> str:
    """Cut the middle out of a text that is too long for a message."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-(most // 2) :]}"


def printable(text: str) -> str:
    """Text with its control characters spelt out, which would command a terminal or break XML."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", lambda found: repr(found[0])[1:-1], text)


def _integer(digits: str) -> int:
    if len(digits) < 100:
        return int(digits)
    from flint import fmpz

    return int(fmpz(digits))
