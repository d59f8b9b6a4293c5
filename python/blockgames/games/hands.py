"""Hands and histories as names of information sets, and the ways in which users write them."""

import re
import warnings
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from blockgames.engine.model.labels import ListedLabels
from blockgames.errors import Notice

_WORD = re.compile(r"[^\s:,;/|()\[\]']+")
_PLAYING_CARD = re.compile(r"(?:10|[2-9TJQKA])[cdhs♣♦♥♠]", re.IGNORECASE)


class Hand(tuple[Any, ...]):
    """Cards or tiles held together. It equals the plain tuple of them, and prints as a list."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))


class _MayBeLone(tuple[Any, ...]):
    """A tuple that prints just as its one part does, and so says when it is compared with that."""

    __slots__ = ()
    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        if len(self) == 1 and isinstance(other, str | int) and self[0] == other:
            doubt = f"{self!r} is not {other!r}: a hand or a history is a tuple, so compare its [0]"
            warnings.warn(doubt, Notice, stacklevel=2)
        return tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return self.__eq__(other) is not True


class LoneCard(_MayBeLone, Hand):
    """A hand of one card."""

    __slots__ = ()


class Seen(NamedTuple):
    """What the second player knows when he has seen the first one's action."""

    hand: Any
    """The second player's own hand."""
    action: Any
    """The action that the first player took."""

    def __str__(self) -> str:
        return f"{self.hand} after {self.action}"

    def hand_and_rest(self) -> tuple[Any, str]:
        """The hand, and the rest of what is known as a text."""
        return self.hand, str(self.action)


class History(_MayBeLone):
    """All that a player has been shown and has done, in order. It equals the plain tuple."""

    __slots__ = ()

    def __str__(self) -> str:
        return ", ".join(map(str, self)) if self else "start"

    def hand_and_rest(self) -> tuple[Any, str]:
        """The first thing that the player learnt, which is usually his hand, and then the rest."""
        return self[0] if self else "start", ", ".join(map(str, self[1:]))


def distinct_histories(names: Sequence[Hashable]) -> list[Hashable]:
    """The names of sets, with a number after each history that would pass for another."""
    texts = list(map(str, names))
    values, spellings, numbers = Counter(names), Counter(texts), count(1)
    return [
        History((*name, f"#{next(numbers)}"))
        if isinstance(name, History) and max(values[name], spellings[text]) > 1
        else name
        for name, text in zip(names, texts, strict=True)
    ]


def playing_cards(text: str) -> list[str]:
    """The cards in a text such as "AsKs" or "10h 9h", or none if it is not of that kind."""
    cards = _PLAYING_CARD.findall(text)
    return cards if "".join(cards) == "".join(_WORD.findall(text)) else []


class HandLabels(ListedLabels):
    """Labels in which a set is also found as a user would write it.

    A hand's cards may come in any order, as a text or a collection, and one card may stand alone.
    A name such as "3:bet" is found by the tuple of its words.
    """

    def _keys_of(self, information_set: Hashable) -> Iterator[object]:
        yield from super()._keys_of(information_set)
        if isinstance(information_set, Hand):
            yield "cards", _cards(information_set)
            if self._can_run_together:
                yield "run together", "".join(_cards(information_set))
        elif isinstance(information_set, Seen | History):
            if len(information_set) == 1:
                yield "only", information_set[0]
            yield _parts(information_set, _places_of_hands(information_set))
        elif isinstance(information_set, str):
            yield "words", *_WORD.findall(information_set)

    def _keys_meant_by(self, wanted: object) -> Iterator[object]:
        yield from super()._keys_meant_by(wanted)
        with suppress(TypeError):
            hash(wanted)
            yield "only", wanted
        if isinstance(wanted, Collection) and not isinstance(wanted, Mapping):
            yield "cards", _cards(wanted)
        if isinstance(wanted, str):
            yield "run together", "".join(sorted(wanted))
            for parts in _WORD.findall(wanted), [part.strip() for part in wanted.split(",")]:
                yield from (_parts(parts, places) for places in self._hand_places)
        if isinstance(wanted, tuple | list):
            yield from (_parts(wanted, places) for places in self._hand_places)
            yield "words", *_WORD.findall(" ".join(map(str, wanted)))
        yield from (_parts([wanted], places) for places in self._hand_places)

    @cached_property
    def _can_run_together(self) -> bool:
        hands = (where for where in self._sets if isinstance(where, Hand))
        return all(len(str(card)) == 1 for hand in hands for card in hand)

    @cached_property
    def _hand_places(self) -> list[tuple[int, ...]]:
        """Each way in which hands lie among the parts of a name."""
        named = (where for where in self._sets if isinstance(where, Seen | History))
        return sorted(set(map(_places_of_hands, named)))


def _places_of_hands(parts: Sequence[object]) -> tuple[int, ...]:
    return tuple(at for at, part in enumerate(parts) if isinstance(part, Hand))


def _parts(parts: Sequence[object], hands: Collection[int]) -> tuple[object, ...]:
    return "parts", *(_cards(part) if at in hands else str(part) for at, part in enumerate(parts))


def _cards(hand: object) -> tuple[str, ...]:
    if isinstance(hand, str):
        return tuple(sorted(playing_cards(hand) or re.findall(r"[^\s,]+", hand)))
    return tuple(sorted(map(str, hand if isinstance(hand, Collection) else [hand])))
