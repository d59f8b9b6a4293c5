"""A whole `.way` file: a title, a version and rules, of which the first that fits sets a hand."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError, TooLargeError
from blockgames.tiles.paigow.language.meanings import NO_SETTING, Sentence
from blockgames.tiles.paigow.language.sentences import read_sentence
from blockgames.tiles.paigow.language.words import plain
from blockgames.tiles.paigow.layout import Layout, Whole

VERSION = 1
MOST_RULES = 5_000
_MOST_FAULTS = 3

_VERSION_LINE = re.compile(r"version[\s:=]*([0-9]+(?:\.[0-9]+)?)\.?", re.IGNORECASE)
# What a word processor or a published list puts in front of a rule.
_LIST_MARK = re.compile(
    r"""(?: \(? (?: [a-z]?\d+[a-z]? | [a-z] | [ivx]+ ) (?:\.\d+)* [.):]  # 1. A1. (ii) 2.1)
          | \d+ (?:\.\d+)* (?=\s)
          | [^\w\s(] | o(?=\s)                                        # a bullet
        ) [\s-]* (?=[a-z]{2})""",
    re.IGNORECASE | re.VERBOSE,
)
_OPENING = re.compile(
    r"(play|make|maximi[sz]e|split|keep|never|do not|don't|always|otherwise|if|when|whenever|unless"
    r"|with|without|holding|best (low|high))\b",
    re.IGNORECASE,
)


class Line(NamedTuple):
    """A rule as it was written."""

    number: int
    text: str
    sentence: Sentence


@dataclass(frozen=True)
class Rulebook:
    """The rules of a way, before they have met any hand."""

    text: str
    title: str
    lines: tuple[Line, ...]

    def apply(self, layout: Layout) -> tuple[Whole, Whole]:
        """For each hand, the first rule that fits it and the place of that rule's setting.

        Both are `NO_SETTING` where no rule fits.
        """
        rules, places = np.full((2, len(layout)), NO_SETTING)
        for at, line in enumerate(self.lines):
            own = line.sentence.places(layout)
            takes = (places == NO_SETTING) & (own != NO_SETTING)
            rules[takes], places[takes] = at, own[takes]
        return rules, places


def read_rulebook(text: str) -> Rulebook:
    """Read every line, and refuse the text with the first few faults if it has any."""
    if len(numbered := _numbered(text)) > MOST_RULES:
        raise TooLargeError(f"a way has at most {MOST_RULES:,} lines, besides remarks")
    for number, line in enumerate(text.split("\n"), 1):
        if re.match(r"\s*#\d", line) and _OPENING.match(_bare(line.strip()[1:])):
            raise InputError(
                f"line {number}: # begins a remark, so this rule would be ignored; remove the #, "
                "or put a space after it if a remark is meant"
            )
    title, numbered = _parted(numbered)
    lines, faults = [], []
    for number, line in numbered:
        rule = _bare(line)
        try:
            lines.append(Line(number, rule, read_sentence(rule)))
        except InputError as error:
            is_first = (number, line) == numbered[0] and not title
            hint = f'a title needs the line "version {VERSION}" below it'
            hint = f" ({hint if is_first else 'a heading needs # in front'})"
            faults.append(f"line {number}: {error}{'' if _OPENING.match(rule) else hint}")
            if len(faults) == _MOST_FAULTS and number != numbered[-1][0]:
                faults.append("The later lines were not read")
                break
    if faults or not lines:
        raise InputError(". ".join(faults) or 'there is no rule; the shortest way is "best low"')
    return Rulebook(text, title, tuple(lines))


def rulebook_text(title: str, remarks: Iterable[str], rules: Iterable[str], rest: str = "") -> str:
    """A file's text, which ends with what follows the version in the text `rest`.

    The title and the remarks may hold anything.
    """
    head = [_one_line(title).replace("#", "\N{FULLWIDTH NUMBER SIGN}"), f"version {VERSION}", ""]
    lines, versions = rest.split("\n"), _versions(_numbered(rest))
    below = lines[versions[0][0] if versions else 0 :]
    return "\n".join([*head, *(f"# {_one_line(remark)}" for remark in remarks), *rules, *below])


def _numbered(text: str) -> list[tuple[int, str]]:
    """The lines that hold more than a remark, with their numbers."""
    written = (line.partition("#")[0].strip() for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(written, 1) if line]


def _versions(numbered: Sequence[tuple[int, str]]) -> list[tuple[int, str]]:
    return [(at, found[1]) for at, line in numbered if (found := _VERSION_LINE.fullmatch(line))]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _parted(numbered: Sequence[tuple[int, str]]) -> tuple[str, list[tuple[int, str]]]:
    """The title, which is whatever stands above the version, and the lines below that."""
    at, version = [*_versions(numbered), (0, str(VERSION))][0]
    if version not in (str(VERSION), f"{VERSION}.0"):
        raise InputError(
            f"line {at}: this is version {excerpt(version, 20)!r} of the format, and only "
            f'{VERSION} is known; write "version {VERSION}", or use a newer blockgames'
        )
    above = [(number, line) for number, line in numbered if number < at]
    for number, line in above:
        if _OPENING.match(_bare(line)):
            raise InputError(
                f'line {number}: a rule stands above the line "version {VERSION}", where only '
                "the title goes; move the version up, or reword the title"
            )
    return " ".join(line for _, line in above), [one for one in numbered if one[0] > at]


def _bare(line: str) -> str:
    mark = _LIST_MARK.match(line := plain(line))
    return _one_line(line[mark.end() if mark else 0 :]).rstrip(".;, ")
