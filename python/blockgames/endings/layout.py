"""Which cards are where, and the Rust core's numbers for them."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from blockgames._support.numbers import counted
from blockgames.bridge.cards import RANKS, read_ranks
from blockgames.errors import InputError

SEATS = ("East", "South", "West", "North")
_NO_SUIT = str.maketrans("", "", "♠♥♦♣")
HAND_SIZE = 3


class Deal(NamedTuple):
    """The three hidden hands."""

    east: str
    south: str
    west: str


class Layout:
    """Dummy's three cards, and the one that is gone."""

    def __init__(self, dummy: object, gone: object) -> None:
        self.dummy, self.gone = _exactly(HAND_SIZE, dummy, "dummy"), _exactly(1, gone, "gone")
        if self.gone in self.dummy:
            raise InputError(f"the {self.gone} is both in dummy and gone; say which card is gone")
        self._in_play = RANKS.replace(self.gone, "")
        self.hidden = "".join(card for card in self._in_play[::-1] if card not in self.dummy)

    def deals(self) -> Iterator[Deal]:
        """All 1,680, from East's highest cards."""
        for east in combinations(self.hidden, HAND_SIZE):
            rest = [card for card in self.hidden if card not in east]
            hands = list(map("".join, combinations(rest, HAND_SIZE)))
            yield from (Deal("".join(east), *pair) for pair in zip(hands, hands[::-1], strict=True))

    def read_hidden(self, text: object, what: str) -> str:
        """Up to three cards that one hidden hand could hold."""
        cards = read_ranks(text, what)
        for card in cards:
            if card not in self.hidden:
                raise InputError(
                    f"{what}: the {card} is {'gone' if card == self.gone else 'in dummy'}"
                )
        if len(cards) > HAND_SIZE:
            size = counted(len(cards), "card")
            raise InputError(f"{what}: {cards} is {size}, and a hand has {HAND_SIZE}")
        return cards

    def read_holding(self, text: object) -> str:
        """A whole hidden hand."""
        return self.read_hidden(_exactly(HAND_SIZE, text, "holding"), "holding")

    def number(self, card: str) -> int:
        return self._in_play.index(card)

    def card(self, number: int) -> str:
        return self._in_play[number]

    def mask(self, cards: str) -> int:
        return sum(1 << self.number(card) for card in cards)

    def strength(self, card: str) -> int:
        """Cards in dummy are equal if they beat as many hidden cards, or too few to win a trick."""
        return max(2, sum(RANKS.index(other) < RANKS.index(card) for other in self.hidden))

    def situation(self, knowledge: int) -> tuple[str, str, str]:
        """The seat to play, his holding (South's, for dummy), and the cards played."""
        seat, history, played = knowledge >> 12 & 3, knowledge >> 14, ""
        while history:
            history, digit = divmod(history, 16)
            played = self.card(digit - 1) + played
        leader = played.index(max(played[:4], key=RANKS.index, default=""))
        seats = [0, 1, 2, 3, *((leader + step) % 4 for step in range(4))]
        knower = 1 if seat == 3 else seat
        held = knowledge | self.mask(
            "".join(c for c, s in zip(played, seats, strict=False) if s == knower)
        )
        holding = "".join(card for card in self.hidden if held >> self.number(card) & 1)
        return SEATS[seat], holding, played


def _exactly(count: int, text: object, what: str) -> str:
    cards = read_ranks(text.translate(_NO_SUIT) if isinstance(text, str) else text, what)
    if len(cards) != count:
        raise InputError(f"{what}: give {counted(count, 'card')}, not {len(cards)}")
    return cards
