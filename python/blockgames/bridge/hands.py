"""Hands and deals, as PBN writes them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from operator import index
from typing import NamedTuple, Self, TypeVar

from blockgames._support.numbers import excerpt
from blockgames.bridge.cards import RANKS, SEATS, SUIT_NAMES, SUITS, SYMBOLS, read_ranks, read_seat
from blockgames.errors import InputError

_SUIT_BITS = 16
_DECK = 0x1FFF_1FFF_1FFF_1FFF

_Hand = TypeVar("_Hand", bound="Hand")


@dataclass(frozen=True, init=False, repr=False)
class Hand:
    """Thirteen cards: `AQ72.K5.T984.J63`, from spades, or `SAQ72 HK5 D10984 CJ63`."""

    bits: int
    """The cards as one number: 16 bits for each suit from clubs, and in each the two is lowest."""

    def __init__(self, text: "str | Hand") -> None:
        object.__setattr__(self, "bits", text.bits if isinstance(text, Hand) else _read(text))

    @classmethod
    def from_bits(cls, bits: int) -> Self:
        """The hand that has these `bits`."""
        if (bits := index(bits)) & _DECK != bits or bits.bit_count() != 13:
            raise InputError(f"{excerpt(hex(bits))} is not the bits of 13 cards")
        return _unchecked(cls, bits)

    @property
    def suits(self) -> tuple[str, ...]:
        """The ranks held in spades, hearts, diamonds and clubs, each from the highest."""
        return tuple(_ranks(self.bits >> _SUIT_BITS * suit & 0xFFFF) for suit in (3, 2, 1, 0))

    @property
    def hcp(self) -> int:
        """High-card points: 4, 3, 2 and 1 for the ace, king, queen and jack."""
        return sum("JQKA".find(card) + 1 for card in "".join(self.suits))

    def __str__(self) -> str:
        return ".".join(self.suits)

    def __repr__(self) -> str:
        return f"Hand('{self}')"


class Deal(NamedTuple):
    """The four hands of a deal, clockwise from North."""

    north: Hand
    """North's hand."""
    east: Hand
    """East's hand."""
    south: Hand
    """South's hand."""
    west: Hand
    """West's hand."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read four hands clockwise, from North or from the seat before a colon."""
        if len(hands := read_hands(text)) < len(SEATS):
            raise InputError(f"{excerpt(text)!r} has hands that are not known")
        return cls(*hands.values())

    def __str__(self) -> str:
        return "N:" + " ".join(map(str, self))


def dealt(bits: Iterable[int]) -> Iterator[Deal]:
    """Deals from the bits of four hands after another, which are known to be sound."""
    hands = (_unchecked(Hand, own) for own in bits)
    return map(Deal, hands, hands, hands, hands)


def _unchecked(kind: type[_Hand], bits: int) -> _Hand:
    hand = object.__new__(kind)
    object.__setattr__(hand, "bits", bits)
    return hand


def read_hands(text: str) -> dict[str, Hand]:
    """The hands of a deal by seat, from North. A dash is unknown, unless the others settle it."""
    seat, _, rest = text.strip().rpartition(":")
    if len(parts := rest.split()) != len(SEATS):
        raise InputError(f"{excerpt(text)!r} is not four hands, as in N:AQ72.K5.T984.J63 ...")
    first = SEATS.index(read_seat(seat or "N"))
    written = {seat: parts[(at - first) % 4] for at, seat in enumerate(SEATS)}
    hands = {seat: Hand(hand) for seat, hand in written.items() if hand != "-"}
    require_apart(hands.values())
    if len(hands) != len(SEATS) - 1:
        return hands
    last = Hand.from_bits(_DECK - sum(hand.bits for hand in hands.values()))
    return {seat: hands.get(seat, last) for seat in SEATS}


def require_apart(hands: Iterable[Hand]) -> None:
    """Refuse hands of which two hold the same card."""
    for name, *holdings in zip(SUIT_NAMES[::-1], *(hand.suits for hand in hands), strict=True):
        read_ranks("".join(holdings), f"the deal's {name}")


@cache
def _ranks(bits: int) -> str:
    return "".join(rank for at, rank in enumerate(RANKS) if bits >> at & 1)[::-1]


def _read(text: object) -> int:
    if not isinstance(text, str):
        raise InputError(f"a hand is text such as 'AQ72.K5.T984.J63', not {excerpt(repr(text))}")
    plain = re.sub("[—–]", "-", text.strip().upper().translate(SYMBOLS))
    before, *named = re.split(f"([{SUITS}]):?", plain)
    if named and not before and len(set(named[::2])) == len(named[::2]):
        holdings = dict(zip(named[::2], named[1::2], strict=True))
    elif not named and len(parts := plain.split("." if "." in plain else None)) == len(SUITS):
        holdings = dict(zip(SUITS[::-1], parts, strict=True))
    else:
        raise InputError(
            f"{excerpt(text)!r} is not a hand; write the spades, hearts, diamonds and clubs "
            "with dots between, as in AQ72.K5.T984.J63"
        )
    cards = sum(
        1 << _SUIT_BITS * SUITS.index(suit) + RANKS.index(rank)
        for suit, holding in holdings.items()
        for rank in read_ranks(holding.replace(".", ""), SUIT_NAMES[SUITS.index(suit)])
    )
    if cards.bit_count() != len(RANKS):
        raise InputError(f"{excerpt(text)} has {cards.bit_count()} cards, not 13")
    return cards
