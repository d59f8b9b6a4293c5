"""Names for the information sets and actions of games that users define."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError


class Hand(tuple[Any, ...]):
    """Cards or tiles held together. It equals the plain tuple of them, and prints as a list."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))


class Seen(NamedTuple):
    """What the second player knows when he has seen the first one's action."""

    hand: Any
    """His own."""
    action: Any
    """The first player's."""

    def __str__(self) -> str:
        return f"{self.hand} after {self.action}"


class ListedLabels:
    """Labels given as lists. A set is found by its value or its name, and a hand in any order."""

    def __init__(self, sets: Sequence[Hashable], actions: Sequence[Sequence[Hashable]]) -> None:
        require_distinct(sets, "hands or information sets")
        for where, own in zip(sets, actions, strict=True):
            if not own:
                raise InputError(f"{where} has no action")
            require_distinct(own, f"actions of {where}")
        self._sets, self._actions = sets, actions

    def __len__(self) -> int:
        return len(self._sets)

    def information_set(self, index: int) -> Hashable:
        return self._sets[index]

    def actions(self, index: int) -> Sequence[Hashable]:
        return self._actions[index]

    def find(self, information_set: object) -> int:
        for key in _keys(information_set):
            if key in self._indices:
                return self._indices[key]
        example = f"; one is {self._sets[0]}" if self._sets else ""
        raise InputError(f"there is no hand or set {excerpt(repr(information_set))}{example}")

    @cached_property
    def _indices(self) -> dict[object, int]:
        indices: dict[object, int] = {}
        cards = {str(card) for where in self._sets if isinstance(where, Hand) for card in where}
        can_run_together = all(len(card) == 1 for card in cards)
        for index, where in enumerate(self._sets):
            indices["name", str(where)] = indices["value", where] = index
            if isinstance(where, Hand):
                indices["cards", _cards(where)] = index
                if can_run_together:
                    indices["run together", "".join(_cards(where))] = index
            elif isinstance(where, Seen) and isinstance(where.hand, Hand):
                indices["seen", _cards(where.hand), str(where.action)] = index
        return indices


def require_distinct(labels: Sequence[object], what: str) -> None:
    """Labels are keys of dictionaries and of saved files, so they must differ in both roles."""
    try:
        if len(set(labels)) == len(set(map(str, labels))) == len(labels):
            return
    except TypeError as error:
        raise InputError(f"{what} must be hashable, such as numbers, texts or tuples") from error
    names, values = Counter(map(str, labels)), Counter(labels)
    repeated = next(label for label in labels if max(names[str(label)], values[label]) > 1)
    raise InputError(f"two {what} are both called {excerpt(str(repeated))}")


def distinct_names(names: Sequence[str], numbers: Iterable[int] | None = None) -> list[str]:
    """The names in a file, with a number after each that is empty or repeated."""
    names = [" ".join(name.split()) for name in names]
    taken = Counter(names)
    distinct = []
    for name, number in zip(names, numbers or range(1, len(names) + 1), strict=True):
        if not name or taken[name] > 1:
            name = f"{name} #{number}".strip()
            while name in taken:
                name += "'"
            taken[name] = 1
        distinct.append(name)
    return distinct


def _keys(wanted: object) -> Iterable[object]:
    """What a user's way of naming a set might mean, the most literal first."""
    try:
        hash(wanted)
    except TypeError:
        pass
    else:
        yield "value", wanted
    yield "name", str(wanted)
    if isinstance(wanted, Collection) and not isinstance(wanted, Mapping):
        yield "cards", _cards(wanted)
    if isinstance(wanted, str):
        yield "run together", "".join(sorted(wanted))
    if isinstance(wanted, tuple) and len(wanted) == 2 and isinstance(wanted[0], Collection):
        yield "seen", _cards(wanted[0]), str(wanted[1])


def _cards(hand: Collection[object]) -> tuple[str, ...]:
    cards = re.findall(r"[^\s,]+", hand) if isinstance(hand, str) else map(str, hand)
    return tuple(sorted(cards))
