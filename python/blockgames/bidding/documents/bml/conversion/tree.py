"""Writes the rows out as a tree with one node for each sequence of calls."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from blockgames import _native
from blockgames._support.notices import Doubts
from blockgames.bidding.documents.bml.descriptions.reading import UNDESCRIBED, Description, describe
from blockgames.bidding.documents.bml.markup.calls import Bindings, Option, Word
from blockgames.bidding.documents.bml.markup.lines import MOST_BYTES
from blockgames.bidding.documents.bml.markup.rows import DEEPEST, Row
from blockgames.bidding.documents.bml.markup.scopes import EVERY_BOARD, Boards
from blockgames.bridge.auction import PASS
from blockgames.errors import TooLargeError

MOST_STEPS = 200_000


@dataclass
class Entry:
    """What a call means on some boards."""

    description: Description
    order: int
    is_disputed: bool = False
    """Whether another row gives it another meaning."""


class Leftover(NamedTuple):
    """A row that could not become a call."""

    text: str
    order: int


@dataclass(eq=False)
class Node:
    """A sequence from the opening call on, with the passes of both sides."""

    calls: bytes
    is_ours: bool
    """Whether we made the last call."""
    entries: dict[Boards, Entry] = field(default_factory=dict)
    children: dict[int, "Node"] = field(default_factory=dict)
    leftovers: list[Leftover] = field(default_factory=list)
    """Rows that were meant to follow."""

    def in_force(self, boards: Boards) -> Iterator[tuple[Entry, Boards]]:
        """The call's entries, each with the boards on which no narrower description replaces it."""
        described = (scope for scope, entry in self.entries.items() if entry.description)
        for scope in sorted(described, key=len):
            if scope & boards:
                yield self.entries[scope], scope & boards
                boards -= scope
        if bare := [scope for scope in self.entries if scope & boards]:
            yield self.entries[bare[0]], boards & frozenset().union(*bare)


class Tree(NamedTuple):
    """The auctions that each side opens."""

    we_open: Node
    they_open: Node


def grow(tables: list[list[Row]], doubts: Doubts) -> Tree:
    """The tree of a document's rows. Every row ends up in it, as a call or as a leftover."""
    grower = _Grower()
    for rows in tables:
        grower.place(rows, _Spot(grower.tree.we_open, EVERY_BOARD, {}))
    for row in chain(*tables):
        grower.keep_leftovers(row, doubts)
    return grower.tree


class _Spot(NamedTuple):
    node: Node
    boards: Boards
    bindings: Bindings
    variable: str = ""


