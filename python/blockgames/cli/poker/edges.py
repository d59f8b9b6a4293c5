"""`paigow-poker evaluate` and `paigow-poker audit`: the exact edge of a way."""

from fractions import Fraction
from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import counted
from blockgames.cli.console.output import percent, say, say_json, say_table, showing_progress
from blockgames.cli.evaluations import figures, say_result
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import PATH
from blockgames.cli.options.ways import GivenWay, WayType, way_name
from blockgames.cli.poker.arguments import WAY, WAYS_HELP, against_option, with_game
from blockgames.cli.tiles import game_json
from blockgames.poker import Leak


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WayType())
@against_option
@with_game
@json_option
def evaluate(game: bg.PaiGowPoker, way: GivenWay, against: GivenWay, as_json: bool) -> None:
    """Count the deals that one way wins against another.

    WAY may also be best-reply.

    \b
    Example: blockgames paigow-poker evaluate best-reply --against foxwoods
    """
    with showing_progress() as progress:
        result = game.evaluate(way, against=against, progress=progress)
    if as_json:
        ways = {"way": way_name(way), "against": way_name(against)}
        say_json({"game": game_json(game), **ways, **figures(result)})
        return
    seat, other = game.players
    say(game.title, f"The {seat} plays {way_name(way)}, and the {other} {way_name(against)}.", "")
    say_result(result, seat)


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WAY)
@click.option("--own", is_flag=True, help="WAY is the seat's own, and not the house's against it.")
@click.option("--top", default=8, type=click.IntRange(0), metavar="N", help="The kinds to list.")
@click.option(
    "--solution", type=PATH, metavar="FILE", help="A saved solution of this game, to spare a solve."
)
@with_game
@json_option
def audit(
    game: bg.PaiGowPoker, way: GivenWay, own: bool, top: int, solution: Path | None, as_json: bool
) -> None:
    """Find what a way concedes, and with which kinds of hand.

    WAY is the house's. It sits opposite the seat, which replies as well as it can and pays the
    commission. The game is solved for comparison, which takes about a minute.

    Example: blockgames paigow-poker audit foxwoods
    """
    with showing_progress() as progress:
        found = game.audit(way, own=own, solution=solution, progress=progress)
    leaks = found.leaks[:top]
    if as_json:
        totals = {"equilibrium": found.equilibrium, "concedes": found.concedes}
        heading = {"game": game_json(game), "way": way_name(way)}
        say_json({**heading, **figures(found.result), **totals, "leaks": list(map(_json, leaks))})
        return
    user, replier = game.players if own else game.players[::-1]
    say(
        game.title, f"The {user} plays {way_name(way)}, and the {replier} the best reply to it.", ""
    )
    say_result(found.result, game.seat)
    say(
        f"House edge at the equilibrium: {percent(-found.equilibrium, 4)}",
        f"The way concedes {percent(found.concedes, 4)} of each bet.",
    )
    if leaks and found.concedes:
        gain = percent(sum((leak.overall for leak in found.leaks), Fraction(0)), 4)
        kinds = counted(len(found.leaks), "kind")
        say(
            "", f"Against that reply it could gain {gain}, with {kinds} of hand. The costliest:", ""
        )
        _say_leaks(leaks)


def _json(leak: Leak) -> dict[str, object]:
    examples = [
        {**vars(example), "played": example.played._asdict(), "better": example.better._asdict()}
        for example in leak.examples
    ]
    return {**vars(leak), "examples": examples}


def _say_leaks(leaks: tuple[Leak, ...]) -> None:
    say_table(
        ["Kind of hand", "Dealt", "Cost when held", "Cost overall"],
        (
            [leak.kind, percent(leak.chance, 2), percent(leak.cost), percent(leak.overall, 5)]
            for leak in leaks
        ),
    )
    say("", "An example of each:", "")
    say_table(
        ["It plays (high / low)", "Better", "Cost"],
        (
            [one.played, one.better, percent(one.cost, 2)]
            for leak in leaks
            for one in leak.examples[:1]
        ),
        labels=2,
    )
