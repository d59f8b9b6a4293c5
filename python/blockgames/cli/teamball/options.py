"""The options of the `teamball` commands, and how their reports name teams and exactness."""

from collections.abc import Iterable
from typing import TypeAlias

import click

import blockgames as bg
from blockgames._support.plots import PLOTS
from blockgames.cli.options.flags import Command, Decorator
from blockgames.cli.options.paths import output_option
from blockgames.teamball import Difference, Power

BallRule: TypeAlias = Power | Difference

TEAMS = ("A", "B")


def rule_options(command: Command) -> Command:
    """The options that `read_rule` takes."""
    power = click.option(
        "--power", metavar="G", help="The ball moves on with odds (a/b)^G, in place of a/b."
    )
    difference = click.option(
        "--difference", metavar="RATE", help="The ball moves on with odds exp(RATE * (a - b))."
    )
    return power(difference(command))


def read_rule(power: str | None, difference: str | None) -> BallRule:
    """How the ball moves, which by default is by the ratio rule."""
    if power is not None and difference is not None:
        raise bg.InputError("give --power or --difference, not both")
    if difference is not None:
        return Difference(difference)
    return Power(1 if power is None else power)


def plot_option(what: str) -> Decorator:
    """`--output`, for a picture."""
    return output_option(f"Draw {what}, as .png, .svg or .pdf.", *PLOTS)


def by_team(pair: Iterable[object]) -> dict[str, object]:
    """A pair as JSON holds it."""
    return dict(zip(TEAMS, pair, strict=True))


def exactness(is_exact: bool) -> str:
    """What follows a figure that is not exact."""
    return "" if is_exact else " (numerical)"
