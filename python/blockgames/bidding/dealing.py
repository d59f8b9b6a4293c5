"""Deals that fit an auction or conditions, and whole deals bid by two systems."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from blockgames._files import FilePath, naming
from blockgames.bidding.explanation import by_seat, meanings_of, shown_by
from blockgames.bidding.handsets import Deals, HandSet, draw_deals
from blockgames.bidding.system import System, hands
from blockgames.bridge import Auction, Deal
from blockgames.bridge.auction import as_auction
from blockgames.bridge.cards import SEAT_NAMES, SEATS
from blockgames.errors import InputError
from blockgames.progress import OnProgress, reporter


@dataclass(frozen=True)
class BidDeal:
    """A deal with its auction, which stops short if a player is off-system."""

    deal: Deal
    auction: Auction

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
    east_west: System | FilePath | None = None,
    north: str | None = None,
    east: str | None = None,
    south: str | None = None,
    west: str | None = None,
    progress: OnProgress = None,
) -> Deals:
    """Unbiased deals on which the systems bid `auction`, and each seat meets its condition.

    A side that has no table and only passes may hold anything.
    """
    seats: dict[str, HandSet | None] = dict.fromkeys(SEATS)
    systems = None if system is None else by_seat(system, east_west)
    if systems:
        seats |= _shown(systems, as_auction(auction))
    elif str(auction) or east_west:
        raise InputError("an auction means nothing without a system")
    for seat, name, condition in zip(SEATS, SEAT_NAMES, (north, east, south, west), strict=True):
        if condition is not None:
            with naming(name):
                asked = systems[seat].hands(condition) if systems else hands(condition)
            shown = seats[seat]
            seats[seat] = shown & asked if shown else asked
    return draw_deals(list(seats.values()), count, seed, progress)


def _shown(systems: dict[str, System], auction: Auction) -> dict[str, HandSet | None]:
    meanings = meanings_of(systems, auction)
    for at, meaning in enumerate(meanings):
        before = auction.before(at)
        if not meaning.hands and (meaning.call != "Pass" or systems[meaning.seat].rules(before)):
            where = f"after {before}" if at else "as dealer"
            raise InputError(f"off-system: no hand calls {meaning.call} {where}")
    return shown_by(meanings)


def bid_deals(
    system: System | FilePath,
    deals: Iterable[Deal | str],
    *,
    east_west: System | FilePath | None = None,
    dealer: str = "N",
    vulnerable: str = "None",
    progress: OnProgress = None,
) -> list[BidDeal]:
    """Bid whole deals. Both sides play `system`, unless `east_west` is given."""
    systems, start = by_seat(system, east_west), Auction(dealer=dealer, vulnerable=vulnerable)
    if isinstance(deals, Deals):
        cards, whole = deals._cards, list(deals)
    else:
        whole = [Deal.parse(str(one)) for one in ([deals] if isinstance(deals, str) else deals)]
        cards = np.array([[hand._cards for hand in one] for one in whole], np.uint64)
    boards = [(SEATS.index(start.dealer), start._vulnerability)] * len(whole)
    north_south, other = (systems[seat]._compiled.bidder for seat in "NE")
    auctions = north_south.bid_deals(other, cards.flatten(), boards, reporter(progress, "bidding"))
    return [BidDeal(one, start._with(calls)) for one, calls in zip(whole, auctions, strict=True)]
