"""Sectors and formations, as users give them. A formation is listed from its team's own goal."""

import re
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from typing import TypeAlias

from blockgames._support.numbers import Number, approximate, exact, excerpt, whole
from blockgames.errors import InputError, TooLargeError

Real: TypeAlias = Fraction | float
"""A fraction where the figure is exact, and a float where it is numerical."""
Formation: TypeAlias = tuple[Real, ...]
GivenFormation: TypeAlias = str | Iterable[Number]

TEAMS = ("A", "B")
ONLY_SET = "formation"
"""The name of each team's one information set, in a saved solution."""
MOST_SECTORS = 25
_MOST_STRENGTH = 10**12
_FINEST_DIGITS = 1_000


def read_sectors(value: object) -> int:
    """The number of sectors, which is odd."""
    sectors = whole(value, "the number of sectors", least=3)
    if sectors > MOST_SECTORS:
        raise TooLargeError(f"a pitch has at most {MOST_SECTORS} sectors")
    if sectors % 2 == 0:
        raise InputError(
            f"the number of sectors must be odd, so that one is midfield, not {sectors}"
        )
    return sectors


def read_pair(value: object, what: str) -> tuple[object, object]:
    """A's figure and B's."""
    figures = _in_order(value)
    if figures is None or len(figures) != 2:
        raise InputError(f"{what} is a pair, A's and B's, as (11, 10), not {excerpt(repr(value))}")
    return figures[0], figures[1]


def read_strength(value: object, what: str) -> Fraction:
    """An amount of strength, which may be none."""
    strength = exact(value, what)
    if strength < 0:
        raise InputError(f"{what} is negative")
    if strength > _MOST_STRENGTH:
        raise TooLargeError(f"{what} is more than {_MOST_STRENGTH:,}")
    if strength.denominator > 10**_FINEST_DIGITS:
        raise TooLargeError(f"{what} has a denominator of more than {_FINEST_DIGITS:,} digits")
    return strength


def read_formations(
    a: GivenFormation, b: GivenFormation
) -> tuple[tuple[Fraction, ...], tuple[Fraction, ...]]:
    """A's formation and B's as exact strengths, from numbers or from text such as "3-5-3"."""
    first, second = _read_formation(a, "A"), _read_formation(b, "B")
    if len(first) != len(second):
        raise InputError(f"A's formation has {len(first)} sectors, and B's has {len(second)}")
    read_sectors(len(first))
    return first, second


def spell_formation(formation: Formation) -> str:
    """A formation as text: whole players as 1-3-4-2-1, and other strengths rounded."""
    if all(strength == int(strength) for strength in formation):
        return "-".join(str(int(strength)) for strength in formation)
    return ", ".join(approximate(Fraction(strength), 4) for strength in formation)


def _read_formation(given: GivenFormation, team: str) -> tuple[Fraction, ...]:
    if isinstance(given, str):
        separator = "," if "," in given else r"\s*(?<![eE])[-–]\s*|\s+"
        parts: list[object] | None = list(re.split(separator, given.strip()))
    else:
        parts = _in_order(given)
    if parts is None or len(parts) < 2 or any(isinstance(p, str) and not p for p in parts):
        raise InputError(
            f"{team}'s formation {excerpt(repr(given))}: "
            "give the strength in each sector, as in 3-5-3 or 2.5,6,2.5"
        )
    return tuple(
        read_strength(part, f"{team}'s strength in sector {sector}")
        for sector, part in enumerate(parts, 1)
    )


def _in_order(value: object) -> list[object] | None:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set):
        return list(value)
    return None
