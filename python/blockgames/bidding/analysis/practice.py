"""Bidding problems for practice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import numpy as np

from blockgames._support.files import FilePath
from blockgames.bidding.analysis.auctions import bid_deals
from blockgames.bidding.analysis.dealing import deal
from blockgames.bidding.handsets import read_seed
from blockgames.bidding.language.rules import Rule
from blockgames.bidding.system import System, both_sides, rulebook_of
from blockgames.bridge import Auction, Deal, Hand
from blockgames.bridge.auction import VULNERABILITIES, as_auction
from blockgames.bridge.cards import SEATS
from blockgames.errors import InputError

_BATCH, _PATIENCE = 4, 200
# A system's own rules may seldom come up, so they are sought in more deals at a time.
_OWN_BATCH = 200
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
    own_only: bool = False,
) -> Iterator[Question]:
    """Endless problems for North or South, from random deals or from those that begin `auction`.

    With `own_only`, the rules of the bundled files that it includes are asked only if it has
    defined one of their names anew.
    """
    own, theirs = both_sides(system, opponents)
    book, batch = rulebook_of(own, theirs), _OWN_BATCH if own_only else _BATCH
    is_own = book.own_rules() if own_only else None
    turn_at = lru_cache(maxsize=10_000)(book.turn)

    def question(cards: Deal, before: Auction) -> Question | None:
        hand = cards[SEATS.index(before.seat)]
        rule = turn_at(before).rules[book.choose(before, [hand])[0]]
        return None if is_own and not is_own(rule) else Question(hand, before, rule)

    chance, fruitless = np.random.default_rng(read_seed(seed)), 0
    while fruitless < _PATIENCE:
        fruitless += 1
        dealer, vulnerable = _one_of(chance, SEATS), _one_of(chance, VULNERABILITIES)
        start = (
            Auction(dealer=dealer, vulnerable=vulnerable)
            if auction is None
            else as_auction(auction)
        )
        deals = deal(own, start, count=batch, seed=int(chance.integers(2**63)), opponents=theirs)
        for played in bid_deals(
            own, deals, opponents=theirs, dealer=start.dealer, vulnerable=start.vulnerable
        ):
            turns = [
                at
                for at, call in enumerate(played.auction.calls)
                if at >= len(start) and start.seat_of(at) in "NS"
                if call != "Pass" or chance.random() < _PASSES_KEPT
            ]
            asked = (question(played.deal, played.auction.before(at)) for at in turns)
            if found := [*filter(None, asked)]:
                fruitless = 0
                yield _one_of(chance, found)
                if own_only:  # The next question gets a dealer of its own.
                    break
    whose = "the system's own files have" if own_only else "the system has"
    raise InputError(f"{whose} no calls for North and South to practise there")


def _one_of(chance: np.random.Generator, items: Sequence[_Item]) -> _Item:
    # `Generator.choice` would turn the item into a scalar of numpy's.
    return items[int(chance.integers(len(items)))]
