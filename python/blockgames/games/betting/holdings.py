"""The hands of a game with betting: their cards, weights and strengths."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any, NamedTuple, Self, TypeAlias

from blockgames._support.documents import member
from blockgames._support.numbers import (
    Number,
    common_denominator,
    exact,
    excerpt,
    spell,
    whole,
)
from blockgames.engine.model.labels import require_distinct
from blockgames.errors import InputError, TooLargeError
from blockgames.games import saved_names
from blockgames.games.deck import in_order
from blockgames.games.hands import Hand, playing_cards
from blockgames.games.lists import listed, require_unambiguous, weight_of

GivenHands: TypeAlias = Mapping[Any, Number] | Iterable[Any]

MOST_HANDS = 1_000_000
MOST_CARDS_REMOVED = 8


class Holding(NamedTuple):
    """A hand as the Rust core takes it."""

    name: Hashable
    cards: list[int]
    """The numbers of the cards that it keeps from the opponent, in order."""
    weight: int
    strength: int


class Holdings:
    """Each player's hands, from the weakest to the strongest."""

    def __init__(self, first: Iterable[Holding], second: Iterable[Holding]) -> None:
        self.hands = _by_strength(first), _by_strength(second)
        own, other = (tuple(holding.name for holding in hands) for hands in self.hands)
        self.names = own, other
        for names in self.names:
            if not names:
                raise InputError("each player needs a hand that has weight")
            require_distinct(names, "hands")
        if not any(_can_meet(one, another) for one in self.hands[0] for another in self.hands[1]):
            raise InputError(
                "every two hands share a card, so none can be dealt; give card_removal=False "
                "if they are dealt from separate decks"
            )

    @classmethod
    def read(
        cls,
        hands: GivenHands,
        second_hands: GivenHands | None,
        strength: Callable[[Any], Any] | None,
        *,
        card_removal: bool,
    ) -> Self:
        """The hands as a user gave them."""
        if not (strength is None or callable(strength)):
            raise InputError("strength must be a function of a hand, such as a dictionary's get")
        written: dict[Hashable, Any] = {}
        first = _weights(hands, written, card_removal)
        second = first if second_hands is None else _weights(second_hands, written, card_removal)
        ranks = _ranks(written, strength)
        numbers: dict[Hashable, int] = {}

        def holding(hand: Hashable, weight: int) -> Holding:
            cards = _cards_of(hand, written[hand]) if card_removal else ()
            numbered = sorted(numbers.setdefault(card, len(numbers)) for card in cards)
            return Holding(hand, numbered, weight, ranks[hand])

        both = [[holding(*entry) for entry in own.items()] for own in (first, second)]
        for own in both if card_removal else ():
            _require_other_cards(own)
        return cls(*both)

    def result(self, first: int, second: int) -> int:
        """1 if the first player's hand is the stronger, -1 if it is the weaker, and otherwise 0."""
        own, other = self.hands[0][first].strength, self.hands[1][second].strength
        return (own > other) - (own < other)

    def weights_of_pairs(self) -> list[list[int]]:
        """The weight of each deal, with a row for each of the first player's hands."""
        return [
            [own.weight * other.weight * _can_meet(own, other) for other in self.hands[1]]
            for own in self.hands[0]
        ]

    def describe(self) -> dict[str, Any]:
        """The hands as JSON data."""
        return {
            "hands": [
                [[saved_names.encode(h.name), h.cards, spell(h.weight), h.strength] for h in own]
                for own in self.hands
            ]
        }

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        """The hands that `describe` gave."""

        def number(given: object) -> int:
            return whole(given, "a card or a strength", least=0, most=2**32 - 1)

        def holding(entry: object) -> Holding:
            name, cards, written, strength = listed(entry, 'an entry of "hands"', 4)
            if (weight := exact(written, "a weight")) <= 0 or weight.denominator > 1:
                raise InputError("a weight must be a positive whole number")
            numbered = sorted(set(map(number, listed(cards, "a hand's cards"))))
            return Holding(saved_names.decode(name), numbered, int(weight), number(strength))

        both = listed(member(description, "hands", list), '"hands"', 2)
        return cls(*(map(holding, listed(own, "each player's hands")) for own in both))


