"""The rules of Pai Gow as options, and ways of setting hands as arguments."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames.cli.console.output import say
from blockgames.cli.options.flags import Command, Decorator
from blockgames.cli.options.ways import GivenWay, WayType
from blockgames.cli.tiles import commission_option, seat_option
from blockgames.tiles import WAYS, Way, built_in_name

_APPROXIMATE = "Our foxwoods lacks one of the casino's exceptions, so it is an approximation."
WAYS_HELP = (
    f"A WAY is one of {', '.join(WAYS)}; a .way file of rules; a CSV file; or FILE.py:FUNCTION."
)
CSV, RULES = (".csv", ".txt"), ".way"
WAY = WayType(
    how_to_reply="write it with paigow audit WAY --output FILE.csv, "
    "or give it as the first way of evaluate"
)
top_option = click.option(
    "--top", default=10, type=click.IntRange(0), metavar="N", help="The hands to list."
)
_seen_option = click.option(
    "--seen",
    multiple=True,
    metavar="TILES",
    help='Tiles that are out of the deck, as in "Teen Teen Day". Repeatable.',
)


def with_game(*, seated: bool = True, seen: bool = False) -> Decorator:
    """Give a command the options of the rules, and pass it the game that they describe.

    A command that is not `seated` has no --seat, and takes the banker's side. With `seen` it has
    --seen.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(seat: str = "banker", seen: tuple[str, ...] = (), **others: Any) -> None:
            rules = {name: others.pop(name) for name in ("commission", "split_gee_joon")}
            command(bg.PaiGow(seat=seat, seen=" ".join(seen), **rules), **others)

        variant = click.option(
            "--split-gee-joon", is_flag=True, help="As a single tile, the 2-4 outranks the fives."
        )
        decorated = variant(_seen_option(run) if seen else run)
        return commission_option("5%")(seat_option(decorated) if seated else decorated)

    return decorate


def write_way(way: Way, paths: Sequence[Path]) -> None:
    """Write a way as rules or as CSV, by each file's name. Rules may be refused, so go first."""
    for path in sorted(paths, key=lambda path: RULES not in path.name.lower()):
        way.write(path)


def say_caveat(*ways: GivenWay | None) -> None:
    """Say so if one of the ways only approximates a casino's."""
    if "foxwoods" in map(built_in_name, ways):
        say("", _APPROXIMATE)
