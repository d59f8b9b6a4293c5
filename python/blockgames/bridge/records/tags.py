"""A record as PBN holds it, and as the readers of the other formats write it: tags by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from blockgames.bridge.cards import SEAT_NAMES

UNKNOWN = ("", "?", "-")
PLAYERS = tuple(name.lower() for name in SEAT_NAMES)
# Boards are numbered afresh wherever one of these changes.
OCCASION = ("event", "date", "session", "stage")
# PBN allows a line 255 characters. A value is read again for each record that inherits it.
LONGEST_VALUE = 10_000

Rows: TypeAlias = tuple[tuple[int, Mapping[str, str]], ...]
"""A table's rows, each with its line and its cells by column."""


class Word(NamedTuple):
    """A call, a card or a cell in the section that follows a tag."""

    line: int
    text: str
    source: str = ""
    """In a table, the whole line on which the word is the first."""


@dataclass(slots=True)
class Tag:
    """A tag's value, and the section after it."""

    line: int
    value: str
    words: list[Word] = field(default_factory=list)
    rows: Rows = ()
    """A table that came from a format with cells of its own, in place of `words`."""
    fault: str = ""
    """Why the tag or its section cannot be read, beginning with the line."""


Tags: TypeAlias = dict[str, Tag]
"""A record's tags, by their names in lower case."""


def tags_at(line: int, **values: str) -> Tags:
    """A tag for each value that is not empty."""
    return {name: Tag(line, value) for name, value in values.items() if value}
