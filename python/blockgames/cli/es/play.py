"""`es play`."""

import re
from fractions import Fraction

import click

import blockgames as bg
from blockgames import es
from blockgames._support.numbers import decimal, excerpt, parse
from blockgames.cli.console.output import ask, say
from blockgames.cli.es.arguments import cards_option, game_arguments
from blockgames.cli.es.notation import LEGEND
from blockgames.cli.es.opponents import Opponent, WithCards, WithNumbers


@click.command()
@game_arguments
@click.option(
    "--side", "player", type=click.Choice([1, 2]), default=1, help="Be Player 1 or Player 2."
)
@cards_option
def play(game: es.Game, player: int, cards: int | None) -> None:
    """Play against the computer, by cells or by numbers.

    Example: blockgames es play 6 5 --side 2
    """
    opponent = WithNumbers(game) if cards is None else WithCards(game, cards)
    say(
        f"{game}. You are Player {player}.",
        f"Whoever makes {game.a} entries ascend, or {game.b} descend, "
        + ("wins." if game.normal else "loses."),
        opponent.help,
        LEGEND,
        *opponent.caveats(player),
    )
    position, earlier = es.Position(), list[es.Position]()
    while not (game.is_over(position) or opponent.is_drawn(position)):
        if position.mover != player:
            position = position.play(opponent.best(position))
            say(f"I play {_last_move(position)}.")
        elif (following := _turn(opponent, position, earlier)) is None:
            return
        else:
            position = following
    _say_position(opponent, position)
    if (winner := game.winner(position)) is None:
        say("The cards have run out. The game is drawn.")
        return
    ascends = position.board.ascending == game.a
    ending = f"{game.a} entries ascend" if ascends else f"{game.b} entries descend"
    say(f"{ending}. {'You win' if winner == player else 'I win'}.")


def _last_move(position: es.Position) -> str:
    return f"{position.cells[-1]} with {decimal(position.numbers[-1])}"


def _say_position(opponent: Opponent, position: es.Position) -> None:
    board = opponent.game.text(position, moves=opponent.moves(position))
    say("", *board.split("\n"), f"Entries: {excerpt(str(position), 300) or 'none yet'}")


def _turn(
    opponent: Opponent, position: es.Position, earlier: list[es.Position]
) -> es.Position | None:
    """The position after the user's move or undo, or None if the user stops."""
    _say_position(opponent, position)
    for remark in opponent.remarks(position):
        say(remark)
    while (typed := ask("Your move")) is not None:
        if typed in ("u", "undo") and earlier:
            return earlier.pop()
        if typed in ("u", "undo"):
            say("There is nothing to undo.")
        elif typed in ("h", "hint"):
            say(*opponent.hint(position))
        elif typed in ("?", "help"):
            say(opponent.help, LEGEND)
        else:
            try:
                following = opponent.play(position, _read_entry(opponent.game, typed))
            except bg.InputError as error:
                say(f"{error}. Try again, or type help.")
                continue
            say(f"You play {_last_move(following)}.")
            earlier.append(position)
            return following
    return None


def _read_entry(game: es.Game, typed: str) -> es.Cell | Fraction:
    found = re.fullmatch(r"\(?\s*([0-9]{1,9})\s*[,; ]\s*([0-9]{1,9})\s*\)?", typed)
    if found is None:
        return parse(typed)
    cell = es.Cell(int(found[1]), int(found[2]))
    if cell.column > game.a or cell.row > game.b:
        raise bg.InputError(f"{cell} is off the board; a cell is its column and then its row")
    return cell
