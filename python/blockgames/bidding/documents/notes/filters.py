"""The filters of the templates: calls, auctions, hands and shares as plain text."""

import re
from collections.abc import Callable
from fractions import Fraction

from blockgames.bidding.documents.notes.constants import without_constants
from blockgames.bidding.documents.placings import PLACINGS, Placing, from_the_opening, in_words
from blockgames.bidding.documents.wording import before_our_turn, with_signs
from blockgames.bidding.language.vocabulary import NAME
from blockgames.bridge import Auction, Hand
from blockgames.bridge.auction import CALLS, PASS
from blockgames.bridge.cards import SIGNS

_CALLS = ("Pass", "Dbl", "Rdbl", *(with_signs(bid).replace("N", "NT") for bid in CALLS[3:]))


def call(number: int) -> str:
    """A call as a convention card writes it, such as 1NT or 2♠."""
    return _CALLS[number]


def sequence(calls: bytes) -> str:
    """The calls before our turn, such as `1♥ – (Dbl)`."""
    return " – ".join(before_our_turn(calls, _CALLS))


def ending_with_us(calls: bytes) -> str:
    """A sequence of calls of which the last is ours."""
    return sequence(calls + bytes([PASS]))


def place(auction: Auction) -> str:
    """Where a turn is, such as `after 1♥ – 1♠`, with any unusual seat or vulnerability."""
    calls, placing = from_the_opening(auction), Placing.of(auction)
    parts = [f"after {sequence(calls)}" if calls else "before any bid"]
    if placing.seat > 1:
        parts.append(in_words([p for p in PLACINGS if p.seat == placing.seat], PLACINGS))
    if placing.we or placing.they:
        alike = [p for p in PLACINGS if (p.we, p.they) == (placing.we, placing.they)]
        parts.append(in_words(alike, PLACINGS))
    return ", ".join(parts)


def hand(cards: Hand) -> str:
    """A hand with the signs of its suits, such as ♠AQ72 ♥K5 ♦T984 ♣J63."""
    suits = zip(reversed(SIGNS.values()), cards.suits, strict=True)
    return " ".join(sign + (ranks or "—") for sign, ranks in suits)


def cut_at_names(condition: str) -> list[str]:
    """A condition in pieces, of which each name is one."""
    return re.split(f"({NAME})", condition)


def number(count: int) -> str:
    """A count with commas between its thousands."""
    return f"{count:,}"


def percent(share: Fraction) -> str:
    """A share as a percentage, which is rounded, but never to nothing or to all."""
    if share == 1:
        return "100%"
    if share < Fraction(1, 10_000):
        return "<0.01%"
    if share > Fraction(999, 1000):
        return ">99.9%"
    return f"{float(share):.{2 if share < Fraction(1, 100) else 1}%}"


FILTERS: dict[str, Callable[..., object]] = {
    function.__name__: function
    for function in (
        call,
        sequence,
        ending_with_us,
        place,
        hand,
        cut_at_names,
        number,
        percent,
        without_constants,
    )
}
