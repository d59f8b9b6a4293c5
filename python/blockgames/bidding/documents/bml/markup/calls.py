"""The calls that a word of BML stands for, such as `1N`, `2HS`, `3oM`, `(2X)` or `1step`."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from blockgames.bridge.auction import CALLS, FIRST_BID, STRAINS
from blockgames.bridge.cards import SUITS, SYMBOLS

Bindings: TypeAlias = Mapping[str, str]
"""The suit of each variable that an auction has used."""

_WORDS = {
    spelling: CALLS.index(call)
    for call, spellings in {
        "Pass": "P PASS",
        "X": "D X DBL DOUBLE",
        "XX": "R XX RDBL REDBL REDOUBLE",
    }.items()
    for spelling in spellings.split()
}
_COLOURS = {"RED": "DH", "BLACK": "CS"}
_VARIABLES = {"M": "HS", "m": "CD", "X": SUITS, "Y": SUITS, "Z": SUITS}
_ORDERED = "XYZ"
_LONGEST_WORD = 40


class _Form(NamedTuple):
    """One alternative: fixed calls, a variable at a level, or a number of steps."""

    calls: tuple[int, ...] = ()
    level: int = 0
    variable: str = ""
    steps: int = 0


class Option(NamedTuple):
    """One of the calls that a word stands for."""

    call: int
    bindings: Bindings
    variable: str = ""
    """The variable that gave the call its suit, if any did."""


class Word(NamedTuple):
    """A call as it was written."""

    is_theirs: bool
    forms: tuple[_Form, ...]

    @property
    def is_one_call(self) -> bool:
        """Whether the word is a single call, and neither a variable nor a list."""
        return len(self.forms) == len(self.forms[0].calls) == 1

    def options(self, auction: bytes, bindings: Bindings) -> Iterator[Option]:
        """The calls that the word stands for after an auction. Some may be illegal."""
        bids = [call for call in auction if call >= FIRST_BID]
        for calls, level, variable, steps in self.forms:
            yield from (Option(call, bindings) for call in calls)
            if steps and bids and bids[-1] + steps < len(CALLS):
                yield Option(bids[-1] + steps, bindings)
            for suit in _suits(variable, bids, bindings) if variable else "":
                yield Option(CALLS.index(f"{level}{suit}"), {variable: suit, **bindings}, variable)


@lru_cache(maxsize=4096)
def read_word(text: str) -> Word | None:
    """Read a word of BML, or give None if it names no calls. The opponents' are in brackets."""
    if len(text) > _LONGEST_WORD:
        return None
    is_theirs = text.startswith("(") and text.endswith(")")
    bare = re.sub("!(?=[cdhsCDHS])", "", text[1:-1] if is_theirs else text).translate(SYMBOLS)
    forms: list[_Form] = []
    for part in bare.split("/"):
        # In 3D/oM the level is written once.
        level = bare[0] if forms and bare[0].isdigit() and part.upper() not in ("P", "PASS") else ""
        if not (form := _form(level + part) or _form(part)):
            return None
        forms.append(form)
    return Word(is_theirs, tuple(forms))


def suit_of(variable: str, bindings: Bindings) -> str:
    """The suit that a variable such as M or om has here, if it has one."""
    if not variable.startswith("o"):
        return bindings.get(variable, "")
    suit = bindings.get(variable[1])
    return _VARIABLES[variable[1]].replace(suit, "") if suit else ""


def _form(text: str) -> _Form | None:
    if text.upper() in _WORDS:
        return _Form(calls=(_WORDS[text.upper()],))
    if steps := re.fullmatch("([1-9][0-9]?)STEPS?", text.upper()):
        return _Form(steps=int(steps[1]))
    if not re.fullmatch("[1-7].+", text):
        return None
    level, rest = text[0], text[1:]
    if re.fullmatch("[oO]?[Mm]|[XYZxyz]", rest):
        variable = rest.replace("O", "o") if rest[-1] in "Mm" else rest.upper()
        return _Form(level=int(level), variable=variable)
    strains = _COLOURS.get(rest.upper(), rest.upper().replace("NT", "N"))
    if set(strains) <= set(STRAINS):
        return _Form(calls=tuple(CALLS.index(level + strain) for strain in strains))
    return None


def _suits(variable: str, bids: list[int], bindings: Bindings) -> str:
    if variable in bindings:
        return bindings[variable]

    def is_in_order(suit: str) -> bool:
        chosen = {**bindings, variable: suit}
        ranks = [SUITS.index(chosen[name]) for name in _ORDERED if name in chosen]
        return ranks == sorted(set(ranks))

    taken = {CALLS[bid][1] for bid in bids}
    suits = _VARIABLES.get(variable) or suit_of(variable, bindings)
    return "".join(s for s in suits if s not in taken and is_in_order(s))
