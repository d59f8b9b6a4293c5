"""Compiles conditions, numbers, suits and calls for the Rust core."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from blockgames import _native
from blockgames.bidding.language.definitions import Definitions, hint
from blockgames.bidding.language.literals import read_number, read_range, read_shape
from blockgames.bidding.language.parsing import Source, Syntax
from blockgames.bidding.language.patterns import read_pattern
from blockgames.bidding.language.vocabulary import (
    AGGREGATES,
    BUILT_IN,
    FACTS,
    FEATURES,
    FUNCTIONS,
    LISTS,
    OF_PLAYERS,
    PLAYERS,
    SEATS,
    Kind,
)
from blockgames.bridge.auction import STRAINS, call_number
from blockgames.bridge.cards import SYMBOLS
from blockgames.errors import TooLargeError

MOST_STEPS, DEEPEST = 5_000_000, 80

_NUMBERS_A_RANGE = 41
"""The most numbers that a loop goes through, as the core has it."""
_SUITS_A_LOOP = 4
_ACCEPTED: dict[Kind, tuple[Kind, ...]] = {"number": ("suit",), "list of suits": ("suit",)}
_QUANTIFIERS = {"all": "and", "some": "or"}
_BID_SUITS = "suit", "first_suit", "suits", "unbid"
_JUMPS = {"cheapest": 0, "jump": 1, "doublejump": 2}


class Compiled(NamedTuple):
    """An expression, with the work and the nesting of evaluating it."""

    code: _native.RuleExpr
    kind: Kind
    steps: int
    depth: int

    @property
    def is_notrump(self) -> bool:
        """Whether the expression is just the strain notrump."""
        return self.code.op == "strain" and self.code.number == STRAINS.index("N")


class Names:
    """The named expressions of a system, each compiled once."""

    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions.lets
        self.numbers = {name: number for number, name in enumerate(self.definitions)}
        self.places: list[str] = []
        self.nesting = 0
        self.seats: set[int] | None = None
        """The seats that have been named, from North. None unless a deal is being described."""
        self._bodies: dict[str, Compiled] = {}
        self._under_way: list[str] = []

    def body(self, name: str) -> Compiled:
        """The compiled expression that a name stands for."""
        if name not in self._bodies:
            source, syntax, parameters = self.definitions[name]
            if name in (*BUILT_IN, "nt", *STRAINS.lower()) or "." in name:
                raise source.error(syntax, f"{name} is built in, or has a dot; choose another name")
            if name in self._under_way:
                cycle = " -> ".join([*self._under_way[self._under_way.index(name) :], name])
                raise source.error(syntax, f"{name} is defined by itself: {cycle}")
            self._under_way.append(name)
            self._bodies[name] = Scope(self, source, parameters).compile(syntax.children[1])
            self._under_way.pop()
        return self._bodies[name]


class Scope:
    """Compiles the expressions of one place, where some variables are known."""

    def __init__(self, names: Names, source: Source, variables: Sequence[str]) -> None:
        self.names, self.source, self.variables = names, source, tuple(variables)

    def with_variable(self, name: Any) -> "Scope":
        """The scope inside a loop, which has one more variable."""
        if name.lower() in map(str.lower, self.variables):
            raise self.source.error(name, f"{name} is already in use here; choose another letter")
        return Scope(self.names, self.source, (*self.variables, str(name)))

    def compile(self, syntax: Syntax, wanted: Kind | None = None) -> Compiled:
        """Compile an expression, which must be of the `wanted` kind if that is given."""
        self.names.nesting += 1
        try:
            self._limit(syntax, self.names.nesting, 0)
            handler: Callable[..., Compiled] = getattr(self, f"_{syntax.data}")
            found = handler(syntax, *syntax.children)
        finally:
            self.names.nesting -= 1
        return self._checked(syntax, found, wanted)

    def _checked(self, syntax: Syntax, found: Compiled, wanted: Kind | None) -> Compiled:
        if wanted == "number" and found.is_notrump:
            raise self.source.error(syntax, "notrump has no length; to test a strain, write `is N`")
        if wanted and found.kind not in (wanted, "parameter", *_ACCEPTED.get(wanted, ())):
            example = "; compare it, as in 5+ S or 15-17 hcp" if wanted == "condition" else ""
            cause = f"{self.source.quote(syntax)} is a {found.kind}, and a {wanted} is needed"
            raise self.source.error(syntax, cause + example)
        return found

    def make(self, at: Any, op: str, kind: Kind, *args: Compiled, number: int = 0) -> Compiled:
        """An operation on compiled operands."""
        self.names.places.append(self.source.place(at))
        place = len(self.names.places) - 1
        code = _native.RuleExpr(op, [arg.code for arg in args], number=number, place=place)
        steps, depth = sum(arg.steps for arg in args), max((arg.depth for arg in args), default=0)
        return self._limited(at, Compiled(code, kind, steps + 1, depth + 1))

    def items(self, syntax: Syntax) -> tuple[Compiled, int]:
        """What a loop goes through, and at most how many times it goes round."""
        parts = [self.compile(part) for part in syntax.children]
        numbers, has_suits = 0, False
        for part, written in zip(parts, syntax.children, strict=True):
            if part.kind == "condition":
                cause = "a loop goes through suits or numbers, and this is a condition"
                raise self.source.error(written, cause)
            has_suits |= part.kind != "number"
            numbers += part.code.number if part.code.op == "range" else part.kind == "number"
        return self.make(syntax, "items", "parameter", *parts), numbers + _SUITS_A_LOOP * has_suits

    def after(self, pattern: Syntax) -> Compiled:
        """The condition that the right-hand opponent's call fits a pattern."""
        return self._match(pattern, "rho.last", pattern)

    def _limited(self, at: Any, compiled: Compiled) -> Compiled:
        self._limit(at, compiled.depth, compiled.steps)
        return compiled

    def _limit(self, at: Any, depth: int, steps: int) -> None:
        if depth > DEEPEST or steps > MOST_STEPS:
            cause = (
                f"nests over {DEEPEST} deep"
                if depth > DEEPEST
                else f"expands to over {MOST_STEPS:,} steps"
            )
            raise TooLargeError(f"{self.source.place(at)}: this {cause}")

    def _joined(self, at: Syntax, op: str, parts: Sequence[Syntax]) -> Compiled:
        return self.make(at, op, "condition", *(self.compile(part, "condition") for part in parts))

    def _numbers(
        self, at: Syntax, op: str, kind: Kind, *parts: Syntax, number: int = 0
    ) -> Compiled:
        return self.make(at, op, kind, *(self.compile(p, "number") for p in parts), number=number)

    def _constant(self, at: Any, number: Fraction | int) -> Compiled:
        op = "number" if number.denominator == 1 else "half"
        return self.make(at, op, "number", number=number.numerator)

    def _of_auction(self, at: Syntax, op: str, kind: Kind, *players: Compiled) -> Compiled:
        reads_opponents = op in _BID_SUITS and self.source.language > 1
        return self.make(at, op, kind, *players, number=int(reads_opponents))

    # The rest are named after the grammar's rules.

    def _expr(self, at: Syntax, *parts: Syntax) -> Compiled:
        return self._joined(at, "and", parts)

    _both = _expr

    def _either(self, at: Syntax, *parts: Syntax) -> Compiled:
        return self._joined(at, "or", parts)

    def _negated(self, at: Syntax, part: Syntax) -> Compiled:
        return self._joined(at, "not", [part])

    def _related(self, at: Syntax, left: Syntax, relation: str, right: Syntax) -> Compiled:
        if relation in ("=", "==", "!="):
            equal = self._numbers(at, "equal", "condition", left, right)
            return self.make(at, "not", "condition", equal) if relation == "!=" else equal
        pair = (left, right) if relation[0] in ">≥" else (right, left)
        return self._numbers(at, "at_least", "condition", *pair, number=int(relation in "<>"))

    def _related_range(self, at: Syntax, subject: Syntax, relation: str, ends: str) -> Compiled:
        if relation not in ("=", "=="):
            raise self.source.error(
                at, f"{ends} is a range; to subtract, put spaces round the minus"
            )
        return self._in_range(at, ends, subject)

    def _member(self, at: Syntax, suit: Syntax, suits: Syntax) -> Compiled:
        parts = self.compile(suit, "suit"), self.compile(suits, "list of suits")
        return self.make(at, "in", "condition", *parts)

    def _at_least(self, at: Syntax, least: Syntax, subject: Syntax) -> Compiled:
        return self._numbers(at, "at_least", "condition", subject, least)

    def _between(self, at: Syntax, least: Syntax, most: Syntax, subject: Syntax) -> Compiled:
        return self._numbers(at, "between", "condition", subject, least, most)

    def _in_range(self, at: Syntax, ends: str, subject: Syntax) -> Compiled:
        least, most = (self._constant(at, end) for end in read_range(self.source, at, ends))
        return self.make(at, "between", "condition", self.compile(subject, "number"), least, most)

    def _exactly(self, at: Syntax, digits: str, subject: Syntax) -> Compiled:
        return self._in_range(at, f"{digits}-{digits}", subject)

    def _sum(self, at: Syntax, left: Syntax, sign: str, right: Syntax) -> Compiled:
        return self._numbers(at, "add" if sign == "+" else "subtract", "number", left, right)

    def _product(self, at: Syntax, left: Syntax, right: Syntax) -> Compiled:
        return self._numbers(at, "multiply", "number", left, right)

    def _number(self, at: Syntax, digits: str) -> Compiled:
        return self._constant(at, read_number(self.source, at, digits))

    def _span(self, at: Syntax, *ends: Syntax) -> Compiled:
        """Numbers for a loop. The operation's own number is the most that there can be."""
        if len(ends) == 2 and any(end.data != "number" for end in ends):
            return self._numbers(at, "range", "number", *ends, number=_NUMBERS_A_RANGE)
        text = ends[0] if len(ends) == 1 else "-".join(end.children[0] for end in ends)
        least, most = read_range(self.source, at, text)
        if (count := int(most - least) + 1) > _NUMBERS_A_RANGE:
            raise self.source.error(at, f"a loop goes through at most {_NUMBERS_A_RANGE} numbers")
        first, last = self._constant(at, least), self._constant(at, most)
        return self.make(at, "range", "number", first, last, number=count)

    def _neighbour(self, at: Syntax, word: str, suit: Syntax) -> Compiled:
        return self.make(at, word.lower(), "suit", self.compile(suit, "suit"))

    def _quantified(
        self, at: Syntax, word: str, name: str, items: Syntax, body: Syntax
    ) -> Compiled:
        word = word.rstrip(" (").lower()
        wanted: Kind = "condition" if word in (*_QUANTIFIERS, "count") else "number"
        (listed, times), inner = self.items(items), self.with_variable(name).compile(body, wanted)
        inner = inner._replace(steps=max(times, len(STRAINS)) * inner.steps)
        kind: Kind = "condition" if word in _QUANTIFIERS else "number"
        return self.make(at, (_QUANTIFIERS | AGGREGATES)[word], kind, listed, inner, number=1)

    def _aggregate(self, at: Syntax, name: str, args: Sequence[Syntax]) -> Compiled:
        def term(arg: Syntax) -> Compiled:
            if name == "count":
                return self.compile(arg, "condition")
            found = self.compile(arg)
            # A list of suits stands for their lengths, as in max(majors).
            return found if found.kind == "list of suits" else self._checked(arg, found, "number")

        return self.make(at, AGGREGATES[name], "number", *map(term, args))

    def _shape(self, at: Syntax, *shapes: Any) -> Compiled:
        def one(text: Any) -> Compiled:
            shape = read_shape(self.source, text)
            lengths = (self._constant(text, length) for length in shape.lengths)
            groups = sum(group << 2 * place for place, group in enumerate(shape.groups))
            return self.make(text, "shape", "condition", *lengths, number=groups)

        return self.make(at, "or", "condition", *map(one, shapes))

    def _match(self, at: Syntax, head: str, pattern: Syntax) -> Compiled:
        player, op = head.rstrip(" (").lower().split(".")
        calls = read_pattern(self.source, pattern)
        return self.make(at, op, "condition", self._constant(at, PLAYERS[player]), number=calls)

    def _name(self, at: Syntax, word: str) -> Compiled:
        name = word.lower()
        if word in self.variables:
            return self.make(at, "variable", "parameter", number=self.variables.index(word))
        if (strain := "N" if name == "nt" else word.translate(SYMBOLS)) in list(STRAINS):
            return self.make(at, "strain", "suit", number=STRAINS.index(strain))
        if "." in name:
            return self._of_player(at, word)
        if name in LISTS:
            suits = (self.make(at, "strain", "suit", number=STRAINS.index(s)) for s in LISTS[name])
            return self.make(at, "list", "list of suits", *suits)
        if name == "any":
            return self.make(at, "truth", "condition", number=1)
        if name in FACTS or name in FEATURES:
            return self._of_auction(at, name, FACTS.get(name, "number"))
        return self._function(at, word)

    def _function(self, at: Syntax, word: str, *args: Syntax) -> Compiled:
        name = word.rstrip("(").lower()
        player, _, member = name.partition(".")
        if args and name in AGGREGATES and name not in self.names.definitions:
            return self._aggregate(at, name, args)
        if member == "shows":
            return self._shown(at, player, member, self._joined(at, "and", args))
        if member in ("min", "max") or name in FUNCTIONS:
            self._require(at, name, 1, args)
            if member:
                return self._shown(at, player, member, self.compile(args[0], "number"))
            wanted: Kind = "number" if name == "nth_longest" else "list of suits"
            return self.make(at, name, FUNCTIONS[name], self.compile(args[0], wanted))
        if name not in self.names.definitions:
            known = [*self.variables, *self.names.definitions, *sorted(BUILT_IN)]
            mend = f" (the suit is {name.upper()})" if name in list("cdhsn") else hint(name, known)
            if name in ("forcing", "game", "alert", "artificial", "alternative"):
                mend = " (it follows the condition, with no comma before it)"
            what = "takes no brackets" if name in known else f"is not defined{mend}"
            raise self.source.error(at, f"{word.rstrip('(')} {what}")
        self._require(at, name, len(self.names.definitions[name].parameters), args)
        body = self.names.body(name)
        call = self.make(
            at, "let", body.kind, *map(self.compile, args), number=self.names.numbers[name]
        )
        return self._limited(
            at, call._replace(steps=call.steps + body.steps, depth=call.depth + body.depth)
        )

    def _require(self, at: Syntax, name: str, count: int, args: Sequence[Syntax]) -> None:
        if len(args) != count:
            raise self.source.error(at, f"{name} takes {count} in brackets, not {len(args)}")

    def _of_player(self, at: Syntax, word: str) -> Compiled:
        player, *members = word.split(".")
        if self.names.seats is not None and len(members) == 1:
            mend = f"name a seat ({', '.join(SEATS)}), as in north.{members[0]}"
            raise self.source.error(at, f"a condition for dealing cannot use {word}; {mend}")
        if player.lower() not in PLAYERS:
            raise self.source.error(at, f"{player} is not one of {', '.join(PLAYERS)}")
        match [member.lower() for member in members]:
            case [member] if member in OF_PLAYERS:
                return self._of_auction(
                    at, *OF_PLAYERS[member], self._constant(at, PLAYERS[player.lower()])
                )
            case [_, "min" | "max" as end]:
                return self._shown(at, player.lower(), end, self._name(at, members[0]))
        mend = hint(members[0].lower(), OF_PLAYERS) or f"; what he has shown is {word}.min or .max"
        raise self.source.error(at, f"{word} is not defined{mend}")

    def _shown(self, at: Syntax, player: str, op: str, subject: Compiled) -> Compiled:
        players = [name for name, bits in PLAYERS.items() if op == "shows" or bits.bit_count() == 1]
        if player not in players:
            raise self.source.error(at, f"{player} is not one of {', '.join(players)}")
        kind: Kind = "condition" if op == "shows" else "number"
        return self.make(at, op, kind, self._constant(at, PLAYERS[player]), subject)

    def _held_by(self, at: Syntax, seat: str, held: Syntax) -> Compiled:
        if self.names.seats is None:
            raise self.source.error(at, "only a condition for dealing can name a seat")
        if (subject := self.compile(held)).kind == "list of suits" or subject.is_notrump:
            raise self.source.error(at, f"{self.source.quote(at)} is not a number or a condition")
        self.names.seats.add(number := SEATS.index(seat.lower().rstrip(".")))
        kind: Kind = "number" if subject.kind == "suit" else subject.kind
        return self.make(at, "held_by", kind, subject, number=number)

    def _plain_call(self, at: Syntax, word: str) -> Compiled:
        return self.make(at, "call", "call", number=call_number(word))

    def _level_call(self, at: Syntax, level: str, suit: Syntax) -> Compiled:
        return self.make(at, "bid", "call", self.compile(suit, "suit"), number=int(level[0]))

    def _relative_call(self, at: Syntax, word: str, suit: Syntax) -> Compiled:
        name = re.sub("[ {]", "", word.lower())
        op = "cheapest" if name in _JUMPS else name
        return self.make(at, op, "call", self.compile(suit, "suit"), number=_JUMPS.get(name, 0))

    def _steps_call(self, at: Syntax, word: str, steps: Syntax) -> Compiled:
        return self._numbers(at, word.lower(), "call", steps)
