"""Bridge hands, deals, auctions, scores and records of play. It knows no other subject."""

from blockgames.bridge.auction import Auction
from blockgames.bridge.hands import Deal, Hand
from blockgames.bridge.lin import write_lin
from blockgames.bridge.pbn import Board, pbn_text, write_pbn
from blockgames.bridge.records.reading import read_pbn
from blockgames.bridge.records.record import Record
from blockgames.bridge.scoring import Contract, imps

__all__ = [
    "Auction",
    "Board",
    "Contract",
    "Deal",
    "Hand",
    "Record",
    "imps",
    "pbn_text",
    "read_pbn",
    "write_lin",
    "write_pbn",
]
