"""Arranges a system's auctions so that each table appears once.

A table is set out at the simplest auction that uses it. Rules that apply only at others follow it,
in sections of their own.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain

from blockgames.bidding.analysis.checking import Finding
from blockgames.bidding.documents.notes.figures import (
    Figures,
    figures_of,
    hands_calling,
)
from blockgames.bidding.documents.outline import Node, Option, Outline, Table, Turn
from blockgames.bidding.documents.placings import Placing, in_words
from blockgames.bidding.documents.wording import with_signs
from blockgames.bidding.handsets import HandSet
from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.language.rules import Line
from blockgames.bidding.words.senses import Sense, Senses
from blockgames.bridge import Auction
from blockgames.bridge.auction import CALLS, PASS
from blockgames.progress import OnProgress, report


@dataclass(eq=False)
class Entry:
    """A call in a section. It has no figures and no senses if its rules are all unfinished."""

    option: Option
    figures: Figures | None
    section: "Section"
    senses: tuple[Sense, ...]
    leads_to: list["Section"] = field(default_factory=list)
    is_cut_short: bool = False
    findings: list[Finding] = field(default_factory=list)

    @property
    def name(self) -> str:
        """What the author calls the call, in each of its meanings that he names."""
        return "; or ".join(dict.fromkeys(r.meaning for r in self.option.rules if r.meaning))

    @property
    def calls(self) -> bytes:
        """The auction that this call ends, from the opening bid."""
        return self.section.node.calls + bytes([self.option.call])


@dataclass(eq=False)
class Section:
    """Calls of one table, with the figures that they have at one auction."""

    table: Table
    node: Node
    auction: Auction
    limit: str
    """The seats and vulnerabilities for which the section stands, if that matters."""
    total: int
    """How many hands the player may have."""
    home: "Section | None"
    """The section in which the table is set out, if this one only adds to it."""
    is_partial: bool = False
    dropped: list[int] = field(default_factory=list)
    """Calls that are made in another seat or at another vulnerability, and not here."""
    entries: list[Entry] = field(default_factory=list)
    gap: Figures | None = None
    entered_from: Entry | None = None
    other_uses: list[bytes] = field(default_factory=list)
    """The other auctions whose last call names its table."""
    children: list["Section"] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    number: int = 0

    def with_descendants(self) -> Iterator["Section"]:
        """The section and all those beneath it, in the order of the page."""
        yield self
        for child in self.children:
            yield from child.with_descendants()

    @property
    def has_fault(self) -> bool:
        """Whether the checker found a fault in this section or beneath it."""
        findings = chain(self.findings, *(entry.findings for entry in self.entries))
        return any(f.is_fault for f in findings) or any(child.has_fault for child in self.children)

    @property
    def follows_a_draft(self) -> bool:
        """Whether what the player has shown rests on an unfinished rule."""
        node, calls = self.node.parent, self.node.calls
        while node:
            made = [option for option in node.options if option.call == calls[len(node.calls)]]
            if any(rule.unfinished for option in made for rule in option.rules):
                return True
            node = node.parent
        return False


def arrange(
    book: Rulebook, tree: Outline, progress: OnProgress, *, own_only: bool
) -> list[Section]:
    """The sections of the tables that are entered by themselves, with the rest beneath them."""
    arrangement = _Arrangement(book, tree, own_only)
    followed = [node for node in tree.nodes if node.is_followed]
    for done, node in enumerate(followed):
        report(progress, "counting hands", done, len(followed))
        arrangement.add(node)
    return arrangement.finish()


class _Arrangement:
    def __init__(self, book: Rulebook, tree: Outline, own_only: bool) -> None:
        self._book, self._tree = book, tree
        self._is_own = book.own_rules() if own_only else None
        self._chapters: list[Section] = []
        self._homes: dict[Table, Section] = {}
        self._shown: set[tuple[Table, Line]] = set()
        self._entries: dict[tuple[Node | None, bytes], list[Entry]] = {}
        self._own_sections: dict[tuple[Node, Table], Section] = {}
        firsts = {turn.table: node for node in reversed(tree.nodes) for turn in node.turns}
        self._ways_in = {_way_in(node) for node in firsts.values()}

    def add(self, node: Node) -> None:
        usual: Section | None = None
        for turn, placings in self._versions(node):
            section = self._section(node, turn, placings, usual)
            if section.entries or section.dropped:
                self._place(section)
                usual = usual or section

    def _versions(self, node: Node) -> Iterator[tuple[Turn, list[Placing]]]:
        """The node's turns, parted further where the same rules take other hands."""
        for turn, placings in node.turns.items():
            if self._is_own:
                options = (o for o in turn.options if any(map(self._is_own, o.rules)))
                turn = turn._replace(options=tuple(options))
            alike: dict[object, list[Placing]] = {}
            for placing in placings:
                counts = self._book.counts(placing.auction(node.calls)) if turn.is_placed else None
                alike.setdefault(tuple(counts or ()), []).append(placing)
            yield from ((turn, own) for own in alike.values())

    def _section(
        self, node: Node, turn: Turn, placings: list[Placing], usual: Section | None
    ) -> Section:
        auction, everywhere = placings[0].auction(node.calls), self._tree.placings
        is_limited = turn.is_placed or placings[0] != everywhere[0]
        limit = in_words(placings, everywhere) if is_limited else ""
        held = HandSet(self._book.hands_held(auction))
        section = Section(turn.table, node, auction, limit, held.count, self._homes.get(turn.table))
        hands = cache(partial(hands_calling, self._book, auction))
        wanted = [option for option in turn.options if self._is_wanted(section, option)]
        if usual and usual.total == section.total:
            wanted = [o for o in turn.options if o in wanted or _differs(usual, o, hands(o.call))]
            calls = {option.call for option in turn.options}
            section.dropped = [e.option.call for e in usual.entries if e.option.call not in calls]
        section.is_partial = 2 * len(wanted) < len(turn.options)
        wording = Senses(self._book, auction, with_signs)
        # A pass is listed last, as on a convention card.
        for option in sorted(wanted if section.is_partial else turn.options, key=_rank):
            figures = figures_of(hands(option.call), held)
            senses = wording.of(CALLS[option.call]) if figures else ()
            section.entries.append(Entry(option, figures, section, senses))
        if any(entry.figures for entry in section.entries):
            section.gap = figures_of(hands(None), held)
        return section

    def _is_wanted(self, section: Section, option: Option) -> bool:
        is_new = any((section.table, rule.line) not in self._shown for rule in option.rules)
        return is_new or (section.node, bytes([option.call])) in self._ways_in

    def _place(self, section: Section) -> None:
        for entry in section.entries:
            self._shown.update((section.table, rule.line) for rule in entry.option.rules)
            self._entries.setdefault((section.node, bytes([entry.option.call])), []).append(entry)
        self._own_sections.setdefault((section.node, section.table), section)
        if section.home:
            section.home.children.append(section)
            return
        self._homes[section.table] = section
        section.entered_from = next(
            iter(self._entries_leading_to(section.node, section.table)), None
        )
        way_in = section.entered_from
        (way_in.section.children if way_in else self._chapters).append(section)

    def _entries_leading_to(self, node: Node, table: Table) -> list[Entry]:
        entries = self._entries.get(_way_in(node), [])
        return [entry for entry in entries if entry.option.then == table.number]

    def finish(self) -> list[Section]:
        self._link()
        for sections in [self._chapters, *(s.children for s in self._sections())]:
            sections.sort(key=self._order)
        for number, section in enumerate(self._sections(), 1):
            section.number = number
        return self._chapters

    def _sections(self) -> list[Section]:
        return [section for chapter in self._chapters for section in chapter.with_descendants()]

    def _order(self, section: Section) -> tuple[object, ...]:
        if section.home or section.entered_from:
            return section.home is not None, section.node.opposing_actions, section.node.calls
        return section.node.depth > 0, section.node.opposing_actions

    def _link(self) -> None:
        """Lead each call to the section for the simplest auction after it, or else to its table."""
        for node in self._tree.nodes:
            for table in dict.fromkeys(turn.table for turn in node.turns):
                for entry in self._entries_leading_to(node, table):
                    home = self._homes.get(table)
                    if home and all(section.table != table for section in entry.leads_to):
                        entry.leads_to.append(self._own_sections.get((node, table), home))
        any_home = {table.number: home for table, home in reversed(self._homes.items())}
        for entry in chain.from_iterable(self._entries.values()):
            if not entry.leads_to and entry.option.then in any_home:
                entry.leads_to.append(any_home[entry.option.then])
            entry.is_cut_short = not entry.leads_to and entry.calls in self._tree.cut_short
            for home in (section.home or section for section in entry.leads_to):
                if entry.calls not in (home.node.calls[:-1], *home.other_uses):
                    home.other_uses.append(entry.calls)


def _way_in(node: Node) -> tuple[Node | None, bytes]:
    """Our last turn, and the call that we made."""
    return node.parent, node.calls[-2:-1]


def _rank(option: Option) -> tuple[bool, int]:
    return option.call == PASS, option.call


def _differs(usual: Section, option: Option, hands: HandSet) -> bool:
    same = [entry for entry in usual.entries if entry.option.call == option.call]
    counts = [entry.figures.count if entry.figures else 0 for entry in same]
    return bool(same) and counts != [hands.count]
