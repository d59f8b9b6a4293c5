"""`paigow solve`, `paigow equilibrium` and `paigow advise`: how to set hands."""

from pathlib import Path

import click

import blockgames as bg
from blockgames.cli.console.next_step import say_next
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.ways import GivenWay
from blockgames.cli.paigow.arguments import WAY, WAYS_HELP, say_caveat, with_game
from blockgames.cli.solving import solution_option, time_limit_option
from blockgames.cli.tiles import (
    both_pay_option,
    equilibrium_option,
    mixed_option,
    report_advice,
    report_equilibrium,
    report_equilibrium_advice,
    report_solution,
)


@click.command()
@with_game(seen=True)
@time_limit_option
@mixed_option
@solution_option
@json_option
def solve(
    game: bg.PaiGow,
    time_limit: float | None,
    everything: bool,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Find the most that a seat can guarantee, and how.

    Example: blockgames paigow solve --seat banker
    """
    report_solution(game, outputs, time_limit, everything=everything, as_json=as_json)


@click.command()
@with_game(seated=False, seen=True)
@mixed_option
@equilibrium_option
@json_option
def equilibrium(
    game: bg.PaiGow, everything: bool, outputs: tuple[Path, ...], as_json: bool
) -> None:
    """Find a Nash equilibrium when both seats pay commission.

    Example: blockgames paigow equilibrium --commission 4%
    """
    report_equilibrium(game.in_seat("player"), outputs, everything=everything, as_json=as_json)


@click.command(epilog=WAYS_HELP)
@click.argument("tiles", nargs=-1, required=True)
@click.option("--against", type=WAY, help="The opponent's way.  [default: as well as he can]")
@both_pay_option
@with_game(seen=True)
@json_option
def advise(
    game: bg.PaiGow, tiles: tuple[str, ...], against: GivenWay | None, both_pay: bool, as_json: bool
) -> None:
    """Show each setting of a hand, with its chances and gain.

    Give tiles by pips, by code or by name. From the best, they are 12 Teen, 2 Day, H8 Yun, H4 Gor,
    H10 Mooy, H6 Chong, L4 Bon, 11 Foo, L10 Ping, H7 Tit, L6 Look, 9 Chop Gow, L8 Chop Bot, L7 Chop
    Chit, 5 Chop Ng and GJ Gee Joon.

    \b
    Example: blockgames paigow advise Teen H8 4-5 "gee joon" --against foxwoods
    """
    hand = game.read_hand(" ".join(tiles))
    if both_pay:
        if against is not None:
            raise bg.InputError("give --against or --equilibrium, not both")
        report_equilibrium_advice(game, hand, as_json=as_json)
    else:
        opponent = None if against is None else str(against)
        report_advice(game, hand, game.advise(hand, against=against), opponent, as_json=as_json)
    if not as_json:
        say_caveat(against)
        opposed = [] if against is None else ["--against", against]
        say_next("practise in a browser", "paigow trainer", *opposed, "--output", "trainer.html")
