"""`es solve` and `es table`."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames import es
from blockgames._support.plots import PLOTS
from blockgames.cli.console.output import (
    percent,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.es.arguments import game_arguments, normal_option, threads_option
from blockgames.cli.es.notation import game_json
from blockgames.cli.jobs.executors import executor_for, scheduler_option
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import (
    checkpoint_beside,
    checkpoint_option,
    output_option,
    protect_inputs,
)


@click.command()
@game_arguments
@click.option("--cards", type=int, metavar="N", help="Play with the cards 1 to N, and allow draws.")
@click.option("--length", is_flag=True, help="Also find the length of best play, which is slower.")
@output_option("Write the P-positions as .csv.", ".csv")
@threads_option
@json_option
def solve(
    game: es.Game,
    cards: int | None,
    length: bool,
    outputs: tuple[Path, ...],
    threads: int | None,
    as_json: bool,
) -> None:
    """Find who wins, by searching every position.

    Example: blockgames es solve 24 10
    """
    if cards is not None:
        if length or outputs:
            raise bg.InputError("--length and --output are for the game without --cards")
        _solve_deck(game, cards, as_json=as_json)
        return
    result, entries = _search(game, threads, outputs, length=length)
    if as_json:
        say_json(_result_json(result) | ({"length": entries} if length else {}))
        return
    say(
        f"{game}: Player {result.winner} wins.",
        "Positions on the {} by {} board that decides it: ".format(*game.deciding_size)
        + f"{result.positions:,}",
        f"P-positions, lost for the mover: {result.p_positions:,} ({percent(result.p_share)})",
        *[f"Best play lasts {entries} entries."] * length,
    )
    say_written(outputs)


def _search(
    game: es.Game, threads: int | None, outputs: tuple[Path, ...], *, length: bool
) -> tuple[es.SearchResult, int | None]:
    try:
        with showing_progress() as progress:
            if not (length or outputs):
                return es.solve(game, threads=threads, progress=progress), None
            analysis = es.Analysis(game, lengths=length, threads=threads, progress=progress)
            entries = analysis.length() if length else None
            for path in outputs:
                analysis.write_csv(path)
            return analysis.result, entries
    except bg.TooLargeError as error:
        hint = ""
        with suppress(bg.InputError):
            hint = f". Player {es.Strategy(game).winner} wins it, as `es strategy` shows"
        raise bg.TooLargeError(f"{error}{hint}") from None


def _solve_deck(game: es.Game, cards: int, *, as_json: bool) -> None:
    with showing_progress() as progress:
        result = es.solve_deck(game, cards, progress=progress)
    if as_json:
        found = {"winner": result.winner, "winners": result.winners, "positions": result.positions}
        say_json(game_json(game) | {"cards": cards, "draw": result.winner is None} | found)
        return
    outcome = f"Player {result.winner} wins" if result.winner else "a draw"
    say(f"{game} with the cards 1 to {cards}: {outcome}.")
    for winner, verb in [(1, "win"), (None, "draw"), (2, "lose")]:
        if firsts := [str(card) for card, w in enumerate(result.winners, 1) if w == winner]:
            say(f"First cards that {verb}: {' '.join(firsts)}")


def _result_json(result: es.SearchResult) -> dict[str, Any]:
    counts = {"positions": result.positions, "p_positions": result.p_positions}
    return game_json(result.game) | {"winner": result.winner} | counts


def _read_range(_ctx: click.Context, _param: object, text: str) -> range:
    found = re.fullmatch(r"([0-9]{1,9})(?:(?:-|\N{EN DASH}|\.\.|:)([0-9]{1,9}))?", text.strip())
    if found is None:
        raise bg.InputError(f"{text!r} is not a number, or a range such as 3-12")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


@click.command()
@click.argument("a", callback=_read_range)
@click.argument("b", callback=_read_range)
@normal_option
@output_option("Write the table as .csv, or plot it as .png, .svg or .pdf.", ".csv", *PLOTS)
@checkpoint_option
@threads_option
@scheduler_option
@json_option
def table(
    a: range,
    b: range,
    normal: bool,
    outputs: tuple[Path, ...],
    checkpoint: Path | None,
    threads: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Tabulate winners and shares of P-positions. A and B are ranges.

    Example: blockgames es table 3-26 3-10 --output shares.png
    """
    protect_inputs(outputs, checkpoint)
    with checkpoint_beside(outputs, checkpoint) as kept:
        # Here one board at a time has all the threads, and all the memory.
        with executor_for(scheduler, jobs=1) as executor, showing_progress() as progress:
            found = es.survey(
                a,
                b,
                normal=normal,
                threads=threads,
                executor=executor,
                checkpoint=kept,
                progress=progress,
            )
        for path in outputs:
            (found.write_csv if path.suffix.lower() == ".csv" else found.plot)(path)
    if as_json:
        say_json({"games": list(map(_result_json, found.results))})
        return
    cells = {
        (r.game.a, r.game.b): "*" * (r.winner == 2) + percent(r.p_share, 2) for r in found.results
    }
    play = "Normal" if normal else "Misère"
    say(f"{play} play: the share of P-positions. Player 1 wins, except at a *.", "")
    say_table(["a \\ b", *map(str, b)], ([x, *(cells[x, y] for y in b)] for x in a))
    say_written(outputs)
