"""The boards on which a system is compared, with the tricks that their files give."""

import os
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from blockgames._support.files import FilePath
from blockgames._support.notices import FileNotices
from blockgames._support.numbers import counted, whole
from blockgames.bidding.analysis.dealing import deal
from blockgames.bridge import Auction, Deal, Record
from blockgames.bridge.auction import numbered_board
from blockgames.bridge.records.reading import (
    SOLVED_AFRESH,
    doubt_assumed_boards,
    is_title,
    read_records,
)
from blockgames.errors import InputError, TooLargeError

MOST_BOARDS = 1_000_000
# A fixed seed lets the same command resume from its checkpoint.
_USUAL_COUNT, _USUAL_SEED = 1_000, 1


class MatchBoard(NamedTuple):
    """A deal, with its dealer and vulnerability, and the double-dummy tricks known so far."""

    name: str
    deal: Deal
    start: Auction
    tricks: dict[tuple[str, str], int]


class RecordedBoards:
    """The boards of some records. One that was played at several tables is there once."""

    def __init__(self) -> None:
        self.boards: dict[tuple[Deal, Auction], MatchBoard] = {}
        self._disputed: set[tuple[Deal, Auction, tuple[str, str]]] = set()

    def add(self, record: Record, cards: Deal, notices: FileNotices) -> MatchBoard:
        """The board of a record with these cards. It keeps the tricks that no record disputes."""
        name, start = record.tags.get("board", str(len(self.boards) + 1)), record.auction.before(0)
        board = self.boards.setdefault((cards, start), MatchBoard(name, cards, start, {}))
        for entry, tricks in record.double_dummy.items():
            place = cards, start, entry
            if place not in self._disputed and board.tricks.setdefault(entry, tricks) != tricks:
                self._disputed.add(place)
                del board.tricks[entry]
                doubt = "the double-dummy table differs from an earlier one of the same deal"
                notices.doubt(record.line, f"{doubt}; {SOLVED_AFRESH}")
        return board


def check_count(count: int | None) -> None:
    """Refuse a number of boards that no comparison can have."""
    if count is not None and whole(count, "count", least=1) > MOST_BOARDS:
        raise TooLargeError(f"a comparison has at most {MOST_BOARDS:,} boards")


def match_boards(
    deals: FilePath | Iterable[Deal] | None, count: int | None, seed: int | None, *, strict: bool
) -> tuple[list[MatchBoard], int | None]:
    """The first `count` boards of a file or of some deals, or random ones with their seed."""
    check_count(count)
    if deals is None:
        deals = deal(count=count or _USUAL_COUNT, seed=_USUAL_SEED if seed is None else seed)
        return _numbered(deals), deals.seed
    if seed is not None:
        raise InputError("a seed is for random deals")
    if isinstance(deals, str | os.PathLike):
        return _read(deals, strict=strict)[:count], None
    if not (boards := _numbered(Deal.parse(str(one)) for one in islice(deals, count))):
        raise InputError("there are no deals")
    return boards, None


def _numbered(deals: Iterable[Deal]) -> list[MatchBoard]:
    return [MatchBoard(str(n), one, numbered_board(n), {}) for n, one in enumerate(deals, 1)]


def _read(path: FilePath, *, strict: bool) -> list[MatchBoard]:
    """The boards of a file. One that was played at several tables counts once."""
    notices, recorded = FileNotices(path, strict=strict), RecordedBoards()
    records = read_records(path, ("hands", "start", "double_dummy"), notices)
    for record in records:
        if record.deal:
            recorded.add(record, record.deal, notices)
    boards = list(recorded.boards.values())
    doubt_assumed_boards((record for record in records if record.deal), notices)
    lacking = [record.line for record in records if not record.deal and not is_title(record)]
    if lacking and boards:
        some = counted(len(lacking), "record has", "records have")
        notices.note(f"{some} no whole deal, the first at line {lacking[0]}; they are left out")
    notices.warn()
    if not boards:
        raise InputError(f"{path}: no record has a whole deal")
    return boards
