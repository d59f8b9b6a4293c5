"""Turns the text of a system into syntax trees, and says where it is wrong."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from blockgames._support.numbers import excerpt
from blockgames.errors import InputError

if TYPE_CHECKING:
    from lark import Lark, UnexpectedInput

Syntax: TypeAlias = Any
"""A tree or a token of lark's. The grammar says which, and what its children are."""

# The first of these that fits what the parser wanted.
_MENDS = [
    ("CALLS", "list calls such as (pass | X | 1any)"),
    ("SHAPE", "list shapes such as shape(4333, 5-3-3-2, 4=4=1=4, 5(431))"),
    ("CALL", "start a rule with a call such as 1N, pass or cheapest{s}, or with use or remove"),
    ("TABLE", "start with system, include, let or table; rules go under a table"),
    ("ELSE", "give a condition such as 15-17 hcp; any and else take every hand"),
    ("NUMBER", "a number, a name or a condition is missing"),
    ("COLON", "a : is missing"),
    ("NAME", "a name is missing"),
]
_CLOSERS = {"RPAR": ")", "RBRACE": "}", "EQUAL": "="}
_ESCAPE_OR_VARIABLE = re.compile(r'\\(["\\{n])|\{(\w+)\}')


@dataclass(frozen=True)
class Source:
    """The name and the text of a system's file."""

    name: str
    text: str
    language: int = 1
    """The version of the language that the text asks for."""

    def parse(self, start: str) -> Syntax:
        """The syntax of a whole `file`, or of one `condition`."""
        from lark import UnexpectedInput

        try:
            return _parser().parse(self.text + "\n" * (start == "file"), start)
        except UnexpectedInput as error:
            raise self._explained(error) from None

    def place(self, at: Syntax) -> str:
        """The file, line and column of a piece of syntax, for a message."""
        where: Any = getattr(at, "meta", at)
        return f"{self.name}, line {where.line}, column {where.column}"

    def error(self, at: Syntax, cause: str) -> InputError:
        """An error at a place, with any very long name cut short."""
        cause = re.sub(r"[\w.]+", lambda name: excerpt(name[0]), cause)
        return InputError(f"{self.place(at)}: {cause}")

    def quote(self, at: Syntax) -> str:
        """The text of a piece of syntax, on one line."""
        return " ".join(self.text[at.meta.start_pos : at.meta.end_pos].replace("\\\n", " ").split())

    def _explained(self, error: "UnexpectedInput") -> InputError:
        at = len(self.text) if error.line < 1 or _is_at_end(error) else error.pos_in_stream or 0
        start = self.text.rfind("\n", 0, at) + 1
        before, rest = self.text[start:at], self.text[at:].partition("\n")[0]
        wanted = set(getattr(error, "accepts", None) or getattr(error, "allowed", None) or ())
        found = f"did not expect {excerpt(rest.split()[0], 30)!r}" if rest.strip() else None
        place = f"line {self.text.count(chr(10), 0, at) + 1}, column {at - start + 1}"
        cause = f"{found or 'the line ends too soon'}; {_mend(before, rest, wanted)}"
        return InputError(f"{self.name}, {place}: {cause}")


def quoted(text: str) -> str:
    """Text in quotation marks, escaped as the language requires."""
    return '"{}"'.format(re.sub(r'["\\]|\{(?=\w+\})', r"\\\g<0>", text).replace("\n", r"\n"))


def unescaped(written: str, values: Mapping[str, str]) -> str:
    """What the text between quotation marks stands for, with these variables filled in."""

    def plain(found: re.Match[str]) -> str:
        return found[1].replace("n", "\n") if found[1] else values.get(found[2], found[0])

    return _ESCAPE_OR_VARIABLE.sub(plain, written)


def variables_in(written: str) -> list[str]:
    """The names that stand in braces in a quoted text."""
    return [name for _, name in _ESCAPE_OR_VARIABLE.findall(written) if name]


def _is_at_end(error: "UnexpectedInput") -> bool:
    return getattr(getattr(error, "token", None), "type", None) == "$END"


def _mend(before: str, rest: str, wanted: set[str]) -> str:
    if rest.startswith(('"', "“")) and "TEXT" in wanted:
        return "close the quotation marks on the same line"
    if rest.startswith(("&", "|")) and "CALLS" not in wanted:
        return "join conditions with a comma, and, or or"
    if re.match(r"[<>≤≥]|\d+[-–+]", rest) and not wanted & {"COLON", "NUMBER", "CALL"}:
        return "a range comes first, as in 15-17 hcp; and conditions have a comma between them"
    if rest.startswith("(") and re.search(r"[a-z]\s+$", before) and "NUMBER" not in wanted:
        return "leave no space between a name and its bracket"
    if re.search(r"\bfor \w+ in [^:]*$", before, re.IGNORECASE) and ":" not in rest.split('"')[0]:
        return "a : is missing after the loop"
    if re.match(r"\s*replace\b(?!.*\bwith\b)", before + rest, re.IGNORECASE):
        return "write replace CALL with RULE, as in replace 1N with 1N 12-14 hcp, balanced"
    if re.match(r"\s*remove\b", before, re.IGNORECASE):
        return "remove takes one call, and then perhaps the meaning or the condition of its rule"
    if not rest.strip() and re.search(r"\d[-–]\d+\s*$|\d\+\s*$", before):
        return "say what the range counts, as in 12-14 hcp or 5+ S"
    if mends := [mend for token, mend in _MENDS if token in wanted]:
        return mends[0]
    if closers := [mark for token, mark in _CLOSERS.items() if token in wanted]:
        return f"a {closers[0]} is missing" + (", or a comma" if "COMMA" in wanted else "")
    return "put a comma between conditions, which are written like 15-17 hcp, 5+ S or H > S"


@cache
def _parser() -> "Lark":
    from lark import Lark

    starts = ["file", "condition"]
    return Lark.open(
        "grammar.lark", __file__, parser="lalr", start=starts, propagate_positions=True
    )
