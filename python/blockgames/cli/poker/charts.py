"""`paigow-poker chart`."""

from dataclasses import asdict
from pathlib import Path
from textwrap import wrap

import click

import blockgames as bg
from blockgames.cli.console.next_step import say_again, say_next
from blockgames.cli.console.output import (
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.evaluations import figures, say_edges, say_whose_equilibrium
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import PAGES, output_option
from blockgames.cli.options.ways import GivenWay, protect_ways
from blockgames.cli.poker.arguments import WAYS_HELP, against_option, with_game
from blockgames.cli.tiles import game_json
from blockgames.poker import Chart

_WIDTH = 88


@click.command(epilog=WAYS_HELP)
@against_option
@output_option("Write the chart as an .html page to print.", *PAGES)
@with_game
@json_option
def chart(
    game: bg.PaiGowPoker, against: GivenWay, outputs: tuple[Path, ...], as_json: bool
) -> None:
    """Make a one-page chart for a player, with its exact edge.

    Example: blockgames paigow-poker chart --output chart.html
    """
    protect_ways(outputs, against)
    with showing_progress() as progress:
        made = game.chart(against=against, progress=progress)
    for path in outputs:
        made.write_html(path)
    results = {"chart": made.result, "best_reply": made.best, "copying": made.copying}
    if as_json:
        edges = {name: figures(result) for name, result in results.items()}
        heading = {"game": game_json(game), "against": made.against}
        say_json(
            {**heading, **edges, "closes": made.closes, "rules": list(map(asdict, made.rules))}
        )
        return
    say(made.verdict, "")
    say(game.title, f"A chart for the {game.seat}, against {made.against}.", "")
    if not outputs:
        _say_rules(made)
    say_edges(results)
    say_whose_equilibrium(against)
    say_written(outputs)
    if outputs:
        say_next(
            "try it on another opponent", "paigow-poker evaluate", "chart", "--against", "low-first"
        )
    else:
        say_again("get it on one page", "--output", "chart.html")


def _say_rules(made: Chart) -> None:
    say(*wrap(made.legend, _WIDTH), "")
    for rule in made.rules:
        say(*wrap(f"{rule.hands}. {rule.text}", _WIDTH), "")
        if (grid := rule.grid) and grid.rows:
            say(f"Across: {grid.column_title.lower()}")
            rows = ([heading, *cells] for heading, cells in grid.rows.items())
            say_table([grid.row_title, *grid.columns], rows)
            say("")
