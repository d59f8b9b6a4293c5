"""The arguments and options that several `bid` commands take."""

import click

from blockgames.cli.options.flags import Command, Decorator
from blockgames.cli.options.paths import output_option

system_argument = click.argument("system")
pbn_output = output_option("Write the boards as .pbn.", ".pbn")


def opponents_option(default: str) -> Decorator:
    """The option `--opponents`, which is None unless given. `default` is for its help."""
    text = f"The system that the opponents play.  [default: {default}]"
    return click.option("--opponents", metavar="SYSTEM", help=text)


def depth_option(default: str) -> Decorator:
    """The option `--depth`, which is None unless given. `default` is for its help."""
    text = f"The side's calls to follow, from the opening bid on.  [default: {default}]"
    return click.option("--depth", type=int, metavar="N", help=text)


def board_options(command: Command) -> Command:
    """Add `--dealer` and `--vul` to a command."""
    dealer = click.option("--dealer", default="N", metavar="SEAT", help="Who deals: N, E, S or W.")
    sides = click.option(
        "--vul",
        "vulnerable",
        default="None",
        metavar="SIDE",
        help="Who is vulnerable: None, NS, EW or All.",
    )
    return dealer(sides(command))
