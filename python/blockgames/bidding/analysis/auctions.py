"""Whole deals, bid by two systems."""

from collections.abc import Iterable
from dataclasses import dataclass

from blockgames._support.files import FilePath
from blockgames.bidding.handsets import Deals
from blockgames.bidding.system import System, both_sides
from blockgames.bridge import Auction, Deal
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
