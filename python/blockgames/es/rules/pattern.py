"""Sets of whole numbers such as `3`, `2+` and `odd`, from which shapes and claims are written."""

import re
from typing import NamedTuple

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError, TooLargeError

LARGEST = 999


class Pattern(NamedTuple):
    """The numbers `least + step * k` for k = 0, 1, 2 and so on. A step of 0 gives one number."""

    least: int
    step: int = 0

    def allows(self, number: int) -> bool:
        """Whether the number is in the set."""
        beyond = number - self.least
        return beyond == 0 or (beyond > 0 and self.step > 0 and beyond % self.step == 0)

    def less_one(self) -> "Pattern | None":
        """What can remain of a run after its first letter, or None if the run must be empty."""
        if self.least > 0:
            return Pattern(self.least - 1, self.step)
        return Pattern(self.step - 1, self.step) if self.step else None

    def plus(self, number: int) -> "Pattern":
        """The same numbers with so many added to each."""
        return Pattern(self.least + number, self.step)

    def listed(self) -> str:
        """The pattern's first few numbers as text, such as "3, 5, 7, ..."."""
        least, step = self
        return f"{least}, {least + step}, {least + 2 * step}, ..." if step else str(least)

    def __str__(self) -> str:
        if self in _NAMES:
            return _NAMES[self]
        return f"{self.least}{({0: '', 1: '+'}).get(self.step, f'+{self.step}k')}"


_NAMES = {Pattern(0, 1): "any", Pattern(0, 2): "even", Pattern(1, 2): "odd"}
_BY_NAME = {name: pattern for pattern, name in _NAMES.items()}


def claim(winner: int, a: Pattern, b: Pattern, *, normal: bool = False) -> str:
    """The theorem that one player wins misère play at these sizes, or its form for normal play."""
    sizes = f"b = {b.plus(normal).listed()} and a = {a.plus(normal).listed()}"
    return f"Player {winner} wins {'normal' if normal else 'misère'} play for {sizes}"


def read_pattern(value: object, *, is_size: bool = False) -> Pattern:
    """A pattern that a user gave, in any letter case, if its numbers are within the limit.

    A size may start one later, since that is where `1+999k` has its first game.
    """
    text = str(value).strip().lower()
    if max((pattern := parse_pattern(text)).plus(-is_size)) > LARGEST:
        raise TooLargeError(f"{text}: the numbers in a pattern can be at most {LARGEST}")
    return pattern


def parse_pattern(text: str) -> Pattern:
    """The pattern that prints as `text`: `3`, `3+`, `3+2k`, `any`, `even` or `odd`."""
    if text in _BY_NAME:
        return _BY_NAME[text]
    found = re.fullmatch(r"([0-9]{1,9})(\+(?:([0-9]{1,9})k)?)?", text)
    if found is None:
        raise InputError(
            f"{excerpt(text)!r} is not a pattern such as 3, 3+, 3+2k, any, even or odd"
        )
    return Pattern(int(found[1]), int(found[3] or 1) if found[2] else 0)
