"""Writes a system from Python."""

from collections.abc import Sequence
from typing import Literal, Self

from blockgames._support.files import FilePath
from blockgames.bidding.language.definitions import bundled_files
from blockgames.bidding.system import System
from blockgames.errors import InputError


class SystemBuilder:
    """Writes a system a line at a time. Rules go into the last table begun.

    Calls, conditions and tables are written as in the language, and `text` is the whole file.
    """

    def __init__(self, name: str = "", *, language: int = 1) -> None:
        self._lines = [f"language {language:d}", *([f"system {_quoted(name)}"] if name else [])]

    @property
    def text(self) -> str:
        """The system as a file would hold it."""
        return "\n".join(self._lines) + "\n"

    def include(self, system: FilePath) -> Self:
        """Include a file, or a bundled system by its name."""
        is_ours = isinstance(system, str) and system in bundled_files()
        return self._add("include", str(system) if is_ours else _quoted(str(system)))

    def let(self, name: str, value: str | int) -> Self:
        """Name a condition or a number. The name may have parameters, as in `good(s)`."""
        return self._add("let", name, "=", str(value))

    def table(self, name: str, *, after: Sequence[str] = (), extend: bool = False) -> Self:
        """Begin a table, or rules that go before those of an earlier one."""
        calls = (
            f" after ({' | '.join([after] if isinstance(after, str) else after)})" if after else ""
        )
        return self._add("extend table" if extend else "table", f"{name}{calls}:")

    def rule(
        self,
        call: str,
        condition: str = "else",
        *,
        meaning: str = "",
        forcing: Literal["round", "game"] | None = None,
        alert: bool = False,
        artificial: bool = False,
        agree: str = "",
        then: str = "",
        alternative: bool = False,
        replacing: str = "",
    ) -> Self:
        """Add a rule. `then` is partner's next table, and `replacing` is as for `remove`."""
        if forcing not in (None, "round", "game"):
            raise InputError(f"forcing is 'round', 'game' or None, not {forcing!r}")
        force = {None: "", "round": "forcing", "game": "game forcing"}[forcing]
        flags = force, "alert" * alert, "artificial" * artificial, "alternative" * alternative
        notes = meaning and _quoted(meaning), *flags, agree and f"agree {agree}"
        head = replacing and f"replace {replacing} with"
        return self._add(" ", head, call, condition, *notes, then and f"-> {then}")

    def remove(self, call: str) -> Self:
        """Take an extended table's rules for a call out. A condition or a meaning may follow it."""
        return self._add("  remove", call)

    def use(self, table: str, *, when: str = "") -> Self:
        """Bring in another table's rules."""
        return self._add("  use", table, when and f"when {when}")

    def build(self) -> System:
        """Compile the system. An error gives its line in `text`."""
        return System(self.text, name="<built>")

    def _add(self, *parts: str) -> Self:
        line = " ".join(filter(None, parts))
        if len(line.splitlines()) > 1 or any("#" in p and not p.startswith('"') for p in parts):
            raise InputError(f"{line!r} would not stay one line, or has a # outside its meaning")
        self._lines.append(line)
        return self


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"'))
