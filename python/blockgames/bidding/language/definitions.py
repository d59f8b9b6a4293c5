"""Gathers a system's definitions from its files. A later one replaces an earlier one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from blockgames._support.files import naming, read_text
from blockgames._support.numbers import excerpt
from blockgames.bidding.language.parsing import Source, Syntax, unescaped
from blockgames.errors import TooLargeError

VERSIONS = 1, 2
"""In the second, an artificial bid of the opponents' names no suit."""
MOST_BYTES, MOST_FILES = 5 * 10**6, 200
_MOST_GUESSES = 20
PRELUDE = "prelude"
"""The bundled file whose names every system may use."""
BUNDLED = Path(__file__).parents[1] / "systems"
_CONVENTIONS, _BASE = (BUNDLED / "conventions").resolve(), "sayc"


class Definition(NamedTuple):
    """A `let` or a `table`, as it was written."""

    source: Source
    syntax: Syntax
    parameters: tuple[str, ...]


@dataclass
class Definitions:
    """Everything that a system's files define."""

    title: str = ""
    lets: dict[str, Definition] = field(default_factory=dict)
    tables: dict[str, list[Definition]] = field(default_factory=dict)
    """Each table's extensions, the latest first, and then the table itself."""
    bundled: set[str] = field(default_factory=set)
    """The names of those files that come with the package."""
    set_aside: set[str] = field(default_factory=set)
    """The tables that were named by a table which a bundled file has since replaced."""
    _read: set[Path] = field(default_factory=set)
    _words: Counter[str] = field(default_factory=Counter)
    """How often each word stands in the user's own files."""
    _new_names: dict[str, str] = field(default_factory=dict)
    """The place of each `let` of the user's that replaces none."""

    def add(self, source: Source, folder: Path, including: tuple[Path, ...] = ()) -> None:
        """Add a file. `including` are the files on the way to it, with itself."""
        own: dict[tuple[str, str], Syntax] = {}
        if including and including[-1].is_relative_to(BUNDLED.resolve()):
            self.bundled.add(source.name)
        else:
            self._words.update(re.findall(r"\w+", re.sub("#.*", "", source.text.lower())))
        statements = _parsed(source).children
        source = replace(source, language=_language(source, statements))
        for statement in statements:
            first = statement.children[0]
            match statement.data:
                case "system":
                    self.title = unescaped(first[1:-1], {})
                case "include":
                    title = self.title
                    self._include(source, statement, folder, including)
                    self.title = title
                    self._forbid_replacing(source, statement, own)
                case "let" | "table":
                    self._define(source, statement, own)

    def misspelt(self) -> Iterator[str]:
        """The names that nothing uses, and that look meant to replace a bundled one."""
        ours = [name for name, let in self.lets.items() if let.source.name in self.bundled]
        unused = (name for name in self._new_names if self._words[name] == 1)
        for name in islice(unused, _MOST_GUESSES):
            if close := get_close_matches(excerpt(name), ours, 1, cutoff=0.75):
                yield f"{self._new_names[name]}: nothing uses {name}; did you mean {close[0]}?"

    def _define(
        self, source: Source, statement: Syntax, own: dict[tuple[str, str], Syntax]
    ) -> None:
        kind = str(statement.data)
        extends = kind == "table" and statement.children[0] is not None
        token, *parameters = statement.children[kind == "table"].children
        name = name_of(token) if kind == "table" else token.rstrip("(").lower()
        if len(set(map(str.lower, parameters))) < len(parameters):
            raise source.error(token, "two parameters have the same name")
        definition = Definition(source, statement, tuple(map(str, parameters)))
        if extends:
            if name not in self.tables:
                raise source.error(
                    token, f"there is no table {name} to extend{hint(name, self.tables)}"
                )
            if len(parameters) != (count := len(self.tables[name][0].parameters)):
                raise source.error(token, f"{name} has {count} parameters, so this must too")
            self.tables[name] = [definition, *self.tables[name]]
            return
        if earlier := own.get((kind, name)):
            raise source.error(token, f"{name} is already defined at line {earlier.meta.line}")
        own[kind, name] = statement
        if kind == "let":
            if name not in self.lets and source.name not in self.bundled:
                self._new_names[name] = source.place(token)
            self.lets[name] = definition
            return
        if source.name in self.bundled:
            for replaced in self.tables.get(name, ()):
                if replaced.source.name.startswith(f"{_CONVENTIONS.name}/"):
                    cause = f"this would switch off {replaced.source.name}"
                    raise source.error(token, f"{cause}; include the system before its conventions")
                targets = replaced.syntax.find_data("target")
                self.set_aside.update(name_of(target.children[0]) for target in targets)
        self.tables[name] = [definition]

    def _forbid_replacing(
        self, source: Source, include: Syntax, own: dict[tuple[str, str], Syntax]
    ) -> None:
        for (kind, name), statement in own.items():
            if (
                self.lets[name] if kind == "let" else self.tables[name][-1]
            ).syntax is not statement:
                cause = (
                    f"this replaces your {name} of line {statement.meta.line}; move it above that"
                )
                raise source.error(include, cause)

    def _include(
        self, source: Source, statement: Syntax, folder: Path, including: tuple[Path, ...]
    ) -> None:
        [token] = statement.children
        if token.type == "TEXT":
            path = folder / token[1:-1].replace("\\", "/").replace("\0", "")
        elif (name := token.lower()) in bundled_files():
            path = bundled_files()[name]
        else:
            cause = f"{name} does not come with blockgames{_bundled_hint(name)}"
            raise source.error(token, f"{cause}; put a file's name in quotation marks")
        with naming(source.place(token)):
            included = read_source(path)
            if len(self._read) >= MOST_FILES:
                raise TooLargeError(f"a system has at most {MOST_FILES} files")
        if (path := path.resolve()) in including:
            cycle = [file.name for file in (*including[including.index(path) :], path)]
            raise source.error(token, f"the files include each other: {' -> '.join(cycle)}")
        if path not in self._read:
            if path.parent == _CONVENTIONS and not _built_on(included) <= self.tables.keys():
                cause = f"the convention {path.stem} builds on sayc's tables"
                mend = "`include sayc` or `include two_over_one` must come first"
                raise source.error(token, f"{cause}, so {mend}")
            self._read.add(path)
            self.add(included, path.parent, (*including, path))


