"""`teamball region`."""

from dataclasses import asdict
from math import inf
from pathlib import Path

import click

from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import say, say_json, say_table, say_written, showing_progress
from blockgames.cli.options.flags import json_option
from blockgames.cli.teamball.options import plot_option
from blockgames.teamball import USUAL_PITCHES, plot_region, saddle_limits


@click.command()
@click.option(
    "--sectors",
    "pitches",
    type=int,
    multiple=True,
    default=USUAL_PITCHES,
    metavar="N",
    help="The sectors of a pitch. Repeatable.",
)
@plot_option("the region")
@json_option
def region(pitches: tuple[int, ...], outputs: tuple[Path, ...], as_json: bool) -> None:
    """Find where the closed form is a saddle point.

    The closed form is for divisible strength.

    \b
    Example: blockgames teamball region --sectors 5 --sectors 7 --output region.png
    """
    sizes = sorted(set(pitches))
    with showing_progress() as progress:
        for path in outputs:
            plot_region(path, sectors=sizes, progress=progress)
        found = [saddle_limits(sectors=size, progress=progress) for size in sizes]
    if as_json:
        # JSON has no infinity.
        limits = [asdict(row) | ({"ratio": "inf"} if row.ratio == inf else {}) for row in found]
        say_json({"limits": limits, "exact": False})
        return
    words = {None: "fails at 1", inf: "no limit"}
    say("The closed form appears to be a saddle point up to these limits, and fails past them.", "")
    say_table(
        ["Sectors", "Largest power, equal teams", "Largest ratio of strengths, ratio rule"],
        [[r.sectors, f"{r.power:.4f}", words.get(r.ratio) or f"{r.ratio:.4f}"] for r in found],
        labels=0,
    )
    say("", "Numerical: past a limit a search finds a deviation. Finding none is no proof.")
    say_written(outputs)
    pitch = "--sectors", sizes[-1], "--strength", 11, 10
    say_next("solve one match", "teamball solve", *pitch)
