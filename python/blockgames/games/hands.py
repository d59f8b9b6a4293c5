"""Hands of cards as names of information sets, and the ways in which users write them."""

import re
from collections.abc import Collection, Hashable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from blockgames.engine.model.labels import ListedLabels


class Hand(tuple[Any, ...]):
    """Cards or tiles held together. It equals the plain tuple of them, and prints as a list."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))


class Seen(NamedTuple):
    """What the second player knows when he has seen the first one's action."""

    hand: Any
    """The second player's own hand."""
    action: Any
    """The action that the first player took."""

    def __str__(self) -> str:
        return f"{self.hand} after {self.action}"


class HandLabels(ListedLabels):
    """Labels in which a hand is also found by its cards in any order, as a text or a collection."""

    def _keys_of(self, information_set: Hashable) -> Iterator[object]:
        yield from super()._keys_of(information_set)
        if isinstance(information_set, Hand):
            yield "cards", _cards(information_set)
            if self._can_run_together:
                yield "run together", "".join(_cards(information_set))
        elif isinstance(information_set, Seen) and isinstance(information_set.hand, Hand):
            yield "seen", _cards(information_set.hand), str(information_set.action)

    def _keys_meant_by(self, wanted: object) -> Iterator[object]:
        yield from super()._keys_meant_by(wanted)
        if isinstance(wanted, Collection) and not isinstance(wanted, Mapping):
            yield "cards", _cards(wanted)
        if isinstance(wanted, str):
            yield "run together", "".join(sorted(wanted))
        if isinstance(wanted, tuple) and len(wanted) == 2 and isinstance(wanted[0], Collection):
            yield "seen", _cards(wanted[0]), str(wanted[1])

    @cached_property
    def _can_run_together(self) -> bool:
        hands = (where for where in self._sets if isinstance(where, Hand))
        return all(len(str(card)) == 1 for hand in hands for card in hand)


def _cards(hand: Collection[object]) -> tuple[str, ...]:
    cards = re.findall(r"[^\s,]+", hand) if isinstance(hand, str) else map(str, hand)
    return tuple(sorted(cards))
