"""`es show` and `es advise`."""

import re
import warnings
from functools import wraps
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames import es
from blockgames._support.files import writing
from blockgames._support.numbers import decimal, excerpt
from blockgames.cli.console.failures import no_such_option
from blockgames.cli.console.output import say, say_json, say_written, showing_progress
from blockgames.cli.es.arguments import game_arguments
from blockgames.cli.es.notation import LEGEND, game_json, moves_text
from blockgames.cli.options.flags import Command, json_option
from blockgames.cli.options.paths import output_option

# A negative entry looks like an option.
_ALLOW_NEGATIVE = {"ignore_unknown_options": True}


def _position_arguments(command: Command) -> Command:
    """Read a position in any of its forms, and pass it on with whether its history was given."""

    @click.argument("numbers", nargs=-1)
    @click.option(
        "--cells", metavar="LIST", help='The position as its shaded cells, such as "1,1 2,1 1,2".'
    )
    @click.option(
        "--rows",
        metavar="LIST",
        help="The position as the eliminated cells in each row, such as 3,1.",
    )
    @click.option("--word", metavar="WORD", help="The position as a boundary word of E and N.")
    @click.option("--ternary", metavar="WORD", help="The position as a word of R, B and P.")
    @wraps(command)
    def with_position(game: es.Game, numbers: tuple[str, ...], **options: Any) -> None:
        forms = {name: options.pop(name) for name in ("cells", "rows", "word", "ternary")}
        given = [(name, text) for name, text in forms.items() if text is not None]
        if len(given) + bool(numbers) > 1:
            raise bg.InputError("give the position in one form only")
        form, text = given[0] if given else ("numbers", " ".join(numbers))
        has_history = form in ("numbers", "cells")
        if form == "numbers":
            position = es.Position(_read_numbers(text))
        elif form == "cells":
            position = es.Position.from_cells(_read_cells(text))
        else:
            position = es.Position.from_board(game.board_in_play(_read_board(game, form, text)))
        if (last := game.ending_entry(position)) and last < len(position):
            raise bg.InputError(f"the game ended at entry {last} of these {len(position)}")
        command(game, position, has_history, **options)

    return with_position


def _read_numbers(text: str) -> list[str]:
    words = [word.strip(",;") for word in text.strip("[]() ").split()]
    if options := [word for word in words if re.match("--?[a-z]", word)]:
        raise no_such_option(options[0])
    if len(words) != 1:
        if any("," in word for word in words):
            raise bg.InputError(
                "use a point as the decimal mark; or, for cells, the option --cells"
            )
        return list(filter(None, words))
    if len(text) > 2 and sorted(text) == list("123456789"[: len(text)]):
        warnings.warn(f"{text} is read as one entry; put spaces between entries", bg.Notice, 1)
    return re.split("[,;]", words[0])


def _read_whole_numbers(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9\s,;()\[\]]*", text) or re.search("[0-9]{10}", text):
        raise bg.InputError(f"{excerpt(text)!r} is not a list of row or column numbers")
    return list(map(int, re.findall("[0-9]+", text)))


def _read_cells(text: str) -> list[tuple[int, int]]:
    parts = _read_whole_numbers(text)
    if len(parts) % 2:
        raise bg.InputError("each cell is a column and a row, such as 2,1")
    return list(zip(parts[::2], parts[1::2], strict=True))


def _read_board(game: es.Game, form: str, text: str) -> es.Board:
    if form == "rows":
        return es.Board(_read_whole_numbers(text))
    if form == "ternary":
        return es.Board.from_ternary(text)
    board, (east, north) = es.Board.from_word(text), map(text.upper().count, "EN")
    if (east, north) != (game.a - 1, game.b - 1):
        raise bg.InputError(
            f"the word has {east} E and {north} N; this board needs {game.a - 1} and {game.b - 1}"
        )
    return board


def _position_json(game: es.Game, position: es.Position) -> dict[str, Any]:
    board = position.board
    return game_json(game) | {
        "numbers": position.numbers,
        "permutation": position.permutation,
        "cells": position.cells,
        "rows": board.rows,
        "word": None if game.is_over(board) else game.word(board),
        "ternary": board.ternary,
        "moves": game.moves(board),
    }


def _say_board(game: es.Game, position: es.Position, has_history: bool) -> None:
    heading = "Entries" if has_history else "One sequence with this board"
    say(str(game), f"{heading}: {excerpt(str(position), 300) or 'none yet'}", "")
    say(*game.text(position).split("\n"), LEGEND, "")


@click.command(context_settings=_ALLOW_NEGATIVE)
@game_arguments
@_position_arguments
@output_option("Draw the board as .svg.", ".svg")
@json_option
def show(
    game: es.Game,
    position: es.Position,
    has_history: bool,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Show a position as numbers, as a board and as words.

    Example: blockgames es show 6 5 3 1 4 2
    """
    for path in outputs:
        with writing(path) as file:
            file.write(game.svg(position))
    found = _position_json(game, position)
    if as_json:
        say_json(found | {"winner": game.winner(position)})
        return
    _say_board(game, position, has_history)
    if position:
        say(f"Permutation: {' '.join(map(str, position.permutation))}")
        say(f"Cells: {' '.join(map(str, position.cells))}", f"Ternary word: {found['ternary']}")
    if winner := game.winner(position):
        say(f"The game is over, and Player {winner} has won.")
    else:
        moves = moves_text(position, found["moves"]) or "any entry ends the game"
        say(f"Boundary word: {found['word']}", f"Moves: {moves}")
    say_written(outputs)


@click.command(context_settings=_ALLOW_NEGATIVE)
@game_arguments
@_position_arguments
@click.option(
    "--thorough",
    is_flag=True,
    help="Find every winning move, the length and the Grundy value, even where that is slow.",
)
@json_option
def advise(
    game: es.Game, position: es.Position, has_history: bool, thorough: bool, as_json: bool
) -> None:
    """Say who wins a position, and what to play.

    Example: blockgames es advise 6 5 3 1 4 2
    """
    board = game.board_in_play(position)
    with showing_progress() as progress:
        adviser = es.Adviser(game, thorough=thorough, progress=progress)
        advice = adviser.advise(board)
    has_table = isinstance(adviser.source, es.Analysis)
    number = position.number_for(advice.move)
    if as_json:
        is_known = has_history and advice.mover_wins is not None
        winner = position.mover if advice.mover_wins else 3 - position.mover
        source = "table" if has_table else "strategy"
        found = {"winner": winner if is_known else None, "source": source, "number": number}
        say_json(_position_json(game, position) | vars(advice) | found)
        return
    _say_board(game, position, has_history)
    mover = f"Player {position.mover}, to move," if has_history else "The player to move"
    if advice.mover_wins is None:
        say("The position is outside the known strategy. Only --thorough could tell who wins.")
        return
    say(f"{mover} {'wins' if advice.mover_wins else 'loses'} with best play.")
    if advice.winning_moves:
        heading = "Winning moves" if has_table else "A winning move, by the strategy"
        say(f"{heading}: {moves_text(position, advice.winning_moves)}")
    if advice.length is not None:
        heading = "Quickest win" if advice.mover_wins else "Slowest loss"
        say(f"{heading}: {advice.move} with {decimal(number)}. Entries left: {advice.length}.")
    if advice.grundy is not None:
        say(f"Grundy value: {advice.grundy}")
