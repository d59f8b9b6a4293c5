"""`paigow export` and `paigow trainer`."""

from pathlib import Path

import click

import blockgames as bg
from blockgames.cli.console.output import say, say_json, say_written
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import PAGES, output_option
from blockgames.cli.options.ways import GivenWay, protect_ways, way_name
from blockgames.cli.paigow.arguments import CSV, WAY, WAYS_HELP, say_caveat, with_game
from blockgames.cli.tiles import game_json
from blockgames.tiles import write_trainer


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WAY)
@output_option("Write the way as .csv.", *CSV, required=True)
@with_game()
@json_option
def export(game: bg.PaiGow, way: GivenWay, outputs: tuple[Path, ...], as_json: bool) -> None:
    """Write a way hand by hand, as CSV.

    \b
    Example: blockgames paigow export equilibrium --seat banker --output bank.csv
    """
    protect_ways(outputs, way)
    tabulated = game.way(way)
    for path in outputs:
        tabulated.write_csv(path)
    hands, mixed = len(tabulated), len(tabulated.mixed())
    if as_json:
        say_json(
            {
                "game": game_json(game),
                "way": way_name(way),
                "hands": hands,
                "mixed_hands": mixed,
            }
        )
    else:
        say(f"The way sets {hands:,} hands, and mixes in {mixed:,} of them.")
        say_caveat(way)
        say_written(outputs)


@click.command(epilog=WAYS_HELP)
@output_option("Write the page as .html.", *PAGES, required=True)
@click.option("--against", type=WAY, multiple=True, help="A further opponent. Repeatable.")
@with_game()
def trainer(game: bg.PaiGow, outputs: tuple[Path, ...], against: tuple[GivenWay, ...]) -> None:
    """Write a web page for practice, which works offline.

    Example: blockgames paigow trainer --output trainer.html
    """
    protect_ways(outputs, *against)
    for path in outputs:
        write_trainer(game, path, opponents=against)
    say_written(outputs, alone=True)
