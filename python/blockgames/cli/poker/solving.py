"""`paigow-poker solve`."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames.cli.console.next_step import say_next, say_verify
from blockgames.cli.console.output import (
    percent,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import output_option
from blockgames.cli.poker.arguments import with_game
from blockgames.cli.solving import solved, time_limit_option
from blockgames.cli.tiles import mixed_hands, mixed_option, say_value, solution_json
from blockgames.cli.value_bounds import report_bounds

_HANDS_SHOWN = 8


@click.command()
@with_game
@time_limit_option
@mixed_option
@output_option("Save the solution as .json, or both strategies as .csv.", ".json", ".csv")
@json_option
def solve(
    game: bg.PaiGowPoker,
    time_limit: float | None,
    everything: bool,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Find the most that a seat can guarantee, and how.

    With the full deck this takes about half a minute.

    Example: blockgames paigow-poker solve --output solution.json
    """
    solution = solved(game, outputs, time_limit)
    if isinstance(solution, bg.ValueBounds):
        report_bounds(solution, outputs, with_strategies=False, as_json=as_json)
        return
    own, opposing = solution.strategies
    with showing_progress() as progress:
        chances = game.chances(own.plan, opposing.plan, progress)
    if as_json:
        classes = len(solution.strategies[0])
        say_json(solution_json(solution, game.hands, chances) | {"classes": classes})
        return
    say_value(solution, game.hands, chances)
    mixed = mixed_hands(solution)
    counts = " and ".join(f"{len(hands)} for the {seat}" for seat, hands in mixed.items())
    say(f"Hands that mix, apart from a renaming of suits: {counts}.")
    shown = None if everything else _HANDS_SHOWN
    if rows := [row for seat in mixed for row in _mixes(seat, mixed[seat], shown)]:
        say("")
        say_table(["Seat", "Hand", "Low, and how often"], rows, labels=3)
    if len(rows) < sum(map(len, mixed.values())):
        say("--all lists the others, and --json gives the exact shares.")
    say_written(outputs)
    if not say_verify(outputs):
        say_next("see what a house way gives away", "paigow-poker audit", "foxwoods")


def _mixes(
    seat: str, hands: Mapping[Any, Mapping[Any, Fraction]], most: int | None
) -> Iterator[list[object]]:
    for hand, shares in islice(hands.items(), most):
        yield [seat, hand, ", ".join(f"{low} {percent(p, 1)}" for low, p in shares.items() if p)]
