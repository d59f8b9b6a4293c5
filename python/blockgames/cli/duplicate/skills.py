"""`duplicate fit`."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import groupby, islice
from math import floor, log10
from pathlib import Path
from typing import Any, TypeAlias, get_args

import click
import numpy as np

from blockgames import duplicate
from blockgames._support.numbers import counted, excerpt
from blockgames._support.plots import PLOTS
from blockgames.cli.console.next_step import say_again
from blockgames.cli.console.output import say, say_json, say_table, say_written
from blockgames.cli.duplicate.columns import RESULT_COLUMNS, column_options
from blockgames.cli.options.flags import (
    all_option,
    confidence_option,
    decimal_option,
    json_option,
    strict_option,
)
from blockgames.cli.options.paths import PATH, output_option, protect_inputs

_Ranking: TypeAlias = Mapping[str, duplicate.Estimate]

_PLAYERS_SHOWN, _DEALS_SHOWN = 100, 3
_SCALES = {"raw": "raw scores", "matchpoints": "match points", "imps": "IMPs"}


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--scale",
    type=click.Choice(get_args(duplicate.Scale), case_sensitive=False),
    default="raw",
    help="Take the scores as they are, or as match points or IMPs.",
)
@click.option("--teams", is_flag=True, help="Rank the teams of a match, and not their pairs.")
@column_options(RESULT_COLUMNS)
@decimal_option
@click.option("--skip-unscored", is_flag=True, help="Leave out games whose score is not a number.")
@strict_option
@click.option("--robust", is_flag=True, help="Let the games on one deal depend on each other.")
@confidence_option
@all_option("every player, and every deal's luck")
@output_option("Write the ranking as .csv, or plot it as .png, .svg or .pdf.", ".csv", *PLOTS)
@json_option
def fit(
    file: Path,
    scale: duplicate.Scale,
    by_direction: bool,
    decimal: str | None,
    skip_unscored: bool,
    teams: bool,
    strict: bool,
    robust: bool,
    confidence: str,
    everything: bool,
    outputs: tuple[Path, ...],
    as_json: bool,
    **columns: str | None,
) -> None:
    """Estimate skills from a file of results.

    FILE is PBN, LIN or USEBIO XML, or a CSV with the columns deal, first, second and score. The
    score is to the first seat, which is North-South in bridge.

    \b
    Example: blockgames duplicate fit results.csv --scale imps --output ranking.png
    """
    protect_inputs(outputs, file)
    results = duplicate.read_results(
        file,
        columns={name: own for name, own in columns.items() if own},
        decimal=decimal,
        by_direction=by_direction,
        skip_unscored=skip_unscored,
        teams=teams,
        strict=strict,
    )
    found = duplicate.fit(results, scale=scale, confidence=confidence, robust=robust)
    for path in outputs:
        (found.write_csv if path.suffix.lower() == ".csv" else found.plot)(path)
    if as_json:
        say_json(_fit_json(found))
        return
    _say_verdict(found)
    _say_ranking(found, None if everything else _PLAYERS_SHOWN)
    _say_summary(found, everything=everything)
    say_written(outputs)
    if scale == "raw" and found.percentages:
        say_again("rank by match points, as clubs do", "--scale", "matchpoints")
    elif outputs or not found.groups:
        say_again("keep the figures", "--json")
    else:
        say_again("draw the ranking", "--output", "ranking.png")


def _fit_json(found: duplicate.Fit) -> dict[str, Any]:
    return {
        "scale": found.scale,
        "confidence": found.confidence,
        "games": len(found.results),
        "skills": found.skills,
        "percentages": found.percentages and dict(found.percentages),
        "names": dict(found.results.names),
        "groups": [{name: asdict(e) for name, e in group.items()} for group in found.groups],
        "test": found.test and asdict(found.test),
        "residual_sd": found.residual_sd,
        "variance_saved": found.variance_saved,
        "luck": dict(found.luck),
    }


def _skills_differ(found: duplicate.Fit) -> bool:
    return found.test is not None and found.test.p < 1 - found.confidence


def _say_verdict(found: duplicate.Fit) -> None:
    if not found.groups:
        say("No two players can be compared.", "")
        return
    firsts = [
        name
        for group in found.groups
        for name, rank in zip(group, _ranks(group), strict=True)
        if rank in ("1", "1=")
    ]
    leaders = excerpt(" and ".join(firsts), 200)
    lead = "lead their groups" if found.groups[1:] else "share the lead" if firsts[1:] else "leads"
    verdict = "."
    if found.test:
        verdict = (
            ", and skills do differ."
            if _skills_differ(found)
            else ", but luck could explain the gaps."
        )
    say(f"On {_SCALES[found.scale]}, {leaders} {lead}{verdict}", "")


def _say_ranking(found: duplicate.Fit, most: int | None) -> None:
    results, skills = found.results, found.skills
    games, deals = counted(len(results), "game"), counted(len(results.deals), "deal")
    say(
        f"{games} on {deals}, by {counted(len(skills), 'player')}.",
        f"Skill is in {found.unit} a deal above the average, estimated by least squares.",
    )
    if found.percentages:
        say("Percentage is the ordinary match-point score, which ignores who the opponents were.")
    if len(found.groups) > 1:
        say(f"Not everyone can be compared, so {len(found.groups)} groups are ranked apart.")
    largest = max((abs(skill) for skill in skills.values() if skill is not None), default=0)
    places = min(15, max(1, 2 - floor(log10(largest or 1))))
    played = _uneven_games(results)
    for number, group in enumerate(found.groups, 1):
        say("", *[f"Group {number}"] * (len(found.groups) > 1))
        _say_group(found, dict(islice(group.items(), most)), places, played)
        if most and len(group) > most:
            say(f"and {len(group) - most:,} more; --all lists them")
    if alone := [name for name, skill in skills.items() if skill is None]:
        if found.percentages:
            alone = [f"{name} ({found.percentages[name]:.2f}%)" for name in alone]
        say("", f"Comparable with nobody: {excerpt(', '.join(alone), 500)}")


def _uneven_games(results: duplicate.Results) -> dict[str, int]:
    """Each player's games, unless all have as many. A mistyped name shows as a player with few."""
    games = np.bincount(results.indices[:, 1:].ravel()).tolist()
    return dict(zip(results.players, games, strict=True)) if min(games) < max(games) else {}


