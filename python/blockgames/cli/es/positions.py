"""`es show` and `es advise`."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames import es
from blockgames._support.numbers import decimal, excerpt
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import say, say_json, say_written, showing_progress
from blockgames.cli.es.arguments import cards_option, game_arguments
from blockgames.cli.es.notation import LEGEND, cards_by_outcome, game_json, moves_text, open_cells
from blockgames.cli.es.reading import position_arguments
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import output_option, write_texts

# A negative entry looks like an option.
_ALLOW_NEGATIVE = {"ignore_unknown_options": True}
# The forms of a position that say whose turn it is.
_WITH_HISTORY = ("numbers", "cells")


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


def _say_board(game: es.Game, position: es.Position, form: str) -> None:
    heading = "Entries" if form in _WITH_HISTORY else "One sequence with this board"
    say(str(game), f"{heading}: {excerpt(str(position), 300) or 'none yet'}", "")
    say(*game.text(position).split("\n"), LEGEND)


@click.command(context_settings=_ALLOW_NEGATIVE)
@game_arguments
@position_arguments
@output_option(
    "Draw the board as .svg, as a LaTeX document in .tex, or as a picture to input in .tikz.",
    *(".svg", ".tex", ".tikz"),
)
@json_option
def show(
    game: es.Game,
    position: es.Position,
    form: str,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Show a position as numbers, as a board and as words.

    A and B come first: the game ends when A entries rise or B fall. The entries follow.

    Example: blockgames es show 6 5 3 1 4 2
    """
    drawers: dict[str, Callable[[es.Position], str]] = {
        ".svg": game.svg,
        ".tex": partial(game.tikz, standalone=True),
        ".tikz": game.tikz,
    }
    write_texts({path: drawers[path.suffix.lower()](position) for path in outputs})
    found = _position_json(game, position)
    if as_json:
        say_json(found | {"winner": game.winner(position)})
        return
    _say_board(game, position, form)
    say("")
    if position:
        say(f"Permutation: {' '.join(map(str, position.permutation))}")
        say(f"Cells: {' '.join(map(str, position.cells))}", f"Ternary word: {found['ternary']}")
    if winner := game.winner(position):
        say(f"The game is over, and Player {winner} has won.")
    else:
        moves = moves_text(position, found["moves"]) or "any entry ends the game"
        say(f"Boundary word: {found['word']}", f"Moves: {moves}")
    say_written(outputs)
    if winner:
        say_next("play a game", "es play", game.a, game.b)
    else:
        say_next("see who wins", "es advise", game.a, game.b, *map(decimal, position.numbers))


@click.command(context_settings=_ALLOW_NEGATIVE)
@game_arguments
@position_arguments
@click.option(
    "--thorough",
    is_flag=True,
    help="Find every winning move, the length and the Grundy value, even where that is slow.",
)
@cards_option
@json_option
def advise(
    game: es.Game,
    position: es.Position,
    form: str,
    thorough: bool,
    cards: int | None,
    as_json: bool,
) -> None:
    """Say who wins a position, and what to play.

    Example: blockgames es advise 6 5 3 1 4 2
    """
    if cards is not None:
        if form != "numbers":
            raise bg.InputError(f"with --cards, give the cards that were played, and not --{form}")
        _advise_on_deck(game, cards, position, as_json=as_json)
        return
    board, has_history = game.board_in_play(position), form in _WITH_HISTORY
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
    mover = f"Player {position.mover}, to move," if has_history else "The player to move"
    if advice.mover_wins is None:
        say("The position is outside the known strategy. Only --thorough could tell who wins.")
    else:
        verb = "wins" if advice.mover_wins else "loses"
        say(f"{mover} {verb} with best play. Play {decimal(number)}.")
    if advice.winning_moves:
        heading = "Winning moves" if has_table else "A winning move, by the strategy"
        say(f"{heading}: {moves_text(position, advice.winning_moves)}")
    if advice.length is not None:
        heading = "Quickest win" if advice.mover_wins else "Slowest loss"
        say(f"{heading}: {advice.move} with {decimal(number)}. Entries left: {advice.length}.")
    if advice.grundy is not None:
        say(f"Grundy value: {advice.grundy}")
    say("")
    _say_board(game, position, form)
    say_next("play a whole game", "es play", game.a, game.b)


def _advise_on_deck(game: es.Game, cards: int, position: es.Position, *, as_json: bool) -> None:
    with showing_progress() as progress:
        adviser = es.DeckAdviser(game, cards, progress=progress)
        advice = adviser.advise(position)
    moves, mover = open_cells(adviser, position), position.mover
    if as_json:
        outcome = {"winner": advice.winner, "draw": advice.winner is None, "source": "deck"}
        best = {"number": Fraction(advice.card), "move": position.play(advice.card).cells[-1]}
        found = {"mover_wins": advice.winner == mover, "winners": dict(advice.winners)} | best
        say_json(
            _position_json(game, position) | {"cards": cards, "moves": moves} | outcome | found
        )
        return
    verb = {mover: "wins", None: "draws"}.get(advice.winner, "loses")
    say(f"Player {mover}, to move, {verb} with best play. Play {advice.card}.")
    say(*cards_by_outcome(advice.winners, mover, "Cards"), "")
    say(f"{game} with the cards 1 to {cards}", f"Entries: {position or 'none yet'}", "")
    say(*game.text(position, moves=moves).split("\n"), LEGEND)
    say_next("play a whole game", "es play", game.a, game.b)
