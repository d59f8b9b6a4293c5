"""Headings that name an auction, such as `** 1H--1S`, which the tables below them continue."""

import re
from itertools import takewhile
from typing import NamedTuple

from blockgames._support.notices import Doubts
from blockgames.bidding.documents.bml.markup.calls import read_word
from blockgames.bidding.documents.bml.markup.lines import Line
from blockgames.bidding.documents.bml.markup.rows import JOINTS, Row, without_links
from blockgames.bridge.auction import FIRST_BID

HEADING = re.compile(r"(\*+)\s+(.*)")

_STARTS_ANEW = (
    "the heading names an auction, but the table below does not fit it and starts anew; "
    "give it a first line such as 1N-2C-"
)
_GOES_ON = (
    "the table is read as going on from the auction in the heading above it; "
    "if it starts anew, put another heading between them"
)
_LONGEST_AUCTION = 60


class _Heading(NamedTuple):
    line: Line
    level: int
    words: list[str]
    """The heading's calls as written. The last may be no call, as in 2C--2D--3C+."""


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
        words, is_all = _auction_in(text)
        if words:
            self._open.append(_Heading(line, len(stars), words))
        self._is_plain = is_all and len(words) > 1

    def prefix_for(self, first: Row) -> Line | None:
        """The line, such as `1H-1S-`, that a table with this first row leaves to its heading."""
        is_plain, self._is_plain = self._is_plain, False
        if not self._open or len(first.words) != 1 or first.is_prefix:
            return None  # A table that begins with a sequence says where it belongs.
        (line, _, words), [call] = self._open[-1], first.words
        if len(words) > 1 and _share_a_bid(call, words[-1].rstrip("+")):
            # The table says what the heading's last call means.
            words, is_plain = words[:-1], False
        elif _share_a_bid(call, words[0]):
            # The tables here are written from the opening bid on, so the heading is only a title.
            self._open.pop()
            return None
        elif not _can_follow(call, words):
            if len(words) > 1:
                self._doubts.add(line.place, _STARTS_ANEW)
            return None
        if not is_plain:
            self._doubts.add(first.line.place, _GOES_ON)
        return line._replace(text=f"{first.line.indent}{'-'.join(words)}-")


def _auction_in(text: str) -> tuple[list[str], bool]:
    """The calls that a heading names, and whether it says nothing else. A lone call must not."""
    parts = re.sub(rf" ?([{JOINTS}]) ?|:(?=\S)", r"-", without_links(text)).split()
    if all(map(read_word, parts)):
        parts = ["-".join(parts)]
    for part in parts:
        words = re.findall("[^-]+", part.rstrip(":"))
        calls = list(takewhile(read_word, words))
        if re.match("[1-7]", "".join(words[len(calls) :])):
            calls = words[: len(calls) + 1]
        is_all = len(parts) == 1 and calls == words
        starts = calls and read_word(calls[0]) and re.match(r"\(?[1-7]|P\b", calls[0])
        if starts and len(calls) <= _LONGEST_AUCTION and (len(calls) > 1 or is_all):
            return calls, is_all
    return [], False


def _share_a_bid(one: str, other: str) -> bool:
    """Whether two words can be one side's same bid, which cannot follow itself."""
    return one.startswith("(") == other.startswith("(") and bool({*_bids(one)} & {*_bids(other)})


def _bids(text: str) -> list[int]:
    word = read_word(text)
    calls = [option.call for option in word.options(b"", {})] if word else []
    return [call for call in calls if call >= FIRST_BID]


def _can_follow(text: str, words: list[str]) -> bool:
    """Whether a word may be the next call. One that is no bid is given the benefit of the doubt."""
    reached = max(min(_bids(word), default=0) for word in words)
    return all(map(read_word, words)) and max(_bids(text), default=reached + 1) > reached
