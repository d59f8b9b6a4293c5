"""Bidding problems for practice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from blockgames._support.files import FilePath
from blockgames.bidding.analysis.dealing import bid_deals, deal
from blockgames.bidding.handsets import read_seed
from blockgames.bidding.language.rules import Rule
from blockgames.bidding.system import System, both_sides
from blockgames.bridge import Auction, Hand
from blockgames.bridge.auction import VULNERABILITIES, as_auction
from blockgames.bridge.cards import SEATS
from blockgames.errors import InputError

_BATCH, _PATIENCE = 4, 200
# Most calls are dull passes, so only this share of them is considered.
_PASSES_KEPT = 0.05

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Question:
    """A hand at some point of an auction, and the rule that bids it."""

    hand: Hand
    """The hand of the player to call."""
    auction: Auction
    """The calls so far."""
    rule: Rule
    """The rule that bids the hand, which is the answer."""


def questions(
    system: System | FilePath,
    *,
    auction: Auction | str | None = None,
    opponents: System | FilePath | None = None,
    seed: int | None = None,
) -> Iterator[Question]:
    """Endless problems for North or South, from random deals or from those that begin `auction`."""
    own, theirs = both_sides(system, opponents)
    chance, fruitless = np.random.default_rng(read_seed(seed)), 0
    while fruitless < _PATIENCE:
        fruitless += 1
        dealer, vulnerable = _one_of(chance, SEATS), _one_of(chance, VULNERABILITIES)
        start = (
            Auction(dealer=dealer, vulnerable=vulnerable)
            if auction is None
            else as_auction(auction)
        )
        deals = deal(own, start, count=_BATCH, seed=int(chance.integers(2**63)), opponents=theirs)
        for played in bid_deals(
            own, deals, opponents=theirs, dealer=start.dealer, vulnerable=start.vulnerable
        ):
            turns = [
                at
                for at, call in enumerate(played.auction.calls)
                if at >= len(start) and start.seat_of(at) in "NS"
                if call != "Pass" or chance.random() < _PASSES_KEPT
            ]
            if turns:
                before = played.auction.before(_one_of(chance, turns))
                hand = played.deal[SEATS.index(before.seat)]
                if rule := own.bid(hand, before).rule:
                    fruitless = 0
                    yield Question(hand, before, rule)
    raise InputError("the system has no calls for North and South to practise there")


def _one_of(chance: np.random.Generator, items: Sequence[_Item]) -> _Item:
    # `Generator.choice` would turn the item into a scalar of numpy's.
    return items[int(chance.integers(len(items)))]
