"""LIN, the format of Bridge Base Online: single boards, and matches shown on vugraph.

A file is a run of `key|value|`. Hands and players are listed from South, clockwise.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from blockgames._support.notices import FileNotices
from blockgames._support.numbers import excerpt
from blockgames.bridge.auction import Auction, contract_parts, numbered_board
from blockgames.bridge.cards import RANKS, SEATS
from blockgames.bridge.hands import read_hands
from blockgames.bridge.lin import FROM_SOUTH
from blockgames.bridge.records.tags import LONGEST_VALUE, Tag, Tags, Word, tags_at
from blockgames.bridge.records.values import is_passed_out, read_calls
from blockgames.errors import InputError

_PLAYERS = ("south", "west", "north", "east")
_VULNERABLE = {"o": "None", "0": "None", "-": "None", "n": "NS", "e": "EW", "b": "All"}
_OF_A_BOARD = ("qx", "md", "sv", "ah", "mc")

# A key is sought afresh after each value, so a stray bar in a comment does not shift the rest.
_PAIR = re.compile(r"(?<![^|\s])([A-Za-z]{2})\|([^|]*+)(?:\||\Z)")
_CALL = re.compile(r"[1-7](?:NT|[CDHSN])|PASS|DBL|RDBL|XX|[PDRX]|[^\s!*-]", re.IGNORECASE)
_HAND = re.compile("".join(f"(?:{suit}([^SHDC]*))?" for suit in "SHDC"))
# A name may have commas in it, so the fields are told by the numbers between them.
_TITLE = re.compile(
    r"(?P<event>.*?), *(?P<scoring>[A-Za-z]?) *, *(?P<first>[0-9]{1,6}) *, *(?P<last>[0-9]{1,6}) *,"
    r"(?P<home>.*?),[-0-9. ]*+,(?P<away>.*),[-0-9. ]*+"
)
_LONGEST_TITLE = 500
_RESULT = re.compile(r"([1-7])(NT|[CDHSN])([NESW])(X{0,2})(=|[-+][0-9]{1,2})")


class _Pair(NamedTuple):
    line: int
    key: str
    value: str


_NO_PLAYERS = _Pair(0, "pn", "")


@dataclass
class _Board:
    """What one table's part of the file says."""

    line: int
    values: dict[str, _Pair] = field(default_factory=dict)
    calls: list[Word] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)

    def value(self, key: str) -> str:
        return self.values[key].value if key in self.values else ""

    def read(self, pair: _Pair) -> None:
        if pair.key == "mb":
            self.calls += (Word(pair.line, call) for call in _CALL.findall(pair.value))
        elif pair.key == "pc":
            self.cards += re.findall(r"\S\S?", pair.value.upper().replace("10", "T"))
        else:
            if pair.key == "qx":  # Players above it were the header's, and it may list its own.
                self.values.pop("pn", None)
            self.values[pair.key] = pair

    def is_ended_by(self, key: str) -> bool:
        """Whether a key belongs to the next board."""
        keys = list(self.values)
        if key in ("sv", "ah"):  # In a few files these come before the deal.
            return "md" in keys and key in keys[: keys.index("md")]
        if key == "vg":
            return True
        return key in ("qx", "md", "pn") and (key in keys or bool(self.calls))


