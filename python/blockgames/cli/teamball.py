"""`blockgames teamball`."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from fractions import Fraction
from math import inf
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames import _plots
from blockgames._numbers import decimal, exact
from blockgames.cli.output import (
    json_option,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.teamball import (
    Difference,
    Power,
    SaddlePoint,
    TeamballSolution,
    chance,
    plot_formations,
    plot_region,
    saddle_limits,
    saddle_point,
    solve,
)
from blockgames.teamball.pitch import (
    TEAMS,
    Formation,
    read_formations,
    read_sectors,
    spell_formation,
)
from blockgames.teamball.players import TOLERANCE
from blockgames.teamball.plots import USUAL_PITCHES
from blockgames.teamball.rules import RATIO, Rule, describe
from blockgames.teamball.solution import spell_chance

_MOST_LISTED = 20
_WIDE_GAP = 1e-6


def _rule_options(command: Callable[..., None]) -> Callable[..., None]:
    power = click.option(
        "--power", metavar="G", help="The ball moves on with odds (a/b)^G, in place of a/b."
    )
    difference = click.option(
        "--difference", metavar="RATE", help="The ball moves on with odds exp(RATE * (a - b))."
    )
    return power(difference(command))


def _plot_option(what: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--plot", type=click.Path(path_type=Path), help=f"Draw {what}, as PNG, SVG or PDF."
    )


@click.group()
def teamball() -> None:
    """Spread two teams over the sectors of a pitch.

    The ball starts in midfield, and moves a sector at a time until it crosses a goal line. Where
    the teams have strengths a and b, it moves towards B's goal with odds a/b.

    Example: blockgames teamball solve --sectors 5 --players 11 10
    """


@teamball.command("chance")
@click.argument("a")
@click.argument("b")
@_rule_options
@_plot_option("the formations on a pitch")
@json_option
def chance_command(
    a: str, b: str, power: str | None, difference: str | None, plot: Path | None, as_json: bool
) -> None:
    """The chance that formation A beats formation B.

    List each from its own goal, as 3-5-3 or 2.5,6,2.5.

    Example: blockgames teamball chance 3-5-3 4-4-2
    """
    rule, (first, second) = _read_rule(power, difference), read_formations(a, b)
    value = chance(first, second, rule=rule)
    if plot:
        plot_formations(plot, first, second, rule=rule)
    is_exact = isinstance(value, Fraction)
    if as_json:
        say_json({"formations": _by_team([first, second]), "value": value, "exact": is_exact})
        return
    say(f"A's chance is {spell_chance(value)}{_label(is_exact)}, under {describe(rule)}.")
    if 0 in first and 0 in second:
        say("A ball that is trapped between empty sectors counts as half a win.")
    say_written([plot] if plot else [])


@teamball.command("solve")
@click.option("--sectors", type=int, default=5, help="The sectors of the pitch, an odd number.")
@click.option("--players", type=int, nargs=2, metavar="X Y", help="A's and B's whole players.")
@click.option("--strength", nargs=2, metavar="X Y", help="A's and B's strength, to divide freely.")
@click.option("--empty", is_flag=True, help="Let whole players leave sectors empty.")
@_rule_options
@_plot_option("each team's likeliest formation on a pitch")
@json_option
def solve_command(
    sectors: int,
    players: tuple[int, int] | None,
    strength: tuple[str, str] | None,
    empty: bool,
    power: str | None,
    difference: str | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """The best formations, and A's chance when both teams use them.

    With --strength, it tests the closed form, and solves numerically where that fails.

    Example: blockgames teamball solve --sectors 5 --players 11 10
    """
    if (players is None) == (strength is None):
        raise bg.InputError("give either --players or --strength, as in --players 11 10")
    rule = _read_rule(power, difference)
    if plot:
        _plots.check(plot)
    saddle = saddle_point(sectors=sectors, strength=strength, rule=rule) if strength else None
    with showing_progress() as progress:
        solution = solve(
            sectors=sectors,
            players=players,
            strength=strength,
            rule=rule,
            empty=empty,
            progress=progress,
        )
    if plot:
        _plot_likeliest(plot, solution, rule)
    if as_json:
        say_json({"sectors": sectors} | _solution_json(solution) | _saddle_json(saddle))
        return
    if players:
        spread = "empty sectors allowed" if empty else "at least one a sector"
        say(f"{sectors} sectors, {players[0]} v {players[1]} players, {spread}, {describe(rule)}.")
        _say_players(solution)
    if saddle and strength:
        x, y = (decimal(exact(total, "strength")) for total in strength)
        say(f"{sectors} sectors, strength {x} v {y}, {describe(rule)}.")
        _say_saddle(saddle)
        if not saddle.holds:
            _say_mixed(solution)
    say_written([plot] if plot else [])


@teamball.command()
@click.option(
    "--sectors",
    "pitches",
    type=int,
    multiple=True,
    default=USUAL_PITCHES,
    help="The sectors of a pitch. Repeatable.",
)
@_plot_option("the region")
@json_option
def region(pitches: tuple[int, ...], plot: Path | None, as_json: bool) -> None:
    """Where the closed form for divisible strength is a saddle point.

    Example: blockgames teamball region --sectors 5 --sectors 7 --plot region.png
    """
    sizes = sorted(set(map(read_sectors, pitches)))
    with showing_progress() as progress:
        if plot:
            plot_region(plot, sectors=sizes, progress=progress)
        found = [saddle_limits(sectors=size, progress=progress) for size in sizes]
    if as_json:
        # JSON has no infinity.
        limits = [asdict(row) | ({"ratio": "inf"} if row.ratio == inf else {}) for row in found]
        say_json({"limits": limits, "exact": False})
        return
    words = {None: "fails at 1", inf: "no limit"}
    say_table(
        ["Sectors", "Largest power, equal teams", "Largest ratio of strengths, ratio rule"],
        [[r.sectors, f"{r.power:.4f}", words.get(r.ratio) or f"{r.ratio:.4f}"] for r in found],
        labels=0,
    )
    say("", "Numerical: past a limit a search finds a deviation. Finding none is no proof.")
    say_written([plot] if plot else [])


def _read_rule(power: str | None, difference: str | None) -> Rule:
    if power is not None and difference is not None:
        raise bg.InputError("give --power or --difference, not both")
    if difference is not None:
        return Difference(difference)
    return RATIO if power is None else Power(power)


def _plot_likeliest(path: Path, solution: TeamballSolution, rule: Rule) -> None:
    (a, of_a), (b, of_b) = (next(iter(strategy.items())) for strategy in solution.strategies)
    title = f"The likeliest formations, played {float(of_a):.0%} (A) and {float(of_b):.0%} (B)"
    if of_a == of_b == 1:
        title = "Optimal formations" + _label(solution.certified)
    plot_formations(path, a, b, rule=rule, title=title)


def _say_players(solution: TeamballSolution) -> None:
    assert solution.pure is not None
    assert solution.formations is not None
    every = "all of A's {:,} formations and B's {:,}".format(*solution.formations)
    say(f"A's chance is {spell_chance(solution.value)}.")
    if solution.certified:
        say(f"Certified: checked exactly against {every}.")
    else:
        say(f"Numerical: the gap is {solution.gap:.1g} over {every}.")
        say(f"A formation counts as optimal if it concedes less than {TOLERANCE:g}.")
    say("", "Formations are listed from each team's own goal.")
    for team, pure, strategy in zip(TEAMS, solution.pure, solution.strategies, strict=True):
        if pure:
            listed, more = pure[:_MOST_LISTED], len(pure) - _MOST_LISTED
            rest = f", and {more:,} more that --json lists" if more > 0 else ""
            say(f"Optimal for {team}: {', '.join(map(spell_formation, listed))}{rest}")
        else:
            say("", f"No single formation is optimal for {team}. One optimal mixture:", "")
            rows = [[spell_formation(f), spell_chance(p)] for f, p in strategy.items()]
            say_table(["Formation", "Probability"], rows)


def _say_saddle(saddle: SaddlePoint) -> None:
    is_exact = isinstance(saddle.value, Fraction)
    say(f"The closed form gives A the chance {spell_chance(saddle.value)}{_label(is_exact)}.", "")
    _say_strengths([[team] for team in TEAMS], saddle.formations, ["Team"])
    say("")
    if saddle.holds and saddle.proved:
        say("It is a saddle point: for this rule and pitch that is proved.")
    elif saddle.holds:
        say("It appears to be a saddle point: a numerical search found no deviation that gains.")
        say("That is evidence, and no proof.")
    else:
        say(f"It is not a saddle point ({'checked exactly' if saddle.proved else 'numerical'}).")
    for deviation in saddle.deviations:
        say(
            f"{deviation.team} gains with {','.join(map(decimal, deviation.formation))}",
            f"  and A's chance is then {spell_chance(float(deviation.chance))}.",
        )


def _say_mixed(solution: TeamballSolution) -> None:
    say("", f"With mixed strategies A's chance is {spell_chance(solution.value)} (numerical).", "")
    played = [
        ([team, f"{share:.4g}"], formation)
        for team, strategy in zip(TEAMS, solution.strategies, strict=True)
        for formation, share in strategy.items()
    ]
    _say_strengths([row for row, _ in played], tuple(f for _, f in played), ["Team", "Probability"])
    say(
        "",
        f"The remaining gap is {solution.gap:.1g}, between the best replies that a search found.",
        "A reply that it missed would widen the gap.",
    )
    if solution.gap > _WIDE_GAP:
        lower, upper = spell_chance(solution.lower), spell_chance(solution.upper)
        say(f"The gap did not close: A's chance is only placed between {lower} and {upper}.")


def _say_strengths(
    labels: list[list[str]], formations: tuple[Formation, ...], header: list[str]
) -> None:
    sectors = ["Rear", *map(str, range(2, len(formations[0]) + 1))]
    sectors[len(sectors) // 2], sectors[-1] = "Midfield", "Front"
    rows = [
        [*label, *(f"{float(strength):.4g}" for strength in formation)]
        for label, formation in zip(labels, formations, strict=True)
    ]
    say_table(header + sectors, rows)


def _solution_json(solution: TeamballSolution) -> dict[str, Any]:
    strategies = [
        [{"formation": formation, "probability": share} for formation, share in strategy.items()]
        for strategy in solution.strategies
    ]
    document = {
        "value": solution.value,
        "certified": solution.certified,
        "lower": solution.lower,
        "upper": solution.upper,
        "gap": solution.gap,
        "strategies": _by_team(strategies),
    }
    if solution.pure and solution.formations:
        document |= {"pure": _by_team(solution.pure), "formations": _by_team(solution.formations)}
    return document


def _saddle_json(saddle: SaddlePoint | None) -> dict[str, Any]:
    if saddle is None:
        return {}
    by_team = {"formations": _by_team(saddle.formations)}
    return {"saddle_point": asdict(saddle) | by_team | {"holds": saddle.holds}}


def _by_team(pair: Iterable[object]) -> dict[str, object]:
    return dict(zip(TEAMS, pair, strict=True))


def _label(is_exact: bool) -> str:
    return "" if is_exact else " (numerical)"
