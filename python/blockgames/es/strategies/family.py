"""A family of safe positions, as shapes or as an automaton."""

import re
from collections.abc import Iterable, Mapping, Sequence

from blockgames._support.files import FilePath, naming, write_text
from blockgames._support.numbers import counted, excerpt
from blockgames.errors import InputError, TooLargeError
from blockgames.es.rules.pattern import Pattern, claim, read_pattern
from blockgames.es.strategies import drawing
from blockgames.es.strategies.automaton import BLOCKS, Shape

FORMAT, VERSION = "blockgames-es-family", 1
MOST_GAPS = 100
REJECT = "-"
"""The successor that stands for no state: the word is not in the family."""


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
        """The family's name in reports."""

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
        """Each shape as text, with a pattern for every gap. An automaton has no shapes."""
        return tuple(" ".join(map(str, shape)) for shape in self._shapes)

    @property
    def states(self) -> Mapping[str, str]:
        """Each state's successors on EE, EN, NE and NN. A family of shapes has no states."""
        return {name: " ".join(row) for name, row in self._states.items()}

    @property
    def accept(self) -> str:
        """The names of the automaton's accepting states, with spaces between them."""
        return " ".join(self._accept)

    @property
    def claim(self) -> str:
        """What a proof of the family shows."""
        return claim(self.winner, self._a, self._b)

    @property
    def normal_claim(self) -> str:
        """The same theorem for normal play, where a and b are each one more."""
        return claim(self.winner, self._a, self._b, normal=True)

    def save(self, path: FilePath) -> None:
        """Write the family to a TOML file that `read_family` reads."""
        write_text(path, self._toml())

    def svg(self) -> str:
        """A picture of the family's shapes, as an SVG document."""
        if not self._shapes:
            raise InputError(f"{self.name} is an automaton, so it has no shapes to draw")
        return drawing.shapes_svg(self._shapes)

    def _repr_svg_(self) -> str | None:
        return self.svg() if self._shapes else None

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

    def __repr__(self) -> str:
        return f"<Family {self.name}, which claims: {self.claim}>"


def _read_size(value: object, name: str) -> Pattern:
    with naming(name):
        least, step = read_pattern(value, is_size=True)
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
    names, table = {REJECT, *states}, dict[str, Sequence[str]]()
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
