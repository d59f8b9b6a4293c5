"""The tree of a system's auctions, from which its notes and its BML are written.

A system is a graph of tables, and the opponents can make any call, so the whole tree is far too
large. An auction is *routine* if it is within the depth and the opponents' calls are expected.
Other auctions are only probed, and are kept if they show a rule that no simpler one has.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from math import inf
from typing import NamedTuple, TypeAlias

from blockgames import _native
from blockgames._support.numbers import whole
from blockgames.bidding.documents.placings import PLACINGS, Placing
from blockgames.bidding.documents.wording import with_signs
from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.language.rules import Line, Rule
from blockgames.bridge.auction import CALLS, PASS
from blockgames.errors import InputError, TooLargeError
from blockgames.progress import OnProgress, report

MOST_AUCTIONS = 20_000
QUIET_DEPTH, CONTESTED_DEPTH = 4, 2

_HIGHEST_ROUTINE = CALLS.index("4S")


class Table(NamedTuple):
    """A table with its arguments. An argument that is neither a suit nor a number is empty."""

    number: int
    arguments: tuple[str, ...]

    @classmethod
    def of(cls, turn: _native.LiveTurn) -> "Table":
        """The table that a turn's rules come from."""
        return cls(turn.table, tuple(turn.arguments))


class Option(NamedTuple):
    """A call that some hand makes, or that an unfinished rule stands for."""

    call: int
    rules: tuple[Rule, ...]
    """The rules that make the call, with signs for their suits."""
    gives_way_to: tuple[int, ...]
    """The calls of earlier rules that take some of the hands that meet its conditions."""
    then: int | None
    """The number of the table that the first rule names for partner."""

    def joined(self, later: "Option") -> "Option":
        """The option with the rules of a later one that makes the same call."""
        return self._replace(
            rules=tuple(dict.fromkeys(self.rules + later.rules)),
            gives_way_to=tuple(sorted({*self.gives_way_to, *later.gives_way_to})),
        )


class Turn(NamedTuple):
    """What we can do at an auction."""

    table: Table
    options: tuple[Option, ...]
    """The calls that we may make, in order of priority."""
    is_placed: bool
    """Whether a rule asked for the seat or the vulnerability."""


Turns: TypeAlias = dict[Turn, list[Placing]]


@dataclass(eq=False)
class Node:
    """An auction at which we are to call."""

    calls: bytes
    """The calls from the opening bid. The opponents' are at odd distances from the end."""
    placings: Sequence[Placing]
    parent: "Node | None" = None
    guesses: int = 0
    """How many of the opponents' calls no system of theirs is known to make."""
    is_routine: bool = True
    turns: Turns = field(default_factory=dict)
    is_followed: bool = False

    @property
    def depth(self) -> int:
        """How many calls we have made."""
        return len(self.calls) // 2

    @property
    def opposing_actions(self) -> int:
        """How many calls the opponents have made, other than passes."""
        return sum(call != PASS for call in self.calls[::-2])

    @property
    def options(self) -> list[Option]:
        """Our options in every seat and vulnerability."""
        return [option for turn in self.turns for option in turn.options]

    def has_been_to(self, table: int) -> bool:
        """Whether we have used a table at this auction or on the way to it."""
        is_here = any(turn.table.number == table for turn in self.turns)
        return is_here or (self.parent is not None and self.parent.has_been_to(table))


@dataclass(frozen=True)
class Outline:
    """A system's auctions, the simplest first, and what they leave out."""

    nodes: list[Node]
    depth: int | None
    """The depth of the routine auctions. None if a finite tree was followed to its ends."""
    cut_short: set[bytes]
    """The auctions whose last call names a table to which they were not followed."""
    placings: Sequence[Placing]
    """The seats and vulnerabilities that were tried. Nobody is vulnerable if no rule asks."""
    unreached: dict[int, list[Line]]
    """By table, the rules that apply at none of the auctions."""
    reminders: dict[int, list[Line]]
    """By table, the rows that are only unfinished text."""


