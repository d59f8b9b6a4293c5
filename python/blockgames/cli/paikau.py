"""`blockgames paikau`."""

from dataclasses import asdict, astuple
from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import spell
from blockgames.cli.console.output import say, say_json, say_table, showing_progress
from blockgames.cli.options.flags import json_option
from blockgames.cli.solving import solution_option, solved, time_limit_option
from blockgames.cli.tiles import (
    both_pay_option,
    commission_option,
    equilibrium_option,
    game_json,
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

    Example: blockgames paikau solve --commission 4%
    """


@paikau.command()
@pairs_option
@commission_option("0")
@seat_option
@time_limit_option
@solution_option
@json_option
def solve(
    pairs: int,
    commission: str,
    seat: str,
    time_limit: float | None,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Find the exact value and optimal strategies.

    Example: blockgames paikau solve --commission 4% --output solution.json
    """
    game = bg.PaiKau(pairs, commission=commission, seat=seat)
    report_solution(game, outputs, time_limit, as_json=as_json)


@paikau.command()
@pairs_option
@commission_option("0")
@equilibrium_option
@json_option
def equilibrium(pairs: int, commission: str, outputs: tuple[Path, ...], as_json: bool) -> None:
    """Find a Nash equilibrium when both seats pay commission.

    Example: blockgames paikau equilibrium --commission 4%
    """
    report_equilibrium(bg.PaiKau(pairs, commission=commission), outputs, as_json=as_json)


@paikau.command()
@pairs_option
@click.option("--sharp", is_flag=True, help="Use the sharper test of dominance.")
@json_option
def reduce(pairs: int, sharp: bool, as_json: bool) -> None:
    """Count the sorts that Cowan's two reductions leave.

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
    say(f"{game.title}: {sum(reduction.raw):,} hands, by the ways left to sort them", "")
    say_table(
        ["", "1 sort", "2 sorts", "3 sorts", "Sorts in all"],
        (
            [stage, *(f"{n:,}" for n in (one, two, three, one + 2 * two + 3 * three))]
            for stage, (one, two, three) in zip(stages, astuple(reduction), strict=True)
        ),
    )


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
    """Show each sort of a hand, its gain, and how often to play it.

    Example: blockgames paikau advise 16 11 10 3
    """
    game = bg.PaiKau(pairs, commission=commission, seat=seat)
    hand = game.read_hand(" ".join(tiles))
    if both_pay:
        report_equilibrium_advice(game, hand, as_json=as_json)
    else:
        report_advice(game, hand, solved(game).advise(hand), None, as_json=as_json)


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
        game.title,
        f"Payoffs to the {own} with {own_hand} (rows), against the {other} with {other_hand}.",
        f"Weight: {found.deals:,} of {game.deals:,} deals ({spell(found.probability)})",
        "",
    )
    say_table(
        ["High / low", *map(str, found.columns)],
        ([setting, *payoffs] for setting, payoffs in zip(found.rows, found.payoffs, strict=True)),
    )
