"""The syntax of PBN: records of tags, each with the section that follows it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from blockgames._numbers import excerpt
from blockgames.errors import InputError

_PIECE = re.compile(
    r"""(?P<comment> ^%.* | ;.* | \{[^}]*\} )
      | \[ [ \t]* (?P<name>\w+) [ \t]* "(?P<value>(?:[^"\\\n]++|\\.)*+)" [ \t]* \]
      | (?P<gap> \n (?=[ \t]*(?:\n|\Z)) )
      | "(?P<text>[^"\n]*)"
      | (?P<word> [^\s\[\]{;"]+ )
      | (?P<stray> \S )""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class Tag:
    """A tag's value, and the words after it with their lines."""

    line: int
    value: str
    words: list[tuple[int, str]] = field(default_factory=list)


def read_records(text: str) -> Iterator[dict[str, Tag]]:
    """Each record's tags, by their names in lower case."""
    record: dict[str, Tag] = {}
    tag, line, counted, has_rows = None, 1, 0, False
    for piece in _PIECE.finditer(text):
        line, counted = line + text.count("\n", counted, piece.start()), piece.start()
        name = (piece["name"] or "").lower()
        if piece["stray"]:
            found = excerpt(text[piece.start() : piece.start() + 60].partition("\n")[0])
            raise InputError(
                f'line {line}: {found!r} is not closed, or is not a tag like [Name "value"]'
            )
        # Some files have no empty line between boards, so a repeated tag also starts one.
        if record and (piece["gap"] or (name in record and name != "note")):
            yield record
            record, tag = {}, None
        if name:
            record[name] = Tag(line, re.sub(r'\\(["\\])', r"\1", piece["value"]).strip())
            if name != "note":  # It may stand among the calls.
                tag, has_rows = record[name], name == "auction" or name.endswith("table")
        elif piece.lastgroup in ("word", "text"):
            word = piece[piece.lastgroup]
            if tag:
                tag.words.append((line, word))
            elif has_rows and word[:1].isalnum():
                raise InputError(
                    f"line {line}: {excerpt(word)!r} follows an empty line, which ends a board; "
                    "delete that line, or put a comment in { }"
                )
    if record:
        yield record
