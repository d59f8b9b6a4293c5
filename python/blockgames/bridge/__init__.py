"""Bridge hands, deals and auctions. This package knows no other subject."""

from blockgames.bridge.auction import Auction
from blockgames.bridge.hands import Deal, Hand
from blockgames.bridge.pbn import Board, pbn_text

__all__ = ["Auction", "Board", "Deal", "Hand", "pbn_text"]
