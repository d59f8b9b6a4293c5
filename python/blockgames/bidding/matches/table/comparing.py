"""How a system scores against the contracts that were reached at the table."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from blockgames._support.files import FilePath
from blockgames._support.numbers import Number
from blockgames._support.read_only import ReadOnly
from blockgames.bidding.analysis.sides import read_side
from blockgames.bidding.language.rulebook import PlayedAuction
from blockgames.bidding.matches.outcomes import deciding_entries, imps_between, outcome_of
from blockgames.bidding.matches.solving import find_tricks
from blockgames.bidding.matches.table.decisions import decision_in
from blockgames.bidding.matches.table.results import TableBoard, TableComparison
from blockgames.bidding.matches.table.seating import Seating, Selection, seatings
from blockgames.bidding.system import System, as_system
from blockgames.duplicate.fitting import read_chance
from blockgames.errors import InputError
from blockgames.progress import OnProgress, report

if TYPE_CHECKING:
    from concurrent.futures import Executor


def compare_with_table(
    system: System | FilePath,
    files: FilePath | Iterable[FilePath],
    *,
    side: str | None = None,
    player: str | None = None,
    contested: bool = False,
    opponents: System | FilePath | None = None,
    count: int | None = None,
    confidence: Number = 0.95,
    strict: bool = False,
    executor: "Executor | None" = None,
    checkpoint: FilePath | None = None,
    progress: OnProgress = None,
) -> TableComparison:
    """Score a system against the contracts in one or more PBN or LIN files, both double dummy.

    It takes the tables where one side only passed, or the first `count` of them. The system sits
    in the seats of the side that bid, and the other side is silent. `side` and `player` keep only
    the tables where that side, or that player's side, bid.

    With `contested` it also takes the tables where both sides bid or doubled. There the system
    sits for `side` or `player`, or else for the side that opened. The other side plays
    `opponents`, or else the system too.

    A faulty record is set aside with a notice, and with `strict` any fault in a file is an error.
    Solved deals are kept in the `checkpoint` file, and those that it holds are not solved again.
    """
    if opponents is not None and not contested:
        raise InputError("opponents bid only at contested tables, and those were not asked for")
    if player is not None and not player.strip():
        raise InputError("the player's name is empty")
    own = as_system(system)
    # The other side's system, by whether the table was contested.
    others = {
        False: System.load("silent"),
        True: own if opponents is None else as_system(opponents),
    }
    level, selection = (
        read_chance(confidence, "confidence"),
        Selection(read_side(side), player, contested),
    )
    paths = [files] if isinstance(files, str | os.PathLike) else list(files)
    seated, left_out = seatings(paths, selection, count, strict=strict)

    played = _bid(own, others, seated, progress)
    wanted = (
        (seating.board, deciding_entries([ours.auction, seating.record.auction]))
        for seating, ours in zip(seated, played, strict=True)
    )
    solved = find_tricks(wanted, executor, checkpoint, progress)

    boards = []
    for done, (seating, ours) in enumerate(zip(seated, played, strict=True)):
        report(progress, "scoring", done, len(seated))
        boards.append(_scored(seating, ours, own, others[seating.is_contested]))
    theirs, names = others[True].name if contested else None, tuple(map(str, paths))
    return TableComparison(
        own.name, theirs, names, level, solved, ReadOnly(left_out), tuple(boards)
    )


def _bid(
    system: System, others: dict[bool, System], seated: Sequence[Seating], progress: OnProgress
) -> list[PlayedAuction]:
    """The auction at each table once the system sits there. Like tables are bid in one batch."""
    batches: dict[tuple[str, bool], list[int]] = {}
    for at, seating in enumerate(seated):
        batches.setdefault((seating.side, seating.is_contested), []).append(at)
    played: dict[int, PlayedAuction] = {}
    for (side, is_contested), places in batches.items():
        own, theirs = system.rulebook, others[is_contested].rulebook
        north_south, east_west = (own, theirs) if side == "NS" else (theirs, own)
        boards = [seated[at].board for at in places]
        deals, starts = [board.deal for board in boards], [board.start for board in boards]
        auctions = north_south.bid_deals(east_west, deals, starts, progress)
        played.update(zip(places, auctions, strict=True))
    return [played[at] for at in range(len(seated))]


def _scored(
    seating: Seating, played: PlayedAuction, system: System, opponents: System
) -> TableBoard:
    file, record, board, side, is_contested = seating
    ours = outcome_of(played, board.tricks)
    table = outcome_of(PlayedAuction(record.auction, []), board.tricks)
    gain = imps_between(ours, table) if side == "NS" else imps_between(table, ours)
    decided = decision_in(ours, table.auction, board.deal, side, system=system, opponents=opponents)
    name = record.tags.get("board", board.name)
    return TableBoard(
        file, record.line, name, board.deal, side, is_contested, ours, table, gain, decided
    )
