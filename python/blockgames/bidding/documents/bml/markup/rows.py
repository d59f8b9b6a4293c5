"""The rows of a bidding table, nested by their indents."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from blockgames._support.notices import Doubts
from blockgames.bidding.documents.bml.markup.calls import Word, read_word
from blockgames.bidding.documents.bml.markup.lines import Line
from blockgames.bidding.documents.bml.markup.scopes import Boards
from blockgames.errors import TooLargeError

DEEPEST = 60

JOINTS = "-–—;"
_HEAD = re.compile(r"\s*(?P<calls>[^\s=]*)\s*(?P<equals>=(?!\w+=)\s*)?")
_SPACED_PREFIX = re.compile(rf"[^{JOINTS} ]++( *+[{JOINTS}]++ *+[^{JOINTS} ]*+)++(?<=[{JOINTS}])")
# Only the = shows that `1H - 2H = ...` is an auction, and no call with a dash before its text.
_SPACED_SEQUENCE = re.compile(rf"\s*+[^{JOINTS}\s=]++( ++[{JOINTS}] ++[^{JOINTS}\s=]++)++(?= *+=)")
# A link as Markdown writes it. Its target may hold an opponent's call in brackets.
_LINK = r"\[([^\[\]]*+)\]\((?:[^()]++|\([^()]*+\))*+\)"
_LINKED_CALLS = re.compile(rf"\s*+(?:{_LINK}|[^\s=\[])*+")
_USUAL_INDENTS = (2, 4)


@dataclass(eq=False)
class Row:
    """A call or a sequence, what is said of its last call, and the rows that follow it."""

    line: Line
    calls: str
    description: list[str]
    """The lines of the row's description."""
    column: int
    """The column at which the description starts."""
    has_equals: bool
    boards: Boards = frozenset()
    children: list["Row"] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        """The row's calls, each as it is written."""
        return re.findall(f"[^{JOINTS}]+", self.calls.rstrip(":"))

    @cached_property
    def sequence(self) -> list[Word]:
        """The calls, or none if any of them cannot be read."""
        words = [word for word in map(read_word, self.words) if word]
        return words if len(words) == len(self.words) else []

    @property
    def is_readable(self) -> bool:
        """Whether every word is a call."""
        return bool(self.sequence)

    @property
    def is_prefix(self) -> bool:
        """Whether the row's calls end with a dash, as `1N-2C-` does."""
        return self.calls.endswith(tuple(JOINTS))

    @property
    def is_set_apart(self) -> bool:
        """Whether more than one space follows the call, which a sentence would not have."""
        return self.has_equals or self.column > len(self.line.indent) + len(self.calls) + 1

    @property
    def text(self) -> str:
        """The whole description."""
        return "\n".join(self.description).strip()


def without_links(text: str) -> str:
    """Text with each link, such as `[1D](#negative)`, replaced by its words."""
    return re.sub(_LINK, r"\1", text)


def _with_plain_calls(text: str) -> str:
    """A row whose calls are no longer links. A link such as `[1N openings](...)` is prose."""
    head = _LINKED_CALLS.match(text) if "](" in text else None
    if head is None:
        return text
    plain = without_links(head[0])
    return plain + text[head.end() :] if len(plain.split()) == 1 or "=" in plain else text


def split_row(line: Line) -> Row:
    """Split a line into its calls and its description."""
    text = _with_plain_calls(line.text)
    if " " in text.strip() and _SPACED_PREFIX.fullmatch(text.strip()):
        closed = split_row(line._replace(text=line.indent + text.strip().replace(" ", "")))
        if closed.is_readable:
            return closed
    if spaced := _SPACED_SEQUENCE.match(text):
        calls = line.indent + spaced[0].strip().replace(" ", "")
        closed = split_row(line._replace(text=calls + text[spaced.end() :]))
        if closed.is_readable:
            return replace(closed, line=line)
    head = _HEAD.match(text)
    assert head
    column = len(text[: head.end()].expandtabs())
    return Row(line, head["calls"], [text[head.end() :]], column, bool(head["equals"]))


class Table:
    """A bidding table, which nests its rows as it is given their lines."""

    def __init__(self, doubts: Doubts) -> None:
        self.rows: list[Row] = []
        self._open: list[Row] = []
        self._doubts = doubts
        self._spaces: set[str] = set()

    def is_under_a_row(self, line: Line) -> bool:
        """Whether a line is indented as a part of this table."""
        return bool(self.rows) and _depth(line) > _depth(self.rows[-1].line)

    def add(self, line: Line, boards: Boards) -> None:
        """Add a row, or go on with the last one's description."""
        row = split_row(line)
        if self._open and self._continues(self._open[-1], row):
            text = line.text.strip()
            self._open[-1].description.append("" if text == "." else text)
            return
        self._spaces.update(line.indent)
        if len(self._spaces) > 1 and line.indent:
            self._doubts.add(
                line.place, "the table has tabs and spaces; a tab is read as 8 columns"
            )
        self._close_rows_before(row)
        if len(self._open) == DEEPEST:
            raise TooLargeError(f"{line.place}: rows nest over {DEEPEST} deep")
        row.boards = boards
        (self._open[-1].children if self._open else self.rows).append(row)
        self._open.append(row)

    def _close_rows_before(self, row: Row) -> None:
        depth, closed = _depth(row.line), None
        while self._open and (open_depth := _depth(self._open[-1].line)) >= depth:
            is_heading = len(self._open) == 1 and self._open[0].is_prefix
            if is_heading and not row.is_prefix:
                break
            closed = open_depth
            self._open.pop()
        if closed not in (None, depth):
            doubt = "the indent matches no row above; the row is put under the last with less"
            self._doubts.add(row.line.place, doubt)

    def _continues(self, above: Row, row: Row) -> bool:
        depth = _depth(row.line)
        if not above.description[0] or depth < above.column:
            return False
        if depth > above.column or "\t" in row.line.indent:
            return not (row.is_readable or row.has_equals)
        # Under `P = text`, a child that is indented by four also starts where the text does.
        if depth - _depth(above.line) not in _USUAL_INDENTS:
            return True
        if row.has_equals or (row.is_readable and (row.is_set_apart or not row.text)):
            return False
        if row.is_readable:
            doubt = "the line is read as more of the description above; for a call, put = after it"
            self._doubts.add(row.line.place, doubt)
        return True


def _depth(line: Line) -> int:
    return len(line.indent.expandtabs())
