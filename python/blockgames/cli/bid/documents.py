"""`bid notes` and `bid export`."""

from pathlib import Path

import click

from blockgames import bidding
from blockgames._support.files import write_text
from blockgames.cli.bid.options import depth_option, opponents_option, own_option, system_argument
from blockgames.cli.console.output import say, say_written, showing_progress
from blockgames.cli.options.paths import PAGES, output_option, protect_inputs


@click.command()
@system_argument
@output_option("Write the page as .html.", *PAGES, required=True)
@depth_option("as far as there are new tables")
@opponents_option("silent")
@own_option
def notes(
    system: str, outputs: tuple[Path, ...], depth: int | None, opponents: str | None, own_only: bool
) -> None:
    """Write system notes, as a web page.

    It has a one-page summary and a search box, folds, works offline and prints well. Each call has
    its meaning, its exact frequency and an example hand. The checker's findings stand beside it.

    Example: blockgames bid notes sayc --output sayc.html
    """
    protect_inputs(outputs, system, opponents)
    with showing_progress() as progress:
        for path in outputs:
            bidding.write_notes(
                system, path, depth=depth, opponents=opponents, own_only=own_only, progress=progress
            )
    say_written(outputs, alone=True)


@click.command()
@system_argument
@output_option("Write the system as .bml.", ".bml")
@depth_option("all of a finite tree; or else 4, or 2 with opponents")
@opponents_option("silent")
def export(
    system: str, outputs: tuple[Path, ...], depth: int | None, opponents: str | None
) -> None:
    """Print a system as BML, the Bridge Bidding Markup Language.

    Example: blockgames bid export tiny --output tiny.bml
    """
    protect_inputs(outputs, system, opponents)
    with showing_progress() as progress:
        text = bidding.to_bml(system, depth=depth, opponents=opponents, progress=progress)
    for path in outputs:
        write_text(path, text)
    say_written(outputs, alone=True)
    if not outputs:
        say(*text.splitlines())
