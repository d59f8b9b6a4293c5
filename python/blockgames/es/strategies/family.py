"""A family of safe positions, and its file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from blockgames._support.files import FilePath, naming, read_text, writing
from blockgames._support.numbers import counted, excerpt
from blockgames._support.read_only import ReadOnly
from blockgames.errors import InputError, TooLargeError
from blockgames.es.rules import drawing
from blockgames.es.strategies import automaton
from blockgames.es.strategies.automaton import BLOCKS, Automaton, Shape
from blockgames.es.strategies.pattern import Pattern, read_pattern

FORMAT, VERSION = "blockgames-es-family", 1
MOST_BYTES = 10**7
MOST_GAPS = 100

_MOST_DOTS = 20
_REJECT = "-"
_SHIPPED = ("b2-even", "b2-odd", "b3", "b4", "b5", "odd")


class Family:
    """Positions that `winner` claims to be able to return to, in misère play at many sizes.

    `a` and `b` are patterns such as `5`, `"5+"` or `"3+2k"`. The positions are either `shapes`,
    each with a pattern for every gap, or the boundary words that an automaton accepts: `states`
    gives each state's successors on EE, EN, NE and NN, and the first one is the start.
    """

    def __init__(
        self,
        *,
        a: int | str,
        b: int | str,
        winner: int = 1,
        shapes: Iterable[str] | None = None,
        states: Mapping[str, str] | None = None,
        accept: str | None = None,
        name: str = "family",
    ) -> None:
        self._a, self._b = _read_size(a, "a"), _read_size(b, "b")
        if type(winner) is not int or winner not in (1, 2):
            raise InputError(f"winner must be 1 or 2, not {excerpt(repr(winner))}")
        if isinstance(states, Mapping) and "accept" in states:
            raise InputError("accept must come before [states]")
        if (shapes is None) == (states is None) or (states is None) != (accept is None):
            raise InputError("a family has either shapes, or states and accept")
        self._shapes = () if shapes is None else _read_shapes(shapes, self._b)
        self._states = {} if states is None else _read_states(states)
        self._accept = () if accept is None else _read_names(accept, {*self._states}, "accept")
        self._winner = winner
        self.name: str = name
        """What reports call it."""

    @property
    def a(self) -> str:
        """The values of a that the claim covers."""
        return str(self._a)

    @property
    def b(self) -> str:
        """The values of b that the claim covers."""
        return str(self._b)

    @property
    def winner(self) -> int:
        """The player who keeps to the family."""
        return self._winner

    @property
    def shapes(self) -> tuple[str, ...]:
        """The shapes. There are none if the family is an automaton."""
        return tuple(" ".join(map(str, shape)) for shape in self._shapes)

    @property
    def states(self) -> Mapping[str, str]:
        """Each state's successors. There are none if the family is shapes."""
        return {name: " ".join(row) for name, row in self._states.items()}

    @property
    def accept(self) -> str:
        """The accepting states."""
        return " ".join(self._accept)

    @property
    def claim(self) -> str:
        """What a proof of the family shows."""
        sizes = f"b = {self._b.listed()} and a = {self._a.listed()}"
        return f"Player {self.winner} wins misère play for {sizes}"

    def _toml(self) -> str:
        """The text of the family's file."""
        lines = [f'format = "{FORMAT}"', f"version = {VERSION}"]
        lines += [f'a = "{self.a}"', f'b = "{self.b}"', f"winner = {self.winner}"]
        if self._shapes:
            lines += ["shapes = [", *(f'    "{shape}",' for shape in self.shapes), "]"]
        else:
            lines += [f'accept = "{self.accept}"', "", "[states]"]
            lines += (f'{name} = "{row}"' for name, row in self.states.items())
        return "\n".join(lines) + "\n"

    def save(self, path: FilePath) -> None:
        """Write a file that `read_family` reads."""
        with writing(path) as file:
            file.write(self._toml())

    def svg(self) -> str:
        """A picture of the shapes."""
        if not self._shapes:
            raise InputError(f"{self.name} is an automaton, so it has no shapes to draw")
        return drawing.shapes_svg(self._shapes)

    def _repr_svg_(self) -> str | None:
        return self.svg() if self._shapes else None

    def _covers(self, width: int, height: int) -> bool:
        return self._a.allows(width + 1) and self._b.allows(height + 1)

    @cached_property
    def _automaton(self) -> Automaton:
        if self._shapes:
            return automaton.of_shapes(self._shapes)
        table = {
            name: [None if target == _REJECT else target for target in row]
            for name, row in self._states.items()
        }
        return automaton.of_blocks(table, frozenset(self._accept))

    def __repr__(self) -> str:
        return f"<Family {self.name}, which claims: {self.claim}>"


