"""Reads a position from the command line, in any of its forms."""

import re
import warnings
from functools import wraps
from typing import Any

import click

import blockgames as bg
from blockgames import es
from blockgames._support.numbers import excerpt
from blockgames.cli.console.failures import no_such_option
from blockgames.cli.options.flags import Command


def position_arguments(command: Command) -> Command:
    """Read a position in any of its forms, and pass it on with the name of that form."""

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
        if form == "numbers":
            position = es.Position(_read_numbers(text))
        elif form == "cells":
            position = es.Position.from_cells(_read_cells(text))
        else:
            position = es.Position.from_board(game.board_in_play(_read_board(game, form, text)))
        if (last := game.ending_entry(position)) and last < len(position):
            raise bg.InputError(f"the game ended at entry {last} of these {len(position)}")
        command(game, position, form, **options)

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
