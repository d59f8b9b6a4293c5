"""The page's calls, auctions, hands and conditions. Whatever a user wrote is escaped here."""

import re
from collections.abc import Container
from fractions import Fraction

from markupsafe import Markup, escape

from blockgames.bidding.documents.placings import PLACINGS, Placing, in_words
from blockgames.bidding.documents.wording import NAME, before_our_turn, with_signs
from blockgames.bridge import Auction, Hand
from blockgames.bridge.auction import CALLS
from blockgames.bridge.cards import SIGNS

_CALLS = ("Pass", "Dbl", "Rdbl", *(with_signs(bid).replace("N", "NT") for bid in CALLS[3:]))
_RED = str.maketrans({sign: f"<i>{sign}</i>" for sign in "♥♦"})


def text(words: str) -> Markup:
    """Plain text, in which hearts and diamonds are red."""
    return Markup(str(escape(words)).translate(_RED))


def condition(words: str, terms: Container[str]) -> Markup:
    """The same, with each defined name linked to its definition."""
    link = Markup('<a href="#term-{}">{}</a>')
    return Markup().join(
        link.format(part.lower(), part) if part.lower() in terms else text(part)
        for part in re.split(f"({NAME})", words)
    )


def limits(shown: str) -> Markup:
    """Such as `10–12 HCP, 4+ ♠`, which a narrow screen breaks only at its commas."""
    return Markup(", ").join(
        Markup("<span>{}</span>").format(text(part)) for part in shown.split(", ")
    )


def call(number: int) -> Markup:
    """Such as 1NT or 2♠."""
    return text(_CALLS[number])


def sequence(calls: bytes) -> Markup:
    """The calls before our turn."""
    return text(" – ".join(before_our_turn(calls, _CALLS)))


def place(auction: Auction) -> Markup:
    """Such as `after 1♥ – 1♠`, with the seat and vulnerability unless they are the usual ones."""
    calls, placing = auction.numbers.lstrip(b"\0"), Placing.of(auction)
    seat = in_words([p for p in PLACINGS if p.seat == placing.seat], PLACINGS)
    sides = in_words([p for p in PLACINGS if p[:2] == placing[:2]], PLACINGS)
    unusual = [seat * (placing.seat > 1), sides * (placing.we or placing.they)]
    where = "after " + sequence(calls) if calls else "before any bid"
    return Markup(", ").join(filter(None, [where, *unusual]))


def hand(cards: Hand) -> Markup:
    """Such as ♠AQ72 ♥K5 ♦T984 ♣J63."""
    suits = zip(reversed(SIGNS.values()), cards.suits, strict=True)
    return text(" ".join(sign + (ranks or "—") for sign, ranks in suits))


def percent(share: Fraction) -> str:
    """Rounded, but never to nothing or to all."""
    if share == 1:
        return "100%"
    if share < Fraction(1, 10_000):
        return "<0.01%"
    if share > Fraction(999, 1000):
        return ">99.9%"
    return f"{float(share):.{2 if share < Fraction(1, 100) else 1}%}"
