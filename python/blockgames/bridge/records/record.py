"""Makes a record from its tags, a part at a time, so that a fault spoils only what needs it."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

from blockgames._support.files import naming
from blockgames._support.notices import FileNotices
from blockgames.bridge.auction import Auction, contract_parts, numbered_board
from blockgames.bridge.cards import SEATS, read_seat
from blockgames.bridge.hands import Deal, Hand, read_hands
from blockgames.bridge.records import tricks, values
from blockgames.bridge.records.tables import MOST_COLUMNS, table_rows
from blockgames.bridge.records.tags import LONGEST_VALUE, UNKNOWN, Tags
from blockgames.bridge.scoring import Contract
from blockgames.errors import InputError

_Part = TypeVar("_Part")


@dataclass(frozen=True)
class Record:
    """One board of a PBN, LIN or USEBIO file. What it does not give is None."""

    line: int
    """The line of the file at which the record begins."""
    tags: Mapping[str, str]
    """The values of the record's tags, by their PBN names in lower case."""
    hands: Mapping[str, Hand]
    """The hands that are known, by seat."""
    deal: Deal | None
    """The whole deal, or None unless all four hands are known."""
    auction: Auction
    """The calls, if any. A missing dealer or vulnerability comes from the board's number."""
    contract: Contract | None
    """The contract, or None if it is not given or the board was passed out."""
    tricks: int | None
    """Declarer's tricks, or None if they are not given or the play was not finished."""
    score: int | None
    """The score to North-South: as given, or else from the contract and the tricks."""
    tables: Mapping[str, tuple[tuple[int, Mapping[str, str]], ...]]
    """Tables such as `scoretable`: each row's line, and its cells by column in lower case."""
    double_dummy: Mapping[tuple[str, str], int]
    """The plausible double-dummy tricks that the tags give, by declarer and strain."""


