"""Proves what is wrong with a system, up to some depth."""

from dataclasses import dataclass

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted, whole
from blockgames.bidding.language.definitions import hint
from blockgames.bidding.language.rules import Line
from blockgames.bidding.system import System, as_system
from blockgames.bridge import Auction, Deal, Hand
from blockgames.bridge.auction import dealt_by_north
from blockgames.errors import InputError
from blockgames.progress import OnProgress

FAULTS = ("gap", "passed_force", "unanswered_force", "dead", "illegal")

# An auction has no more than this many calls by one side.
_LONGEST = 160


@dataclass(frozen=True)
class Finding:
    """A fault or a remark that the checker found at one auction, in which North deals."""

    kind: str
    """The faults are gap, passed_force, unanswered_force, dead and illegal. The remarks are
    conflict, overlap and uncovered."""
    line: Line | None
    """The table of a gap, the rule that led to an uncovered auction, or else the rule at fault."""
    rival: Line | None
    """The earlier rule that takes the hands of an overlap or of a dead rule."""
    auction: Auction
    """The calls before the player's turn."""
    count: int
    """The exact number of hands concerned, counted for the player to call alone."""
    hand: Hand | None
    """One of the hands concerned, if there are any."""
    deal: Deal | None
    """A deal on which all four players bid that way. It is sought for gaps and passed forces."""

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
    """The tables that no rule names, and that are not entered by themselves."""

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
    """
    own, theirs = as_system(system).rulebook, as_system(opponents).rulebook
    if "opening" not in own.table_numbers:
        mend = hint("opening", own.table_numbers)
        raise InputError(f"{own.file} has no table called opening{mend}")
    depth = min(whole(depth, "depth", least=1), _LONGEST)
    found, auctions, cut_short, tried = own.check(theirs, depth, progress)
    heads = [table.head for table in own.tables]
    lines = [row.line for row in own.rows]

    def is_forced(row: int | None, calls: bytes) -> bool:
        flags = () if row is None or calls[-1] else own.rows[row].flags
        return any("forcing" in flag for flag in flags)

    findings = (
        Finding(
            "unanswered_force" if kind == "uncovered" and is_forced(subject, calls) else kind,
            None if subject is None else (heads if kind == "gap" else lines)[subject],
            None if rival is None else lines[rival],
            dealt_by_north(calls, *sides),
            count,
            None if hand is None else Hand.from_bits(hand),
            None if deal is None else Deal(*map(Hand.from_bits, deal)),
        )
        for kind, subject, rival, calls, sides, count, hand, deal in found
    )
    rules = [
        (row.line, is_tried) for row, is_tried in zip(own.rows, tried, strict=True) if row.has_call
    ]
    unchecked = tuple(line for line, is_tried in rules if not is_tried)
    checked, unused = (
        len(rules) - len(unchecked),
        tuple(t.head for t in own.tables if not t.is_used),
    )
    unfinished = tuple(own.unfinished())
    return Check(
        tuple(findings), depth, auctions, cut_short, checked, unchecked, unfinished, unused
    )
