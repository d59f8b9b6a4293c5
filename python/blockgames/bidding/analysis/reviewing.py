"""Where auctions that were bid at the table left a system."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from blockgames._support.files import FilePath
from blockgames._support.notices import FileNotices
from blockgames._support.numbers import counted
from blockgames.bidding.analysis.explanation import meaning_of
from blockgames.bidding.analysis.sides import chosen_sides, read_side
from blockgames.bidding.language.rules import Line, Rule
from blockgames.bidding.system import Bid, System, as_system, rulebook_of
from blockgames.bridge import Auction, Hand, Record
from blockgames.bridge.records.reading import doubt_assumed_boards, read_records
from blockgames.bridge.records.tags import PLAYERS
from blockgames.errors import InputError
from blockgames.progress import OnProgress, report


@dataclass(frozen=True)
class Departure:
    """The first call of a side that the system would not have made."""

    line: int
    """The line of the file at which the board's record begins."""
    board: str | None
    """The board's number or name, if the file gives it."""
    auction: Auction
    """The calls before the departure."""
    hand: Hand | None
    """The player's hand, if the file gives it."""
    call: str
    """The call that was made at the table."""
    shows: tuple[Rule, ...]
    """The rules that make this call with other hands. There are none if the system lacks it."""
    bid: Bid
    """What the system does instead."""


@dataclass(frozen=True, repr=False)
class Review:
    """How a file's auctions compare with a system. Each counts once for each side reviewed."""

    auctions: int
    """How many auctions were reviewed."""
    calls_agreed: int
    """How many calls the system makes too, before any departure."""
    calls_unjudged: int
    """How many calls the system has, but with the hand unknown or the rule unfinished."""
    departures: tuple[Departure, ...]
    """The departures, of which a side has at most one in an auction."""

    @property
    def by_rule(self) -> dict[Line | None, tuple[Departure, ...]]:
        """The departures by the rule that the system would have used, the commonest first.

        None, which comes last, stands for those where no rule fits or the hand is not known.
        """
        groups: dict[Line | None, list[Departure]] = {}
        for departure in self.departures:
            rule = departure.bid.rule
            groups.setdefault(rule.line if rule else None, []).append(departure)
        ranked = sorted(groups, key=lambda line: (line is None, -len(groups[line])))
        return {line: tuple(groups[line]) for line in ranked}

    def __repr__(self) -> str:
        departures = counted(len(self.departures), "departure")
        return f"<Review of {counted(self.auctions, 'auction')}: {departures}>"


def review(
    system: System | FilePath,
    path: FilePath,
    *,
    side: str | None = None,
    player: str | None = None,
    opponents: System | FilePath | None = None,
    strict: bool = False,
    progress: OnProgress = None,
) -> Review:
    """Follow both sides of each auction in a PBN or LIN file, or one `side`, or a `player`'s.

    A record with a faulty deal or auction is set aside with a notice. With `strict`, any fault in
    the file is an error. The other side's calls mean what they do in the system `opponents`, or
    else are natural.
    """
    side = read_side(side)
    own, notices = as_system(system), FileNotices(path, strict=strict)
    theirs = None if opponents is None else as_system(opponents)
    uses = ("hands", "auction", *(PLAYERS if player else ()))
    records = [record for record in read_records(path, uses, notices) if len(record.auction)]
    doubt_assumed_boards(records, notices)
    notices.warn()
    if not records:
        raise InputError(f"{path}: no record has an auction")
    chosen = [(record, seats) for record in records for seats in chosen_sides(record, side, player)]
    if not chosen:
        raise InputError(f"{path}: no auction has a player called {player!r} on such a side")
    verdicts: list[Departure | str] = []
    for done, (record, seats) in enumerate(chosen):
        report(progress, "reviewing", done, len(chosen))
        verdicts += _verdicts(own, theirs, record, seats)
    departures = tuple(verdict for verdict in verdicts if isinstance(verdict, Departure))
    return Review(len(chosen), verdicts.count("agreed"), verdicts.count("unjudged"), departures)


def _verdicts(
    system: System, opponents: System | None, record: Record, seats: str
) -> Iterator[Departure | Literal["agreed", "unjudged"]]:
    """A verdict on each call of a side, as far as its departure."""
    auction = record.auction
    for at, call in enumerate(auction.calls):
        if (seat := auction.seat_of(at)) not in seats:
            continue
        before, hand = auction.before(at), record.hands.get(seat)
        bid = (
            system.bid(hand, before, opponents=opponents)
            if hand
            else Bid(None, "the hand is not known")
        )
        if bid.call == call:
            yield "agreed"
            continue
        meaning = meaning_of(rulebook_of(system, opponents), auction, at)
        if meaning.hands and (hand is None or hand in meaning.hands):
            yield "unjudged"
            continue
        board = record.tags.get("board")
        yield Departure(record.line, board, before, hand, call, meaning.rules, bid)
        return