def outline(
    book: Rulebook,
    *,
    depth: int | None,
    opponents: Rulebook | None,
    repeat_tables: bool,
    progress: OnProgress,
) -> Outline:
    """Walk the auctions. A `depth` that is given also ends the search for rules not yet shown.

    Without `repeat_tables`, a routine auction that shows nothing new is listed but not followed.
    """
    depth = None if depth is None else whole(depth, "depth", least=1)
    return _Walk(book, opponents, depth, repeat_tables).run(progress)


class _Walk:
    def __init__(
        self, book: Rulebook, opponents: Rulebook | None, depth: int | None, repeat_tables: bool
    ) -> None:
        self._book = book.against(opponents) if opponents else book
        self._opponents = opponents.against(book) if opponents else None
        self._repeat_tables = repeat_tables
        self._limit = depth or inf
        self._depth = depth or (CONTESTED_DEPTH if opponents else QUIET_DEPTH)
        self._is_tree = not {"later", "interference"} & self._book.table_numbers.keys()
        self._waiting: list[tuple[tuple[int, ...], Node]] = []
        self._arrivals = count()
        self._probed: set[object] = set()
        self._shown: set[tuple[Table, Line]] = set()
        self._cut_short: set[bytes] = set()

    def run(self, progress: OnProgress) -> Outline:
        placings = self._placings()
        if "opening" in self._book.table_numbers:
            self._wait(Node(b"", placings))
        self._let_them_call(None, b"", None, placings)
        nodes: list[Node] = []
        while self._waiting:
            report(progress, "following auctions", len(nodes))
            _, node = heapq.heappop(self._waiting)
            if self._visit(node):
                nodes.append(node)
            if len(nodes) > MOST_AUCTIONS:
                raise TooLargeError(
                    f"there are over {MOST_AUCTIONS:,} auctions to write; use a smaller depth"
                )
        if not nodes:
            raise InputError(f"{self._book.file} has no call in a table opening or defence")
        depth = None if self._is_tree and not self._cut_short else self._depth
        reminders = self._book.reminders
        return Outline(nodes, depth, self._cut_short, placings, self._unreached(), reminders)

    def _placings(self) -> list[Placing]:
        can_ask = any(book.asks_vulnerability() for book in (self._book, self._opponents) if book)
        return [placing for placing in PLACINGS if can_ask or not (placing.we or placing.they)]

    def _wait(self, node: Node) -> None:
        order = node.guesses, node.opposing_actions, len(node.calls), next(self._arrivals)
        heapq.heappush(self._waiting, (order, node))

    def _visit(self, node: Node) -> bool:
        """Follow an auction if that is worth while, and say whether to keep it."""
        is_wanted = node.is_routine and self._repeat_tables
        node.turns = _turns(self._book, node.calls, node.placings, each=is_wanted)
        rules = {
            (turn.table, rule.line)
            for turn in node.turns
            for option in turn.options
            for rule in option.rules
        }
        is_new = not rules <= self._shown
        if not is_new and (not node.is_routine or _is_idle(node)):
            return False
        node.is_followed = is_new or is_wanted
        if self._repeat_tables and not is_wanted:
            node.turns = _turns(self._book, node.calls, node.placings, each=True)
        self._shown |= rules
        self._cut_short.discard(node.calls[:-1])
        if node.is_followed:
            self._follow(node)
        return True

    def _follow(self, node: Node) -> None:
        branches: dict[tuple[int, int | None], tuple[Option, list[Placing]]] = {}
        for turn, placings in node.turns.items():
            for option in turn.options:
                if node.calls or option.call != PASS:
                    _, own = branches.setdefault((option.call, option.then), (option, []))
                    own += placings
        for (call, _), (option, placings) in sorted(branches.items(), key=lambda b: b[0][0]):
            self._let_them_call(node, node.calls + bytes([call]), option, sorted(placings))

    def _let_them_call(
        self, parent: Node | None, calls: bytes, ours: Option | None, placings: list[Placing]
    ) -> None:
        then = ours.then if ours else None
        expected = self._expected(calls, placings)
        for call, table in self._book.tables_after(calls, then).items():
            guesses = (parent.guesses if parent else 0) + (call not in expected)
            node = Node(calls + bytes([call]), expected.get(call, placings), parent, guesses)
            node.is_routine = self._is_routine(node, table)
            if not node.is_routine and table == then and (self._is_tree or not guesses):
                self._cut_short.add(calls)
            if node.is_routine or (
                node.depth < self._limit and self._is_first_probe(node, table, ours)
            ):
                self._wait(node)

    def _expected(self, calls: bytes, placings: list[Placing]) -> dict[int, list[Placing]]:
        """The opponents' calls, and where they make each."""
        if self._opponents is None:
            return {PASS: placings}
        expected: dict[int, list[Placing]] = {}
        theirs = [placing.swapped() for placing in placings]
        for turn, own in _turns(self._opponents, calls, theirs, each=self._repeat_tables).items():
            for option in turn.options:
                expected.setdefault(option.call, []).extend(placing.swapped() for placing in own)
        return {call: sorted(own) for call, own in expected.items()}

    def _is_routine(self, node: Node, table: int) -> bool:
        if node.depth >= self._limit:
            return False
        if self._is_tree and not (node.parent and node.parent.has_been_to(table)):
            return True
        if not node.guesses:
            return node.depth < self._depth
        return (
            self._opponents is None
            and node.guesses == 1
            and node.depth < CONTESTED_DEPTH
            and max(node.calls[::-2]) <= _HIGHEST_ROUTINE
            and table != self._book.table_numbers.get("interference")
        )

    def _is_first_probe(self, node: Node, table: int, ours: Option | None) -> bool:
        """Whether a probe is new: a table is tried once for each call of theirs and way into it."""
        way_in = ours and ours.then == table and ours.rules[0]
        suit = way_in and CALLS[node.calls[-2]][-1]
        details = way_in if node.calls[-1] == PASS else suit
        probe = table, node.calls[-1], node.opposing_actions > 1, details
        is_first = probe not in self._probed
        self._probed.add(probe)
        return is_first

    def _unreached(self) -> dict[int, list[Line]]:
        shown = {line for _, line in self._shown}
        missing = (
            [line for line in table.rules if line not in shown] for table in self._book.tables
        )
        return {table: lines for table, lines in enumerate(missing) if lines}