def _say_group(
    found: duplicate.Fit, group: _Ranking, places: int, played: Mapping[str, int]
) -> None:
    labels = {"Rank": list(_ranks(group)), "Player": list(group)}
    if names := found.results.names:
        labels["Names"] = [excerpt(names.get(name, ""), 50) for name in group]
    figures = {
        "Skill": [f"{e.value:+z.{places}f}" for e in group.values()],
        f"{100 * found.confidence:g}% interval": [
            "" if e.low is None else f"{e.low:+z.{places}f} to {e.high:+z.{places}f}"
            for e in group.values()
        ],
    }
    if found.percentages:
        figures["Percentage"] = [f"{found.percentages[name]:.2f}%" for name in group]
    if played:
        figures["Games"] = [f"{played[name]:,}" for name in group]
    columns = labels | figures
    say_table(list(columns), zip(*columns.values(), strict=True), labels=len(labels))


def _ranks(group: _Ranking) -> Iterator[str]:
    """The places in a ranking. Skills that differ only by rounding share one."""
    skills = [estimate.value for estimate in group.values()]
    place, scale = 1, max(map(abs, skills)) or 1
    for _, equals in groupby(round(skill / scale, 9) for skill in skills):
        count = len(list(equals))
        yield from [f"{place}{'=' * (count > 1)}"] * count
        place += count


def _say_summary(found: duplicate.Fit, *, everything: bool) -> None:
    say("")
    if found.residual_sd is None:
        say("There are too few games for intervals or a test.")
    else:
        say(f"One game's noise has standard deviation {found.residual_sd:.4g}.")
    if found.residual_sd is not None and not found.test:
        say("There is no F test: it needs noise, and assumes that all games are independent.")
    if test := found.test:
        verdict = "Skills differ" if _skills_differ(found) else "No difference in skill is shown"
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
