"""The options and the report of the commands that solve a game and list its information sets."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import blockgames as bg
from blockgames.cli.console.next_step import say_again, say_verify
from blockgames.cli.console.output import say, say_json, say_written
from blockgames.cli.options.flags import Command, all_option, json_option
from blockgames.cli.solving import (
    SETS_SHOWN,
    heading_of,
    ranges_option,
    refine_option,
    say_answer,
    say_solution,
    solution_json,
    solution_or_plot_option,
    solved,
    time_limit_option,
)
from blockgames.cli.value_bounds import report_bounds

# Each range takes two linear programs, so they are suggested only for a small game.
_FEW_ACTIONS = 100


def report_options(command: Command) -> Command:
    """The options that `solve_and_report` takes."""
    listing = all_option("every information set, however many"), ranges_option
    options = *listing, refine_option, time_limit_option, solution_or_plot_option, json_option
    for option in reversed(options):
        command = option(command)
    return command


def solve_and_report(
    game: bg.Game[Any],
    file: Path | None = None,
    *,
    everything: bool,
    ranges: bool,
    refine: bool | None,
    time_limit: float | None,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Solve a game, write its files, and print its solution or its bounds."""
    solution = solved(game, outputs, time_limit, refine)
    if isinstance(solution, bg.ValueBounds):
        if not as_json:
            say(heading_of(game, file))
        sets_shown = None if everything else SETS_SHOWN
        report_bounds(solution, outputs, sets_shown=sets_shown, as_json=as_json)
    elif as_json:
        say_json(solution_json(solution, ranges=ranges))
    else:
        say_answer(solution)
        say(heading_of(game, file))
        say_solution(solution, ranges=ranges, everything=everything)
        say_ending(solution, outputs, has_ranges=ranges)


def say_ending(solution: bg.Solution, outputs: Sequence[Path], *, has_ranges: bool) -> None:
    """Name the files that were written, and what to try next."""
    say_written(outputs)
    if say_verify(outputs):
        return
    if not has_ranges and sum(own.plan.sequences for own in solution.strategies) <= _FEW_ACTIONS:
        say_again("see whether other strategies are as good", "--ranges")
    else:
        say_again("save the solution for anyone to recheck", "--output", "solution.json")
