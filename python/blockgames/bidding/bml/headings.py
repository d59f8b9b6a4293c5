"""Headings that name an auction, such as `** 1H--1S`, which the tables below them continue."""

import re
from itertools import takewhile
from typing import NamedTuple

from blockgames._notices import Doubts
from blockgames.bidding.bml.calls import FIRST_BID, read_word
from blockgames.bidding.bml.lines import Line
from blockgames.bidding.bml.rows import JOINTS, Row, without_links

HEADING = re.compile(r"(\*+)\s+(.*)")

_STARTS_ANEW = (
    "the heading names an auction, but the table below does not fit it and starts anew; "
    "give it a first line such as 1N-2C-"
)
_GOES_ON = "the table is read as going on from the auction in the heading above it"


class _Heading(NamedTuple):
    line: Line
    level: int
    words: list[str]
    """Its calls as written. The last may be no call, as in 2C--2D--3C+."""


class Headings:
    """The heading in force, which lasts until another of the same rank or a higher one."""

    def __init__(self, doubts: Doubts) -> None:
        self._doubts = doubts
        self._open: list[_Heading] = []
        self._is_plain = False
        """Whether the last heading is an auction and nothing more, with no table under it yet."""

    def add(self, line: Line, stars: str, text: str) -> None:
        """Take the next heading."""
        self._open = [heading for heading in self._open if heading.level < len(stars)]
        auction, *rest = re.sub(rf" ?([{JOINTS}]) ?", r"\1", without_links(text)).split() or [""]
        words = re.findall(f"[^{JOINTS}]+", auction.rstrip(":"))
        calls = list(takewhile(read_word, words))
        named = (
            words[: len(calls) + 1] if re.match("[1-7]", "".join(words[len(calls) :])) else calls
        )
        is_bare = not rest and named == words
        if calls and re.match(r"\(?[1-7]|P", calls[0]) and (len(named) > 1 or is_bare):
            self._open.append(_Heading(line, len(stars), named))
        self._is_plain = is_bare and len(named) > 1

    def prefix_for(self, first: Row) -> Line | None:
        """The line, such as `1H-1S-`, that a table with this first row leaves to its heading."""
        is_plain, self._is_plain = self._is_plain, False
        if not self._open or not first.words:
            return None
        line, _, words = self._open[-1]
        is_sequence = len(first.words) > 1 or first.is_prefix
        if len(words) > 1 and not is_sequence and _is_same(first.words[0], words[-1].rstrip("+")):
            # The table says what the heading's last call means.
            words, is_plain = words[:-1], False
        elif _is_same(first.words[0], words[0]):
            return None
        elif is_sequence or not _can_follow(first.words[0], words):
            if len(words) > 1 and not is_sequence:
                self._doubts.add(line.place, _STARTS_ANEW)
            return None
        if not is_plain:
            self._doubts.add(first.line.place, _GOES_ON)
        return line._replace(text=f"{first.line.indent}{'-'.join(words)}-")


def _is_same(one: str, other: str) -> bool:
    """Whether two words are the same bid. One pass or double can follow another."""
    word = read_word(one)
    return word is not None and word == read_word(other) and bool(_bids(one))


def _bids(text: str) -> list[int]:
    word = read_word(text)
    calls = [option.call for option in word.options(b"", {})] if word else []
    return [call for call in calls if call >= FIRST_BID]


def _can_follow(text: str, words: list[str]) -> bool:
    """Whether a word may be the next call. One that is no bid is given the benefit of the doubt."""
    reached = max(min(_bids(word), default=0) for word in words)
    return all(map(read_word, words)) and max(_bids(text), default=reached + 1) > reached
