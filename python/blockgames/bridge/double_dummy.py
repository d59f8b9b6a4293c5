"""The tricks with all the cards face up, and the par that follows from them."""

from collections.abc import Mapping
from functools import cache
from threading import Lock
from typing import TypeAlias

from blockgames._support.extras import require_extra
from blockgames.bridge.auction import CALLS, FIRST_BID, Auction
from blockgames.bridge.scoring import Contract

Tricks: TypeAlias = Mapping[tuple[str, str], int]
"""Declarer's tricks, by his seat and the strain."""

_BIDS = CALLS[FIRST_BID:]

# endplay gives every caller the same working memory of the solver.
_SOLVER = Lock()


def solve(deal: str, strain: str, declarers: str) -> list[int]:
    """Each declarer's tricks in one strain. The solver remembers, so later ones cost little."""
    require_extra("bridge", "solving deals double dummy")
    from endplay.dds.solve import SolveMode, solve_board
    from endplay.types import Deal, Denom, Player

    def tricks(declarer: str) -> int:
        position = Deal(deal, first=Player.find(declarer).lho, trump=Denom.find(strain))
        _, defenders_tricks = next(iter(solve_board(position, SolveMode.OptimalOne)))
        return 13 - int(defenders_tricks)

    with _SOLVER:
        return list(map(tricks, declarers))


def par(tricks: Tricks, board: Auction) -> int:
    """The score to North-South if both sides bid perfectly, and double whatever fails."""
    sides = {1: "NS", -1: "EW"}

    @cache
    def best(side: int, above: int) -> int:
        """What a side gets by its best bid past the first `above`, if the other may outbid it."""
        own = side * _score(_BIDS[above], sides[side], tricks, board, doubling=True)
        if above + 1 == len(_BIDS):
            return own
        return max(min(own, -best(-side, above + 1)), best(side, above + 1))

    first = 1 if board.dealer in "NS" else -1
    return first * max(best(first, 0), -max(best(-first, 0), 0))


def par_unopposed(tricks: Tricks, board: Auction) -> int:
    """The best score that North-South can reach if East-West only pass."""
    return max(0, *(_score(bid, "NS", tricks, board, doubling=False) for bid in _BIDS))


def _score(bid: str, side: str, tricks: Tricks, board: Auction, *, doubling: bool) -> int:
    """The score to North-South when the better declarer of a side plays a bid."""
    most, declarer = max((tricks[seat, bid[1]], seat) for seat in side)
    is_doubled = doubling and most < 6 + int(bid[0])
    return Contract(bid + "X" * is_doubled, declarer).score(most, board.vulnerable)
