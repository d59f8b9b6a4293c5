"""Numbers and lists, as the descriptions write them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

SPELT = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight"}


def listed(words: Iterable[str], last: str = "or") -> str:
    """Words with `last` before the final one, such as `spades, hearts or clubs`."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def figure(number: float) -> str:
    """A whole number, or one with a half, such as `2½`."""
    return f"{int(number) or ''}½" if number % 1 else str(int(number))


def span(least: float, most: float, *, is_open: bool = False) -> str:
    """A range such as `12-14`, or `12+` if its top is no news."""
    if least == most:
        return figure(least)
    return f"{figure(least)}+" if is_open else f"{figure(least)}-{figure(most)}"


def runs(values: Sequence[float], possible: Sequence[float]) -> list[tuple[float, float]]:
    """The ends of each stretch of `values` that no other `possible` value interrupts."""
    stretches = (list(own) for is_held, own in groupby(possible, values.__contains__) if is_held)
    return [(own[0], own[-1]) for own in stretches]
