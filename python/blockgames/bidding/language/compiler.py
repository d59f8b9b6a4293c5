"""Compiles a system's tables, and keeps what is needed to name a rule to its author."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from blockgames import _native
from blockgames.bidding.language import patterns
from blockgames.bidding.language.definitions import Definitions, hint, name_of
from blockgames.bidding.language.expressions import MOST_STEPS, Compiled, Names, Scope
from blockgames.bidding.language.parsing import Source, Syntax, variables_in
from blockgames.bidding.language.rules import Line, RowText, TableText, force_in
from blockgames.errors import TooLargeError

MOST_RULES, DEEPEST_USE = 5_000, 30

_ENTRIES = {
    "opening": patterns.PASS,
    "defence": patterns.ANY,
    "later": patterns.PASS,
    "interference": patterns.ANY,
}
_SUITS_A_LOOP = 4


class _Size(NamedTuple):
    """The most that some rows can come to, with their loops and their uses written out."""

    rules: int
    steps: int
    depth: int

    def plus(self, other: "_Size") -> "_Size":
        return _Size(
            self.rules + other.rules, self.steps + other.steps, max(self.depth, other.depth)
        )

    @property
    def is_too_large(self) -> bool:
        return self.rules > MOST_RULES or self.steps > MOST_STEPS or self.depth > DEEPEST_USE


class _Table(NamedTuple):
    rows: list[int]
    size: _Size


class _Target(NamedTuple):
    """The table that a row names, if it names one."""

    table: int | None = None
    arguments: Sequence[_native.RuleExpr] = ()


class Compilation:
    """A system's program for the Rust core, with the text of each numbered row and table."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions, self._names = definitions, Names(definitions)
        self._numbers = {name: number for number, name in enumerate(definitions.tables)}
        self._rows: list[_native.RuleRow] = []
        self._tables: dict[str, _Table] = {}
        self._under_way: list[str] = []
        self._named = set(_ENTRIES)
        self.rows: list[RowText] = []
        self.reminders: dict[int, list[Line]] = {}
        """By the number of their table, the rows that are only unfinished text."""
        self._lets = [self._names.body(name).code for name in definitions.lets]
        self.bidder = self._bidder()
        self.tables = [self._text_of(name) for name in self._numbers]

    def hands(self, condition: Source) -> _native.HandSet:
        """The hands that meet a condition, which may use the system's names."""
        names = Names(self._definitions)
        names.places = [*self._names.places]
        [syntax] = condition.parse("condition").children
        code = Scope(names, condition, ()).compile(syntax, "condition").code
        bidder = _native.Bidder(
            lets=self._lets, tables=[], rows=[], entries={}, places=names.places
        )
        return bidder.hands(code)

    def _bidder(self) -> _native.Bidder:
        tables = [
            _native.RuleTable(after=self._after(name), rows=self._table(name).rows)
            for name in self._numbers
        ]
        for name in _ENTRIES.keys() & self._numbers:
            source, syntax, parameters = self._definitions.tables[name][-1]
            if parameters:
                raise source.error(
                    syntax, f"the table {name} is entered by itself, so it takes no parameters"
                )
        return _native.Bidder(
            lets=self._lets,
            tables=tables,
            rows=self._rows,
            entries={name: at for name, at in self._numbers.items() if name in _ENTRIES},
            places=self._names.places,
        )

    def _text_of(self, name: str) -> TableText:
        source, syntax, parameters = self._definitions.tables[name][-1]
        signature = syntax.children[1]
        head = Line(source.name, signature.meta.line, f"table {source.quote(signature)}")
        rows = (self.rows[number] for number in self._table(name).rows)
        rules = tuple(row.line for row in rows if row.has_call)
        return TableText(name, head, parameters, rules, is_used=name in self._named)

    def _after(self, name: str) -> int:
        """The calls after which a table is entered. An extension may add to them."""
        *extensions, (source, syntax, _) = self._definitions.tables[name]
        pattern = syntax.children[2]
        calls = (
            patterns.read_pattern(source, pattern) if pattern else _ENTRIES.get(name, patterns.PASS)
        )
        for source, syntax, _ in extensions:
            calls |= patterns.read_pattern(source, syntax.children[2]) if syntax.children[2] else 0
        return calls

    def _table(self, name: str) -> _Table:
        if name not in self._tables:
            self._under_way.append(name)
            rows, total = [], _Size(0, 0, 0)
            for source, syntax, parameters in self._definitions.tables[name]:
                for row in syntax.children[3:]:
                    if row.data == "reminder":
                        line = Line(source.name, row.meta.line, source.quote(row))
                        self.reminders.setdefault(self._numbers[name], []).append(line)
                        continue
                    size = self._row(Scope(self._names, source, parameters), row)
                    rows.append(len(self._rows) - 1)
                    if (total := total.plus(size)).is_too_large:
                        raise _runaway(source, row, name)
            self._tables[self._under_way.pop()] = _Table(rows, total)
        return self._tables[name]

    def _row(self, scope: Scope, row: Syntax) -> _Size:
        head, limits, condition, *flags = row.children
        loops, conditions = [], []
        for limit in limits.children:
            if limit.data == "guard":
                conditions.append(scope.after(limit.children[0]))
            else:
                loops.append(scope.compile(limit.children[1]))
                scope = scope.with_variable(limit.children[0])
        is_written = hasattr(condition, "data")
        conditions += [scope.compile(condition, "condition")] if is_written else []
        whole = scope.make(row, "and", "condition", *conditions)
        notes = _Notes(scope, flags[0].children if flags else [])
        if row.data == "use":
            action, target, inner = None, self._target(scope, head), self._used(scope.source, head)
        else:
            call = scope.compile(head)
            action, inner = notes.action(call, is_else=not is_written), _Size(1, call.steps, 0)
            target = self._target(scope, notes.then) if notes.then else _Target()
        self._rows.append(
            _native.RuleRow(
                loops=[loop.code for loop in loops],
                condition=whole.code,
                action=action,
                table=target.table,
                arguments=target.arguments,
            )
        )
        line = Line(scope.source.name, row.meta.line, scope.source.quote(row))
        written = scope.source.quote(condition) if is_written else "else"
        self.rows.append(
            RowText(line, scope.variables, written, notes.meaning, notes.flags, bool(action))
        )
        times = _SUITS_A_LOOP ** min(len(loops), 20)
        return _Size(
            times * max(inner.rules, 1), times * (inner.steps + whole.steps), inner.depth + 1
        )

    def _used(self, source: Source, target: Syntax) -> _Size:
        name = _name_of(target)
        if name in self._under_way:
            cycle = " -> ".join([*self._under_way[self._under_way.index(name) :], name])
            raise source.error(target, f"the tables use each other: {cycle}")
        if len(self._under_way) > DEEPEST_USE:
            raise _runaway(source, target, self._under_way[0])
        return self._table(name).size

    def _target(self, scope: Scope, target: Syntax) -> _Target:
        name, args = _name_of(target), target.children[1:]
        if name not in self._numbers:
            raise scope.source.error(target, f"there is no table {name}{hint(name, self._numbers)}")
        if len(args) != len(wanted := self._definitions.tables[name][-1].parameters):
            cause = f"{name} takes {len(wanted)} in brackets, not {len(args)}"
            raise scope.source.error(target, cause)
        self._named.add(name)
        codes = []
        for arg, parameter in zip(args, wanted, strict=True):
            # An argument may carry its parameter's name, as in answers(fit=3).
            if (
                arg.data == "related"
                and arg.children[1] == "="
                and scope.source.quote(arg.children[0]) in wanted
            ):
                if scope.source.quote(arg.children[0]) != parameter:
                    raise scope.source.error(
                        arg, f"give the arguments in order: {', '.join(wanted)}"
                    )
                arg = arg.children[2]
            codes.append(scope.compile(arg).code)
        return _Target(self._numbers[name], codes)


