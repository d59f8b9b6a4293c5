"""`teamball solve`."""

from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames._support.numbers import counted, decimal, exact, spell_chance
from blockgames._support.plots import PLOTS
from blockgames.cli.console.next_step import say_next, say_verify
from blockgames.cli.console.output import say, say_json, say_table, say_written, showing_progress
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import output_option
from blockgames.cli.teamball.options import (
    TEAMS,
    BallRule,
    by_team,
    exactness,
    read_rule,
    rule_options,
)
from blockgames.teamball import (
    TOLERANCE,
    SaddlePoint,
    TeamballSolution,
    plot_formations,
    solve,
    spell_formation,
)

_MOST_LISTED = 20
_WIDE_GAP = 1e-6


@click.command("solve")
@click.option(
    "--sectors", type=int, default=5, metavar="N", help="The sectors of the pitch, an odd number."
)
@click.option("--players", type=int, nargs=2, metavar="X Y", help="A's and B's whole players.")
@click.option("--strength", nargs=2, metavar="X Y", help="A's and B's strength, to divide freely.")
@click.option("--empty", is_flag=True, help="Let whole players leave sectors empty.")
@rule_options
@output_option(
    "Draw each team's likeliest formation on a pitch, as .png, .svg or .pdf, "
    "or save a certified solution for whole players as .json.",
    *PLOTS,
    ".json",
)
@json_option
def solve_command(
    sectors: int,
    players: tuple[int, int] | None,
    strength: tuple[str, str] | None,
    empty: bool,
    power: str | None,
    difference: str | None,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Find the best formations, and A's chance with them.

    With --strength, it tests the closed form, and solves numerically where that fails.

    Example: blockgames teamball solve --sectors 5 --players 11 10
    """
    if (players is None) == (strength is None):
        raise bg.InputError("give either --players or --strength, as in --players 11 10")
    rule = read_rule(power, difference)
    with showing_progress() as progress:
        solution = solve(
            sectors=sectors,
            players=players,
            strength=strength,
            rule=rule,
            empty=empty,
            progress=progress,
        )
    for path in outputs:
        if path.suffix.lower() == ".json":
            solution.save(path)
        else:
            _plot_likeliest(path, solution, rule)
    if as_json:
        say_json(
            {"sectors": sectors} | _solution_json(solution) | _saddle_json(solution.saddle_point)
        )
        return
    chance = spell_chance(solution.value) + exactness(solution.certified)
    say(f"With best play A's chance is {chance}.", "")
    if players:
        spread = "empty sectors allowed" if empty else "at least one a sector"
        say(f"{sectors} sectors, {players[0]} v {players[1]} players, {spread}, {rule.name}.")
        _say_players(solution)
    if strength and (saddle := solution.saddle_point):
        x, y = (decimal(exact(total, "strength")) for total in strength)
        say(f"{sectors} sectors, strength {x} v {y}, {rule.name}.")
        _say_saddle(saddle)
        if not saddle.holds:
            _say_mixed(solution)
    say_written(outputs)
    if strength:
        say_next("see where the closed form holds", "teamball region", "--sectors", sectors)
    elif not say_verify(outputs):
        likeliest = (spell_formation(next(iter(own))) for own in solution.strategies)
        say_next("change a formation and see what it costs", "teamball chance", *likeliest)


def _plot_likeliest(path: Path, solution: TeamballSolution, rule: BallRule) -> None:
    (a, of_a), (b, of_b) = (next(iter(strategy.items())) for strategy in solution.strategies)
    title = f"The likeliest formations, played {float(of_a):.0%} (A) and {float(of_b):.0%} (B)"
    if of_a == of_b == 1:
        title = "Optimal formations" + exactness(solution.certified)
    plot_formations(path, a, b, rule=rule, title=title)


def _say_players(solution: TeamballSolution) -> None:
    assert solution.pure is not None
    assert solution.formation_counts is not None
    of_a, of_b = solution.formation_counts
    every = f"all of A's {counted(of_a, 'formation')} and B's {of_b:,}"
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
    say(
        f"The closed form gives A the chance {spell_chance(saddle.value)}{exactness(is_exact)}.", ""
    )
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
    labels: list[list[str]], formations: Sequence[Sequence[Fraction | float]], header: list[str]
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
        "strategies": by_team(strategies),
    }
    if solution.pure and solution.formation_counts:
        document["pure"] = by_team(solution.pure)
        document["formation_counts"] = by_team(solution.formation_counts)
    return document


def _saddle_json(saddle: SaddlePoint | None) -> dict[str, Any]:
    if saddle is None:
        return {}
    formations = {"formations": by_team(saddle.formations)}
    return {"saddle_point": asdict(saddle) | formations | {"holds": saddle.holds}}
