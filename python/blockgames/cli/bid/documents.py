"""`bid notes` and `bid export`."""

from collections.abc import Callable
from pathlib import Path

import click

from blockgames import bidding
from blockgames._files import writing
from blockgames.cli.bid.shared import system_argument
from blockgames.cli.output import say, showing_progress
from blockgames.cli.paths import check_output


def _extent_options(default: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    depth = click.option(
        "--depth",
        type=int,
        metavar="N",
        help=f"The side's calls to follow, from the opening bid on.  [default: {default}]",
    )
    opponents = click.option(
        "--opponents", metavar="SYSTEM", help="Let opponents with this system compete."
    )
    return lambda command: depth(opponents(command))


@click.command()
@system_argument
@click.option(
    "--output", "-o", required=True, type=click.Path(path_type=Path), help="An .html file."
)
@_extent_options("as far as there are new tables")
def notes(system: str, output: Path, depth: int | None, opponents: str | None) -> None:
    """Write system notes: a web page that folds, works offline and prints well.

    Each call has its meaning, its exact frequency and an example hand. The checker's findings stand
    beside their rules.

    Example: blockgames bid notes sayc --output sayc.html
    """
    check_output(output, ".html", ".htm", inputs=[system, opponents])
    with showing_progress() as progress:
        bidding.write_notes(system, output, depth=depth, opponents=opponents, progress=progress)
    say(f"Wrote {output}; open it in a browser.")


@click.command()
@system_argument
@click.option("--output", "-o", type=click.Path(path_type=Path), help="Write this .bml file.")
@_extent_options("all of a finite tree; or else 4, or 2 with opponents")
def export(system: str, output: Path | None, depth: int | None, opponents: str | None) -> None:
    """Print a system as BML, the Bridge Bidding Markup Language.

    Example: blockgames bid export tiny --output tiny.bml
    """
    if output:
        check_output(output, ".bml", inputs=[system, opponents])
    with showing_progress() as progress:
        text = bidding.to_bml(system, depth=depth, opponents=opponents, progress=progress)
    if output:
        with writing(output) as file:
            file.write(text)
        say(f"Wrote {output}.")
    else:
        say(*text.splitlines())
