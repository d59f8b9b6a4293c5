"""`paigow audit`."""

from fractions import Fraction
from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import counted
from blockgames.cli.console.next_step import say_again, say_next
from blockgames.cli.console.output import (
    percent,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.evaluations import audit_json, own_option, say_audit, say_whose_equilibrium
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import output_option
from blockgames.cli.options.ways import GivenWay, WayType, protect_ways
from blockgames.cli.paigow.arguments import (
    CSV,
    RULES,
    WAY,
    WAYS_HELP,
    say_caveat,
    top_option,
    with_game,
    write_way,
)
from blockgames.cli.paigow.columns import as_plain, named, rule_number
from blockgames.tiles import Audit, Change, Leak, built_in_name

_LAST_PLACE = Fraction(1, 10**6)
_HEADINGS = ["It plays (high / low)", "Rule", "Better"]


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WAY)
@own_option
@click.option("--against", type=WayType(), help="The opponent's way.  [default: best-reply]")
@top_option
@click.option("--changes", type=click.IntRange(1), metavar="N", help="Find the best N changes.")
@output_option(
    "Write the way with those changes, as .way or .csv.", RULES, *CSV, names=["--amended"]
)
@output_option("Write the best reply as .csv.", *CSV)
@with_game()
@json_option
def audit(
    game: bg.PaiGow,
    way: GivenWay,
    own: bool,
    against: GivenWay | None,
    top: int,
    changes: int | None,
    amended: tuple[Path, ...],
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Find what a way concedes, and where it loses most.

    WAY is the house's. It sits opposite the seat, which replies as well as it can and pays the
    commission. A change sets one hand otherwise.

    Example: blockgames paigow audit foxwoods --changes 10
    """
    against = None if built_in_name(against) == "best-reply" else against
    if amended and not changes:
        raise bg.InputError("--amended writes the way with its changes, so give --changes N too")
    if outputs and against is not None:
        raise bg.InputError("--output writes the best reply, so leave out --against")
    ways = [way] if against is None else [way, against]
    protect_ways([*outputs, *amended], *ways)
    protect_ways(outputs, *map(str, amended))
    with showing_progress() as progress:
        found = game.audit(way, own=own, against=against, changes=changes or 0, progress=progress)
    if found.amended:
        write_way(found.amended, amended)
    write_way(found.reply, outputs)
    if as_json:
        say_json(
            {
                **audit_json(game, way, found),
                "against": str(against or "best-reply"),
                "leaks": as_plain(found.leaks[:top]),
                "leaked": found.leaked,
                "concedes_if_all_followed": found.concedes_if_all_followed,
                "changes": as_plain(found.changes),
                "least_conceded": found.least_conceded,
            }
        )
        return
    say_audit(game, way, found, own=own, against=against)
    if changes:
        _say_changes(found, changes)
    elif found.leaks and (found.concedes or against is not None):
        _say_leaks(found, top, against)
    say_whose_equilibrium(*ways, payer=game.seat)
    say_caveat(*ways)
    say_written([*amended, *outputs])
    if amended:
        sides = ["--against", "equilibrium", *["--house"] * (not own)]
        say_next("compare the two", "paigow diff", way, amended[0], *sides)
    elif found.leaks and found.concedes and not changes:
        say_again("find changes that hold against a new best reply", "--changes", 10)
    else:
        printed = [*["--own"] * own, "--output", "report.html"]
        say_next("write a report to file", "paigow report", way, *printed)


def _say_leaks(found: Audit, top: int, against: GivenWay | None) -> None:
    hands = f"{counted(len(found.leaks), 'hand')} could be set better"
    if against is None:
        opening = f"Against that reply {hands}."
    else:
        opening = f"Against {against} {hands}, for {percent(found.leaked, 4)} in all."
    say("", opening + " The costliest:" * bool(top), *[""] * bool(top))
    if top:
        say_table(
            [*_HEADINGS, "Cost when held", "Cost overall"],
            (
                [*_cells(leak), percent(leak.cost, 2), percent(leak.overall, 5)]
                for leak in found.leaks[:top]
            ),
            labels=len(_HEADINGS),
        )
    say("", found.warning)


def _say_changes(found: Audit, wanted: int) -> None:
    changes = found.changes
    if not changes:
        say("", "No change of one hand helps.")
        return
    say("", "Each change is counted with those above it.", "")
    say_table(
        [*_HEADINGS, "House edge", "Then concedes"],
        ([*_cells(one), percent(one.edge, 4), percent(one.concedes, 4)] for one in changes),
        labels=len(_HEADINGS),
    )
    left, least = changes[-1].concedes, found.least_conceded
    say(
        "",
        f"With {counted(len(changes), 'change')} the way concedes {percent(left, 4)} to its new "
        f"best reply, in place of {percent(found.concedes, 4)}.",
        *["No further change of one hand helps."] * (len(changes) < wanted),
    )
    if least == left:
        say(f"No other choice of {wanted:,} does better.")
    elif least:
        say(f"No choice of {wanted:,} can get below {percent(least - least % _LAST_PLACE, 4)}.")


def _cells(row: Leak | Change) -> list[str]:
    return [named(*row.played), rule_number(row.rule), named(row.better)]
