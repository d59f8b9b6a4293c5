"""Turns the tree into tables. Those that come out alike are one table."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from blockgames.bidding.documents.bml.conversion.priority import Candidate, prioritised
from blockgames.bidding.documents.bml.conversion.tree import Entry, Leftover, Node, Tree
from blockgames.bidding.documents.bml.descriptions.reading import (
    UNDESCRIBED,
    Description,
    with_suit_signs,
)
from blockgames.bidding.documents.bml.markup.scopes import EVERY_BOARD, Boards, condition_for
from blockgames.bridge.auction import CALLS, PASS


class Rule(NamedTuple):
    """A row that makes a call."""

    call: int
    condition: str
    description: Description
    is_finished: bool
    then: "Table | None"
    remark: str


class Branch(NamedTuple):
    """The table for some of the opponent's calls."""

    calls: tuple[int, ...]
    table: "Table"


class Contents(NamedTuple):
    """All that makes a table what it is."""

    after: tuple[int, ...] = (PASS,)
    rules: tuple[Rule, ...] = ()
    branches: tuple[Branch, ...] = ()
    reminders: tuple[str, ...] = ()


@dataclass(eq=False)
class Table:
    """Rows, and the auctions at which they are used."""

    contents: Contents
    order: int
    """The rank of the table's first row in the document."""
    auctions: list[Node] = field(default_factory=list)
    entry: str = ""
    """The table's name, if the language enters it by itself."""


class _Path(NamedTuple):
    """What is known on the way to a node."""

    boards: Boards
    own: tuple[Candidate, ...] = ()
    """The earlier calls of whichever of us is next to call."""
    partners: tuple[Candidate, ...] = ()


def tables_of(tree: Tree) -> list[Table]:
    """Every table, each after those that it leads to."""
    maker, start = _Maker(), _Path(EVERY_BOARD)
    contents, order = maker.our_turn(tree.we_open, start)
    first_pass = tree.we_open.children.get(PASS)
    if not first_pass or EVERY_BOARD.difference(*first_pass.entries):
        # BML leaves out the passes before the opening bid, but later seats are reached by them.
        passing = Rule(PASS, "any", UNDESCRIBED, False, None, "")
        contents = contents._replace(rules=(*contents.rules, passing))
    entries = [Table(contents, order, entry="opening")]
    if defence := maker.their_turn(tree.they_open, start):
        entries.append(Table(*defence, entry="defence"))
    return [*maker.tables.values(), *entries]


class _Maker:
    def __init__(self) -> None:
        self.tables: dict[Contents, Table] = {}

    def our_turn(self, node: Node, path: _Path) -> tuple[Contents, int]:
        """The rules at an auction, and where the first of them was written."""
        candidates = [
            Candidate(call, entry.description, boards, entry.order, _is_finished(entry))
            for call, child in node.children.items()
            for entry, boards in child.in_force(path.boards)
        ]
        rules = []
        for rule in prioritised(candidates, path.own):
            child = node.children[rule.call]
            onward = _Path(rule.boards, path.partners, (*path.own, rule))
            found = self.their_turn(child, onward) if any(child.calls) else None
            if not found and _is_defence_again(child):
                found = Contents(reminders=("The notes end here.",)), rule.order
            then = found and self._shared(*found, child)
            tests = [*condition_for(rule.boards, path.boards), *rule.description.draft.conditions]
            condition = ", ".join(tests) or "any"
            rules.append(
                Rule(rule.call, condition, rule.description, rule.is_finished, then, rule.remark)
            )
        leftovers = node.leftovers
        order = min([c.order for c in candidates] + [row.order for row in leftovers], default=0)
        return Contents(rules=tuple(rules), reminders=_texts(leftovers)), order

    def their_turn(self, node: Node, path: _Path) -> tuple[Contents, int] | None:
        """What follows a call of ours, whatever the next opponent does."""
        leftovers, answers = list(node.leftovers), []
        for call, child in sorted(node.children.items()):
            entries = [entry for entry, _ in child.in_force(path.boards)]
            if not (entries and any(child.calls)):
                continue
            contents, order = self.our_turn(child, path)
            is_answered = bool(contents.rules or contents.reminders)
            leftovers += _remarks_on(call, entries, is_answered=is_answered)
            if is_answered:
                answers.append((child, contents, order))
        if not (leftovers or answers):
            return None
        first = min([order for *_, order in answers] + [row.order for row in leftovers])
        calls = tuple(child.calls[-1] for child, *_ in answers) or (PASS,)
        if len(alike := {contents for _, contents, _ in answers}) == 1:
            [only] = alike
            return only._replace(after=calls, reminders=only.reminders + _texts(leftovers)), first
        shared: dict[Table, list[int]] = {}
        for child, contents, order in answers:
            shared.setdefault(self._shared(contents, order, child), []).append(child.calls[-1])
        branches = tuple(Branch(tuple(calls), table) for table, calls in shared.items())
        return Contents(calls, (), branches, _texts(leftovers)), first

    def _shared(self, contents: Contents, order: int, node: Node) -> Table:
        table = self.tables.setdefault(contents, Table(contents, order))
        table.auctions.append(node)
        return table


def _is_defence_again(node: Node) -> bool:
    """Whether we have only passed, so that `defence` would be next if no table were named."""
    return any(node.calls) and not any(node.calls[::-2])


def _is_finished(entry: Entry) -> bool:
    return entry.description.draft.is_complete and not entry.is_disputed


def _remarks_on(call: int, entries: list[Entry], *, is_answered: bool) -> Iterator[Leftover]:
    """What is said of an opponent's call, which no rule can test."""
    for entry in entries:
        if entry.description:
            yield Leftover(f"({CALLS[call]}) = {entry.description.text}", entry.order)
        elif not is_answered and call != PASS:
            yield Leftover(f"({CALLS[call]})", entry.order)


def _texts(leftovers: list[Leftover]) -> tuple[str, ...]:
    return tuple(with_suit_signs(row.text) for row in sorted(leftovers, key=lambda row: row.order))
