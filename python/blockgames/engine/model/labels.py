"""The names that users know a player's information sets and actions by."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from typing import Protocol

from blockgames._native import Space
from blockgames._support.numbers import excerpt
from blockgames.errors import InputError


class Labels(Protocol):
    """The names of one player's information sets and actions, which may be worked out on demand.

    Its `len` is the number of sets. Their `str` forms must differ, and so must those of the actions
    of a set. A space may end with further sets that have no label, one action and no parent.
    """

    def __len__(self) -> int: ...

    def information_set(self, index: int) -> Hashable:
        """The name of the set with this index."""

    def actions(self, index: int) -> Sequence[Hashable]:
        """The names of a set's actions, in the order of its sequences."""

    def find(self, information_set: object) -> int:
        """The index of a set. Raises `InputError`, with the cause, if there is no such set."""


class ListedLabels:
    """One player's `Labels`, from lists of his information sets and of each one's actions."""

    def __init__(self, sets: Sequence[Hashable], actions: Sequence[Sequence[Hashable]]) -> None:
        if len(sets) != len(actions):
            raise InputError(
                f"{len(sets):,} sets need as many lists of actions, not {len(actions):,}"
            )
        require_distinct(sets, "hands or information sets")
        for where, own in zip(sets, actions, strict=True):
            if not len(own):
                raise InputError(f"{where} has no action")
            require_distinct(own, f"actions of {where}")
        self._sets, self._actions = sets, actions

    def __len__(self) -> int:
        return len(self._sets)

    def information_set(self, index: int) -> Hashable:
        """The name of the set with this index."""
        return self._sets[index]

    def actions(self, index: int) -> Sequence[Hashable]:
        """The names of a set's actions, in the order of its sequences."""
        return self._actions[index]

    def find(self, information_set: object) -> int:
        """The index of a set that is given by its value or by its `str` form."""
        with suppress(KeyError, TypeError):
            return self._places[information_set]
        for key in self._keys_meant_by(information_set):
            if key in self._indices:
                return self._indices[key]
        example = f"; they have names such as {str(self._sets[0])!r}" if self._sets else ""
        raise InputError(f"there is no hand or set {excerpt(repr(information_set))}{example}")

    def space(self, parents: Sequence[int | None] | None = None) -> Space:
        """The space that has these sets and actions. Without `parents`, the player moves once."""
        if parents is not None and len(parents) != len(self):
            raise InputError(f"{len(self):,} sets need as many parents, not {len(parents):,}")
        starts = list(accumulate(map(len, self._actions), initial=0))
        return Space(starts, [None] * len(self) if parents is None else parents)

    @cached_property
    def _places(self) -> dict[object, int]:
        return {where: at for at, where in enumerate(self._sets)}

    @cached_property
    def _indices(self) -> dict[object, int]:
        """The set of each key, unless it could mean several."""
        indices: dict[object, int] = {}
        for at, where in enumerate(self._sets):
            for key in self._keys_of(where):
                indices[key] = at if indices.get(key, at) == at else -1
        return {key: at for key, at in indices.items() if at >= 0}

    def _keys_of(self, information_set: Hashable) -> Iterator[object]:
        """The keys under which one of the sets is found, besides its value."""
        yield "name", str(information_set)

    def _keys_meant_by(self, wanted: object) -> Iterator[object]:
        """The keys that a user's way of naming a set might mean, the most literal first."""
        yield "name", str(wanted)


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