class _Notes:
    """The meaning, the flags and the next table that follow a rule's condition."""

    def __init__(self, scope: Scope, parts: list[Any]) -> None:
        found: dict[str, Any] = {}
        for part in parts:
            kind = str(getattr(part, "data", None) or " ".join(part.lower().split()))
            kind = "meaning" if getattr(part, "type", None) == "TEXT" else kind
            if kind in found:
                raise scope.source.error(
                    part, f"the rule already has its {kind.replace('then', '->')}"
                )
            found[kind] = part
        self.meaning: str = found["meaning"][1:-1] if "meaning" in found else ""
        for name in variables_in(self.meaning):
            if name not in scope.variables:
                raise scope.source.error(
                    found["meaning"], f"{{{name}}} is not a variable of this rule"
                )
        self.then: Syntax | None = found["then"].children[0] if "then" in found else None
        self._agrees = (
            scope.compile(found["agree"].children[0], "suit") if "agree" in found else None
        )
        self.flags = frozenset(found) - {"meaning", "then", "agree"}

    def action(self, call: Compiled, *, is_else: bool) -> _native.RuleAction:
        """A call, with what these notes promise of it."""
        return _native.RuleAction(
            call.code,
            force=force_in(self.flags) or "no",
            agrees=self._agrees.code if self._agrees else None,
            is_artificial="artificial" in self.flags,
            is_else=is_else,
            is_unfinished="unfinished" in self.flags,
        )


def _name_of(target: Syntax) -> str:
    return name_of(target.children[0])


def _runaway(source: Source, at: Syntax, name: str) -> TooLargeError:
    return TooLargeError(
        f"{source.place(at)}: the table {name} expands past the limits: {MOST_RULES:,} rules, "
        f"{MOST_STEPS:,} steps, and tables used {DEEPEST_USE} deep"
    )
