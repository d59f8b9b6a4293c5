"""`paigow evaluate` and `paigow audit`: the exact edge of a way."""

from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import approximate, counted, exact
from blockgames.cli.console.output import percent, say, say_json, say_table, say_written
from blockgames.cli.evaluations import (
    audit_json,
    evaluation_json,
    say_audit,
    say_evaluation,
    say_whose_equilibrium,
)
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import output_option
from blockgames.cli.options.ways import GivenWay, WayType, protect_ways
from blockgames.cli.paigow.arguments import CSV, WAY, WAYS_HELP, say_caveat, with_game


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
        say_json(evaluation_json(game, way, against, result) | {"banking_edge": blended})
        return
    say_evaluation(game, way, against, result)
    if blended is not None:
        share = approximate(100 * exact(banking, "banking"))
        say(f"House edge when banking {share}% of hands: {percent(blended, 4)}")
    say_whose_equilibrium(way, against)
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
        say_json(audit_json(game, way, found) | {"leaks": listed})
        return
    say_audit(game, way, found, own=own)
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
    say_whose_equilibrium(way, payer=game.seat)
    say_caveat(way)
    say_written(outputs)