def read_source(path: Path) -> Source:
    """The text of a system's file. A bundled file is named without its folder."""
    is_ours = path.is_relative_to(BUNDLED)
    name = path.relative_to(BUNDLED).as_posix() if is_ours else str(path)
    return Source(name, read_text(path, most_bytes=MOST_BYTES))


@cache
def bundled_files() -> dict[str, Path]:
    """The bundled systems and their parts by name, such as `sayc` and `sayc.notrump`."""
    paths = sorted(BUNDLED.rglob("*.bids"))
    return {".".join(path.relative_to(BUNDLED).with_suffix("").parts): path for path in paths}


def name_of(table: str) -> str:
    """A table's name in its one spelling: in lower case, with `defence` for `defense`."""
    name = table.rstrip("(").lower()
    return "defence" if name == "defense" else name


def hint(name: str, known: Iterable[str]) -> str:
    """A suggestion for an unknown name, to end a message. It is empty if no name is close."""
    close = get_close_matches(name, known, 1)
    return f" (did you mean {close[0]}?)" if close else ""


def _bundled_hint(name: str) -> str:
    """A suggestion for an unknown bundled file, whose folder may have been left out."""
    whole = {full.rpartition(".")[2]: full for full in bundled_files()}
    if name in whole:
        return f" (did you mean {whole[name]}?)"
    if name.startswith(f"{_CONVENTIONS.name}."):
        library = (short for short, full in whole.items() if full.startswith(_CONVENTIONS.name))
        return f" (the conventions are {', '.join(library)})"
    return hint(name, bundled_files())


def _built_on(convention: Source) -> set[str]:
    """The tables of sayc that a convention extends or replaces."""
    tables = _parsed(convention).find_data("table")
    return {name_of(table.children[1].children[0]) for table in tables} & _base_tables()


@cache
def _base_tables() -> frozenset[str]:
    base, path = Definitions(), bundled_files()[_BASE]
    base.add(read_source(path), path.parent)
    return frozenset(base.tables)


def _language(source: Source, statements: list[Syntax]) -> int:
    asked = [statement.children[0] for statement in statements if statement.data == "language"]
    for version in asked:
        if version not in map(str, VERSIONS):
            cause = f"language {version[:9]} is unknown; a newer blockgames may read it"
            raise source.error(version, cause)
        if version != asked[0]:
            raise source.error(version, f"the file is already in language {asked[0]}")
    return int(asked[0]) if asked else VERSIONS[0]


@lru_cache(maxsize=64)
def _parsed(source: Source) -> Syntax:
    return source.parse("file")
