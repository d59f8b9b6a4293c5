"""Cards as bridge players write them."""

import re

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError

RANKS = "23456789TJQKA"
SUITS = "CDHS"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SEATS = "NESW"
SEAT_NAMES = ("North", "East", "South", "West")
SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\N{VARIATION SELECTOR-16}")


def read_ranks(text: object, what: str) -> str:
    """Cards of one suit, such as `qj4` or `K 10 9`, as `RANKS` spells them and from the highest."""
    if isinstance(text, bool) or not isinstance(text, str | int):
        raise InputError(f"{what}: write cards as text, such as 'QJ4', not {excerpt(repr(text))}")
    cards = re.sub(r"[\s,-]", "", str(text).upper().replace("10", "T"))
    for card in cards:
        if card not in RANKS:
            raise InputError(
                f"{what}: {card!r} in {excerpt(str(text))!r} is not a card; "
                "the cards are A, K, Q, J, T or 10, and 9 to 2"
            )
        if cards.count(card) > 1:
            raise InputError(f"{what}: the {card} is there twice")
    return "".join(sorted(cards, key=RANKS.index, reverse=True))


def read_seat(text: str) -> str:
    """A seat's letter, from either its letter or its name."""
    for name in SEAT_NAMES:
        if str(text).strip().lower() in (name.lower(), name[0].lower()):
            return name[0]
    raise InputError(f"{excerpt(str(text))!r} is not a seat; the seats are N, E, S and W")
