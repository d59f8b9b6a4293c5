"""The commands that take a file."""

from dataclasses import asdict
from pathlib import Path

import click

import blockgames as bg
from blockgames._numbers import spell
from blockgames.cli.output import json_option, say, say_json, showing_progress

_METHODS = {
    "enumeration": "Checked by plain enumeration, which shares no code with the solver.",
    "operator": "Checked with the solver's exact payoff operator: too large for plain enumeration.",
    None: "No best reply was needed to see this.",
}


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def verify(file: Path, as_json: bool) -> None:
    """Recheck a saved solution. Exits with 1 if it does not hold.

    Example: blockgames verify solution.json
    """
    with showing_progress() as progress:
        verdict = bg.verify(file, progress=progress)
    if as_json:
        say_json(
            {
                "valid": verdict.valid,
                "value": verdict.value,
                "method": verdict.method,
                "certificate": verdict.certificate and asdict(verdict.certificate),
                "fault": verdict.fault,
            }
        )
    else:
        holds = f"Valid: both strategies guarantee {spell(verdict.value)}."
        finding = holds if verdict else f"NOT VALID: {verdict.fault}."
        say(f"{file}: {verdict.game!r}", finding, _METHODS[verdict.method])
    if not verdict:
        click.get_current_context().exit(1)
