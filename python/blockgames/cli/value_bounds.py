"""What is printed when a time limit ends the solving."""

import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import approximate, counted, excerpt, spell
from blockgames.cli.console.next_step import say_again
from blockgames.cli.console.output import by_name, percent, say, say_json, say_table, say_written


def report_bounds(
    bounds: bg.ValueBounds,
    outputs: Sequence[Path],
    *,
    as_json: bool,
    with_strategies: bool = True,
    sets_shown: int | None = None,
) -> None:
    """Print bounds and their strategies. Exit with 1 if a solution was to be saved."""
    strategies = bounds.strategies if with_strategies else ()
    unwritten = [path for path in outputs if path.suffix.lower() != ".efg"]
    if as_json:
        say_json(
            {
                "title": bounds.game.title,
                "players": bounds.game.players,
                "certified": False,
                "bounds": {"lower": bounds.lower, "upper": bounds.upper, "gap": bounds.gap},
                "strategies": [by_name(strategy) for strategy in strategies],
                "unwritten": list(map(str, unwritten)),
                "notices": bounds.game.notices,
            }
        )
    else:
        _say_bounds(bounds)
        caveat = "need not be optimal" if with_strategies else "are too large to show"
        say(f"The bounds are exact. The strategies that guarantee them {caveat}.")
        for name, strategy in zip(bounds.game.players, strategies, strict=False):
            _say_strategy(name, strategy, sets_shown)
        say_written([path for path in outputs if path not in unwritten])
        if unwritten:
            say("", *(f"Did not write {path}, as there is no solution." for path in unwritten))
        seconds = click.get_current_context().params["time_limit"]
        say_again("allow more time", "--time-limit", f"{10 * max(seconds, 1):g}")
    if unwritten:
        sys.exit(1)


def _say_bounds(bounds: bg.ValueBounds) -> None:
    ends = {"At least": bounds.lower, "At most": bounds.upper}
    say(
        f"NOT SOLVED in the time allowed. Bounds on the value to {bounds.game.players[0]}:",
        *(f"  {end}: {excerpt(spell(x))} (about {approximate(x, 9)})" for end, x in ends.items()),
        f"  Gap: about {approximate(bounds.gap, 2)}",
    )


def _say_strategy(name: str, strategy: bg.Strategy, most: int | None) -> None:
    if shown := list(islice(strategy, most)):
        say("")
        say_table(
            [name, "Action", "Played"],
            (
                ["" if at else str(where), str(action), percent(share, 1)]
                for where in shown
                for at, (action, share) in enumerate(strategy[where].items())
            ),
            labels=2,
        )
        if len(shown) < len(strategy):
            more = counted(len(strategy) - len(shown), "more information set")
            say(f"and {more}; --json lists them")