class _Grower:
    def __init__(self) -> None:
        self.tree = Tree(Node(b"", is_ours=False), Node(b"", is_ours=True))
        self._first_tried: dict[Row, Node] = {}
        self._placed: set[Row] = set()
        self._described: dict[Row, list[tuple[Node, Entry]]] = {}
        self._rivals: dict[Row, list[Entry]] = {}
        self._steps = self._characters = 0

    def place(self, rows: list[Row], after: _Spot) -> None:
        """Add every sequence that some rows, and those under them, stand for."""
        taken: set[tuple[Node, Boards]] = set()
        for row in rows:
            self._first_tried.setdefault(row, after.node)
            self._spend(row, steps=1, characters=len(row.calls))
            if not (words := row.sequence):
                continue
            spots = [after._replace(boards=after.boards & row.boards)]
            for word in words:
                spots = [then for spot in spots for then in self._follow(row, spot, word)]
            for spot in spots:
                # Under a row for 2C, one for 2X stands for the other suits.
                if words[-1].is_one_call or row.is_prefix or spot[:2] not in taken:
                    taken.add(spot[:2])
                    self._placed.add(row)
                    self._describe(row, spot)
                    self.place(row.children, spot)

    def keep_leftovers(self, row: Row, doubts: Doubts) -> None:
        """Keep as text whatever a row and those under it say that is nowhere in the tree."""
        node = self._first_tried[row]
        node = node if any(node.calls) else self.tree.we_open
        if row not in self._placed:
            cause = "is illegal or taken there" if row.sequence else "cannot be read"
            doubts.add(row.line.place, f"the call {cause}, so the row is kept as unfinished text")
            for leftover in _as_text(row, ""):
                self._spend(row, characters=len(leftover.text))
                node.leftovers.append(leftover)
            return
        if row.text and not self._is_heard(row):
            node.leftovers.append(next(_as_text(row, "")))
            for entry in self._rivals.get(row, ()):
                doubts.add(
                    row.line.place, "the call already has a meaning, so both are left unfinished"
                )
                entry.is_disputed = True
        for child in row.children:
            self.keep_leftovers(child, doubts)

    def _is_heard(self, row: Row) -> bool:
        """Whether a row's description is in force for some call on some board."""
        return any(
            entry is current
            for node, entry in self._described.get(row, ())
            # Of the passes before the opening bid, the language has a rule only for our own.
            if any(node.calls) or node is self.tree.we_open.children.get(PASS)
            for current, _ in node.in_force(EVERY_BOARD)
        )

    def _follow(self, row: Row, spot: _Spot, word: Word) -> Iterator[_Spot]:
        for option in word.options(spot.node.calls, spot.bindings):
            self._spend(row, steps=1)
            if then := self._step(row, spot, option, is_ours=not word.is_theirs):
                yield then

    def _step(self, row: Row, spot: _Spot, option: Option, *, is_ours: bool) -> _Spot | None:
        node, boards = spot.node, spot.boards
        implied = [PASS] if node.calls and node.is_ours == is_ours else []
        calls = [*implied, option.call]
        if _native.first_illegal_call(auction := node.calls + bytes(calls)) is not None:
            return None
        if len(auction) > 2 * DEEPEST:
            raise TooLargeError(f"{row.line.place}: the auction has over {2 * DEEPEST} calls")
        if not any(node.calls) and (option.call != PASS or not node.calls):
            # Passes before the opening bid only say in which seat it is made.
            if passes := len(auction) - 1:
                boards = frozenset(board for board in boards if board.seat == passes + 1)
            node, calls = self.tree.we_open if is_ours else self.tree.they_open, [option.call]
        if not boards:
            return None
        for call in calls:
            if call not in node.children:
                node.children[call] = Node(node.calls + bytes([call]), not node.is_ours)
            node = node.children[call]
            if boards not in node.entries:
                node.entries[boards] = Entry(UNDESCRIBED, row.line.order)
        return _Spot(node, boards, option.bindings, option.variable)

    def _describe(self, row: Row, spot: _Spot) -> None:
        if not (text := row.text):
            return
        self._spend(row, characters=len(text))
        entry = spot.node.entries[spot.boards]
        description = describe(text, spot.node.calls, spot.bindings, spot.variable)
        if not entry.description:
            entry.description, entry.order = description, row.line.order
        if entry.description.text == description.text:
            self._described.setdefault(row, []).append((spot.node, entry))
        else:
            self._rivals.setdefault(row, []).append(entry)

    def _spend(self, row: Row, *, steps: int = 0, characters: int = 0) -> None:
        self._steps += steps
        self._characters += characters
        if self._steps > MOST_STEPS or self._characters > MOST_BYTES:
            raise TooLargeError(
                f"{row.line.place}: with their variables written out, the notes have over "
                f"{MOST_STEPS:,} rows and calls, or {MOST_BYTES:,} characters"
            )


def _as_text(row: Row, before: str) -> Iterator[Leftover]:
    calls = before + (row.calls.rstrip("-;") or row.calls)
    yield Leftover(f"{calls} = {row.text}" if row.text else calls, row.line.order)
    for child in row.children:
        yield from _as_text(child, f"{calls}-")
