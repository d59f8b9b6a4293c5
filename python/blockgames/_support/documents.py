"""Reads the JSON files that we write: solutions, equilibria and certificates."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from blockgames._support.files import FilePath, naming, read_text
from blockgames._support.numbers import exact, excerpt
from blockgames.errors import InputError, TooLargeError

MOST_BYTES = 500 * 10**6

_NEVER_JSON = ".csv", ".efg", ".nfg", ".py", ".toml", ".way"
_JSON_NAMES = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}

T = TypeVar("T")


class OtherFormatError(InputError):
    """A file is JSON of another format than was asked for."""

    document: dict[str, Any]
    """What the file holds, for a caller who knows more formats. A pipe cannot be read twice."""


def read_document(path: FilePath, what: str, *formats: str) -> dict[str, Any]:
    """The object in a JSON file, whose key "format" must be one of these."""
    text = read_text(path, most_bytes=MOST_BYTES)
    with naming(path):
        if Path(path).suffix.lower() in _NEVER_JSON and not text.lstrip().startswith("{"):
            raise InputError(f"not a {what}; save one as .json, with --output or with save")
        parsed = parse_json(text)
    document = parsed if isinstance(parsed, dict) else {}
    if document.get("format") not in formats:
        error = OtherFormatError(
            f'{path}: not a {what}: "format" should be one of {", ".join(formats)}'
        )
        error.document = document
        raise error
    return document


def member(document: dict[str, Any], key: str, kind: type[T]) -> T:
    """Return `document[key]`, or raise `InputError` unless it is there and of this kind.

    The kind is `dict`, `list`, `str`, `int`, `bool`, or `Fraction` for any number.
    """
    if key not in document:
        raise InputError(f'"{key}" is missing')
    found = document[key]
    if kind is Fraction:
        found = exact(found, f'"{key}"')
    elif kind not in _JSON_NAMES:
        raise InputError(f"a file holds no {kind.__name__}; read other numbers as a Fraction")
    if not isinstance(found, kind) or (isinstance(found, bool) and kind is not bool):
        raise InputError(f'"{key}" should be {_JSON_NAMES[kind]}')
    return found


def parse_json(text: str) -> object:
    """The value of a JSON text, in which no object may give a key twice."""
    try:
        # Decimals stay text, so that none passes through a float.
        document: object = json.loads(text, object_pairs_hook=_without_repeats, parse_float=str)
        if "\\u" in text:  # JSON can spell half a character, which nothing else would take.
            json.dumps(document, ensure_ascii=False).encode()
        return document
    except UnicodeEncodeError:
        raise InputError("a \\u escape stands for no character") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise TooLargeError("the JSON is nested far deeper than any solution") from None
    except InputError:
        raise
    except ValueError:
        raise TooLargeError("a whole number has too many digits; write it in quotes") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f'"{excerpt(key)}" is given twice')
    return members
