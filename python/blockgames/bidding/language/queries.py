"""Conditions and numbers that stand outside any table, and may use a system's names."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from blockgames import _native
from blockgames.bidding.language.definitions import Definitions
from blockgames.bidding.language.expressions import Compiled, Names, Scope
from blockgames.bidding.language.parsing import Source, Syntax
from blockgames.bidding.language.vocabulary import SEATS
from blockgames.bridge import Hand


class Demand(NamedTuple):
    """What a condition asks of one seat in a deal."""

    hands: _native.HandSet
    """The hands that meet those of its parts which name no seat, or only known ones."""
    terms: _native.Terms
    tests: list[_native.RuleExpr]
    """The other parts, which only a whole deal can settle."""


class Queries:
    """Compiles text with a system's names. `lets` and `places` are those of its program."""

    def __init__(
        self, definitions: Definitions, lets: Sequence[_native.RuleExpr], places: Sequence[str]
    ) -> None:
        self._definitions, self._lets, self._places = definitions, lets, places

    def hands(self, condition: str) -> _native.HandSet:
        """The hands that meet a condition."""
        scope, syntax = self._read(condition, self._names())
        code = scope.compile(syntax, "condition").code
        return self._terms(scope.names).hands(code, [0] * len(SEATS))

    def demand(self, condition: str, known: Mapping[int, Hand]) -> Demand:
        """A condition that may name the seats of a deal, of which some hold `known` hands."""
        scope, syntax = self._read(condition, self._names())
        settled, tests = list[Compiled](), list[Compiled]()
        for part in _conjuncts(syntax):
            scope.names.seats = seats = set[int]()
            compiled = scope.compile(part, "condition")
            (settled if seats <= known.keys() else tests).append(compiled)
        whole = scope.make(syntax, "and", "condition", *settled).code
        terms = self._terms(scope.names)
        cards = [known[seat].bits if seat in known else 0 for seat in range(len(SEATS))]
        return Demand(terms.hands(whole, cards), terms, [test.code for test in tests])

    def yardsticks(self, numbers: Sequence[str]) -> _native.Yardsticks:
        """Some numbers, by which to describe sets of hands."""
        names = self._names()
        read = (self._read(number, names) for number in numbers)
        codes = [scope.compile(syntax, "number").code for scope, syntax in read]
        return _native.Yardsticks(self._terms(names), codes)

    def _names(self) -> Names:
        names = Names(self._definitions)
        names.places = [*self._places]
        return names

    def _read(self, text: str, names: Names) -> tuple[Scope, Syntax]:
        source = Source("the condition", " ".join(text.split()))
        return Scope(names, source, ()), source.parse("condition").children[0]

    def _terms(self, names: Names) -> _native.Terms:
        return _native.Terms(lets=self._lets, places=names.places)


def _conjuncts(syntax: Syntax) -> list[Syntax]:
    parts = syntax.children if syntax.data == "expr" else [syntax]
    return [one for part in parts for one in (part.children if part.data == "both" else [part])]
