"""The commands that take a file."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames._support.numbers import spell
from blockgames.cli.console.output import say, say_json, showing_progress
from blockgames.cli.game_report import report_options, solve_and_report
from blockgames.cli.options.flags import decimal_option, json_option
from blockgames.cli.options.paths import PATH, protect_inputs
from blockgames.engine import Enumerable


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--labels",
    type=click.Choice(["both", "rows", "columns", "none"], case_sensitive=False),
    help="For CSV: which have names, if the file does not show it.",
)
@decimal_option
@report_options
def solve(file: Path, labels: str | None, decimal: str | None, **options: Any) -> None:
    """Solve the game in an .efg, .nfg or CSV file.

    Example: blockgames solve kuhn.efg --ranges
    """
    protect_inputs(options["outputs"], file)
    with showing_progress() as progress:
        game = bg.read_game(file, labels=labels, decimal=decimal, progress=progress)
    solve_and_report(game, f"{file}: {repr(game).strip('<>')}", **options)


_METHODS = {
    "enumeration": "Checked by plain enumeration, which shares no code with the solver.",
    "operator": "Checked with the solver's exact payoff operator: too large for plain enumeration.",
    None: "No best reply was needed to see this.",
}
_NO_ENUMERATION = "Checked with the game's own payoff operator: it offers no plain enumeration."


@click.command()
@click.argument("file", type=PATH)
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
        is_only_way = verdict.method == "operator" and not isinstance(verdict.game, Enumerable)
        method = _NO_ENUMERATION if is_only_way else _METHODS[verdict.method]
        say(f"{file}: {verdict.game!r}", finding, method)
    if not verdict:
        sys.exit(1)
