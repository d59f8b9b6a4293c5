"""`es solve`."""

from contextlib import suppress
from pathlib import Path

import click

import blockgames as bg
from blockgames import es
from blockgames.cli.console.next_step import say_next, say_verify
from blockgames.cli.console.output import percent, say, say_json, say_written, showing_progress
from blockgames.cli.es.arguments import cards_option, game_arguments, length_option, threads_option
from blockgames.cli.es.notation import cards_by_outcome, deck_json, result_json
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import output_option


@click.command()
@game_arguments
@cards_option
@length_option
@output_option(
    "Save the P-positions as a certificate for `verify` in .json, or list them in .csv.",
    ".json",
    ".csv",
)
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
        say_json(result_json(result) | ({"length": entries} if length else {}))
        return
    say(
        f"{game}: Player {result.winner} wins.",
        _rule(game),
        "Positions on the {} by {} board that decides it: ".format(*game.deciding_size)
        + f"{result.positions:,}",
        f"P-positions, lost for the mover: {result.p_positions:,} ({percent(result.p_share)})",
        *[f"Best play lasts {entries} entries."] * length,
    )
    say_written(outputs)
    if not say_verify(outputs):
        say_next("play it", "es play", game.a, game.b)


def _rule(game: es.Game) -> str:
    fate = "wins" if game.normal else "loses"
    return f"They name numbers in turn. Whoever makes {game.a} rise or {game.b} fall {fate}."


def _search(
    game: es.Game, threads: int | None, outputs: tuple[Path, ...], *, length: bool
) -> tuple[es.SearchResult, int | None]:
    try:
        with showing_progress() as progress:
            if not (length or outputs):
                return es.solve(game, threads=threads, progress=progress), None
            saved = [path for path in outputs if path.suffix.lower() == ".json"]
            analysis = es.Analysis(
                game, lengths=length, savable=bool(saved), threads=threads, progress=progress
            )
            entries = analysis.length() if length else None
            for path in outputs:
                (analysis.save if path in saved else analysis.write_csv)(path)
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
        say_json(deck_json(result))
        return
    outcome = f"Player {result.winner} wins" if result.winner else "a draw"
    say(f"{game} with the cards 1 to {cards}: {outcome}.")
    say(*cards_by_outcome(dict(enumerate(result.winners, 1)), 1, "First cards"))
    say_next("play it", "es play", game.a, game.b)
