"""A user's deck, and its hands in plain Python."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, TypeAlias

from blockgames._support.numbers import whole
from blockgames.engine.model.labels import require_distinct
from blockgames.errors import InputError, TooLargeError
from blockgames.games.hands import Hand, LoneCard

GivenDeck: TypeAlias = Mapping[Any, int] | Iterable[Any]
Held: TypeAlias = dict[int, int]
"""The copies of each kind in a hand."""

MOST_CARDS = 1_000_000
LARGEST_HAND = 500


class Deck:
    """Kinds and their copies, from a mapping of them or from a list of every card."""

    def __init__(self, deck: GivenDeck) -> None:
        if isinstance(deck, str):
            raise InputError(f"a deck lists its cards, as in {deck.split()}, and is not a text")
        try:
            counts = deck if isinstance(deck, Mapping) else Counter(in_order(deck))
        except TypeError:
            raise InputError("a deck maps each kind to its copies, or lists its cards") from None
        self.kinds: list[Hashable] = list(counts)
        self.copies = [whole(n, f"the copies of {kind}", least=0) for kind, n in counts.items()]
        self.size = sum(self.copies)
        require_distinct(self.kinds, "kinds of card")
        if self.size > MOST_CARDS:
            raise TooLargeError(f"a deck has at most {MOST_CARDS:,} cards")

    def require_room_for(self, first: int, second: int) -> None:
        """Check that hands of these sizes can be dealt together."""
        if first + second > self.size:
            raise InputError(f"a deck of {self.size} cannot give hands of {first} and {second}")
        if max(first, second) > LARGEST_HAND:
            raise TooLargeError(f"a hand has at most {LARGEST_HAND} cards")

    def without(self, cards: Iterable[Hashable]) -> list[int]:
        """The copies of each kind that are left once some cards have gone."""
        gone = Counter(cards)
        return [count - gone[kind] for kind, count in zip(self.kinds, self.copies, strict=True)]

    def name(self, held: Held) -> Hand:
        """The cards of a hand, in the order of the deck."""
        cards = [self.kinds[kind] for kind, count in held.items() for _ in range(count)]
        return LoneCard(cards) if len(cards) == 1 else Hand(cards)


def every_hand(copies: Sequence[int], size: int) -> Iterator[Held]:
    """The hands of a size, in lexicographic order."""
    cards_from = [*accumulate(reversed(copies), initial=0)][::-1]

    def complete(first: int, missing: int) -> Iterator[Held]:
        if missing == 0:
            yield {}
            return
        for kind in range(first, len(copies)):
            fewest = max(1, missing - cards_from[kind + 1])
            for count in range(min(copies[kind], missing), fewest - 1, -1):
                for rest in complete(kind + 1, missing - count):
                    yield {kind: count, **rest}

    return complete(0, size)


def in_order(items: Iterable[Any]) -> list[Any]:
    """A list of the items. A set has no order that lasts from run to run, so it is sorted."""
    if isinstance(items, set | frozenset):
        return sorted(items, key=lambda item: (len(str(item)), str(item)))
    return list(items)
