"""Proves what is wrong with a system, up to some depth."""

from dataclasses import dataclass

from blockgames import _native
from blockgames._support.files import FilePath
from blockgames._support.numbers import counted, whole
from blockgames.bidding.language.definitions import hint
from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.language.rules import Line, force_in
from blockgames.bidding.system import System, as_system
from blockgames.bridge import Auction, Deal, Hand
from blockgames.bridge.auction import PASS, dealt_by_north
from blockgames.errors import InputError
from blockgames.progress import OnProgress

FAULTS = (
    "error",
    "gap",
    "passed_force",
    "unanswered_force",
    "dead",
    "illegal",
    "ambiguous",
    "unmatched",
)

# An auction has no more than this many calls by one side.
_LONGEST = 160


@dataclass(frozen=True)
class Finding:
    """A fault or a remark that the checker found at one auction, in which North deals."""

    kind: str
    """The faults are error, gap, passed_force, unanswered_force, dead, illegal, ambiguous and
    unmatched. The remarks are conflict, overlap, uncovered and idle."""
    line: Line | None
    """The table of a gap, the rule that led to an uncovered auction, or else the rule at fault."""
    rival: Line | None
    """The earlier rule that takes the hands of an overlap or a dead rule, or has the same call."""
    auction: Auction
    """The calls before the player's turn."""
    count: int
    """The exact number of hands concerned, counted for the player to call alone."""
    hand: Hand | None
    """One of the hands concerned, if there are any."""
    deal: Deal | None
    """A deal on which all four players bid that way. It is sought for gaps and passed forces."""
    message: str = ""
    """The place and the cause of an error, which has no auction and no hands."""

    @property
    def is_fault(self) -> bool:
        """Whether the finding is a fault that needs mending, and not only a remark."""
        return self.kind in FAULTS


@dataclass(frozen=True, repr=False)
class Check:
    """What the checker found in a system, and how far it went."""

    findings: tuple[Finding, ...]
    """The faults and the remarks, the most frequent first."""
    depth: int
    """How many of the side's calls were followed."""
    auctions_checked: int
    """How many auctions were reached."""
    auctions_cut_short: int
    """How many auctions were followed no further because the opponents were off-system."""
    rules_checked: int
    """How many rules applied at some auction that was reached."""
    unchecked_rules: tuple[Line, ...]
    """The rules that applied at no auction, so that nothing is known of them."""
    unfinished_rules: tuple[Line, ...]
    """All the rules that are marked unfinished, at any depth."""
    unused_tables: tuple[Line, ...]
    """The tables that no rule names, and that are not entered by themselves. A bundled table
    that a bundled file has put out of use is not among them."""

    @property
    def faults(self) -> tuple[Finding, ...]:
        """The findings that need mending."""
        return tuple(finding for finding in self.findings if finding.is_fault)

    def __repr__(self) -> str:
        extent = f"{counted(self.auctions_checked, 'auction')} to depth {self.depth}"
        return f"<Check of {extent}: {counted(len(self.faults), 'fault')}>"


def check(
    system: System | FilePath,
    *,
    depth: int = 4,
    opponents: System | FilePath = "silent",
    progress: OnProgress = None,
) -> Check:
    """Check a side's first `depth` calls from the opening bid on, in any seat and vulnerability.

    The default is the uncontested auctions through responder's second call.

    >>> len(bg.bidding.check("tiny").faults)
    8
    """
    own, theirs = as_system(system).rulebook, as_system(opponents).rulebook
    if "opening" not in own.table_numbers:
        mend = hint("opening", own.table_numbers)
        raise InputError(f"{own.file} has no table called opening{mend}")
    depth = min(whole(depth, "depth", least=1), _LONGEST)
    report = own.check(theirs, depth, progress)
    rows = zip(own.rows, report.is_tried, strict=True)
    rules = [(row.line, is_tried) for row, is_tried in rows if row.has_call]
    return Check(
        findings=(*_errors(own, report), *(_finding(own, found) for found in report.findings)),
        depth=depth,
        auctions_checked=report.auctions,
        auctions_cut_short=report.cut_short,
        rules_checked=sum(is_tried for _, is_tried in rules),
        unchecked_rules=tuple(line for line, is_tried in rules if not is_tried),
        unfinished_rules=tuple(own.unfinished()),
        unused_tables=tuple(_unused_tables(own)),
    )


def _unused_tables(book: Rulebook) -> list[Line]:
    bundled, set_aside = book.definitions.bundled, book.definitions.set_aside
    return [
        table.head
        for table in book.tables
        if not (table.is_used or (table.name in set_aside and table.head.file in bundled))
    ]


def _errors(book: Rulebook, report: _native.CheckReport) -> list[Finding]:
    """The errors of rows at any depth, with those that only a real auction brings out."""
    messages = {error.row: error.message for error in (*book.errors(), *report.errors)}
    return [
        Finding("error", book.rows[row].line, None, Auction(), 0, None, None, message)
        for row, message in sorted(messages.items())
    ]


def _finding(book: Rulebook, found: _native.Finding) -> Finding:
    """One of the core's findings, with lines for its numbers."""
    kind, line = found.kind, None
    if found.subject is not None and kind == "gap":
        line = book.tables[found.subject].head
    elif found.subject is not None:
        row = book.rows[found.subject]
        line = row.line
        # An opponent who does not pass lifts the force.
        if kind == "uncovered" and force_in(row.flags) and found.calls[-1] == PASS:
            kind = "unanswered_force"
    rival = None if found.rival is None else book.rows[found.rival].line
    # An included rule that the system's own choices leave without hands does no harm.
    if kind == "dead" and line and not book.is_own(line) and not (rival and book.is_own(rival)):
        kind = "idle"
    return Finding(
        kind=kind,
        line=line,
        rival=rival,
        auction=dealt_by_north(found.calls, *found.vulnerability),
        count=found.count,
        hand=None if found.hand is None else Hand.from_bits(found.hand),
        deal=None if found.deal is None else Deal(*map(Hand.from_bits, found.deal)),
    )
