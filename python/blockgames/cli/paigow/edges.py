"""`paigow evaluate` and `paigow audit`: the exact edge of a way."""

from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import approximate, counted, exact
from blockgames.cli.console.output import percent, say, say_json, say_table, say_written
from blockgames.cli.evaluations import figures, say_result
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import output_option
from blockgames.cli.options.ways import GivenWay, WayType, protect_ways, way_name
from blockgames.cli.paigow.arguments import CSV, WAY, WAYS_HELP, say_caveat, with_game
from blockgames.cli.tiles import game_json
from blockgames.tiles import built_in_name

_BY_SEAT = "equilibrium depends on the seat: each has its own, for when it pays the commission."


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WayType())
@click.option("--against", type=WAY, required=True, help="The opponent's way.")
@click.option(
    "--banking", metavar="SHARE", help="Also give the edge when banking this share of hands."
)
@with_game()
@json_option
def evaluate(
    game: bg.PaiGow, way: GivenWay, against: GivenWay, banking: str | None, as_json: bool
) -> None:
    """Count the deals that one way wins against another.

    WAY may also be best-reply.

    \b
    Example: blockgames paigow evaluate jb-easy --against foxwoods --banking 50%
    """
    result = game.evaluate(way, against=against)
    blended = None if banking is None else game.banking_edge(way, against=against, share=banking)
    if as_json:
        ways = {"way": way_name(way), "against": way_name(against)}
        say_json({"game": game_json(game), **ways, **figures(result), "banking_edge": blended})
        return
    seat, other = game.players
    say(game.title, f"The {seat} plays {way_name(way)}, and the {other} {way_name(against)}.", "")
    say_result(result, seat)
    if blended is not None:
        share = approximate(100 * exact(banking, "banking"))
        say(f"House edge when banking {share}% of hands: {percent(blended, 4)}")
    if "equilibrium" in map(built_in_name, (way, against)):
        say("", _BY_SEAT)
    say_caveat(way, against)


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WAY)
@click.option("--own", is_flag=True, help="WAY is the seat's own, and not the house's against it.")
@click.option("--top", default=10, type=click.IntRange(0), metavar="N", help="The hands to list.")
@output_option("Write the best reply as .csv.", *CSV)
@with_game()
@json_option
def audit(
    game: bg.PaiGow, way: GivenWay, own: bool, top: int, outputs: tuple[Path, ...], as_json: bool
) -> None:
    """Find what a way concedes, and where it loses most.

    WAY is the house's. It sits opposite the seat, which replies as well as it can and pays the
    commission.

    Example: blockgames paigow audit foxwoods
    """
    protect_ways(outputs, way)
    found = game.audit(way, own=own)
    for path in outputs:
        found.reply.write_csv(path)
    leaks = found.leaks[:top]
    if as_json:
        listed = [
            {
                **vars(leak),
                "played": [s._asdict() for s in leak.played],
                "better": leak.better._asdict(),
            }
            for leak in leaks
        ]
        totals = {"equilibrium": found.equilibrium, "concedes": found.concedes}
        say_json(
            {
                "game": game_json(game),
                "way": way_name(way),
                **figures(found.result),
                **totals,
                "leaks": listed,
            }
        )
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
        say(
            "",
            f"Against that reply {counted(len(found.leaks), 'hand')} could be set better."
            " The costliest:",
            "",
        )
        say_table(
            ["It plays (high / low)", "Better", "Cost when held", "Cost overall"],
            (
                [
                    " or ".join(map(str, leak.played)),
                    leak.better,
                    percent(leak.cost, 2),
                    percent(leak.overall, 5),
                ]
                for leak in leaks
            ),
            labels=2,
        )
    if built_in_name(way) == "equilibrium":
        say("", f"equilibrium depends on the seat: here the {game.seat} pays the commission.")
    say_caveat(way)
    say_written(outputs)
