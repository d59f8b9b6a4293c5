"""Deals that fit an auction or conditions, and whole deals bid by two systems."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from blockgames._support.files import FilePath, naming
from blockgames.bidding.analysis.explanation import by_seat, meanings_of, shown_by
from blockgames.bidding.handsets import Deals, HandSet, draw_deals
from blockgames.bidding.system import System, hands
from blockgames.bridge import Auction, Deal
from blockgames.bridge.auction import as_auction, vulnerable_sides
from blockgames.bridge.cards import SEAT_NAMES, SEATS
from blockgames.errors import InputError
from blockgames.progress import OnProgress, reporter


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
    seats: dict[str, HandSet | None] = dict.fromkeys(SEATS)
    systems = None if system is None else by_seat(system, opponents)
    if systems:
        seats |= _shown(systems, as_auction(auction))
    elif str(auction) or opponents:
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
    opponents: System | FilePath | None = None,
    dealer: str = "N",
    vulnerable: str = "None",
    progress: OnProgress = None,
) -> list[BidDeal]:
    """Bid whole deals. Both sides play `system`, unless `opponents` is given."""
    systems, start = by_seat(system, opponents), Auction(dealer=dealer, vulnerable=vulnerable)
    if not isinstance(deals, Deals):
        deals = [Deal.parse(str(one)) for one in ([deals] if isinstance(deals, str) else deals)]
    auctions = bid_out(systems["N"], systems["E"], cards_of(deals), [start] * len(deals), progress)
    return [
        BidDeal(one, auction.before(min(off_system, default=len(auction))))
        for one, (auction, off_system) in zip(deals, auctions, strict=True)
    ]


def bid_out(
    north_south: System,
    opponents: System,
    cards: NDArray[np.uint64],
    starts: Sequence[Auction],
    progress: OnProgress,
) -> list[tuple[Auction, list[int]]]:
    """Each deal's whole auction, and the places at which a player passed for want of a rule."""
    boards = [(SEATS.index(start.dealer), vulnerable_sides(start)) for start in starts]
    auctions = north_south._compiled.bidder.bid_deals(
        opponents._compiled.bidder, cards.flatten(), boards, reporter(progress, "bidding")
    )
    return [
        (start.with_numbers(calls), off)
        for start, (calls, off) in zip(starts, auctions, strict=True)
    ]


def cards_of(deals: Sequence[Deal]) -> NDArray[np.uint64]:
    """The deals as the Rust core takes them."""
    if isinstance(deals, Deals):
        return deals._cards
    return np.array([[hand.bits for hand in one] for one in deals], np.uint64)
