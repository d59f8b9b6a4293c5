"""The rules of Pai Gow Poker as options, and ways of setting hands as arguments."""

import functools
from typing import Any

import click

import blockgames as bg
from blockgames.cli.options.flags import Command
from blockgames.cli.options.ways import WayType
from blockgames.cli.tiles import commission_option, seat_option
from blockgames.poker import WAYS

WAYS_HELP = (
    f"A WAY is one of {', '.join(WAYS)}; a solution saved as .json; or FILE.py:FUNCTION, which is "
    "given a Holding and returns its low."
)
WAY = WayType(how_to_reply="give it as the first way of evaluate")

against_option = click.option("--against", type=WAY, default="foxwoods", help="The opponent's way.")
_wheel_option = click.option(
    "--wheel",
    default="second",
    metavar="second|lowest",
    help="Where A-2-3-4-5 stands among the straights.",
)
_ranks_option = click.option(
    "--ranks", default=13, metavar="N", help="Play with only the top N ranks, from 4 to 13."
)


def with_game(command: Command) -> Command:
    """Give a command the options of the rules, and pass it the game that they describe."""

    @functools.wraps(command)
    def run(commission: str, seat: str, wheel: str, ranks: int, **others: Any) -> None:
        game = bg.PaiGowPoker(commission=commission, seat=seat, wheel=wheel, ranks=ranks)
        command(game, **others)

    return commission_option("5%")(seat_option(_wheel_option(_ranks_option(run))))
