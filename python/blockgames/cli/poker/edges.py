"""`paigow-poker evaluate` and `paigow-poker audit`: the exact edge of a way."""

from fractions import Fraction
from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import counted
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import percent, say, say_json, say_table, showing_progress
from blockgames.cli.evaluations import (
    audit_json,
    evaluation_json,
    own_option,
    say_audit,
    say_evaluation,
    say_next_audit,
    say_whose_equilibrium,
)
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import PATH
from blockgames.cli.options.ways import GivenWay, WayType
from blockgames.cli.poker.arguments import WAY, WAYS_HELP, against_option, with_game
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
        say_json(evaluation_json(game, way, against, result))
        return
    say_evaluation(game, way, against, result)
    say_whose_equilibrium(way, against)
    say_next_audit(game, way, against)


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WAY)
@own_option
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
    commission. The game is solved for comparison, which takes about half a minute.

    Example: blockgames paigow-poker audit foxwoods
    """
    with showing_progress() as progress:
        found = game.audit(way, own=own, solution=solution, progress=progress)
    leaks = found.leaks[:top]
    if as_json:
        say_json(audit_json(game, way, found) | {"leaks": list(map(_json, leaks))})
        return
    say_audit(game, way, found, own=own)
    if leaks and found.concedes:
        gain = percent(sum((leak.overall for leak in found.leaks), Fraction(0)), 4)
        kinds = counted(len(found.leaks), "kind")
        say(
            "", f"Against that reply it could gain {gain}, with {kinds} of hand. The costliest:", ""
        )
        _say_leaks(leaks)
    say_whose_equilibrium(way, payer=game.seat)
    opposed = [] if own else ["--against", way]
    say_next("find simple rules for a player", "paigow-poker chart", *opposed)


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