@cache
def families() -> Mapping[str, Family]:
    """The families that come with blockgames, by name."""
    folder = Path(__file__).with_name("families")
    return ReadOnly({name: read_family(folder / f"{name}.toml") for name in _SHIPPED})


def as_family(family: Family | str) -> Family:
    """A family, or one of ours by its name."""
    if isinstance(family, Family):
        return family
    if (name := str(family).lower()) not in families():
        raise InputError(
            f"{excerpt(str(family))} is not one of our families: {', '.join(families())}"
        )
    return families()[name]


def read_family(path: FilePath) -> Family:
    """Read a family from a TOML file."""
    text = read_text(path, most_bytes=MOST_BYTES)
    with naming(path):
        return Family(**_fields(_parse_toml(text)), name=Path(path).stem)


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    # tomllib takes time and memory in the square of a dotted key's length.
    if deep := re.search(rf"(?m)^(?:[^.#\n]*+\.){{{_MOST_DOTS + 1}}}", text):
        line = text.count("\n", 0, deep.start()) + 1
        raise TooLargeError(f"line {line}: there are more than {_MOST_DOTS} dots outside a comment")
    try:
        document = tomllib.loads(text)
        repr(document)  # A number in hexadecimal can be too long to show in any message.
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    except ValueError:
        raise TooLargeError("a number has too many digits") from None
    return document


def _fields(document: dict[str, Any]) -> dict[str, Any]:
    fields = {key.lower(): value for key, value in document.items()}
    if len(fields) < len(document):
        raise InputError("a key is given twice, in different letter case")
    if str(fields.pop("format", FORMAT)).lower() != FORMAT:
        raise InputError(f"this is not a family: its format is not {FORMAT}")
    if (version := str(fields.pop("version", VERSION))) != str(VERSION):
        raise InputError(
            f"format version {excerpt(version)} is unknown; a newer blockgames may read it"
        )
    known = ("a", "b", "winner", "shapes", "states", "accept")
    if unknown := [key for key in fields if key not in known]:
        raise InputError(f"unknown key {excerpt(unknown[0])!r}; the keys are {', '.join(known)}")
    if missing := [key for key in "ab" if key not in fields]:
        raise InputError(f'say which sizes are claimed, as in {missing[0]} = "5+"')
    return fields


def _read_size(value: object, name: str) -> Pattern:
    with naming(name):
        least, step = read_pattern(value)
    while step and least < 2:
        least += step
    if least < 2:
        raise InputError(f"{name} must be at least 2")
    return Pattern(least, step)


def _words(text: object, what: str) -> list[str]:
    if not isinstance(text, str):
        raise InputError(f"{what} must be text in quotes, not {excerpt(repr(text))}")
    return re.findall(r"[^\s,;]+", text)


def _read_shapes(shapes: Iterable[str], b: Pattern) -> tuple[Shape, ...]:
    if b.step:
        raise InputError(f"shapes need one value of b, not {b}")
    if b.least > MOST_GAPS:
        raise TooLargeError(f"a shape can have at most {MOST_GAPS} gaps")
    is_list = isinstance(shapes, Iterable) and not isinstance(shapes, str | Mapping)
    read = []
    for number, text in enumerate(shapes if is_list else (), 1):
        with naming(f"shape {number}"):
            read.append(tuple(map(read_pattern, _words(text, "a shape"))))
            if len(read[-1]) != b.least:
                gaps = counted(len(read[-1]), "gap")
                raise InputError(f"{excerpt(text)!r} has {gaps}, and needs b = {b}")
    if not read:
        raise InputError('shapes must be a list of at least one, such as ["1+ 1 any", "0 0 any"]')
    return tuple(read)


def _read_states(states: Mapping[str, str]) -> dict[str, Sequence[str]]:
    if not isinstance(states, Mapping) or not states:
        raise InputError('states must be a table, with lines such as 0 = "1 2 - 0"')
    names, table = {_REJECT, *states}, dict[str, Sequence[str]]()
    for name, row in states.items():
        if not (isinstance(name, str) and re.fullmatch(r"\w+", name, re.ASCII)):
            raise InputError(f"state {excerpt(repr(name))}: a name is letters and digits")
        table[name] = _read_names(row, names, f"state {name}")
        if len(table[name]) != len(BLOCKS):
            raise InputError(f"state {name} needs a successor for each of {', '.join(BLOCKS)}")
    return table


def _read_names(text: object, known: set[str], what: str) -> tuple[str, ...]:
    names = tuple(_words(text, what))
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"{what}: there is no state {excerpt(unknown[0])!r}")
    return names
