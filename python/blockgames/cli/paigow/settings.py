"""`paigow solve`, `paigow equilibrium` and `paigow advise`: how to set hands."""

from pathlib import Path

import click

import blockgames as bg
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.ways import GivenWay, way_name
from blockgames.cli.paigow.arguments import WAY, WAYS_HELP, say_caveat, with_game
from blockgames.cli.solving import solution_option, time_limit_option
from blockgames.cli.tiles import (
    both_pay_option,
    equilibrium_option,
    report_advice,
    report_equilibrium,
    report_equilibrium_advice,
    report_solution,
)


@click.command()
@with_game(seen=True)
@time_limit_option
@solution_option
@json_option
def solve(
    game: bg.PaiGow, time_limit: float | None, outputs: tuple[Path, ...], as_json: bool
) -> None:
    """Find the most that a seat can guarantee, and how.

    Example: blockgames paigow solve --seat banker
    """
    report_solution(game, outputs, time_limit, as_json=as_json)


@click.command()
@with_game(seated=False, seen=True)
@equilibrium_option
@json_option
def equilibrium(game: bg.PaiGow, outputs: tuple[Path, ...], as_json: bool) -> None:
    """Find a Nash equilibrium when both seats pay commission.

    Example: blockgames paigow equilibrium --commission 4%
    """
    report_equilibrium(game.in_seat("player"), outputs, as_json=as_json)


@click.command(epilog=WAYS_HELP)
@click.argument("tiles", nargs=-1, required=True)
@click.option("--against", type=WAY, help="The opponent's way.  [default: the worst opponent]")
@both_pay_option
@with_game(seen=True)
@json_option
def advise(
    game: bg.PaiGow, tiles: tuple[str, ...], against: GivenWay | None, both_pay: bool, as_json: bool
) -> None:
    """Show each setting of a hand, with its chances and gain.

    Give tiles by code, name or pips.

    \b
    Example: blockgames paigow advise Teen H8 4-5 "gee joon" --against foxwoods
    """
    hand = game.read_hand(" ".join(tiles))
    if both_pay:
        if against is not None:
            raise bg.InputError("give --against or --equilibrium, not both")
        report_equilibrium_advice(game, hand, as_json=as_json)
        return
    opponent = None if against is None else way_name(against)
    report_advice(game, hand, game.advise(hand, against=against), opponent, as_json=as_json)
    if not as_json:
        say_caveat(against)
