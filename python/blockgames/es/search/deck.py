"""The game with the cards 1 to n, which is drawn if they run out (Harary, Sagan and West, 1983)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import comb

from blockgames import _native
from blockgames._support.machine import require_memory
from blockgames._support.numbers import decimal, excerpt, whole
from blockgames._support.read_only import ReadOnly
from blockgames.errors import InputError, TooLargeError
from blockgames.es.rules.game import Game
from blockgames.es.rules.position import Position
from blockgames.progress import OnProgress, reporter

MOST_CARDS = 31

# An entry takes 58 bytes as the hash table doubles, and a search visits under a third of the words.
_BYTES_EACH = 20


@dataclass(frozen=True)
class DeckResult:
    """The exact outcome of a game with a finite deck. A winner of None is a draw."""

    game: Game
    """The game that was solved."""
    cards: int
    """The size of the deck, whose cards are numbered from 1."""
    winner: int | None
    """The player who wins with best play, 1 or 2, or None for a draw."""
    winners: tuple[int | None, ...]
    """The winner after each choice of first card, from the lowest card up."""
    positions: int
    """How many positions the search had to visit."""


@dataclass(frozen=True)
class DeckAdvice:
    """The exact outcome of a position with a finite deck. A winner of None is a draw."""

    winner: int | None
    """The player who wins from here with best play, 1 or 2, or None for a draw."""
    winners: Mapping[int, int | None]
    """The winner after each card that is left."""
    card: int
    """A best card. It ends the game if that wins, and otherwise only if every best card does."""
    positions: int = field(compare=False)
    """How many positions the adviser has had to visit so far."""


class DeckAdviser:
    """Advises on a game in which the entries are the cards 1 to `cards`.

    It searches when it is asked, and remembers the positions that it has solved.
    """

    def __init__(self, game: Game, cards: int, *, progress: OnProgress = None) -> None:
        self.game: Game = game
        """The game that is played."""
        self.cards: int = checked_deck(game, cards)
        """The size of the deck, whose cards are numbered from 1."""
        self._deck = _native.Deck(game.a, game.b, game.normal, self.cards)
        self._progress = progress

    def cards_left(self, position: Position) -> tuple[int, ...]:
        """The cards that have not been played. An entry that is no card raises an error."""
        if not isinstance(position, Position):
            raise InputError("only a Position tells which cards have been played")
        deck, played = range(1, self.cards + 1), position.numbers
        if strays := [number for number in played if number not in deck]:
            raise InputError(
                f"{excerpt(decimal(strays[0]))} is not one of the cards 1 to {self.cards}"
            )
        return tuple(card for card in deck if card not in played)

    def advise(self, position: Position) -> DeckAdvice:
        """Who wins a position, and with which cards."""
        game, left = self.game, self.cards_left(position)
        game.board_in_play(position)
        if not left:
            raise InputError("the game is over: the cards have run out, so it is drawn")
        played, report = list(map(int, position.numbers)), reporter(self._progress, "searching")
        results = dict(zip(left, self._deck.results(played, report), strict=True))

        def merit(card: int) -> tuple[int, bool]:
            return results[card], game.is_over(position.play(card)) == game.normal

        best = max(left, key=merit)
        winner = {1: position.mover, 0: None, -1: 3 - position.mover}
        winners = ReadOnly({card: winner[result] for card, result in results.items()})
        return DeckAdvice(winners[best], winners, best, self._deck.positions())

    def __reduce__(self) -> tuple[type["DeckAdviser"], tuple[Game, int]]:
        # A copy searches anew, and a callback belongs to the process that gave it.
        return type(self), (self.game, self.cards)

    def __repr__(self) -> str:
        return f"<DeckAdviser for {self.game} with the cards 1 to {self.cards}>"


def solve_deck(game: Game, cards: int, *, progress: OnProgress = None) -> DeckResult:
    """Find who wins when the entries are the cards 1 to `cards`."""
    adviser = DeckAdviser(game, cards, progress=progress)
    start = adviser.advise(Position())
    winners = tuple(start.winners.values())
    return DeckResult(game, adviser.cards, start.winner, winners, start.positions)


def checked_deck(game: Game, cards: int) -> int:
    """The number of cards, if the machine can search the game with them."""
    cards = whole(cards, "cards", least=1)
    if cards > MOST_CARDS:
        raise TooLargeError(f"a deck can have at most {MOST_CARDS} cards")
    require_memory(_BYTES_EACH * _most_positions(game, cards), f"{game} with {cards} cards")
    return cards


def _most_positions(game: Game, cards: int) -> int:
    """A bound on the positions: each ternary word, with unplayed cards among its letters."""
    return sum(
        comb(columns - 1, corners - 1)
        * comb(rows - 1, corners - 1)
        * comb(cards + 1, columns + rows - corners + 1)
        for columns in range(1, min(game.a, cards + 1))
        for rows in range(1, min(game.b, cards + 1))
        for corners in range(1, min(columns, rows) + 1)
    )
