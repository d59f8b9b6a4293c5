"""Deals that fit an auction or conditions, and whole deals bid by two systems."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from blockgames import _native
from blockgames._support.files import FilePath, naming
from blockgames.bidding.handsets import Deals, draw_deals
from blockgames.bidding.language.rulebook import Rulebook, prelude
from blockgames.bidding.system import System, both_sides, rulebooks_by_seat
from blockgames.bridge import Auction, Deal
from blockgames.bridge.auction import as_auction
from blockgames.bridge.cards import SEAT_NAMES, SEATS
from blockgames.errors import InputError
from blockgames.progress import OnProgress


@dataclass(frozen=True)
class BidDeal:
    """A deal with its auction, which stops short if a player is off-system."""

    deal: Deal
    """The four hands that were bid."""
    auction: Auction
    """The calls that the systems made."""

    @property
    def is_off_system(self) -> bool:
        """Whether the player to call has no rule."""
        return not self.auction.is_over


def deal(
    system: System | FilePath | None = None,
    auction: Auction | str = "",
    *,
    count: int = 1,
    seed: int | None = None,
    opponents: System | FilePath | None = None,
    north: str | None = None,
    east: str | None = None,
    south: str | None = None,
    west: str | None = None,
    progress: OnProgress = None,
) -> Deals:
    """Unbiased deals on which the systems bid `auction`, and each seat meets its condition.

    A side that has no table and only passes may hold anything.
    """
    books = None if system is None else rulebooks_by_seat(system, opponents)
    if not books and (str(auction) or opponents):
        raise InputError("an auction means nothing without a system")
    sets = _shown(books, as_auction(auction)) if books else {}
    for seat, name, condition in zip(SEATS, SEAT_NAMES, (north, east, south, west), strict=True):
        if condition is not None:
            with naming(name):
                asked = (books[seat] if books else prelude()).hands(condition)
            sets[seat] = sets[seat].intersection(asked) if seat in sets else asked
    return draw_deals([sets.get(seat) for seat in SEATS], count, seed, progress)


def _shown(books: Mapping[str, Rulebook], auction: Auction) -> dict[str, _native.HandSet]:
    """The hands that each seat has shown, for those that have shown anything."""
    shown = {}
    for at, call in enumerate(auction.calls):
        before, seat = auction.before(at), auction.seat_of(at)
        if meaning := books[seat].meaning(auction, at):
            shown[seat] = meaning.hands
        elif call != "Pass" or books[seat].turn(before).rules:
            where = f"after {before}" if at else "as dealer"
            raise InputError(f"off-system: no hand calls {call} {where}")
    return shown


def bid_deals(
    system: System | FilePath,
    deals: Iterable[Deal | str],
    *,
    opponents: System | FilePath | None = None,
    dealer: str = "N",
    vulnerable: str = "None",
    progress: OnProgress = None,
) -> list[BidDeal]:
    """Bid whole deals. Both sides play `system`, unless `opponents` is given."""
    own, theirs = both_sides(system, opponents)
    start, given = Auction(dealer=dealer, vulnerable=vulnerable), _as_deals(deals)
    played = own.rulebook.bid_deals(theirs.rulebook, given, [start] * len(given), progress)
    return [
        BidDeal(one, auction.before(off_system_passes[0]) if off_system_passes else auction)
        for one, (auction, off_system_passes) in zip(given, played, strict=True)
    ]


def _as_deals(deals: Iterable[Deal | str]) -> list[Deal]:
    if isinstance(deals, Deals):
        return list(deals)
    # A Deal is read again too, since its constructor lets two hands hold one card.
    return [Deal.parse(str(one)) for one in ([deals] if isinstance(deals, str) else deals)]
