"""Sets of calls, such as `pass | X | 1any`, each as one bit a call."""

import re

from blockgames.bidding.language.parsing import Source, Syntax
from blockgames.bridge.auction import CALLS, STRAINS, call_number
from blockgames.bridge.cards import SYMBOLS
from blockgames.errors import InputError

PASS, ANY = 1, 2 ** len(CALLS) - 1

_STRAINS = {"ANY": STRAINS, "SUIT": "CDHS", "MAJOR": "HS", "MINOR": "CD", "NT": "N"} | {
    strain: strain for strain in STRAINS
}


def read_pattern(source: Source, pattern: Syntax) -> int:
    """The calls that any alternative of a pattern allows, with a bit for each call."""
    calls: set[int] = set()
    for token in pattern.children:
        try:
            calls.update(_calls(token.upper().translate(SYMBOLS)))
        except InputError:
            examples = "pass, X, 1N, 1any, 2major, 1suit, anyN, 1C..2S, bid or any"
            raise source.error(token, f"{token} names no calls; write {examples}") from None
    return sum(1 << call for call in calls)


def _calls(word: str) -> list[int]:
    if word == "ANY":
        return [*range(len(CALLS))]
    found = re.fullmatch("([1-7]|ANY)([A-Z]+)", "ANYANY" if word == "BID" else word)
    if found and found[2] in _STRAINS:
        levels = "1234567" if found[1] == "ANY" else found[1]
        return [CALLS.index(level + strain) for level in levels for strain in _STRAINS[found[2]]]
    first, _, last = word.partition("..")
    if not (calls := [*range(call_number(first), call_number(last or first) + 1)]):
        raise InputError("the range is empty")
    return calls
