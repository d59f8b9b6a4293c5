"""`blockgames paikau`."""

from dataclasses import asdict, astuple
from itertools import islice
from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import spell
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import say, say_json, say_table, showing_progress
from blockgames.cli.options.flags import json_option
from blockgames.cli.solving import solution_option, solved, time_limit_option
from blockgames.cli.tiles import (
    both_pay_option,
    commission_option,
    equilibrium_option,
    game_json,
    mixed_option,
    report_advice,
    report_equilibrium,
    report_equilibrium_advice,
    report_solution,
    seat_option,
)

_HAND_SIZE = 4

pairs_option = click.option(
    "--pairs", default=16, metavar="N", help="The deck is two each of the tiles 1 to N."
)
tiles_argument = click.argument("tiles", nargs=-1, required=True)


@click.group()
def paikau() -> None:
    """The Chinese tile game Pai Kau, under Richard Cowan's rules.

    Each seat sets four tiles as a high and a low duo, and must beat both of the other's to win. A
    pair beats any other duo. The others rank by the last digit of their sum, then by their tiles.

    Example: blockgames paikau solve --commission 4%
    """


@paikau.command()
@pairs_option
@commission_option("0")
@seat_option
@time_limit_option
@mixed_option
@solution_option
@json_option
def solve(
    pairs: int,
    commission: str,
    seat: str,
    time_limit: float | None,
    everything: bool,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Find the exact value and optimal strategies.

    Example: blockgames paikau solve --commission 4% --output solution.json
    """
    game = bg.PaiKau(pairs, commission=commission, seat=seat)
    report_solution(game, outputs, time_limit, everything=everything, as_json=as_json)


@paikau.command()
@pairs_option
@commission_option("0")
@mixed_option
@equilibrium_option
@json_option
def equilibrium(
    pairs: int, commission: str, everything: bool, outputs: tuple[Path, ...], as_json: bool
) -> None:
    """Find a Nash equilibrium when both seats pay commission.

    Example: blockgames paikau equilibrium --commission 4%
    """
    game = bg.PaiKau(pairs, commission=commission)
    report_equilibrium(game, outputs, everything=everything, as_json=as_json)


@paikau.command()
@pairs_option
@click.option("--sharp", is_flag=True, help="Use the sharper test of dominance.")
@json_option
def reduce(pairs: int, sharp: bool, as_json: bool) -> None:
    """Count the settings that Cowan's two reductions leave.

    Example: blockgames paikau reduce --pairs 5
    """
    game = bg.PaiKau(pairs)
    with showing_progress() as progress:
        reduction = game.reduce(sharp=sharp, progress=progress)
    if as_json:
        say_json({"game": game_json(game), "sharp": sharp, **asdict(reduction)})
        return
    test = "the sharper test" if sharp else "dominance"
    stages = ["Raw", "After inferiority", f"Player, after {test}", f"Banker, after {test}"]
    totals = [one + 2 * two + 3 * three for one, two, three in astuple(reduction)]
    say(
        f"Of {totals[0]:,} settings, the player keeps {totals[2]:,} and the banker {totals[3]:,}.",
        "",
        f"{game.title}: {sum(reduction.raw):,} hands, by the settings that are left to them",
        "",
    )
    say_table(
        ["", "1 setting", "2 settings", "3 settings", "Settings in all"],
        (
            [stage, *(f"{n:,}" for n in (*hands, total))]
            for stage, hands, total in zip(stages, astuple(reduction), totals, strict=True)
        ),
    )
    say_next("see how few hands really mix", "paikau solve")


@paikau.command()
@tiles_argument
@pairs_option
@commission_option("0")
@seat_option
@both_pay_option
@json_option
def advise(
    tiles: tuple[str, ...], pairs: int, commission: str, seat: str, both_pay: bool, as_json: bool
) -> None:
    """Show each setting of a hand, with its chances and gain.

    Example: blockgames paikau advise 16 11 10 3
    """
    game = bg.PaiKau(pairs, commission=commission, seat=seat)
    hand = game.read_hand(" ".join(tiles))
    if both_pay:
        report_equilibrium_advice(game, hand, as_json=as_json)
    else:
        report_advice(game, hand, solved(game).advise(hand), None, as_json=as_json)
    if not as_json:
        left = (tile for tile in range(pairs, 0, -1) for _ in range(2 - hand.count(tile)))
        hands = (",".join(map(str, tiles)) for tiles in (hand, islice(left, _HAND_SIZE)))
        say_next("see what it wins against one hand", "paikau block", *hands)


@paikau.command()
@tiles_argument
@pairs_option
@commission_option("0")
@seat_option
@json_option
def block(tiles: tuple[str, ...], pairs: int, commission: str, seat: str, as_json: bool) -> None:
    """Show the payoff block of two hands, with its weight.

    Give the seat's own four tiles, and then the opponent's.

    Example: blockgames paikau block 16,11,10,3 9,8,8,1
    """
    game = bg.PaiKau(pairs, commission=commission, seat=seat)
    parts = " ".join(tiles).split("/") if any("/" in word for word in tiles) else tiles
    hands = [game.read_tiles(part) for part in parts]
    if len(hands) != 2:
        listed = tuple(tile for hand in hands for tile in hand)
        if len(listed) != 2 * _HAND_SIZE:
            raise bg.InputError(f"two hands have {2 * _HAND_SIZE} tiles, not {len(listed)}")
        hands = [listed[:_HAND_SIZE], listed[_HAND_SIZE:]]
    found = game.block(*hands)
    if as_json:
        rows, columns = (
            [s._asdict() for s in settings] for settings in (found.rows, found.columns)
        )
        say_json({"game": game_json(game), **asdict(found), "rows": rows, "columns": columns})
        return
    (own, other), (own_hand, other_hand) = game.players, found.hands
    say(
        f"Payoffs to the {own} with {own_hand} (rows), against the {other} with {other_hand}.",
        game.title,
        f"Weight: {found.deals:,} of {game.deals:,} deals ({spell(found.probability)})",
        "",
    )
    say_table(
        ["High / low", *map(str, found.columns)],
        ([setting, *payoffs] for setting, payoffs in zip(found.rows, found.payoffs, strict=True)),
    )
    say_next("weigh these settings against all hands", "paikau advise", *own_hand)
