"""`es page`."""

from pathlib import Path

import click

import blockgames as bg
from blockgames import es
from blockgames.cli.console.output import say_written, showing_progress
from blockgames.cli.es.arguments import normal_option
from blockgames.cli.options.paths import PAGES, output_option


@click.command()
@click.argument("a", type=int, required=False)
@click.argument("b", type=int, required=False)
@normal_option
@output_option("Write the page as .html.", *PAGES, required=True)
def page(a: int | None, b: int | None, normal: bool, outputs: tuple[Path, ...]) -> None:
    """Write a web page on which to play, which works offline.

    The page opens at the game A B, or else at 6 5. It has a table of that game, of 24 10, and
    of all the small ones.

    Example: blockgames es page --output board.html
    """
    if a is not None and b is None:
        raise bg.InputError("give both A and B, or neither")
    game = es.Game(6, 5, normal=normal) if a is None or b is None else es.Game(a, b, normal=normal)
    with showing_progress() as progress:
        for path in outputs:
            es.write_page(game, path, progress=progress)
    say_written(outputs, alone=True)
