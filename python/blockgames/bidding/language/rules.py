"""Rules and tables in their author's words, which the Rust core knows only by number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from blockgames.bidding.language.parsing import unescaped


@dataclass(frozen=True)
class Line:
    """A row or the head of a table, as it was written."""

    file: str
    """The name of the file that holds the line."""
    line: int
    """The line's number in its file, from 1."""
    text: str
    """The text of the row or the head, on one line."""

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.text}"


@dataclass(frozen=True)
class Rule:
    """A rule as it stands at one auction."""

    call: str
    """The call that the rule makes, such as `1N` or `Pass`."""
    condition: str
    """The condition with its variables filled in, after that of any `use` that led to it."""
    meaning: str
    """The rule's own words, if it has any."""
    forcing: str | None
    """How long the call is forcing: `round`, `game` or None."""
    alert: bool
    """Whether the call is alerted."""
    unfinished: bool
    """Whether the condition is only a draft, by which no hand is bid."""
    line: Line
    """Where the rule is written."""

    @property
    def readable_condition(self) -> str:
        """The condition as it reads apart from its table, where `else` is `any other hand`."""
        return {"any": "any hand", "else": "any other hand"}.get(self.condition, self.condition)


class RowText(NamedTuple):
    """A row of a table as it was written: a rule, the `use` of another table, or a removal."""

    line: Line
    variables: tuple[str, ...]
    """The names of the table's parameters, and then of the row's loops."""
    condition: str
    meaning: str
    flags: frozenset[str]
    has_call: bool
    steps: str
    """What counts the steps of the row's call, if it is a step or a raise."""

    def condition_with(self, values: Sequence[str]) -> str:
        """The row's condition, with these values for its variables."""
        return self._filled(self.condition, values)

    def steps_with(self, values: Sequence[str]) -> str:
        """What counts the steps, with these values for its variables."""
        return self._filled(self.steps, values)

    def meaning_with(self, values: Sequence[str]) -> str:
        """The row's meaning, with these values for its variables."""
        return unescaped(self.meaning, self._known(values))

    def _filled(self, text: str, values: Sequence[str]) -> str:
        known = self._known(values)
        return re.sub(r"\w+", lambda word: known.get(word[0], word[0]), text)

    def _known(self, values: Sequence[str]) -> dict[str, str]:
        # A value that is neither a suit nor a number is empty, and its variable's name stays.
        return {name: value or name for name, value in zip(self.variables, values, strict=True)}


class TableText(NamedTuple):
    """A table as it was written, with its extensions."""

    name: str
    head: Line
    parameters: tuple[str, ...]
    rules: tuple[Line, ...]
    """The table's own rows that make a call."""
    is_used: bool
    """Whether some row names the table, or it is entered by itself."""


def force_in(flags: frozenset[str]) -> str | None:
    """How long a row's flags make its call forcing: `round`, `game` or None."""
    if "game forcing" in flags:
        return "game"
    return "round" if "forcing" in flags else None
