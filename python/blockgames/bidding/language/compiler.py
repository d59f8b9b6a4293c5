"""Compiles a system's tables, and keeps what is needed to name a rule to its author."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blockgames import _native
from blockgames.bidding.language import patterns
from blockgames.bidding.language.definitions import Definition, Definitions, hint, name_of
from blockgames.bidding.language.expressions import MOST_STEPS, Compiled, Names, Scope
from blockgames.bidding.language.notes import Notes
from blockgames.bidding.language.parsing import Source, Syntax
from blockgames.bidding.language.queries import Queries
from blockgames.bidding.language.rules import Line, RowText, TableText
from blockgames.bidding.language.selection import selects
from blockgames.errors import TooLargeError

MOST_RULES, DEEPEST_USE = 5_000, 30

_ENTRIES = {
    "opening": patterns.PASS,
    "defence": patterns.ANY,
    "later": patterns.PASS,
    "interference": patterns.ANY,
}


class _Size(NamedTuple):
    """The most that some rows can come to, with their loops and their uses written out."""

    rules: int
    steps: int
    depth: int

    def plus(self, other: "_Size") -> "_Size":
        return _Size(
            self.rules + other.rules, self.steps + other.steps, max(self.depth, other.depth)
        )

    def repeated(self, times: int) -> "_Size":
        return self._replace(rules=times * self.rules, steps=times * self.steps)

    @property
    def is_too_large(self) -> bool:
        return self.rules > MOST_RULES or self.steps > MOST_STEPS or self.depth > DEEPEST_USE


class _Table(NamedTuple):
    rows: list[int]
    size: _Size


class _Limits(NamedTuple):
    """A row's loops and its `if`s, with the scope inside them."""

    scope: Scope
    loops: list[_native.RuleExpr]
    guards: list[Compiled]
    times: int
    """At most how many rows the loops make of it."""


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
        self._written: list[tuple[Source, Syntax]] = []
        self._brings: dict[int, list[int]] = {}
        """The rows that a `use` or a `replace` brings into its table."""
        self._tables: dict[str, _Table] = {}
        self._under_way: list[str] = []
        self._named = set(_ENTRIES)
        self.rows: list[RowText] = []
        self.reminders: dict[int, list[Line]] = {}
        """By the number of their table, the rows that are only unfinished text."""
        self._lets = [self._names.body(name).code for name in definitions.lets]
        self.bidder = self._bidder()
        self.tables = [self._text_of(name) for name in self._numbers]
        self.queries = Queries(definitions, self._lets, self._names.places)

    def _bidder(self) -> _native.Bidder:
        tables = [
            _native.RuleTable(
                after=self._after(name),
                parameters=len(own[-1].parameters),
                rows=self._table(name).rows,
            )
            for name, own in self._definitions.tables.items()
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
        own = self._table(name).rows
        replacements = [at for row in own if self._is_removal(row) for at in self._brings[row]]
        rules = tuple(self.rows[at].line for at in own + replacements if self.rows[at].has_call)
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
            table = _Table([], _Size(0, 0, 0))
            for definition in reversed(self._definitions.tables[name]):
                table = self._extended(name, table, definition)
            self._tables[self._under_way.pop()] = table
        return self._tables[name]

    def _extended(self, name: str, table: _Table, definition: Definition) -> _Table:
        """The table with the rows of one more definition in front."""
        (source, syntax, parameters), rows, total = definition, [], table.size
        for row in syntax.children[3:]:
            scope = Scope(self._names, source, parameters)
            if row.data == "reminder":
                line = Line(source.name, row.meta.line, source.quote(row))
                self.reminders.setdefault(self._numbers[name], []).append(line)
                continue
            if row.data in ("remove", "replace"):
                if syntax.children[0] is None:
                    raise source.error(row, f"{row.data} belongs under `extend table {name}:`")
                size = self._removal(scope, row, table.rows)
            else:
                size = self._row(scope, row)
            rows.append(len(self._rows) - 1)
            if (total := total.plus(size)).is_too_large:
                raise _runaway(source, row, name)
        # A removal acts on all that follows it, which must not be the extension's own rows.
        return _Table(sorted(rows, key=self._is_removal) + table.rows, total)

    def _is_removal(self, row: int) -> bool:
        return self._written[row][1].data in ("remove", "replace")

    def _limits(self, scope: Scope, limits: Syntax) -> _Limits:
        loops, guards, times = [], [], 1
        for limit in limits.children:
            if limit.data == "guard":
                guards.append(scope.after(limit.children[0]))
            else:
                items, most = scope.items(limit.children[1])
                loops.append(items.code)
                scope, times = scope.with_variable(limit.children[0]), min(times * most, MOST_STEPS)
        return _Limits(scope, loops, guards, times)

    def _row(self, scope: Scope, row: Syntax) -> _Size:
        head, limits, condition, *flags = row.children
        scope, loops, conditions, times = self._limits(scope, limits)
        is_written = hasattr(condition, "data")
        conditions += [scope.compile(condition, "condition")] if is_written else []
        whole = scope.make(row, "and", "condition", *conditions)
        notes = Notes(scope, flags[0].children if flags else [])
        if row.data == "use":
            action, target, used = None, self._target(scope, head), self._used(scope.source, head)
            self._brings[len(self._rows)], inner = used
        else:
            call = scope.compile(head)
            action, inner = notes.action(call, is_else=not is_written), _Size(1, call.steps, 0)
            target = self._target(scope, notes.then) if notes.then else _Target()
        code = _native.RuleRow(
            loops=loops,
            condition=whole.code,
            action=action,
            table=target.table,
            arguments=target.arguments,
        )
        written = scope.source.quote(condition) if is_written else "else"
        self._add(scope, row, code, written, notes)
        return _Size(max(inner.rules, 1), inner.steps + whole.steps, inner.depth + 1).repeated(
            times
        )

    def _removal(self, scope: Scope, row: Syntax, earlier: list[int]) -> _Size:
        head, limits, quoted, *rule = row.children
        scope, loops, guards, times = self._limits(scope, limits)
        call, whole = scope.compile(head), scope.make(row, "and", "condition", *guards)
        meant = {
            at for at in self._rules_in(earlier) if selects(scope.source, row, *self._written[at])
        }
        if not meant:
            which = "" if quoted is None else " with that meaning or condition, as it is written"
            cause = f"{self._under_way[-1]} has no rule for {scope.source.quote(head)}{which}"
            raise scope.source.error(row, cause)
        size, replacement = _Size(1, call.steps + whole.steps, 1), None
        if rule:
            size, replacement = size.plus(self._row(scope, rule[0])), len(self._rows) - 1
        self._brings[len(self._rows)] = [] if replacement is None else [replacement]
        removal = _native.RuleRemoval(call.code, rows=meant, replacement=replacement)
        code = _native.RuleRow(loops=loops, condition=whole.code, removal=removal)
        self._add(scope, row, code, "any", Notes(scope, []))
        return size.repeated(times)

    def _rules_in(self, rows: list[int]) -> Iterator[int]:
        """The rules among some rows, and among those that they bring in."""
        for row in rows:
            yield from self._rules_in(self._brings[row]) if row in self._brings else [row]

    def _add(
        self, scope: Scope, row: Syntax, code: _native.RuleRow, condition: str, notes: Notes
    ) -> None:
        source, head, is_rule = scope.source, row.children[0], row.data == "rule"
        line = Line(source.name, row.meta.line, source.quote(row))
        steps = source.quote(head.children[1]) if head.data == "steps_call" else ""
        self.rows.append(
            RowText(line, scope.variables, condition, notes.meaning, notes.flags, is_rule, steps)
        )
        self._rows.append(code)
        self._written.append((source, row))

    def _used(self, source: Source, target: Syntax) -> _Table:
        name = _name_of(target)
        if name in self._under_way:
            cycle = " -> ".join([*self._under_way[self._under_way.index(name) :], name])
            raise source.error(target, f"the tables use each other: {cycle}")
        if len(self._under_way) > DEEPEST_USE:
            raise _runaway(source, target, self._under_way[0])
        return self._table(name)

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


def _name_of(target: Syntax) -> str:
    return name_of(target.children[0])


def _runaway(source: Source, at: Syntax, name: str) -> TooLargeError:
    return TooLargeError(
        f"{source.place(at)}: the table {name} expands past the limits: {MOST_RULES:,} rules, "
        f"{MOST_STEPS:,} steps, and tables used {DEEPEST_USE} deep"
    )
