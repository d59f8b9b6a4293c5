"""A mapping that cannot be changed and that, unlike `MappingProxyType`, pickles and copies."""

from collections.abc import ItemsView, Iterator, KeysView, Mapping, ValuesView
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class ReadOnly(Mapping[_Key, _Value]):
    """A view of a dictionary. It has the other methods of `MappingProxyType` too."""

    def __init__(self, items: dict[_Key, _Value]) -> None:
        self._items = items

    def __getitem__(self, key: _Key) -> _Value:
        return self._items[key]

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._items)

    def __reversed__(self) -> Iterator[_Key]:
        return reversed(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def keys(self) -> KeysView[_Key]:
        return self._items.keys()

    def values(self) -> ValuesView[_Value]:
        return self._items.values()

    def items(self) -> ItemsView[_Key, _Value]:
        return self._items.items()

    def __or__(self, other: Mapping[_Key, _Value]) -> dict[_Key, _Value]:
        return {**self, **other}

    def __ror__(self, other: Mapping[_Key, _Value]) -> dict[_Key, _Value]:
        return {**other, **self}

    def copy(self) -> dict[_Key, _Value]:
        """The items, in a dictionary that may be changed."""
        return self._items.copy()

    def __repr__(self) -> str:
        return repr(self._items)
