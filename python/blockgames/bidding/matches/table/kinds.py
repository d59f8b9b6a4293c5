"""The kinds of contract by which gains and losses are totalled."""

from blockgames.bidding.matches.outcomes import contract_of
from blockgames.bridge import Auction

KINDS = "passed out", "defence", "partscore", "game", "slam"
"""Where a side can end, from the least that it undertakes to the most."""

_GAME_LEVELS = {"C": 5, "D": 5, "H": 4, "S": 4, "N": 3}
_SLAM_LEVEL = 6


def kind_of(auction: Auction, side: str) -> str:
    """Where an auction leaves a side. The bid decides, so a doubled partscore is a partscore."""
    if (contract := contract_of(auction)) is None:
        return "passed out"
    if contract.declarer not in side:
        return "defence"
    if contract.level >= _SLAM_LEVEL:
        return "slam"
    return "game" if contract.level >= _GAME_LEVELS[contract.strain] else "partscore"


def stops_short(auction: Auction, other: Auction, side: str) -> bool:
    """Whether a side ends in a lower kind than in the other auction, or misses its grand slam."""

    def height(one: Auction) -> tuple[int, int]:
        kind, contract = kind_of(one, side), contract_of(one)
        return KINDS.index(kind), contract.level if contract and kind == "slam" else 0

    return height(auction) < height(other)