@dataclass
class _Match:
    """The tables under one title. A vugraph file's header lists its teams and their results."""

    notices: FileNotices
    tags: Tags = field(default_factory=dict)
    boards: range = range(0)
    results: dict[tuple[str, str], _Pair] = field(default_factory=dict)
    """The header's results, by board and room."""
    players: _Pair = _NO_PLAYERS
    _shown: dict[object, Tags] = field(default_factory=dict)

    def read(self, pair: _Pair) -> None:
        """Take a title, a list of results or a list of players."""
        if pair.key == "pn":
            self.players = pair
        elif pair.key == "vg" and (title := _TITLE.fullmatch(pair.value[:_LONGEST_TITLE])):
            event, _, stage = (part.strip() for part in title["event"].rpartition(","))
            self.tags = tags_at(pair.line, event=event, stage=stage)
            if title["scoring"].upper() != "P":  # A pairs event has no teams, and no two rooms.
                home, away = title["home"].strip(), title["away"].strip()
                self.tags |= tags_at(pair.line, hometeam=home, visitteam=away)
                self.boards = range(int(title["first"]), int(title["last"]) + 1)
        elif pair.key == "rs":
            tables = ((str(board), room) for board in self.boards for room in ("Open", "Closed"))
            for table, text in zip(tables, pair.value.upper().split(","), strict=False):
                self.results |= {table: pair._replace(value=text.strip())} if text.strip() else {}

    def add(self, board: _Board) -> None:
        """Take what the file shows of one table, unless that is only a list of players."""
        first = board.values.get("qx") or board.values.get("md")
        line = first.line if first else board.line
        place = re.match(r"([oc]?)0*([0-9]{1,9})", board.value("qx").lower())
        titled = re.search(r"[0-9]+", board.value("ah"))
        room = {"o": "Open", "c": "Closed"}.get(place[1], "") if place else ""
        # In a player's own boards, qx only counts them, and the heading has the real number.
        number = place[2] if place and (self.boards or not titled) else titled[0] if titled else ""
        tags = _deal(board)
        if not (place or board.calls or (first and tags)):
            return
        tags = self._table(line, number, room) | tags
        if board.calls:
            tags["auction"] = Tag(board.calls[0].line, "", board.calls)
        played = _played_result(board, tags)
        if listed := self.results.get((number, room)):
            played = _reconciled(played, _listed_result(listed), self.notices)
        if self.results and place and int(place[2]) not in self.boards:
            doubt = "the title's boards do not include this one, so its list of results is not used"
            self.notices.doubt(line, doubt)
            self.results = {}
        key = (number, room) if self.boards and room else len(self._shown)
        if key in self._shown:
            self.notices.doubt(line, "the table is shown again, and counts once")
        if board.calls or key not in self._shown:
            self._shown[key] = tags | played

    def records(self) -> Iterator[Tags]:
        """The tables that were shown, and then those of which there is only the result."""
        yield from self._shown.values()
        for (board, room), result in self.results.items():
            if (board, room) not in self._shown:
                tags = self._table(result.line, board, room) | _listed_result(result)
                yield tags | tags_at(result.line, vulnerable=numbered_board(int(board)).vulnerable)

    def _table(self, line: int, board: str, room: str) -> Tags:
        """The tags that the header gives one table."""
        names = [name.strip() for name in self.players.value.split(",", 8)]
        seated = names[4:8] if room == "Closed" and len(names) >= 8 else names[:4]
        players = tags_at(self.players.line, **dict(zip(_PLAYERS, seated, strict=False)))
        return tags_at(line, board=board, room=room) | self.tags | players


def lin_records(text: str, notices: FileNotices) -> Iterator[Tags]:
    """The tags of each table's record."""
    records = (tags for match in _matches(text, notices) for tags in match.records())
    if (first := next(records, None)) is None:
        raise InputError("there is no board, such as md|1S...|, so this is not LIN")
    return chain([first], records)


def _matches(text: str, notices: FileNotices) -> Iterator[_Match]:
    match, board = _Match(notices), None
    for pair in _pairs(text):
        if board and board.is_ended_by(pair.key):
            match.add(board)
            board = None
        if pair.key == "vg":
            yield match
            match = _Match(notices)
        match.read(pair)
        if pair.key in (*_OF_A_BOARD, "pn", "mb", "pc"):
            board = board or _Board(pair.line)
            board.read(pair)
    if board:
        match.add(board)
    yield match


def _pairs(text: str) -> Iterator[_Pair]:
    line, counted = 1, 0
    for found in _PAIR.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        # What is cut off here leaves a value that is still too long, and is refused as such.
        yield _Pair(line, found[1].lower(), found[2][: 2 * LONGEST_VALUE].replace("\n", "").strip())


