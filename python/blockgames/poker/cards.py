"""Cards, ranks and lows, as players type them and as the Rust core numbers them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Integral

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError
from blockgames.games.hands import Hand

HAND_SIZE, HIGH_SIZE, LOW_SIZE = 7, 5, 2
RANKS, SUITS = "23456789TJQKA", "cdhs"
LOWEST, ACE = 2, 14
"""Users know a rank by its number, which is its place in `RANKS` plus 2."""
NAMES = (*(rank + suit for rank in RANKS for suit in SUITS), "Joker")
JOKER = NAMES.index("Joker")
LOWS = (
    *(top + bottom for at, top in enumerate(RANKS) for bottom in RANKS[:at]),
    *(rank * 2 for rank in RANKS),
)
"""Every low by its two ranks, from the weakest. The joker counts as an ace."""

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_JOKER = r"joker|jkr|\*|🃏"
# Without suits, JK is a jack and a king.
_CARD = re.compile(rf"{_JOKER}|j[ko]|(?P<rank>10|[2-9tjqka]) ?(?P<suit>[cdhs])")
_RANK = re.compile(rf"{_JOKER}|(?P<rank>10|[2-9tjqka])(?: ?[cdhs])?")
_WORD = re.compile(r"[^\s,;+\-()\[\]'\"]+")
_LONGEST_TEXT = 1_000


def named(cards: Iterable[int]) -> Hand:
    """Some cards by their names."""
    return Hand(NAMES[card] for card in cards)


def read_cards(cards: object, ranks: int) -> list[int]:
    """Any number of different cards of a deck that has the top `ranks` ranks."""
    found = [
        len(SUITS) * _place(card["rank"]) + SUITS.index(card["suit"]) if card["rank"] else JOKER
        for card in _matches(_CARD, cards, "card; write one as Ks, 10h, T♥ or joker")
    ]
    for card, held in Counter(found).items():
        if held > 1:
            raise InputError(f"{NAMES[card]} is held {held} times, and the deck has one")
        if card // len(SUITS) < len(RANKS) - ranks:
            raise InputError(f"there is no {NAMES[card]} in a deck of the top {ranks} ranks")
    return found


def read_hand(cards: object, ranks: int) -> list[int]:
    """Seven cards in any order, from the highest."""
    if len(found := read_cards(cards, ranks)) != HAND_SIZE:
        raise InputError(f"a hand has {HAND_SIZE} cards, not {len(found)}")
    return sorted(found, reverse=True)


def read_low(low: object) -> int:
    """The place in `LOWS` of two ranks, given as numbers or as text. Suits are not looked at."""
    if isinstance(low, Mapping):
        raise InputError("a function gives one low, and cannot mix")
    letters = map(_letter, low) if isinstance(low, Iterable) and not isinstance(low, str) else low
    found = _matches(_RANK, letters, "rank; write a low as K9, or as (13, 9)")
    if len(found) != LOW_SIZE:
        raise InputError(f"a low has {LOW_SIZE} cards, not {len(found)} as in {excerpt(repr(low))}")
    places = sorted((_place(rank["rank"] or "a") for rank in found), reverse=True)
    return LOWS.index("".join(RANKS[place] for place in places))


def _letter(rank: object) -> object:
    if isinstance(rank, Integral) and LOWEST <= int(rank) <= ACE:
        return RANKS[int(rank) - LOWEST]
    return rank


def _place(rank: str) -> int:
    return RANKS.index(rank.replace("10", "t").upper())


def _matches(pattern: re.Pattern[str], given: object, what: str) -> list[re.Match[str]]:
    """Cuts a text, or the texts in a collection, into matches of a pattern, with nothing over."""
    if not isinstance(given, Iterable):
        raise InputError(f"{excerpt(repr(given))} is no {what}")
    text = given if isinstance(given, str) else " ".join(map(str, given))
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"{excerpt(repr(text))} is far longer than a hand")
    words = " ".join(_WORD.findall(text.translate(_SYMBOLS).lower()))
    if stray := pattern.sub(lambda match: " " * len(match[0]), words).rstrip():
        first = len(stray) - len(stray.lstrip())
        typed = _WORD.findall(text)[words.count(" ", 0, first)]
        raise InputError(f"{excerpt(repr(typed))} is no {what}")
    return list(pattern.finditer(words))
