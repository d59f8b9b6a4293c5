"""`duplicate design`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames import duplicate
from blockgames._support.numbers import counted, excerpt
from blockgames.cli.console.next_step import say_again
from blockgames.cli.console.output import say, say_json, say_table, say_written
from blockgames.cli.duplicate.columns import SCHEDULE_COLUMNS, column_options
from blockgames.cli.options.flags import all_option, confidence_option, json_option
from blockgames.cli.options.paths import output_option, protect_inputs


@click.command()
@click.argument("movement", metavar="howell|mitchell|round-robin|FILE")
@click.option("--tables", type=int, metavar="N", help="For a Howell or a Mitchell.")
@click.option("--rounds", type=int, metavar="N", help="For a Mitchell that is cut short.")
@click.option("--switches", type=int, metavar="N", help="A Mitchell's arrow-switched last rounds.")
@click.option("--players", type=int, metavar="N", help="For a round robin with seats swapped.")
@column_options(SCHEDULE_COLUMNS)
@click.option("--boards", default=1, metavar="N", help="The boards in each round.")
@click.option("--difference", metavar="D", help="Find the deals needed to show this difference.")
@click.option("--sd", metavar="S", help="One game's noise, which `fit` reports.")
@click.option(
    "--power", default="80%", metavar="CHANCE", help="The chance of showing the difference."
)
@confidence_option
@all_option("the variance of every comparison")
@output_option("Write the schedule as .csv, with one deal for each round's boards.", ".csv")
@json_option
def design(
    movement: str,
    boards: int,
    difference: str | None,
    sd: str | None,
    power: str,
    confidence: str,
    everything: bool,
    outputs: tuple[Path, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Judge a movement or a schedule.

    It says who can be compared, how precisely, and with how many deals. A FILE is a CSV with the
    columns deal, first and second, or a file of results as for fit. For a half table, write the
    movement with --output, put bye in place of one pair, and judge that file.

    \b
    Example: blockgames duplicate design mitchell --tables 7 --switches 1 --difference 20 --sd 250
    """
    if (difference is None) != (sd is None):
        raise bg.InputError("--difference and --sd go together")
    protect_inputs(outputs, movement)
    given = {
        name: value for name, value in options.items() if value is not None and value is not False
    }
    found = duplicate.Design(_schedule(movement, given), boards=boards)
    needed = None
    if difference is not None and sd is not None:
        needed = found.deals_needed(difference, sd, power=power, confidence=confidence)
    for path in outputs:
        found.schedule.write_csv(path)
    if as_json:
        spread = found.variance_summary and dict(
            zip(("least", "mean", "most"), found.variance_summary, strict=True)
        )
        say_json(
            {"connected": found.is_connected, "rank": found.rank, "groups": found.groups}
            | {"variance": spread, "variances": list(found.variances()), "deals_needed": needed}
        )
        return
    _say_design(found, everything=everything)
    if needed:
        rounds = needed // len(found.schedule.deals)
        deals = counted(needed, "deal")
        say(f"A difference of {difference} needs {deals}, which is --boards {rounds}.")
    say_written(outputs)
    if movement.lower() == "mitchell" and not (found.is_connected or options["switches"]):
        say_again("see whether an arrow switch links them", "--switches", 1)
    elif needed or not found.variance_summary:
        say_again("keep the figures", "--json")
    else:
        say_again("find the deals that show 50 points of skill", "--difference", 50, "--sd", 250)


def _schedule(movement: str, given: dict[str, Any]) -> duplicate.Schedule:
    makers: dict[str, tuple[Callable[..., duplicate.Schedule], tuple[str, ...]]] = {
        "howell": (duplicate.howell, ("tables",)),
        "mitchell": (duplicate.mitchell, ("tables", "rounds", "switches")),
        "round-robin": (duplicate.round_robin, ("players",)),
    }
    make, allowed = makers.get(movement.lower(), (None, ("by_direction", *SCHEDULE_COLUMNS)))
    if make is None and not Path(movement).exists():
        raise bg.InputError(f"{movement} is not a file, nor one of {', '.join(makers)}")
    if stray := [name for name in given if name not in allowed]:
        takes = f", which takes --{allowed[0]}" * bool(make)
        raise bg.InputError(f"--{stray[0].replace('_', '-')} does not apply to {movement}{takes}")
    if make is None:
        by_direction = given.pop("by_direction", False)
        return duplicate.read_schedule(movement, columns=given, by_direction=by_direction)
    if allowed[0] not in given:
        raise bg.InputError(f"{movement} needs --{allowed[0]}")
    return make(**given)


def _say_design(found: duplicate.Design, *, everything: bool) -> None:
    schedule = found.schedule
    games, deals = len(schedule) * found.boards, len(schedule.deals) * found.boards
    if found.is_connected:
        say("Every two players can be compared, so there is one ranking.")
    else:
        say("Not everyone can be compared. These groups must be ranked apart:")
        say(*(f"  {excerpt(', '.join(group), 300)}" for group in found.groups if len(group) > 1))
    size = f"{counted(games, 'game')} on {counted(deals, 'deal')}"
    say("", f"{len(schedule.players):,} players, {size}.")
    if found.variance_summary:
        least, mean, most = (f"{variance:.6f}" for variance in found.variance_summary)
        spread = "for every comparison" if least == most else f"on average, from {least} to {most}"
        say(f"Variance of a difference in skill, over that of one game: {mean} {spread}.")
        say("A lower variance is more precise, and an even one is fair to all.")
    if everything:
        rows = ([a, b, "unknown" if v is None else f"{v:.6f}"] for a, b, v in found.variances())
        say("")
        say_table(["Player", "Against", "Variance"], rows, labels=2)