def _deal(board: _Board) -> Tags:
    tags: Tags = {}
    if sides := board.values.get("sv"):
        tags |= tags_at(sides.line, vulnerable=_VULNERABLE.get(sides.value.lower(), sides.value))
    if dealt := board.values.get("md"):
        digit, cards = re.split(r"(?![0-9])", "".join(dealt.value.upper().split()), maxsplit=1)
        dealer = dict(zip("1234", FROM_SOUTH, strict=True)).get(digit, digit.strip("0"))
        hands = [*map(_hand, cards.rstrip(",").split(",")), "-", "-", "-"]
        deal = "S:" + " ".join(hands[: max(4, len(hands) - 3)]) if cards.strip(",") else ""
        tags |= tags_at(dealt.line, dealer=dealer, deal=deal)
    return tags


def _hand(text: str) -> str:
    """A hand as PBN writes it. One that cannot be read is left for the record to refuse."""
    found = _HAND.fullmatch(text)
    return text if found is None else ".".join(found.groups("")) if any(found.groups()) else "-"


def _played_result(board: _Board, tags: Tags) -> Tags:
    """The contract that the calls reach, and the tricks that were claimed or played for."""
    claim = board.values.get("mc")
    result = tags_at(claim.line, result=claim.value) if claim else {}
    with suppress(InputError, KeyError):  # The record reports a faulty auction or deal.
        calls = (call.text for call in board.calls)
        bid, declarer = contract_parts(read_calls(calls, Auction(dealer=tags["dealer"].value)))
        line = tags["auction"].line
        result |= tags_at(line, contract=bid, declarer=declarer)
        if declarer and "result" not in result and len(board.cards) == 52:
            won = _tricks_won(board.cards, tags["deal"].value, bid[1], declarer)
            fault = "" if won is not None else f"line {line}: the cards played do not fit the deal"
            result["result"] = Tag(line, "" if won is None else str(won), fault=fault)
    return result


def _tricks_won(cards: list[str], deal: str, trumps: str, declarer: str) -> int | None:
    """Declarer's tricks, or None if someone plays a card that he does not hold."""
    holder = {
        suit + rank: SEATS.index(seat)
        for seat, hand in read_hands(deal).items()
        for suit, ranks in zip("SHDC", hand.suits, strict=True)
        for rank in ranks
    }
    won, leader = 0, SEATS.index(declarer) + 1
    for trick in (cards[at : at + 4] for at in range(0, len(cards), 4)):
        if [holder.pop(card, None) for card in trick] != [(leader + at) % 4 for at in range(4)]:
            return None
        strengths = [
            (s == trumps, s == trick[0][0], RANKS.index(rank)) for s, rank in map(tuple, trick)
        ]
        leader += strengths.index(max(strengths))
        won += (leader - SEATS.index(declarer)) % 2 == 0
    return won


def _listed_result(listed: _Pair) -> Tags:
    """The tags for an entry such as 4SNx-1."""
    if is_passed_out(listed.value):
        return tags_at(listed.line, contract="Pass")
    if not (found := _RESULT.fullmatch(listed.value)):
        fault = f"line {listed.line}: {excerpt(listed.value)!r} is not a result, such as 4SNx-1"
        return {"contract": Tag(listed.line, "", fault=fault)}
    level, strain, declarer, risk, over = found.groups()
    taken = 6 + int(level) + int(over.replace("=", "0"))
    bid = level + strain[0] + risk
    return tags_at(listed.line, contract=bid, declarer=declarer, result=str(taken))


def _reconciled(played: Tags, listed: Tags, notices: FileNotices) -> Tags:
    """The list of results is the official one, unless it seems to be about another board."""
    if listed["contract"].fault and "result" in played:
        notices.fault(listed["contract"].fault, "the board's own result is used")
        return played
    differing = {n for n in played.keys() & listed.keys() if played[n].value != listed[n].value}
    if differing - {"result"} and not listed["contract"].fault:
        line = played["contract"].line
        fault = f"line {line}: the auction ends in another contract than the list of results gives"
        return {"contract": Tag(line, "", fault=fault)}
    if "result" in differing:
        doubt = "the list of results gives other tricks than the play, and the list counts"
        notices.doubt(played["result"].line, doubt)
    return listed
