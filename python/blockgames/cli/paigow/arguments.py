"""The rules of Pai Gow as options, and ways of setting hands as arguments."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

import click

import blockgames as bg
from blockgames.cli.console.output import say
from blockgames.cli.options.flags import Command, Decorator
from blockgames.cli.options.paths import protect_inputs
from blockgames.cli.paigow.way_script import ScriptedWay
from blockgames.cli.tiles import commission_option, seat_option
from blockgames.tiles import WAYS, built_in_name

GivenWay: TypeAlias = str | ScriptedWay

_APPROXIMATE = "Our foxwoods lacks one of the casino's exceptions, so it is an approximation."
WAYS_HELP = f"A WAY is one of {', '.join(WAYS)}; a CSV file; or FILE.py:FUNCTION."
CSV = (".csv", ".txt")


class WayType(click.ParamType[GivenWay]):
    """A name or a CSV file stays as it is. `FILE.py:NAME` becomes that function."""

    name = "way"

    def __init__(self, *, may_reply: bool = False) -> None:
        self._may_reply = may_reply

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> GivenWay:
        file, _, name = str(value).rpartition(":")
        if str(value).endswith(".py"):
            raise bg.InputError(f"{value}: name the function too, as in {value}:my_way")
        if built_in_name(str(value)) == "best-reply" and not self._may_reply:
            raise bg.InputError(
                "best-reply needs a way to reply to; write it with paigow audit WAY --output "
                "FILE.csv, or give it as the first way of evaluate"
            )
        return ScriptedWay(file, name) if file.endswith(".py") else str(value)


WAY = WayType()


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


def protect_ways(outputs: Sequence[Path], *ways: GivenWay) -> None:
    """Refuse an output that one of the ways is read from."""
    protect_inputs(outputs, *(w.path if isinstance(w, ScriptedWay) else str(w) for w in ways))


def way_name(way: GivenWay | None) -> str:
    """A way as the user gave it."""
    return str(getattr(way, "__name__", way))


def say_caveat(*ways: GivenWay | None) -> None:
    """Say so if one of the ways only approximates a casino's."""
    if "foxwoods" in map(built_in_name, ways):
        say("", _APPROXIMATE)
