"""`es table` and `es census`."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

import click

import blockgames as bg
from blockgames import es
from blockgames._support.numbers import counted, exact, excerpt
from blockgames._support.plots import PLOTS
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import (
    percent,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.es.arguments import cards_option, length_option, normal_option, threads_option
from blockgames.cli.es.notation import deck_json, result_json
from blockgames.cli.jobs.executors import executor_for, scheduler_option
from blockgames.cli.options.flags import Command, json_option
from blockgames.cli.options.paths import (
    checkpoint_beside,
    checkpoint_option,
    output_option,
    protect_inputs,
)

_Found = TypeVar("_Found", es.Survey, es.DeckSurvey)


def _read_range(_ctx: click.Context, _param: object, text: str | None) -> range | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,9})(?:(?:-|\N{EN DASH}|\.\.|:)([0-9]{1,9}))?", text.strip())
    if found is None:
        raise bg.InputError(f"{text!r} is not a number, or a range such as 3-12")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def _read_count(_ctx: click.Context, _param: object, text: str) -> int:
    grouped = re.fullmatch(r"[0-9]{1,3}([,_][0-9]{3})+", text)
    number = exact(re.sub("[,_]", "", text) if grouped else text, "--positions")
    if number.denominator > 1:
        raise bg.InputError("--positions: give a whole number, such as 1000000 or 1e6")
    return number.numerator


def _survey_options(command: Command) -> Command:
    output = output_option(
        "Write the table as .csv, or plot it as .png, .svg or .pdf.", ".csv", *PLOTS
    )
    for option in (json_option, scheduler_option, threads_option, checkpoint_option, output):
        command = option(command)
    return command


def _surveyed(
    solve: Callable[..., _Found],
    outputs: tuple[Path, ...],
    checkpoint: Path | None,
    scheduler: str | None,
) -> _Found:
    """Solve the games, where the options say, and write the files."""
    protect_inputs(outputs, checkpoint)
    with checkpoint_beside(outputs, checkpoint) as kept:
        # Here one board at a time has all the threads, and all the memory.
        with executor_for(scheduler, jobs=1) as executor, showing_progress() as progress:
            found = solve(executor=executor, checkpoint=kept, progress=progress)
        for path in outputs:
            if isinstance(found, es.Survey) and path.suffix.lower() in PLOTS:
                found.plot(path)
            else:
                found.write_csv(path)
    return found


def _play(normal: bool) -> str:
    return "Normal play" if normal else "Misère play"


def _say_grid(heading: str, a: range, b: range, cells: Iterable[object]) -> None:
    """Print a cell for each game. They come in order of b and then of a."""
    listed = list(cells)
    say(heading, "")
    say_table(["a \\ b", *map(str, b)], ([x, *listed[at :: len(a)]] for at, x in enumerate(a)))


@click.command()
@click.argument("a", callback=_read_range)
@click.argument("b", callback=_read_range)
@normal_option
@cards_option
@length_option
@_survey_options
def table(
    a: range,
    b: range,
    normal: bool,
    cards: int | None,
    length: bool,
    threads: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Tabulate winners and shares of P-positions. A and B are ranges.

    Example: blockgames es table 3-26 3-10 --output shares.png
    """
    if cards is not None:
        if length or any(path.suffix.lower() in PLOTS for path in options["outputs"]):
            raise bg.InputError("--length and plots are for the game without --cards")
        decks = _surveyed(partial(es.survey_deck, a, b, cards, normal=normal), **options)
        if as_json:
            say_json({"games": list(map(deck_json, decks.results))})
            return
        heading = f"{_play(normal)} with the cards 1 to {cards}: the player who wins."
        _say_grid(heading, a, b, (result.winner or "draw" for result in decks.results))
    else:
        solve = partial(es.survey, a, b, normal=normal, lengths=length, threads=threads)
        found = _surveyed(solve, **options)
        if as_json:
            say_json(_survey_json(found))
            return
        heading = f"{_play(normal)}: the share of P-positions. Player 1 wins, except at a *."
        shares = ("*" * (r.winner == 2) + percent(r.p_share, 2) for r in found.results)
        _say_grid(heading, a, b, shares)
        if found.lengths:
            say("")
            _say_grid(
                "The entries when the winner hurries and the loser stalls.", a, b, found.lengths
            )
    say_written(options["outputs"])
    say_next("look into one game", "es advise", a[0], b[0])


def _survey_json(found: es.Survey) -> dict[str, Any]:
    games = list(map(result_json, found.results))
    for game, length in zip(games, found.lengths or (), strict=False):
        game["length"] = length
    return {"games": games}


@click.command()
@click.argument("b", callback=_read_range, required=False)
@click.option(
    "--positions",
    default="1e9",
    callback=_read_count,
    metavar="N",
    help="Solve the boards that have at most N positions.",
)
@normal_option
@_survey_options
def census(
    b: range | None,
    positions: int,
    normal: bool,
    threads: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Solve all boards up to a size, and list Player 2's wins.

    It takes every A from B up. B is a number or a range, and otherwise runs from 6.

    Example: blockgames es census --positions 1e8
    """
    found = _surveyed(partial(es.census, positions, b, normal=normal, threads=threads), **options)
    if as_json:
        say_json(_survey_json(found))
        return
    lost = sum(result.winner == 2 for result in found.results)
    say(
        f"{_play(normal)}: Player 2 wins {lost or 'none'} of the "
        f"{counted(len(found.results), 'board')} with a ≥ b and up to {positions:,} positions.",
        "",
    )
    rows = []
    for height, group in groupby(found.results, key=lambda result: result.game.b):
        results = list(group)
        wins = excerpt(", ".join(str(r.game.a) for r in results if r.winner == 2))
        rows.append([height, f"{height} to {results[-1].game.a}", wins])
    say_table(["b", "a searched", "Player 2 wins at a"], rows, labels=3)
    say_written(options["outputs"])
    game = max(found.results, key=lambda result: result.winner).game
    say_next("look into one game", "es advise", game.a, game.b)
