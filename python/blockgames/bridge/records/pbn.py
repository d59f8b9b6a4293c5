"""The syntax of PBN 2.1: records of tags, each with the section that follows it."""

import re
from collections.abc import Iterator

from blockgames._support.notices import FileNotices
from blockgames._support.numbers import excerpt
from blockgames.bridge.records.tables import ROW_SET_ASIDE
from blockgames.bridge.records.tags import PLAYERS, Tag, Tags, Word
from blockgames.errors import InputError

_PIECE = re.compile(
    r"""(?P<comment> ^%.* | ;.* )
      | (?P<brace> \{ )
      | \[ \s*+ (?P<name>\w++) \s*+ "(?P<value>(?:[^"\\\n]++|\\.)*+)" \s*+ \]
      | (?P<gap> \n (?=[^\S\n]*+(?:\n|\Z)) )
      | "(?P<text>[^"\n]*+)"
      | (?P<word> [^\s\[\]{;"\x1a]++ )
      | (?P<stray> [^\s\x1a].* )""",
    re.VERBOSE | re.MULTILINE,
)
# Many programs write a quote or a backslash in a value as it is.
_UNESCAPED = re.compile(r'\[ *(\w+) *"([^\[\]]*)" *\]\s*')
_BROKEN_NAME = re.compile(r"\[\s*(\w+)")
_A_BOARD = re.compile(r'^\[(?:Board|Deal) "', re.MULTILINE)
_CLOSING = re.compile("}")
# These tell one table's record from the next.
_IDENTIFYING = {"board", "deal", "room", "table", "pairns", "pairew", *PLAYERS}


def pbn_records(text: str, notices: FileNotices) -> Iterator[Tags]:
    """The tags of each record, as they are written."""
    is_empty = True
    for paragraph in _paragraphs(text, notices):
        is_empty = False
        yield from _records(paragraph, notices)
    if is_empty:
        raise InputError('there is no tag such as [Deal "..."], so this is not PBN, LIN or USEBIO')


def _pieces(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Everything but the comments, with its line. A brace comes too if it was left open."""
    line, counted, at, closing, next_board = 1, 0, 0, 0, 0
    while piece := _PIECE.search(text, at):
        line, counted = line + text.count("\n", counted, piece.start()), piece.start()
        at = piece.end()
        if piece["brace"]:
            # Each place is sought again only once it has been passed.
            closing = closing if closing >= at else _place(_CLOSING, text, at)
            next_board = next_board if next_board >= at else _place(_A_BOARD, text, at)
            # A brace that was left open runs through a board, and into some later comment.
            is_open = next_board < closing and text.find("{", at, closing) >= 0
            if closing < len(text) and not is_open:
                at = closing + 1
                continue
        if not piece["comment"]:
            yield line, piece


def _place(pattern: re.Pattern[str], text: str, start: int) -> int:
    return found.start() if (found := pattern.search(text, start)) else len(text)


def _paragraphs(text: str, notices: FileNotices) -> Iterator[list[tuple[str, Tag]]]:
    """The tags between empty lines.

    Each group is held back until the next begins, in case its calls or rows go on past the gap.
    """
    tags: list[tuple[str, Tag]] = []
    section, kind, has_ended = Tag(0, ""), "", False
    for line, piece in _pieces(text):
        if piece["gap"]:
            has_ended = True
        elif named := _tag(piece, line):
            if has_ended and tags:
                yield tags
                tags = []
            tags.append(named)
            has_ended = False
            if named[0] != "note":  # It may stand among the calls.
                kind, section = named
        elif piece.lastgroup in ("brace", "stray"):
            if has_ended or not _has_rows(kind):
                notices.fault(_not_a_tag(piece, line), "it is passed over")
            elif kind == "auction" or piece["brace"]:
                section.fault = section.fault or _not_a_tag(piece, line)
            else:
                notices.fault(_not_a_tag(piece, line), ROW_SET_ASIDE)
                while section.words and section.words[-1].line == line:
                    section.words.pop()
        elif not has_ended:
            section.words.append(_word(piece, line, section, kind))
        elif _has_rows(kind) and _goes_on(section, kind, word := piece["word"] or ""):
            section.fault = section.fault or (
                f"line {line}: {excerpt(word)!r} follows an empty line, which ends a board; "
                "delete that line, or put a comment in { }"
            )
    if tags:
        yield tags


def _has_rows(kind: str) -> bool:
    return kind == "auction" or kind.endswith("table")


def _goes_on(section: Tag, kind: str, word: str) -> bool:
    """Whether a word after an empty line could belong to the section above it."""
    ending = " ".join(last.text[:9] for last in section.words[-4:]).upper()
    is_over = kind == "auction" and re.search(r"\b(AP|\S+( P| PASS){3})$", ending)
    return word[:1].isalnum() and not is_over


def _word(piece: re.Match[str], line: int, section: Tag, kind: str) -> Word:
    text, source = piece.string, ""
    if kind.endswith("table") and not (section.words and section.words[-1].line == line):
        end = text.find("\n", piece.start())
        source = text[text.rfind("\n", 0, piece.start()) + 1 : None if end < 0 else end]
    return Word(line, piece["word"] or piece["text"], source)


def _tag(piece: re.Match[str], line: int) -> tuple[str, Tag] | None:
    if piece["name"]:
        return piece["name"].lower(), Tag(line, re.sub(r'\\(["\\])', r"\1", piece["value"]).strip())
    if loose := _UNESCAPED.fullmatch(piece["stray"] or ""):
        return loose[1].lower(), Tag(line, loose[2].strip())
    if broken := _BROKEN_NAME.match(piece["stray"] or ""):
        return broken[1].lower(), Tag(line, "", fault=_not_a_tag(piece, line))
    return None


def _not_a_tag(piece: re.Match[str], line: int) -> str:
    found = excerpt(piece.string[piece.start() : piece.start() + 60].partition("\n")[0])
    return f'line {line}: {found!r} is not closed, or is not a tag like [Name "value"]'


def _records(paragraph: list[tuple[str, Tag]], notices: FileNotices) -> Iterator[Tags]:
    """The records in a paragraph. PBN ignores a repeated tag, but some files run them together."""
    runs: list[Tags] = [{}]
    for name, tag in paragraph:
        if name in runs[-1] and name != "note":
            runs.append({})
        runs[-1][name] = tag
    record, *others = runs
    for run in others:
        if _is_another_record(run, record):
            yield record
            record = run
            continue
        for name, tag in run.items():
            if _differs(record.setdefault(name, tag), tag) and name != "note":
                notices.doubt(
                    tag.line,
                    "a tag is given again with another value, and the first counts; "
                    "if a new record begins here, put an empty line above it",
                )
    yield record


def _is_another_record(run: Tags, record: Tags) -> bool:
    repeated = [name for name in run if name in record and name != "note"]
    return (
        not _IDENTIFYING.isdisjoint(repeated)
        and any(_differs(record[name], run[name]) for name in repeated)
        and (len(repeated) > 1 or repeated == [*run] == ["deal"])
    )


def _differs(one: Tag, other: Tag) -> bool:
    if one.value != other.value or len(one.words) != len(other.words):
        return True
    return [word.text for word in one.words] != [word.text for word in other.words]
