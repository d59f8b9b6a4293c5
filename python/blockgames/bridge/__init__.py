"""Bridge hands, deals, auctions, scores and PBN files. This package knows no other subject."""

from blockgames.bridge.auction import Auction
from blockgames.bridge.hands import Deal, Hand
from blockgames.bridge.pbn import Board, pbn_text
from blockgames.bridge.pbn_reading import Record, read_pbn
from blockgames.bridge.scoring import Contract, imps

__all__ = ["Auction", "Board", "Contract", "Deal", "Hand", "Record", "imps", "pbn_text", "read_pbn"]
