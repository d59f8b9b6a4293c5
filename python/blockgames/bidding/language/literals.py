"""Numbers, ranges and shapes, as a system writes them."""

import re
from fractions import Fraction
from typing import NamedTuple

from blockgames.bidding.language.parsing import Source, Syntax

LARGEST = 10_000

_LONGEST_NUMBER = 9


class Shape(NamedTuple):
    """Four lengths from spades. Those in the same group may change places."""

    lengths: list[int]
    groups: list[int]


def read_number(source: Source, at: Syntax, text: str) -> Fraction:
    """A whole number, or one that ends in a half: `2.5` or `2½`."""
    if len(text) > _LONGEST_NUMBER or (number := Fraction(text.replace("½", ".5"))) > LARGEST:
        raise source.error(at, f"numbers can be at most {LARGEST:,}")
    if number.denominator > 2:
        raise source.error(at, f"{text} is neither a whole number nor a half")
    return number


def read_range(source: Source, at: Syntax, text: str) -> tuple[Fraction, Fraction]:
    """The ends of a range such as `15-17`."""
    least, most = (read_number(source, at, end) for end in re.split("[-–]", text))
    if least > most:
        raise source.error(at, f"the range {text} is empty; write the smaller number first")
    return least, most


def read_shape(source: Source, text: Syntax) -> Shape:
    """A shape in any order (`4333`), from spades (`4=4=1=4`), or partly so (`5(431)`)."""
    has_separators, is_ordered = bool(re.search("[-=]", text)), bool(re.search("[=(]", text))
    length = "[0-9]+" if has_separators else "[0-9]"
    shape = Shape([], [])
    for group, part in enumerate(re.findall(rf"\(.*?\)|{length}", text)):
        # Two digits in brackets are two suits, unless a dash parts the lengths there too.
        for digits in re.findall("[0-9]" if part[0] == "(" and "-" not in part else "[0-9]+", part):
            shape.lengths.append(int(read_number(source, text, digits)))
            shape.groups.append(group * is_ordered)
    is_mixed = {"-", "="} <= set(re.sub(r"\(.*?\)", "", text))
    if len(shape.lengths) != 4 or sum(shape.lengths) != 13 or is_mixed:
        raise source.error(text, f"{text} is not four lengths that add up to 13")
    return shape
