"""Sorts the blocks of a BML file into tables, directives and prose."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from blockgames._support.notices import Doubts
from blockgames.bidding.documents.bml.markup import clipboard
from blockgames.bidding.documents.bml.markup.calls import read_word
from blockgames.bidding.documents.bml.markup.headings import HEADING, Headings
from blockgames.bidding.documents.bml.markup.lines import Allowance, Line, read_lines
from blockgames.bidding.documents.bml.markup.rows import Row, Table, split_row
from blockgames.bidding.documents.bml.markup.scopes import SEATS, boards_for

_KEY = re.compile(r"\s*#\+(\w+)\s*:(.*)")
_SETTING = re.compile(r"\s*#\s*(SEAT|VUL|HIDE|BIDTABLE)\b(.*)", re.IGNORECASE)


@dataclass
class Document:
    """The title, the tables and the prose of a BML file."""

    title: str = ""
    tables: list[list[Row]] = field(default_factory=list)
    """The outermost rows of each table."""
    prose: list[list[Line]] = field(default_factory=list)
    """Every block that is no table, comments too."""


def read_document(path: Path, doubts: Doubts) -> Document:
    """Read a file and those that it includes."""
    allowance = Allowance()
    reader, lines = _Reader(allowance, doubts), read_lines(path, allowance)
    for is_comment, comment in groupby(lines, _is_comment):
        reader.document.prose += [list(comment)] if is_comment else []
    uncommented = (line for line in lines if not _is_comment(line))
    for is_block, block in groupby(uncommented, lambda line: bool(line.text)):
        if is_block:
            reader.read(list(block))
    return reader.finish()


class _Reader:
    def __init__(self, allowance: Allowance, doubts: Doubts) -> None:
        self.document, self._doubts = Document(), doubts
        self._clipboard = clipboard.Clipboard(allowance)
        self._seat, self._vulnerability, self._boards = "0", "00", boards_for()
        self._tables: list[Table] = []
        self._follows_table = False
        self._headings = Headings(doubts)

    def read(self, block: list[Line]) -> None:
        """Take the next lines that stand between blank ones."""
        start, is_forced = 0, False
        while start < len(block) and self._stands_alone(block[start]):
            is_forced |= bool(re.match(r"\s*#\s*(HIDE|BIDTABLE)", block[start].text, re.IGNORECASE))
            start += 1
        if not (block := block[start:]):
            return
        if is_forced or _is_table(block):
            self._read_table(block)
            return
        self._add_prose(block)
        if len(block) > 1 and re.match(r"\s*[1-7](?:[CDHSN]|NT)\s", block[0].text):
            self._doubts.add(
                block[0].place, "this is kept as prose; for a table, put = after the call"
            )
        for line in block:
            row = split_row(line)
            if row.is_readable and (row.has_equals or row.is_prefix):
                self._doubts.add(
                    line.place, "this is kept as prose, as its block starts with no call"
                )
            elif re.match(r"\s*#[A-Z]{3}", line.text):
                self._doubts.add(
                    line.place, "the directive is unknown or within prose, and is ignored"
                )

    def finish(self) -> Document:
        """The document, once every block has been read."""
        if unused := self._clipboard.never_pasted():
            self._add_prose(unused)
        self.document.tables = [table.rows for table in self._tables if table.rows]
        return self.document

    def _add_prose(self, lines: list[Line]) -> None:
        self.document.prose.append(lines)
        self._follows_table = False

    def _stands_alone(self, line: Line) -> bool:
        """Obey a line that needs no others, if it is one."""
        if key := _KEY.match(line.text):
            if key[1].upper() == "TITLE" and not self.document.title:
                self.document.title = key[2].strip()
            else:
                self._add_prose([line._replace(text=f"{key[1].capitalize()}: {key[2].strip()}")])
        elif heading := HEADING.match(line.text):
            self._add_prose([line])
            self._headings.add(line, heading[1], heading[2])
        elif setting := _SETTING.match(line.text):
            self._set(line, setting[1].upper(), "".join(setting[2].upper().split()))
        else:
            return False
        return True

    def _set(self, line: Line, name: str, value: str) -> None:
        if name == "SEAT":
            if value not in SEATS:
                raise line.error("#SEAT is followed by 0, 1, 2, 3, 4, 12 or 34")
            self._seat = value
        elif name == "VUL":
            if not re.fullmatch("[YN0]{2}", value):
                raise line.error("#VUL is followed by Y, N or 0 for us and for them, as in #VUL N0")
            self._vulnerability = value
        self._boards = boards_for(self._seat, self._vulnerability)

    def _read_table(self, block: list[Line]) -> None:
        if not (lines := self._clipboard.apply(block)):
            return
        if self._follows_table and self._tables[-1].is_under_a_row(lines[0]):
            self._doubts.add(lines[0].place, "the indented rows go on with the table above the gap")
        else:
            self._tables.append(Table(self._doubts))
            if prefix := self._headings.prefix_for(split_row(lines[0])):
                self._tables[-1].add(prefix, self._boards)
        for line in lines:
            if not self._stands_alone(line):
                self._tables[-1].add(line, self._boards)
        self._follows_table = True


def _is_comment(line: Line) -> bool:
    return line.text.lstrip().startswith("//")


def _is_table(block: list[Line]) -> bool:
    """Whether a block is a table, and not a paragraph that happens to start with a call."""
    if clipboard.DIRECTIVE.match(block[0].text):
        return True
    first, *others = map(split_row, block)
    words = block[0].text.split()
    if len(words) == 4 and all(map(read_word, words)):
        return False  # An auction, for display.
    starts_with_bid = re.match(r"\(?[0-9][^\W\d]|\(?[0-9][♣♦♥♠♧♢♡♤]", first.calls)
    if not (first.is_readable or starts_with_bid):
        return False
    if first.has_equals or first.is_prefix or len(first.sequence) > 1:
        return True
    if first.is_readable and not first.text:
        return True
    if not others:
        return first.is_readable and bool(starts_with_bid or first.is_set_apart)
    has_more = any(row.is_readable or clipboard.DIRECTIVE.match(row.line.text) for row in others)
    is_indented = len(others[0].line.indent) > len(first.line.indent)
    if starts_with_bid:
        return has_more or (first.is_readable and is_indented)
    return first.is_set_apart or all(row.is_readable for row in others)
