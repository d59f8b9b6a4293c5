"""Which recorded tables a system is compared with, and whose seats it takes at each."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, get_args

from blockgames._support.files import FilePath, naming
from blockgames._support.notices import FileNotices
from blockgames.bidding.analysis.sides import chosen_sides
from blockgames.bidding.matches.boards import MatchBoard, RecordedBoards, check_count
from blockgames.bridge import Auction, Record
from blockgames.bridge.records.reading import (
    SET_ASIDE,
    doubt_assumed_boards,
    is_title,
    read_records,
    records_set_aside,
)
from blockgames.bridge.records.tags import PLAYERS
from blockgames.errors import InputError

Reason: TypeAlias = Literal[
    "faulty",
    "no whole deal",
    "no auction",
    "unfinished auction",
    "passed out",
    "other players",
    "contested",
    "past the count",
]
"""Why a record is left out. The first that applies is the one counted."""


class Seating(NamedTuple):
    """A recorded table, and the side whose seats the system takes there."""

    file: str
    record: Record
    board: MatchBoard
    side: str
    is_contested: bool


@dataclass(frozen=True)
class Selection:
    """Which tables are asked for."""

    side: str | None
    player: str | None
    contested: bool

    def sides_in(self, record: Record) -> list[str]:
        """The sides that did more than pass and are asked for, from the one that opened."""
        asked = chosen_sides(record, self.side, self.player)
        return [side for side in _bidding_sides(record.auction) if side in asked]

    def reason_against(self, record: Record) -> Reason | None:
        """Why a sound record with a whole deal is left out, if it is."""
        if not len(record.auction):
            return "no auction"
        if not record.auction.is_over:
            return "unfinished auction"
        if not (bidders := _bidding_sides(record.auction)):
            return "passed out"
        if not self.sides_in(record):
            return "other players"
        return "contested" if len(bidders) > 1 and not self.contested else None


def seatings(
    paths: Sequence[FilePath], selection: Selection, count: int | None, *, strict: bool
) -> tuple[list[Seating], dict[str, int]]:
    """The first `count` tables that are asked for, and how many records each reason left out."""
    check_count(count)
    _check_distinct(paths)
    recorded = RecordedBoards()
    seated, left_out, is_player_seen = list[Seating](), Counter[Reason](), False
    for path in paths:
        notices = FileNotices(path, strict=strict)
        records = _sound_records(path, notices, with_players=selection.player is not None)
        left_out["faulty"] += records_set_aside(notices)
        before = len(seated)
        for record in records:
            is_player_seen |= bool(chosen_sides(record, None, selection.player))
            if record.deal is None:
                left_out["no whole deal"] += 1
                continue
            # A table that is left out may still be the one that has the deal's tricks.
            board = recorded.add(record, record.deal, notices)
            if reason := selection.reason_against(record):
                left_out[reason] += 1
            elif len(seated) == count:
                left_out["past the count"] += 1
            else:
                # Never both sides of one table: its score would cancel from their summed gains.
                side = selection.sides_in(record)[0]
                is_contested = len(_bidding_sides(record.auction)) > 1
                seated.append(Seating(str(path), record, board, side, is_contested))
        doubt_assumed_boards((seating.record for seating in seated[before:]), notices)
        notices.warn()
        check_count(len(seated) or None)
    reasons = {reason: left_out[reason] for reason in get_args(Reason) if left_out[reason]}
    if not seated:
        named = ", ".join(map(str, paths))
        if selection.player is not None and not is_player_seen:
            raise InputError(f"{named}: no record has a player called {selection.player!r}")
        causes = ", ".join(f"{reason} ({number:,})" for reason, number in reasons.items())
        raise InputError(f"{named}: no table can be compared: {causes or 'there is no board'}")
    return seated, reasons


def _check_distinct(paths: Sequence[FilePath]) -> None:
    if not paths:
        raise InputError("there is no file of tables")
    seen = set()
    for path in paths:
        if (place := os.path.realpath(path)) in seen:
            raise InputError(f"{path}: the file is given twice")
        seen.add(place)


def _sound_records(path: FilePath, notices: FileNotices, *, with_players: bool) -> list[Record]:
    """The records of play, but for those whose auction and contract contradict each other."""
    uses = ("hands", "start", "auction", "contract", "double_dummy", *PLAYERS * with_players)
    sound = []
    for record in read_records(path, uses, notices):
        reached, stated = record.auction.contract, str(record.contract or "Pass")
        if reached not in (None, stated):
            cause = f"the auction ends in {reached}, but the contract is given as {stated}"
            with naming(path):
                notices.fault(f"line {record.line}: {cause}", SET_ASIDE)
        elif not is_title(record):
            sound.append(record)
    return sound


def _bidding_sides(auction: Auction) -> list[str]:
    """The sides that bid or doubled, from the one that opened."""
    seats = (auction.seat_of(at) for at, call in enumerate(auction.calls) if call != "Pass")
    return list(dict.fromkeys("NS" if seat in "NS" else "EW" for seat in seats))
