"""Bridge hands, deals, auctions, scores and PBN files. This package knows no other subject."""

from blockgames.bridge.auction import Auction
from blockgames.bridge.hands import Deal, Hand
from blockgames.bridge.pbn import Board, write_pbn
from blockgames.bridge.pbn_reading import Record, read_pbn
from blockgames.bridge.scoring import Contract, imps

__all__ = [
    "Auction",
    "Board",
    "Contract",
    "Deal",
    "Hand",
    "Record",
    "imps",
    "read_pbn",
    "write_pbn",
]
