"""Puts each of the checker's findings beside its rule, or else at the head of its table."""

from collections.abc import Iterable, Sequence
from functools import cache

from blockgames.bidding.analysis.checking import Finding
from blockgames.bidding.documents.notes.sections import Section
from blockgames.bidding.documents.outline import Table
from blockgames.bidding.documents.placings import from_the_opening
from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bridge import Auction


def place_findings(
    book: Rulebook, findings: Iterable[Finding], sections: Sequence[Section]
) -> list[tuple[Finding, Section | None]]:
    """Each finding with its section, or with None if the page does not have its table."""

    @cache
    def sections_at(auction: Auction) -> list[Section]:
        """The sections of the auction's table, or of the last table before it, nearest first."""
        found = book.live_turn(auction)
        if found is None:
            return sections_at(auction.before(len(auction) - 2)) if len(auction) > 1 else []
        table, calls = Table.of(found), from_the_opening(auction)
        own = [section for section in sections if section.table.number == table.number]
        return sorted(
            own, key=lambda section: (section.table != table, section.node.calls != calls)
        )

    # An error has no auction.
    return [(f, None if f.message else _place(f, sections_at(f.auction))) for f in findings]


def _place(finding: Finding, sections: Sequence[Section]) -> Section | None:
    entries = [
        entry
        for section in sections
        for entry in section.entries
        if any(rule.line == finding.line for rule in entry.option.rules)
    ]
    if entries:
        # A rule with a loop has several calls, of which an auction with no table names one.
        made = finding.auction.numbers[-2:-1] * (finding.kind in ("uncovered", "unanswered_force"))
        entry = next((e for e in entries if e.option.call in made), entries[0])
        entry.findings.append(finding)
        return entry.section
    if sections:
        sections[0].findings.append(finding)
    return sections[0] if sections else None
