"""`bid check` and `bid test`."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import click

from blockgames import bidding
from blockgames._support.numbers import counted
from blockgames.cli.bid.formatting import SEAT_NAMES, auction_json, bid_json, place
from blockgames.cli.bid.options import depth_option, opponents_option, system_argument
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import say, say_json, say_table, showing_progress
from blockgames.cli.options.flags import all_option, json_option
from blockgames.cli.options.paths import PATH

# Each kind's heading, and what its hands are.
_KINDS = {
    "error": ("Errors", ""),
    "gap": ("Gaps", "fit no rule"),
    "passed_force": ("Passes of a forcing call", "pass"),
    "unanswered_force": ("Forcing calls with no table of answers", "are off-system"),
    "dead": ("Dead rules", "meet it, and earlier rules take them all"),
    "illegal": ("Calls that are never legal", "reach it"),
    "ambiguous": ("Calls with two unrelated meanings", "make it in the second sense"),
    "unmatched": ("Removals that take out no rule", "reach it"),
    "conflict": ("Rules whose notes partner cannot see", "make the call of an earlier rule"),
    "overlap": ("Overlaps that only priority settles", "meet both"),
    "uncovered": ("Auctions with no table", "are off-system"),
    "idle": (
        "Included rules that your changes leave idle",
        "meet it, and earlier rules take them all",
    ),
}
_FAULTS_SHOWN, _REMARKS_SHOWN = 10, 3

_Item = TypeVar("_Item")


@click.command()
@system_argument
@depth_option("4, or 2 with opponents")
@opponents_option("silent")
@all_option("every finding")
@json_option
def check(
    system: str, depth: int | None, opponents: str | None, everything: bool, as_json: bool
) -> None:
    """Find the faults of a system, with exact counts.

    Faults are errors, gaps, dead rules or removals, illegal calls, passed forces and calls with two
    unrelated meanings; overlaps and the like are remarks. The exit status is 1 if there is a fault.

    Example: blockgames bid check tiny
    """
    depth = (2 if opponents else 4) if depth is None else depth
    with showing_progress() as progress:
        found = bidding.check(
            system, depth=depth, opponents=opponents or "silent", progress=progress
        )
    if as_json:
        findings = list(map(_finding_json, found.findings))
        keys = "unchecked_rules", "unfinished_rules", "unused_tables"
        lines = {key: [*map(asdict, getattr(found, key))] for key in keys}
        say_json(vars(found) | lines | {"faults": len(found.faults), "findings": findings})
    else:
        _say_check(found, opponents, everything=everything)
        purpose = "see the faults beside their calls" if found.faults else "print the system"
        say_next(purpose, "bid notes", system, "--output", "notes.html")
    if found.faults:
        sys.exit(1)


def _say_check(found: bidding.Check, opponents: str | None, *, everything: bool) -> None:
    calls, applied = counted(found.depth, "call"), counted(found.rules_checked, "rule")
    against = f"against {opponents}" if opponents else "with silent opponents"
    count, drafts = len(found.faults), found.unfinished_rules
    none = "Found no fault in the finished rules." if drafts else "Found no fault."
    say(
        f"Found {counted(count, 'fault')}." if count else none,
        "",
        f"Checked the side's first {calls} from the opening bid on, {against},",
        f"in every seat and vulnerability: {counted(found.auctions_checked, 'auction')}.",
        f"{applied} applied there, and {len(found.unchecked_rules):,} did not.",
        "Counts are exact, for the hand to call alone. North deals.",
    )
    if found.auctions_cut_short:
        say(f"Auctions cut short, as the opponents had no rules: {found.auctions_cut_short:,}.")
    for kind, (heading, _) in _KINDS.items():
        findings = [finding for finding in found.findings if finding.kind == kind]
        if not findings:
            continue
        is_fault = findings[0].is_fault
        say("", f"{heading}: {len(findings)}{'' if is_fault else ' (no fault)'}")
        most = _FAULTS_SHOWN if is_fault else _REMARKS_SHOWN
        _say_some(findings, _say_finding, None if everything else most)
        if kind == "gap":
            say(
                "  Add a rule to the table, or put one under `extend table NAME:` in your own file."
            )
    if drafts:
        say("", f"Unfinished rules, which bid no hand: {len(drafts):,}")
        _say_some(drafts, lambda line: say(f"  {line}"), None if everything else _FAULTS_SHOWN)
    if found.unused_tables:
        say("", "Tables that nothing leads to:", *(f"  {line}" for line in found.unused_tables))
    if found.unchecked_rules and everything:
        say("", "Rules that did not apply:", *(f"  {line}" for line in found.unchecked_rules))


def _say_some(items: Sequence[_Item], say_one: Callable[[_Item], None], most: int | None) -> None:
    for item in items[:most]:
        say_one(item)
    if most and len(items) > most:
        say(f"  and {len(items) - most:,} more; --all lists them")


def _say_finding(finding: bidding.Finding) -> None:
    if finding.message:
        say(f"  {finding.message}", f"    {finding.line}")
        return
    auction = finding.auction
    where = f"After {auction}" if len(auction) else "As dealer"
    where += "" if auction.vulnerable == "None" else f" ({auction.vulnerable} vulnerable)"
    hands = f"{finding.count:,} of {SEAT_NAMES[auction.seat]}'s hands {_KINDS[finding.kind][1]}"
    say(
        f"  {where}, "
        + (f"{hands}, such as {finding.hand}" if finding.count else "no hand meets it")
    )
    if finding.line:
        say(f"    {finding.line}")
    if finding.kind == "ambiguous":
        say(f"    makes the same call as {finding.rival}")
        say("    Take one out with remove under extend table, or mark both as alternative.")
    elif finding.rival:
        say(f"    gives way to {finding.rival}")
    if finding.deal:
        say(f"    Deal: {finding.deal}")
    elif finding.kind in ("gap", "passed_force"):
        say("    No whole deal was found, so the other hands may rule this out.")


def _finding_json(finding: bidding.Finding) -> dict[str, Any]:
    return (
        {"kind": finding.kind, "fault": finding.is_fault, "hands": finding.count}
        | {"message": finding.message or None}
        | auction_json(finding.auction)
        | {"hand": finding.hand and str(finding.hand), "deal": finding.deal and str(finding.deal)}
        | {
            "line": finding.line and asdict(finding.line),
            "rival": finding.rival and asdict(finding.rival),
        }
    )


@click.command()
@system_argument
@click.argument("path", metavar="CASES", type=PATH)
@opponents_option("none, so their calls are natural")
@json_option
def test(system: str, path: Path, opponents: str | None, as_json: bool) -> None:
    """Bid a table of cases, and list the misses.

    CASES has the columns hand, auction and expected, and perhaps dealer, vul and group. The exit
    status is 1 if a case is missed.

    Example: blockgames bid test sayc cases.tsv
    """
    cases = bidding.run_cases(system, path, opponents=opponents)
    misses = [case for case in cases if not case.passed]
    passed = len(cases) - len(misses)
    if as_json:
        say_json({"passed": passed, "total": len(cases), "misses": list(map(_miss_json, misses))})
    else:
        say(f"Passed {passed:,} of {len(cases):,} ({passed / len(cases):.1%}).")
        if misses:
            say("")
            header = ["Line", "Hand", "Auction", "Expected", "Got", "Because of"]
            say_table(header, map(_miss_row, misses), labels=len(header))
            if groups := Counter(case.group for case in misses if case.group).most_common(5):
                say("", "Most misses: " + ", ".join(f"{name} {count}" for name, count in groups))
        say_next("look for faults with every hand", "bid check", system)
    if misses:
        sys.exit(1)


def _miss_row(case: bidding.Case) -> list[object]:
    why = place(case.bid.rule.line) if case.bid.rule else case.bid.off_system
    return [case.line, case.hand, case.auction, case.expected, case.bid.call or "off-system", why]


def _miss_json(case: bidding.Case) -> dict[str, Any]:
    given = {"line": case.line, "group": case.group, "hand": str(case.hand)}
    return given | auction_json(case.auction) | {"expected": case.expected} | bid_json(case.bid)
