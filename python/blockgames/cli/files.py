"""The commands that take a game's file."""

import re
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames._support.files import naming
from blockgames.cli.console.output import showing_progress
from blockgames.cli.equilibria import report_equilibrium, report_extreme_equilibria
from blockgames.cli.game_report import report_options, solve_and_report
from blockgames.cli.options.flags import all_option, decimal_option, json_option
from blockgames.cli.options.paths import PATH, protect_inputs
from blockgames.cli.solving import heading_of, solution_or_plot_option

_labels_option = click.option(
    "--labels",
    type=click.Choice(["both", "rows", "columns", "none"], case_sensitive=False),
    help="For CSV: which have names, if the file does not show it.",
)


@click.command()
@click.argument("file", type=PATH)
@_labels_option
@decimal_option
@report_options
def solve(file: Path, labels: str | None, decimal: str | None, **options: Any) -> None:
    """Solve the constant-sum game in an .efg, .nfg or CSV file.

    Example: blockgames solve kuhn.efg --ranges
    """
    protect_inputs(options["outputs"], file)
    if re.fullmatch("[a-z][a-z0-9-]*", str(file)) and not file.exists():
        raise bg.InputError(f"there is no file {file}; blockgames example lists built-in games")
    with showing_progress() as progress:
        game = bg.read_game(file, labels=labels, decimal=decimal, progress=progress)
    with naming(file):
        game.require_total()
    solve_and_report(game, file, **options)


@click.command()
@click.argument("file", type=PATH)
@_labels_option
@decimal_option
@all_option("every extreme equilibrium, for a table or normal form of up to 16 by 16")
@solution_or_plot_option
@json_option
def equilibrium(
    file: Path,
    labels: str | None,
    decimal: str | None,
    everything: bool,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Find a Nash equilibrium of any two-player game file.

    The file is .efg, .nfg or CSV. In CSV, a cell has both players' payoffs, such as (3, 2).

    Example: blockgames equilibrium battle.csv --all
    """
    protect_inputs(outputs, file)
    with showing_progress() as progress:
        game = bg.read_game(file, labels=labels, decimal=decimal, pairs=True, progress=progress)
    report = report_extreme_equilibria if everything else report_equilibrium
    report(game, heading_of(game, file), outputs, as_json=as_json)
