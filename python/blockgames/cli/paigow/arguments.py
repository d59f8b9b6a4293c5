"""The rules of Pai Gow as options, and ways of setting hands as arguments."""

import functools
from typing import Any

import click

import blockgames as bg
from blockgames.cli.console.output import say
from blockgames.cli.options.flags import Command, Decorator
from blockgames.cli.options.ways import GivenWay, WayType
from blockgames.cli.tiles import commission_option, seat_option
from blockgames.tiles import WAYS, built_in_name

_APPROXIMATE = "Our foxwoods lacks one of the casino's exceptions, so it is an approximation."
WAYS_HELP = f"A WAY is one of {', '.join(WAYS)}; a CSV file; or FILE.py:FUNCTION."
CSV = (".csv", ".txt")
WAY = WayType(
    how_to_reply="write it with paigow audit WAY --output FILE.csv, "
    "or give it as the first way of evaluate"
)


def with_game(*, seated: bool = True) -> Decorator:
    """Give a command the options of the rules, and pass it the game that they describe.

    A command that is not `seated` has no --seat, and takes the banker's side.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(commission: str, split_gee_joon: bool, seat: str = "banker", **others: Any) -> None:
            command(
                bg.PaiGow(commission=commission, seat=seat, split_gee_joon=split_gee_joon), **others
            )

        variant = click.option(
            "--split-gee-joon", is_flag=True, help="As a single tile, the 2-4 outranks the fives."
        )
        return commission_option("5%")(seat_option(variant(run)) if seated else variant(run))

    return decorate


def say_caveat(*ways: GivenWay | None) -> None:
    """Say so if one of the ways only approximates a casino's."""
    if "foxwoods" in map(built_in_name, ways):
        say("", _APPROXIMATE)