def _turns(book: Rulebook, calls: bytes, placings: Sequence[Placing], *, each: bool) -> Turns:
    """The turns at an auction. Unless `each` is asked, one that ignores the seat stands for all."""
    turns: Turns = {}
    for at, placing in enumerate(placings):
        auction = placing.auction(calls)
        found = book.live_turn(auction)
        if found is None:
            continue
        turn = Turn(Table.of(found), _options(book, found.choices), found.is_placed)
        if not (each or turn.is_placed or turns):
            return {turn: [*placings[at:]]} if turn.options else {}
        if turn.options:
            turns.setdefault(turn, []).append(placing)
    return turns


def _options(book: Rulebook, choices: Sequence[_native.LiveChoice]) -> tuple[Option, ...]:
    options: dict[int, Option] = {}
    for live in choices:
        choice = live.choice
        call, rule = choice.call, book.rule(choice, spell=with_signs)
        rule = replace(rule, condition=with_signs(rule.condition))
        rivals = () if rule.condition in ("else", "any") else tuple(live.gives_way_to)
        option = Option(call, (rule,), rivals, live.next_table)
        options[call] = options.get(call, option).joined(option)
    return tuple(options.values())


def _is_idle(node: Node) -> bool:
    """Whether there is no call, or only a pass that says nothing after a call that was guessed."""
    says_nothing = (
        o.call == PASS and o.then is None and not o.rules[0].meaning for o in node.options
    )
    return not node.options or (node.guesses > 0 and all(says_nothing))