def _by_strength(hands: Iterable[Holding]) -> list[Holding]:
    return sorted(hands, key=lambda holding: holding.strength)


def _can_meet(own: Holding, other: Holding) -> bool:
    return set(own.cards).isdisjoint(other.cards)


def _require_other_cards(hands: Iterable[Holding]) -> None:
    """A hand that is listed in two orders would count as two, which a player could tell apart."""
    names: dict[tuple[int, ...], Hashable] = {}
    for name, cards, *_ in hands:
        if (earlier := names.setdefault(tuple(cards), name)) is not name:
            raise InputError(f"the hands {earlier} and {name} have the same cards; list one")


def _weights(
    given: GivenHands, as_written: dict[Hashable, Any], card_removal: bool
) -> dict[Hashable, int]:
    """Whole weights in the given proportions. Hands that have none are left out.

    `as_written` is told what the user gave for each hand.
    """
    require_unambiguous(given)
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"hands should be a list or a mapping, not {excerpt(repr(given))}")
    if len(pairs := _first_pairs(given)) > MOST_HANDS:
        raise TooLargeError(f"a player has at most {MOST_HANDS:,} hands")
    weights: dict[Hashable, Fraction] = defaultdict(Fraction)
    for written, amount in pairs:
        is_several = isinstance(written, tuple | list | set | frozenset)
        hand = Hand(in_order(written)) if is_several else written
        weight = weight_of(hand, amount)
        require_distinct([hand], "hands")
        if card_removal and hand in weights:
            raise InputError(
                f"the hand {hand} is listed twice; give each card of the deck a name of its own, "
                "or map the hand to its weight"
            )
        if weight:
            weights[hand] += weight
            as_written[hand] = written
    common = common_denominator(weights.values())
    return {hand: int(weight * common) for hand, weight in weights.items()}


def _first_pairs(given: GivenHands) -> list[tuple[Any, Number]]:
    """Hands with their weights, up to one past the limit."""
    hands = in_order(given) if isinstance(given, set | frozenset) else given
    pairs = given.items() if isinstance(given, Mapping) else ((hand, 1) for hand in hands)
    return list(islice(pairs, MOST_HANDS + 1))


def _ranks(
    written: dict[Hashable, Any], strength: Callable[[Any], Any] | None
) -> dict[Hashable, int]:
    """A number for each hand, in the order of their strengths."""
    hands = list(written)
    strengths: list[Any] = hands if strength is None else list(map(strength, written.values()))
    for hand, found in zip(hands, strengths, strict=True):
        if found is None:
            raise InputError(f"the strength of {hand} is None")
    if strength is None and any(isinstance(hand, str | Hand) for hand in hands):
        raise InputError("hands that are not numbers need strength=, a function of the hand")
    try:
        order = sorted(range(len(hands)), key=strengths.__getitem__)
    except TypeError as error:
        raise InputError(f"the strengths of the hands cannot be ordered: {error}") from None
    ranks = dict.fromkeys(hands, 0)
    for weaker, at in pairwise(order):
        if not strengths[weaker] <= strengths[at]:
            raise InputError(f"the strengths of {hands[weaker]} and {hands[at]} have no order")
        ranks[hands[at]] = ranks[hands[weaker]] + bool(strengths[weaker] < strengths[at])
    return ranks


def _cards_of(hand: Hashable, written: object) -> Sequence[Hashable]:
    """The cards that a hand keeps from the opponent."""
    cards: Sequence[Hashable] = hand if isinstance(hand, Hand) else (hand,)
    if isinstance(hand, str) and (playing := playing_cards(hand)):
        cards = playing
    elif (
        (isinstance(hand, str) and len(hand.split()) > 1)
        or hasattr(written, "_fields")
        or len({isinstance(card, str) for card in cards}) > 1
    ):
        raise InputError(
            f"the hand {written!r} could be one card or several; write one card as ({written!r},), "
            "and several as a plain tuple of cards that are named alike"
        )
    if len(cards) > MOST_CARDS_REMOVED:
        raise TooLargeError(f"with card removal, a hand has at most {MOST_CARDS_REMOVED} cards")
    if len(set(cards)) < len(cards):
        raise InputError(
            f"the hand {hand} has a card twice; give each card of the deck a name of its own, "
            "or give card_removal=False"
        )
    return cards
