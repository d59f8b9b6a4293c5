"""`es play`."""

import re

import click

import blockgames as bg
from blockgames import es
from blockgames._support.numbers import decimal, excerpt, parse
from blockgames.cli.console.output import ask, say, showing_progress
from blockgames.cli.es.arguments import game_arguments
from blockgames.cli.es.notation import LEGEND, moves_text

_HELP = "Type a number such as 42 or 3.5, or a cell as column,row. Or: hint, undo, help, quit."


@click.command()
@game_arguments
@click.option(
    "--side", "player", type=click.Choice([1, 2]), default=1, help="Be Player 1 or Player 2."
)
def play(game: es.Game, player: int) -> None:
    """Play against the computer, by cells or by numbers.

    Example: blockgames es play 6 5 --side 2
    """
    with showing_progress() as progress:
        adviser = es.Adviser(game, progress=progress)
        adviser.advise(es.Board())
    say(
        f"{game}. You are Player {player}.",
        f"Whoever makes {game.a} entries ascend, or {game.b} descend, "
        + ("wins." if game.normal else "loses."),
        _HELP,
        LEGEND,
    )
    if isinstance(adviser.source, es.Strategy) and adviser.source.winner == player:
        say("This board is too large for a table, so I may miss a win that you hand me.")
    position, earlier = es.Position(), list[es.Position]()
    while (winner := game.winner(position)) is None:
        if position.mover != player:
            cell = adviser.advise(position.board).move
            say(f"I play {moves_text(position, [cell])}.")
            position = position.play(position.number_for(cell))
        elif (following := _turn(game, adviser, position, earlier)) is None:
            return
        else:
            position = following
    _say_position(game, position)
    ascends = position.board.ascending == game.a
    ending = f"{game.a} entries ascend" if ascends else f"{game.b} entries descend"
    say(f"{ending}. {'You win' if winner == player else 'I win'}.")


def _say_position(game: es.Game, position: es.Position) -> None:
    entries = excerpt(str(position), 300) or "none yet"
    say("", *game.text(position).split("\n"), f"Entries: {entries}")


def _turn(
    game: es.Game, adviser: es.Adviser, position: es.Position, earlier: list[es.Position]
) -> es.Position | None:
    """The position after the user's move or undo, or None if the user stops."""
    _say_position(game, position)
    if not game.moves(position.board):
        say("The board is full, so any number ends the game.")
    while (typed := ask("Your move")) is not None:
        if typed in ("u", "undo") and earlier:
            return earlier.pop()
        if typed in ("u", "undo"):
            say("There is nothing to undo.")
        elif typed in ("h", "hint"):
            say(_hint(adviser, position))
        elif typed in ("?", "help"):
            say(_HELP, LEGEND)
        else:
            try:
                following = _after(game, position, typed)
            except bg.InputError as error:
                say(f"{error}. Try again, or type help.")
                continue
            say(f"You play {following.cells[-1]} with {decimal(following.numbers[-1])}.")
            earlier.append(position)
            return following
    return None


def _after(game: es.Game, position: es.Position, typed: str) -> es.Position:
    found = re.fullmatch(r"\(?\s*([0-9]{1,9})\s*[,; ]\s*([0-9]{1,9})\s*\)?", typed)
    if found is None:
        return position.play(parse(typed))
    cell = es.Cell(int(found[1]), int(found[2]))
    if cell.column > game.a or cell.row > game.b:
        raise bg.InputError(f"{cell} is off the board; a cell is its column and then its row")
    return position.play(position.number_for(cell))


def _hint(adviser: es.Adviser, position: es.Position) -> str:
    advice = adviser.advise(position.board)
    if advice.winning_moves:
        return f"You can win. Play {moves_text(position, advice.winning_moves)}."
    if advice.mover_wins is None:
        return "I know no winning move here."
    return f"Every move loses against best play. Try {moves_text(position, [advice.move])}."
