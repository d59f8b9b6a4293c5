"""The lines of a BML file, with those of the files that it includes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from blockgames._support.files import naming, read_text
from blockgames.errors import InputError, TooLargeError

MOST_BYTES, MOST_LINES, MOST_INCLUDES = 5 * 10**6, 200_000, 200

_INCLUDE = re.compile(r"\s*#\s*INCLUDE\b(.*)", re.IGNORECASE)
_ODD_SPACE = re.compile(r"[^\S\t\n]|[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\u200b\ufe0e\ufe0f\ufeff]")


class Line(NamedTuple):
    """A line of a BML file, with no space at its end."""

    text: str
    place: str
    order: int
    """The line's rank in the whole document."""

    @property
    def indent(self) -> str:
        """The space at the start of the line."""
        return self.text[: len(self.text) - len(self.text.lstrip())]

    def error(self, cause: str) -> InputError:
        """An error at this line."""
        return InputError(f"{self.place}: {cause}")


@dataclass
class Allowance:
    """How far includes and pastes have swollen the document."""

    lines: int = 0
    characters: int = 0

    def spend(self, place: str, *, lines: int, characters: int) -> None:
        """Count text that is about to be added."""
        self.lines += lines
        self.characters += characters
        if self.lines > MOST_LINES or self.characters > MOST_BYTES:
            raise TooLargeError(
                f"{place}: with what they include and paste, the notes have over "
                f"{MOST_LINES:,} lines or {MOST_BYTES:,} characters"
            )


def read_lines(root: Path, allowance: Allowance) -> list[Line]:
    """The lines of a file. One that it includes is sought beside it, and set between blanks."""
    includes = 0

    def lines_of(path: Path, text: str, including: list[Path]) -> Iterator[tuple[str, str]]:
        nonlocal includes
        allowance.spend(str(path), lines=text.count("\n"), characters=len(text))
        for number, line in enumerate(text.split("\n"), 1):
            place = f"{path}, line {number}"
            if not (include := _INCLUDE.match(line)):
                yield line.rstrip(), place
                continue
            with naming(place):
                if (includes := includes + 1) > MOST_INCLUDES:
                    raise TooLargeError(f"there are over {MOST_INCLUDES} includes")
                included = root.parent / _file_name(include[1])
                inner = _clean_text(included)
                if included.resolve() in including:
                    raise InputError(f"{included.name} includes itself")
            yield "", place
            yield from lines_of(included, inner, [*including, included.resolve()])
            yield "", place

    found = lines_of(root, _clean_text(root), [root.resolve()])
    return [Line(text, place, order) for order, (text, place) in enumerate(found)]


def _file_name(written: str) -> str:
    if not (name := written.strip().strip('"').replace("\\", "/")):
        raise InputError("#INCLUDE needs the name of a file")
    return name


def _clean_text(path: Path) -> str:
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", read_text(path, most_bytes=MOST_BYTES)))