class Draft:
    """A record's tags, and what can be read from them.

    `faults` has the cause for each tag that is broken, and for each of these parts that cannot be
    read: hands, start (the dealer and the vulnerability), auction, contract, tricks and score.
    """

    def __init__(self, tags: Tags, notices: FileNotices) -> None:
        self._tags = tags
        self.line = (tags.get("board") or next(iter(tags.values()))).line
        for name, tag in tags.items():
            if len(tag.value) > LONGEST_VALUE:
                tag.fault = f"line {tag.line}: {name} has more than {LONGEST_VALUE:,} characters"
                tag.value = ""
            elif name.endswith("table") and tag.value.count(";") >= MOST_COLUMNS:
                tag.fault = f"line {tag.line}: the table has more than {MOST_COLUMNS} columns"
        self._known = {name: tag.value for name, tag in tags.items() if tag.value not in UNKNOWN}
        if "vulnerable" in tags and tags["vulnerable"].value == "-":
            self._known["vulnerable"] = "None"
        self.faults = {name: tag.fault for name, tag in tags.items() if tag.fault}

        self.bare_score: Literal["north-south", "declarer", "unknown"] | None = None
        """Whose the score is, where East-West declare and the Score tag names no side."""
        hands = self._part("hands", self._hands, dict[str, Hand]())
        start = self._part("start", lambda: self._start, self._numbered)
        tables = {
            name: tag.rows or table_rows(tag, notices)
            for name, tag in tags.items()
            if name.endswith("table") and (tag.words or tag.rows) and not tag.fault
        }
        self.record = Record(
            self.line,
            self._known,
            hands,
            Deal(*hands.values()) if len(hands) == len(SEATS) else None,
            self._part("auction", lambda: self._auction, start),
            self._part("contract", lambda: self._contract, None),
            self._part("tricks", self._tricks, None),
            self._part("score", self._score, None),
            tables,
            {},
        )
        """The record without its double-dummy tricks, which are judged with the whole file's."""
        listed = tables.get("optimumresulttable", ())
        self.trick_tables = [
            self._part("doubledummytricks", self._packed_tricks, tricks.Table()),
            self._part("optimumresulttable", lambda: tricks.listed_table(listed), tricks.Table()),
        ]

    @property
    def is_end_position(self) -> bool:
        """Whether the deal is an end position, in which no hand has 13 cards (PBN 3.10)."""
        hands = self._known.get("deal", "").rpartition(":")[2].split()
        sizes = {len(hand.replace(".", "")) for hand in hands if hand != "-"}
        return len(hands) == len(SEATS) and len(sizes) == 1 and 0 < max(sizes) < 13

    def auction_doubts(self) -> Iterator[str]:
        """What had to be assumed to read the auction."""
        if values.is_irregular(self._words("auction")):
            yield "the auction is read only as far as its insufficient bid or call out of turn"
        dealer = self._known.get("dealer", "")[:1].upper()
        if len(self.record.auction) and dealer not in ("", self.record.auction.dealer):
            yield "the auction does not begin with the Dealer, and the Auction tag's seat counts"

    def _part(self, name: str, read: Callable[[], _Part], otherwise: _Part) -> _Part:
        try:
            return read()
        except InputError as error:
            self.faults[name] = str(error)
            return otherwise

    def _value(self, name: str, otherwise: str = "") -> str:
        if name in self._tags and self._tags[name].fault:
            raise InputError(self._tags[name].fault)
        return self._known.get(name, otherwise)

    @contextmanager
    def _reading(self, name: str, otherwise: str = "") -> Iterator[str]:
        """Give a tag's value, and put its line on any error."""
        value = self._value(name, otherwise)
        with naming(f"line {self._tags[name].line if name in self._tags else self.line}"):
            yield value

    def _words(self, name: str) -> list[str]:
        return [word.text for word in self._tags[name].words] if name in self._tags else []

    def _hands(self) -> dict[str, Hand]:
        with self._reading("deal") as text:
            return read_hands(text) if text else {}

    @property
    def _numbered(self) -> Auction:
        number = self._known.get("board", "")
        return numbered_board(int(number) if re.fullmatch("[0-9]{1,9}", number) else 1)

    @cached_property
    def _vulnerable(self) -> str:
        with self._reading("vulnerable", self._numbered.vulnerable) as text:
            return Auction(vulnerable=text).vulnerable

    @cached_property
    def _start(self) -> Auction:
        vulnerable, words = self._vulnerable, self._words("auction")
        if (dashes := values.dashes_before(words)) < len(words) or "dealer" not in self._known:
            with suppress(InputError):  # The Dealer tag can stand in for a faulty seat.
                dealer = Auction(dealer=self._known.get("auction", "")).seat_of(dashes)
                return Auction(dealer=dealer, vulnerable=vulnerable)
        with self._reading("dealer", self._numbered.dealer) as text:
            return Auction(dealer=text, vulnerable=vulnerable)

    @cached_property
    def _auction(self) -> Auction:
        start = self._start
        with self._reading("auction", start.dealer) as seat:
            read_seat(seat)
            return values.read_calls(self._words("auction"), start)

    @cached_property
    def _bid(self) -> str:
        return self._value("contract") or contract_parts(self._auction).bid

    @cached_property
    def _declarer(self) -> str:
        return self._value("declarer").lstrip("^") or contract_parts(self._auction).declarer

    @cached_property
    def _contract(self) -> Contract | None:
        if not self._bid or values.is_passed_out(self._bid) or not self._declarer:
            return None
        with self._reading("contract"):
            return Contract(self._bid, self._declarer)

    def _tricks(self) -> int | None:
        # PBN 3.4.15: with a + in the play, the result counts only the tricks so far.
        if not self._contract or any("+" in word for word in self._words("play")):
            return None
        with self._reading("result") as text:
            return values.read_result(text, self._contract.declarer) if text else None

    def _earned(self) -> int | None:
        """The score that the contract and the tricks give."""
        if values.is_passed_out(self._bid):
            return 0
        if not self._contract or (taken := self._tricks()) is None:
            return None
        return self._contract.score(taken, self._vulnerable) if self._value("vulnerable") else None

    def _score(self) -> int | None:
        with self._reading("score") as text:
            side, points = values.read_score(text) if text else ("", None)
        if points is None:
            return self._earned()
        if side or not points:
            return -points if side == "EW" else points
        declarer = self._declarer
        with self._reading("score"):
            if not declarer:
                raise InputError(
                    f"{text!r} names no side and there is no declarer; write NS {text}"
                )
            if read_seat(declarer) in "NS":
                return points
        # By PBN 4.2.1 such a score is declarer's, but in some files it is North-South's.
        with suppress(InputError):
            if self._contract and (taken := self._tricks()) is not None:
                is_ours = (self._contract.score(taken) > 0) == (points > 0)
                self.bare_score = "north-south" if is_ours else "declarer"
                return points if is_ours else -points
        self.bare_score = "unknown"
        return -points

    def _packed_tricks(self) -> tricks.Table:
        with self._reading("doubledummytricks") as text:
            return tricks.packed_table(text) if text else {}
