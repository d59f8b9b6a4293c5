"""`blockgames duplicate`."""

from collections.abc import Callable
from dataclasses import asdict
from itertools import islice
from math import floor, log10
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames import duplicate as tournaments
from blockgames._numbers import excerpt
from blockgames.cli.output import json_option, say, say_json, say_table, say_written
from blockgames.cli.paths import check_output, check_tables_and_plots, outputs_option
from blockgames.duplicate.reading import COLUMNS
from blockgames.duplicate.scales import UNITS, Scale

_PLAYERS_SHOWN, _DEALS_SHOWN = 100, 3

_confidence_option = click.option(
    "--confidence", default="95%", help="That of intervals and tests."
)


def _column_options(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def add(command: Callable[..., None]) -> Callable[..., None]:
        for name in reversed(names):
            text = f"The file's name for the column {name}."
            if name == "second_score":
                text = "A column for the second seat's scores, if they have their own."
            command = click.option(f"--{name.replace('_', '-')}", metavar="COLUMN", help=text)(
                command
            )
        text = "North-South and East-West pairs are numbered apart, as in a Mitchell."
        return click.option("--by-direction", is_flag=True, help=text)(command)

    return add


@click.group()
def duplicate() -> None:
    """Duplicate tournaments: skill apart from the luck of the deal."""


@duplicate.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--scale", type=click.Choice(UNITS, case_sensitive=False), default="raw")
@_column_options(*COLUMNS)
@click.option("--decimal", type=click.Choice(".,"), help="The mark, if the file does not show it.")
@click.option("--skip-unscored", is_flag=True, help="Leave out games whose score is not a number.")
@click.option("--robust", is_flag=True, help="Let the games on one deal depend on each other.")
@_confidence_option
@click.option("--all", "everything", is_flag=True, help="List every player, and every deal's luck.")
@outputs_option("Write the ranking as .csv, or plot it as .png, .svg or .pdf.")
@json_option
def fit(
    file: Path,
    scale: Scale,
    by_direction: bool,
    decimal: str | None,
    skip_unscored: bool,
    robust: bool,
    confidence: str,
    everything: bool,
    outputs: tuple[Path, ...],
    as_json: bool,
    **columns: str | None,
) -> None:
    """Estimate skills from a CSV with the columns deal, first, second and score, or from PBN.

    The score is to the first seat, which is North-South in bridge.

    Example: blockgames duplicate fit results.csv --scale imps --output ranking.png
    """
    check_tables_and_plots(outputs, inputs=[file])
    results = tournaments.read_results(
        file,
        columns={name: own for name, own in columns.items() if own},
        decimal=decimal,
        by_direction=by_direction,
        skip_unscored=skip_unscored,
    )
    found = tournaments.fit(results, scale=scale, confidence=confidence, robust=robust)
    for path in outputs:
        (found.write_csv if path.suffix.lower() == ".csv" else found.plot)(path)
    if as_json:
        say_json(_fit_json(found))
        return
    _say_ranking(found, None if everything else _PLAYERS_SHOWN)
    _say_summary(found, everything=everything)
    say_written(outputs)


def _fit_json(found: tournaments.Fit) -> dict[str, Any]:
    return {
        "scale": found.scale,
        "confidence": found.confidence,
        "games": len(found.results),
        "skills": found.skills,
        "groups": [{name: asdict(e) for name, e in group.items()} for group in found.groups],
        "test": found.test and asdict(found.test),
        "residual_sd": found.residual_sd,
        "variance_saved": found.variance_saved,
        "luck": dict(found.luck),
    }


def _say_ranking(found: tournaments.Fit, most: int | None) -> None:
    results, skills = found.results, found.skills
    say(
        f"{len(results):,} games on {len(results.deals):,} deals, by {len(skills):,} players.",
        f"Skill is in {UNITS[found.scale]} a deal above the average, estimated by least squares.",
    )
    if len(found.groups) > 1:
        say(f"Not everyone can be compared, so {len(found.groups)} groups are ranked apart.")
    largest = max(abs(skill) for skill in skills.values() if skill is not None)
    places = min(15, max(1, 2 - floor(log10(largest or 1))))
    for number, group in enumerate(found.groups, 1):
        say("", *[f"Group {number}"] * (len(found.groups) > 1))
        say_table(
            ["Rank", "Player", "Skill", f"{100 * found.confidence:g}% interval"],
            (
                [
                    rank,
                    name,
                    f"{e.value:+z.{places}f}",
                    "" if e.low is None else f"{e.low:+z.{places}f} to {e.high:+z.{places}f}",
                ]
                for rank, (name, e) in enumerate(islice(group.items(), most), 1)
            ),
            labels=2,
        )
        if most and len(group) > most:
            say(f"and {len(group) - most:,} more; --all lists them")
    if alone := [name for name, skill in skills.items() if skill is None]:
        say("", f"Comparable with nobody: {excerpt(', '.join(alone), 500)}")


def _say_summary(found: tournaments.Fit, *, everything: bool) -> None:
    say("")
    if found.residual_sd is None:
        say("There are too few games for intervals or a test.")
    else:
        say(f"One game's noise has standard deviation {found.residual_sd:.4g}.")
    if found.residual_sd is not None and not found.test:
        say("There is no F test: it needs noise, and assumes that all games are independent.")
    if test := found.test:
        verdict = (
            "Skills differ" if test.p < 1 - found.confidence else "No difference in skill is shown"
        )
        freedom = "{:,} and {:,}".format(*test.degrees_of_freedom)
        chance = f"p = {test.p:.2g}" if test.p > 1e-300 else "p < 1e-300"
        say(f"{verdict}: F = {test.f:.3f} on {freedom} degrees of freedom, {chance}.")
    if found.variance_saved is not None:
        say(f"Duplication saved {found.variance_saved:.1%} of the variance of the raw scores.")
    luck = [(deal, f"{points:+z,.4g}") for deal, points in found.luck.items()]
    if everything:
        say("")
        say_table(["Deal", "Luck of the first seat"], luck)
    else:
        extremes = sorted(luck, key=lambda item: -abs(found.luck[item[0]]))[:_DEALS_SHOWN]
        listed = ", ".join(f"{deal} ({points})" for deal, points in extremes)
        say(f"The deals with most luck, to the first seat: {listed}. --all lists every one.")


@duplicate.command()
@click.argument("movement", metavar="howell|mitchell|round-robin|FILE")
@click.option("--tables", type=int, metavar="N", help="For a Howell or a Mitchell.")
@click.option("--rounds", type=int, metavar="N", help="For a Mitchell that is cut short.")
@click.option("--switches", type=int, metavar="N", help="A Mitchell's arrow-switched last rounds.")
@click.option("--players", type=int, metavar="N", help="For a round robin with seats swapped.")
@_column_options(*COLUMNS[:3])
@click.option("--boards", default=1, metavar="N", help="The boards in each round.")
@click.option("--difference", metavar="D", help="Find the deals needed to show this difference.")
@click.option("--sd", metavar="S", help="One game's noise, which `fit` reports.")
@click.option("--power", default="80%", help="The chance of showing the difference.")
@_confidence_option
@click.option("--all", "everything", is_flag=True, help="List the variance of every comparison.")
@click.option("--output", "-o", type=click.Path(path_type=Path), help="Write the schedule as CSV.")
@json_option
def design(
    movement: str,
    boards: int,
    difference: str | None,
    sd: str | None,
    power: str,
    confidence: str,
    everything: bool,
    output: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Judge a schedule: whom it can compare, how precisely, and with how many deals.

    A FILE is a CSV with the columns deal, first and second.

    Example: blockgames duplicate design mitchell --tables 7 --switches 1 --difference 20 --sd 250
    """
    if (difference is None) != (sd is None):
        raise bg.InputError("--difference and --sd go together")
    if output:
        check_output(output, ".csv", inputs=[movement])
    given = {
        name: value for name, value in options.items() if value is not None and value is not False
    }
    found = tournaments.Design(_schedule(movement, given), boards=boards)
    needed = None
    if difference is not None and sd is not None:
        needed = found.deals_needed(difference, sd, power=power, confidence=confidence)
    if output:
        found.schedule.write_csv(output)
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
        say(f"A difference of {difference} needs {needed:,} deals, which is --boards {rounds}.")
    say_written([output] if output else [])


def _schedule(movement: str, given: dict[str, Any]) -> tournaments.Schedule:
    makers: dict[str, tuple[Callable[..., tournaments.Schedule], tuple[str, ...]]] = {
        "howell": (tournaments.howell, ("tables",)),
        "mitchell": (tournaments.mitchell, ("tables", "rounds", "switches")),
        "round-robin": (tournaments.round_robin, ("players",)),
    }
    make, allowed = makers.get(movement.lower(), (None, ("by_direction", *COLUMNS)))
    if make is None and not Path(movement).exists():
        raise bg.InputError(f"{movement} is not a file, nor one of {', '.join(makers)}")
    if stray := [name for name in given if name not in allowed]:
        raise bg.InputError(f"--{stray[0].replace('_', '-')} does not apply to {movement}")
    if make is None:
        by_direction = given.pop("by_direction", False)
        return tournaments.read_schedule(movement, columns=given, by_direction=by_direction)
    if allowed[0] not in given:
        raise bg.InputError(f"{movement} needs --{allowed[0]}")
    return make(**given)


def _say_design(found: tournaments.Design, *, everything: bool) -> None:
    schedule = found.schedule
    games, deals = len(schedule) * found.boards, len(schedule.deals) * found.boards
    say(f"{len(schedule.players):,} players, {games:,} games on {deals:,} deals.")
    if found.is_connected:
        say("Connected: every two players can be compared.")
    else:
        say(f"Not connected: rank {found.rank} of {len(schedule.players) - 1}. The groups are:")
        say(*(f"  {excerpt(', '.join(group), 300)}" for group in found.groups if len(group) > 1))
    if found.variance_summary:
        least, mean, most = (f"{variance:.6f}" for variance in found.variance_summary)
        spread = "for every comparison" if least == most else f"on average, from {least} to {most}"
        say(f"Variance of a difference in skill, over that of one game: {mean} {spread}.")
    if everything:
        rows = ([a, b, "unknown" if v is None else f"{v:.6f}"] for a, b, v in found.variances())
        say("")
        say_table(["Player", "Against", "Variance"], rows, labels=2)
