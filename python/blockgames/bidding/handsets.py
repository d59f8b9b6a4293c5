"""Exact sets of hands, and deals drawn from them."""

import secrets
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from math import comb
from typing import TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from blockgames import _native
from blockgames._support.numbers import counted, whole
from blockgames.bidding.words.describing import describe
from blockgames.bridge import Deal, Hand
from blockgames.bridge.cards import SEAT_NAMES, SUITS
from blockgames.bridge.hands import dealt
from blockgames.errors import InputError, TooLargeError
from blockgames.progress import OnProgress, reporter

_ALL_HANDS = comb(52, 13)
_BATCH = 4096
MOST_DEALS = 10_000_000
PATIENCE = 30_000_000

Test: TypeAlias = tuple[int, _native.Terms, _native.RuleExpr]
"""A seat from North, and a condition on its hand that only a whole deal can settle."""


class HandSet:
    """The hands that meet a condition. Every figure counts one hand alone."""

    def __init__(self, hands: _native.HandSet) -> None:
        self._hands = hands

    @property
    def count(self) -> int:
        """The number of hands in the set, out of 635,013,559,600."""
        return self._hands.count()

    @property
    def share(self) -> Fraction:
        """The chance of being dealt a hand of the set."""
        return Fraction(self.count, _ALL_HANDS)

    @property
    def ranges(self) -> dict[str, tuple[int, int]]:
        """The least and the most of `hcp`, `S`, `H`, `D` and `C`. Empty if there is no hand."""
        if (limits := self._hands.limits) is None:
            return {}
        return {"hcp": limits.hcp, **dict(zip(SUITS[::-1], limits.lengths[::-1], strict=True))}

    def describe(self, given: "HandSet | None" = None) -> str:
        """The set in bridge words, such as `12-14 points, balanced, no four-card major`.

        Every phrase holds for every hand, but fine points may be left out, and so is what is
        already `given` by a wider set.
        """
        own, wider = (self, None) if given is None else (self & given, given._hands)  # noqa: SLF001
        return describe(own._hands, wider).words or "nothing definite"  # noqa: SLF001

    def __and__(self, other: "HandSet") -> "HandSet":
        return HandSet(self._hands.intersection(other._hands))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HandSet) and self.count == other.count == (self & other).count

    def __hash__(self) -> int:
        return hash(self.count)

    def __contains__(self, hand: Hand | str) -> bool:
        return self._hands.contains(Hand(hand).bits)

    def sample(self, count: int = 1, *, seed: int | None = None) -> list[Hand]:
        """Hands drawn independently from the set, in which each is equally likely."""
        if not self.count:
            raise InputError("no hand meets the condition")
        numbers = np.random.default_rng(read_seed(seed)).integers(
            self.count, size=read_count(count)
        )
        return [Hand.from_bits(self._hands.get(number)) for number in numbers.tolist()]

    def __repr__(self) -> str:
        return f"<HandSet of {counted(self.count, 'hand')}>"


class Deals(Sequence[Deal]):
    """Many deals, kept as one array."""

    def __init__(self, cards: NDArray[np.uint64], seed: int) -> None:
        self._cards = cards.reshape(-1, 4)
        self.seed: int = seed
        """The seed that gives these deals again."""

    def __len__(self) -> int:
        return len(self._cards)

    @overload
    def __getitem__(self, index: int) -> Deal: ...
    @overload
    def __getitem__(self, index: slice) -> "Deals": ...
    def __getitem__(self, index: int | slice) -> "Deal | Deals":
        if isinstance(index, slice):
            return Deals(self._cards[index], self.seed)
        return Deal(*map(Hand.from_bits, self._cards[index].tolist()))

    def __iter__(self) -> Iterator[Deal]:
        batches = (self._cards[at : at + _BATCH] for at in range(0, len(self), _BATCH))
        return dealt(chain.from_iterable(batch.ravel().tolist() for batch in batches))

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'deal')} from seed {self.seed}>"


def draw_deals(
    seats: Sequence[_native.HandSet | int | None],
    tests: Sequence[Test],
    count: int,
    seed: int | None,
    progress: OnProgress,
) -> Deals:
    """Independent deals, each equally likely among those that fit the seats and pass the tests.

    A seat has a set of hands, the bits of its very hand, or nothing.
    """
    count, seed = read_count(count), read_seed(seed)
    for name, own in zip(SEAT_NAMES, seats, strict=True):
        if isinstance(own, _native.HandSet) and not own.count():
            raise InputError(f"no deal is possible: no hand meets what is asked of {name}")
    if short := _native.shortage(seats):
        raise InputError(f"no deal is possible: the four hands cannot share the {short}")
    cards = _native.deal(seats, tests, count, PATIENCE, seed, reporter(progress, "dealing"))
    deals = Deals(cards, seed)
    if len(deals) < count:
        raise InputError(
            f"{PATIENCE:,} tries in a row gave no deal, so these hands "
            + ("are too rare together" if deals else "cannot go together, or almost never do")
        )
    return deals


def read_seed(seed: int | None) -> int:
    """The seed that was given, once it is checked, or else a new one."""
    if seed is not None and whole(seed, "seed", least=0) >= 2**64:
        raise InputError("seed must be below 2**64")
    return secrets.randbelow(10**9) if seed is None else int(seed)


def read_count(count: int) -> int:
    """A number of hands or deals to draw, once it is checked."""
    if whole(count, "count", least=1) > MOST_DEALS:
        raise TooLargeError(f"at most {MOST_DEALS:,} can be dealt at once")
    return int(count)
