"""Proves what is wrong with a system, up to some depth."""

from dataclasses import dataclass

from blockgames._files import FilePath
from blockgames._numbers import whole
from blockgames.bidding.compiler import Line
from blockgames.bidding.system import System, as_system
from blockgames.bridge import Auction, Deal, Hand
from blockgames.progress import OnProgress, reporter

FAULTS = ("gap", "passed_force", "dead", "illegal")

# An auction has no more than this many calls by one side.
_LONGEST = 160
_VULNERABLE = {
    (False, False): "None",
    (True, False): "NS",
    (False, True): "EW",
    (True, True): "All",
}


@dataclass(frozen=True)
class Finding:
    """Something found at one auction, in which North deals."""

    kind: str
    """A fault: gap, passed_force, dead or illegal. Or a remark: overlap or uncovered."""
    line: Line | None
    """The table of a gap, the rule that led to an uncovered auction, or else the rule at fault."""
    rival: Line | None
    """The earlier rule that takes the hands of an overlap or of a dead rule."""
    auction: Auction
    count: int
    """The hands concerned, exactly, for the player to call alone."""
    hand: Hand | None
    deal: Deal | None
    """One in which all four players bid that way. It is sought for gaps and passed forces."""

    @property
    def is_fault(self) -> bool:
        """Whether the system needs mending."""
        return self.kind in FAULTS


@dataclass(frozen=True, repr=False)
class Check:
    """The findings, the most frequent first, and how far the check went."""

    findings: tuple[Finding, ...]
    depth: int
    auctions: int
    rules_tried: int
    """The rules that applied at some auction. Nothing is known of the others."""
    rules: int

    @property
    def faults(self) -> tuple[Finding, ...]:
        """The findings that need mending."""
        return tuple(finding for finding in self.findings if finding.is_fault)

    def __repr__(self) -> str:
        extent = f"{self.auctions:,} auctions to depth {self.depth}"
        return f"<Check of {extent}: {len(self.faults)} faults>"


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
    compiled, theirs = as_system(system)._compiled, as_system(opponents)._compiled.bidder
    depth = min(whole(depth, "depth", least=1), _LONGEST)
    found, auctions, tried = compiled.bidder.check(theirs, depth, reporter(progress, "checking"))
    lines = [row.line for row in compiled.rows]
    findings = (
        Finding(
            kind,
            None if subject is None else (compiled.tables if kind == "gap" else lines)[subject],
            None if rival is None else lines[rival],
            Auction(vulnerable=_VULNERABLE[sides[0], sides[1]])._with(calls),
            count,
            None if hand is None else Hand._of(hand),
            None if deal is None else Deal(*map(Hand._of, deal)),
        )
        for kind, subject, rival, calls, sides, count, hand, deal in found
    )
    rules = sum(row.has_call for row in compiled.rows)
    return Check(tuple(findings), depth, auctions, tried, rules)
