"""What `es play` needs of each kind of game: the legal entries, the best one, and a hint."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

import blockgames as bg
from blockgames import es
from blockgames.cli.console.output import showing_progress
from blockgames.cli.es.notation import cards_by_outcome, moves_text, open_cells

_COMMANDS = "or a cell as column,row. Or: hint, undo, help, quit."


class WithNumbers:
    """The computer's part in the game in which any number can be played."""

    help = f"Type a number such as 42 or 3.5, {_COMMANDS}"

    def __init__(self, game: es.Game) -> None:
        with showing_progress() as progress:
            self.game, self._adviser = game, es.Adviser(game, progress=progress)
            self._adviser.advise(es.Board())

    def caveats(self, player: int) -> list[str]:
        source = self._adviser.source
        is_blind = isinstance(source, es.Strategy) and source.winner == player
        return [
            "This board is too large for a table, so I may miss a win that you hand me."
        ] * is_blind

    def is_drawn(self, position: es.Position) -> bool:
        return False

    def moves(self, position: es.Position) -> Sequence[es.Cell]:
        return self.game.moves(position)

    def remarks(self, position: es.Position) -> list[str]:
        return [] if self.moves(position) else ["The board is full, so any number ends the game."]

    def best(self, position: es.Position) -> Fraction:
        return position.number_for(self._adviser.advise(position.board).move)

    def play(self, position: es.Position, entry: es.Cell | Fraction) -> es.Position:
        return position.play(position.number_for(entry) if isinstance(entry, es.Cell) else entry)

    def hint(self, position: es.Position) -> list[str]:
        advice = self._adviser.advise(position.board)
        if advice.winning_moves:
            return [f"You can win. Play {moves_text(position, advice.winning_moves)}."]
        if advice.mover_wins is None:
            return ["I know no winning move here."]
        return [f"Every move loses against best play. Try {moves_text(position, [advice.move])}."]


class WithCards:
    """The computer's part in the game with a finite deck."""

    def __init__(self, game: es.Game, cards: int) -> None:
        self.help = f"Type a card from 1 to {cards}, {_COMMANDS}"
        with showing_progress() as progress:
            self.game, self._adviser = game, es.DeckAdviser(game, cards, progress=progress)
            self._adviser.advise(es.Position())

    def caveats(self, player: int) -> list[str]:
        return ["If the cards run out first, the game is drawn."]

    def is_drawn(self, position: es.Position) -> bool:
        return not self._adviser.cards_left(position)

    def moves(self, position: es.Position) -> Sequence[es.Cell]:
        return open_cells(self._adviser, position)

    def remarks(self, position: es.Position) -> list[str]:
        return [f"Cards left: {' '.join(map(str, self._adviser.cards_left(position)))}"]

    def best(self, position: es.Position) -> Fraction:
        return Fraction(self._adviser.advise(position).card)

    def play(self, position: es.Position, entry: es.Cell | Fraction) -> es.Position:
        if not isinstance(entry, es.Cell):
            self._adviser.cards_left(following := position.play(entry))
            return following
        position.board.after(entry)
        cards = [
            c for c in self._adviser.cards_left(position) if position.play(c).cells[-1] == entry
        ]
        if not cards:
            raise bg.InputError(f"no card that is left shades {entry}")
        if len(cards) > 1:  # They need not be equally good.
            raise bg.InputError(f"{entry} is shaded by {', '.join(map(str, cards))}; type one")
        return position.play(cards[0])

    def hint(self, position: es.Position) -> list[str]:
        return cards_by_outcome(self._adviser.advise(position).winners, position.mover, "Cards")


Opponent: TypeAlias = WithNumbers | WithCards
