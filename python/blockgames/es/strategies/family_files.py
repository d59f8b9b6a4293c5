"""Reads families from TOML: a user's own, and those that come with blockgames."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from blockgames._support.files import FilePath, naming, read_text
from blockgames._support.numbers import excerpt
from blockgames._support.read_only import ReadOnly
from blockgames.errors import InputError, TooLargeError
from blockgames.es.strategies.family import FORMAT, VERSION, Family

MOST_BYTES = 10**7

_MOST_DOTS = 20
_SHIPPED = ("b2-even", "b2-odd", "b3", "b4", "b5", "odd")


@cache
def families() -> Mapping[str, Family]:
    """The families that come with blockgames, by name."""
    folder = Path(__file__).with_name("families")
    return ReadOnly({name: read_family(folder / f"{name}.toml") for name in _SHIPPED})


def as_family(family: Family | str) -> Family:
    """The family itself or, given a name, the one of that name that comes with blockgames."""
    if isinstance(family, Family):
        return family
    if (name := str(family).lower()) not in families():
        raise InputError(
            f"{excerpt(str(family))} is not one of our families: {', '.join(families())}"
        )
    return families()[name]


def read_family(path: FilePath) -> Family:
    """Read a family from a TOML file."""
    text = read_text(path, most_bytes=MOST_BYTES)
    with naming(path):
        return Family(**_fields(_parse_toml(text)), name=Path(path).stem)


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    # tomllib takes time and memory in the square of a dotted key's length.
    if deep := re.search(rf"(?m)^(?:[^.#\n]*+\.){{{_MOST_DOTS + 1}}}", text):
        line = text.count("\n", 0, deep.start()) + 1
        raise TooLargeError(f"line {line}: there are more than {_MOST_DOTS} dots outside a comment")
    try:
        document = tomllib.loads(text)
        repr(document)  # A number in hexadecimal can be too long to show in any message.
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    except ValueError:
        raise TooLargeError("a number has too many digits") from None
    return document


def _fields(document: dict[str, Any]) -> dict[str, Any]:
    fields = {key.lower(): value for key, value in document.items()}
    if len(fields) < len(document):
        raise InputError("a key is given twice, in different letter case")
    if str(fields.pop("format", FORMAT)).lower() != FORMAT:
        raise InputError(f"this is not a family: its format is not {FORMAT}")
    if (version := str(fields.pop("version", VERSION))) != str(VERSION):
        raise InputError(
            f"format version {excerpt(version)} is unknown; a newer blockgames may read it"
        )
    known = ("a", "b", "winner", "shapes", "states", "accept")
    if unknown := [key for key in fields if key not in known]:
        raise InputError(f"unknown key {excerpt(unknown[0])!r}; the keys are {', '.join(known)}")
    if missing := [key for key in "ab" if key not in fields]:
        raise InputError(f'say which sizes are claimed, as in {missing[0]} = "5+"')
    return fields
