"""The kinds of game that a saved solution may hold.

A file names a kind and gives plain data. It can only choose among classes that the program has
imported or installed, so opening one never runs code from the file.
"""

import json
import os
import sys
from abc import ABC, abstractmethod
from importlib import import_module
from typing import Any, ClassVar, Self

from blockgames._support.documents import member
from blockgames._support.numbers import excerpt
from blockgames.engine.model.game import Game, lacking
from blockgames.errors import InputError

_ENTRY_POINTS = "blockgames.kinds"
_KINDS: dict[str, type["Savable"]] = {}
_RESERVED: dict[str, str] = {}


class Savable(ABC):
    """The ability of a game to be saved with its solution, and rebuilt by `load` and `verify`.

    A class that sets `kind` registers itself when it is defined. Games are equal if they have the
    same kind and description.
    """

    kind: ClassVar[str]
    """The name by which a file finds the class again. No two classes may have the same."""

    @property
    def file_version(self) -> int:
        """The version of the file format that can hold this game."""
        return 1

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in vars(cls):
            _register(cls)

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The game's rules as JSON data. Give fractions as text, since floats come back as text."""

    @classmethod
    @abstractmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        """Rebuild a game from what `describe` gave. Read it with `member`, as files get edited."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Savable):
            return NotImplemented
        is_alike = _kind_of(self) == _kind_of(other)
        return self is other or (is_alike and self.describe() == other.describe())

    def __hash__(self) -> int:
        return hash(_kind_of(self))


def reserve_kinds(**modules: str) -> None:
    """Keep each kind for a class in that module, which is imported when a file needs it."""
    _RESERVED.update(modules)


def description_of(game: object) -> dict[str, Any]:
    """What a saved solution holds of its game."""
    name = type(game).__name__
    if not isinstance(game, Savable):
        raise lacking(game, Savable, "saved")
    if _kind_of(game) is None:
        raise InputError(f'{name} cannot be saved without a kind, such as kind = "{name.lower()}"')
    rules = game.describe()
    if not isinstance(rules, dict) or rules.get("kind", game.kind) != game.kind:
        raise InputError(f'{name}.describe should return a dictionary without the key "kind"')
    try:
        json.dumps(rules, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}.describe should return only JSON data: {error}") from None
    return {"kind": game.kind, **rules}


def rebuild(description: dict[str, Any]) -> Game[Any]:
    """The game that a saved solution describes."""
    kind = member(description, "kind", str)
    if kind in _RESERVED:
        import_module(_RESERVED[kind])
    elif kind not in _KINDS:
        _import_installed(kind)
    if kind not in _KINDS:
        raise InputError(
            f"the kind {excerpt(kind)!r} is not known to this version; if it is a game of your "
            f"own, import its module first, or install it with an entry point in {_ENTRY_POINTS}"
        )
    game = _KINDS[kind].from_description({k: v for k, v in description.items() if k != "kind"})
    if not isinstance(game, Game):
        raise InputError(f"{_KINDS[kind].__name__}.from_description should return a Game")
    return game


def _kind_of(game: Savable) -> str | None:
    return getattr(game, "kind", None)


def _register(new: type[Savable]) -> None:
    if not isinstance(new.kind, str) or not new.kind:
        raise InputError(f"the kind of {new.__name__} should be a text, not {new.kind!r}")
    if (home := _RESERVED.get(new.kind, new.__module__)) != new.__module__:
        raise InputError(f"the kind {new.kind!r} belongs to {home}")
    old = _KINDS.get(new.kind, new)
    # A notebook or a reload may define the same class again.
    if old is not new and _source(old) != _source(new):
        raise InputError(f"the kind {new.kind!r} belongs to {old.__module__}.{old.__qualname__}")
    _KINDS[new.kind] = new


def _source(kind: type) -> tuple[str, str]:
    """Where a class was defined. A script that is also imported has two names, but one file."""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return os.path.realpath(file) if file else kind.__module__, kind.__qualname__


def _import_installed(kind: str) -> None:
    from importlib.metadata import entry_points

    for entry in entry_points(group=_ENTRY_POINTS, name=kind):
        try:
            entry.load()
        except (ImportError, AttributeError) as error:
            raise InputError(f"the entry point of the kind {kind!r} is broken: {error}") from error
