"""LIN, the format of Bridge Base Online: single boards, and matches shown on vugraph.

A file is a run of `key|value|`. Hands and players are listed from South, clockwise.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from blockgames._notices import FileNotices
from blockgames._numbers import excerpt
from blockgames.bridge.auction import Auction, numbered_board
from blockgames.bridge.cards import RANKS, SEATS
from blockgames.bridge.hands import read_hands
from blockgames.bridge.records.tags import LONGEST_VALUE, Tag, Tags, Word, tags_at
from blockgames.bridge.records.values import is_passed_out, read_calls
from blockgames.errors import InputError

_FROM_SOUTH = "SWNE"
_PLAYERS = ("south", "west", "north", "east")
_VULNERABLE = {"o": "None", "0": "None", "-": "None", "n": "NS", "e": "EW", "b": "All"}
_OF_A_BOARD = ("qx", "md", "sv", "ah", "mc")

# A key is sought afresh after each value, so a stray bar in a comment does not shift the rest.
_PAIR = re.compile(r"(?<![^|\s])([A-Za-z]{2})\|([^|]*+)(?:\||\Z)")
_CALL = re.compile(r"[1-7](?:NT|[CDHSN])|PASS|DBL|RDBL|XX|[PDRX]|[^\s!*-]", re.IGNORECASE)
_HAND = re.compile("".join(f"(?:{suit}([^SHDC]*))?" for suit in "SHDC"))
_RESULT = re.compile(r"([1-7])(NT|[CDHSN])([NESW])(X{0,2})(=|[-+][0-9]{1,2})")


class _Pair(NamedTuple):
    line: int
    key: str
    value: str


@dataclass
class _Board:
    """What one table's part of the file says."""

    line: int
    values: dict[str, _Pair] = field(default_factory=dict)
    calls: list[Word] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)

    def value(self, key: str) -> str:
        return self.values[key].value if key in self.values else ""

    def is_ended_by(self, key: str) -> bool:
        """Whether a key belongs to the next board."""
        if key in ("vg", "pn"):
            return bool(self.calls) or key in self.values or (key == "vg" and "md" in self.values)
        return key in ("qx", "md") and (key in self.values or bool(self.calls))


@dataclass
class _Match:
    """The header of a vugraph file: its teams, and the results by board and room."""

    tags: Tags = field(default_factory=dict)
    first_board: int | None = None
    results: dict[tuple[str, str], _Pair] = field(default_factory=dict)
    players: _Pair = _Pair(0, "pn", "")  # noqa: RUF009

    def read(self, pair: _Pair) -> None:
        """Take a title, a list of results or a list of players."""
        fields = [text.strip() for text in pair.value.split(",")]
        if pair.key == "pn":
            self.players = pair
        elif pair.key == "vg" and len(fields) >= 9:
            *title, stage, scoring, first, _, home, _, away, _ = fields
            self.tags = tags_at(pair.line, event=", ".join(title), stage=stage)
            if scoring.upper() != "P":  # A pairs event has no teams, and no two rooms.
                self.tags |= tags_at(pair.line, hometeam=home, visitteam=away)
                self.first_board = int(first) if re.fullmatch("[0-9]{1,6}", first) else None
        elif pair.key == "rs" and self.first_board is not None:
            for at, text in enumerate(fields):
                table = str(self.first_board + at // 2), ("Open", "Closed")[at % 2]
                self.results |= {table: pair._replace(value=text.upper())} if text else {}

    def table(self, line: int, board: str, room: str) -> Tags:
        """The tags that the header gives one table."""
        names = [name.strip() for name in self.players.value.split(",", 8)]
        seated = names[4:8] if room == "Closed" and len(names) >= 8 else names[:4]
        players = tags_at(self.players.line, **dict(zip(_PLAYERS, seated, strict=False)))
        return tags_at(line, board=board, room=room) | self.tags | players

    def tables_not_shown(self) -> Iterator[Tags]:
        """Those that are left in the list of results, once the others have been taken."""
        for (board, room), result in self.results.items():
            tags = self.table(result.line, board, room) | _listed_result(result)
            yield tags | tags_at(result.line, vulnerable=numbered_board(int(board)).vulnerable)


def lin_records(text: str, notices: FileNotices) -> Iterator[Tags]:
    """The tags of each table's record."""
    is_empty = True
    for tags in _records(text, notices):
        is_empty = False
        yield tags
    if is_empty:
        raise InputError("there is no board, such as md|1S...|, so this is not LIN")


def _records(text: str, notices: FileNotices) -> Iterator[Tags]:
    match, board = _Match(), None
    for pair in _pairs(text):
        if board and board.is_ended_by(pair.key):
            yield from _finished(board, match, notices)
            board = None
        if pair.key == "vg":
            yield from match.tables_not_shown()
            match = _Match()
        if pair.key in ("vg", "rs", "pn"):
            match.read(pair)
        if pair.key in (*_OF_A_BOARD, "pn", "mb", "pc"):
            board = board or _Board(pair.line)
            if pair.key == "mb":
                board.calls += (Word(pair.line, call) for call in _CALL.findall(pair.value))
            elif pair.key == "pc":
                board.cards += re.findall(r"\S\S?", pair.value.upper().replace("10", "T"))
            else:
                board.values[pair.key] = pair
    if board:
        yield from _finished(board, match, notices)
    yield from match.tables_not_shown()


def _pairs(text: str) -> Iterator[_Pair]:
    line, counted = 1, 0
    for found in _PAIR.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        # What is cut off here leaves a value that is still too long, and is refused as such.
        yield _Pair(line, found[1].lower(), found[2][: 2 * LONGEST_VALUE].replace("\n", "").strip())


def _finished(board: _Board, match: _Match, notices: FileNotices) -> Iterator[Tags]:
    """The board's record, unless it is only a list of players."""
    first = board.values.get("qx") or board.values.get("md")
    if not (first or board.calls):
        return
    line = first.line if first else board.line
    place = re.match(r"([oc]?)0*([0-9]+)", board.value("qx").lower())
    titled = re.search(r"[0-9]+", board.value("ah"))
    room = {"o": "Open", "c": "Closed"}.get(place[1], "") if place else ""
    # In a player's own boards, qx only counts them, and the heading has the real number.
    is_numbered = place and (match.first_board is not None or not titled)
    number = place[2] if place and is_numbered else titled[0] if titled else ""
    tags = match.table(line, number, room) | _deal(board)
    if board.calls:
        tags["auction"] = Tag(board.calls[0].line, "", board.calls)
    played = _played_result(board, tags)
    if listed := match.results.pop((number, room), None):
        played = _reconciled(played, _listed_result(listed), notices)
    yield tags | played


def _deal(board: _Board) -> Tags:
    tags: Tags = {}
    if sides := board.values.get("sv"):
        tags |= tags_at(sides.line, vulnerable=_VULNERABLE.get(sides.value.lower(), sides.value))
    if dealt := board.values.get("md"):
        digit, cards = re.split(r"(?![0-9])", "".join(dealt.value.upper().split()), maxsplit=1)
        dealer = dict(zip("1234", _FROM_SOUTH, strict=True)).get(digit, digit.strip("0"))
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
        bid, declarer = read_calls(calls, Auction(dealer=tags["dealer"].value))._bid_and_declarer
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
