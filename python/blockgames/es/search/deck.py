"""The game with the cards 1 to n, which is drawn if they run out (Harary, Sagan and West, 1983)."""

from dataclasses import dataclass
from math import comb

from blockgames import _native
from blockgames._support.machine import require_memory
from blockgames._support.numbers import whole
from blockgames.errors import TooLargeError
from blockgames.es.rules.game import Game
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


def solve_deck(game: Game, cards: int, *, progress: OnProgress = None) -> DeckResult:
    """Find who wins when the entries are the cards 1 to `cards`."""
    cards = whole(cards, "cards", least=1)
    if cards > MOST_CARDS:
        raise TooLargeError(f"a deck can have at most {MOST_CARDS} cards")
    require_memory(_BYTES_EACH * _most_positions(game, cards), f"{game} with {cards} cards")
    results, positions = _native.solve_deck(
        game.a, game.b, game.normal, cards, reporter(progress, "searching")
    )
    winner = {1: 1, 0: None, -1: 2}
    return DeckResult(game, cards, winner[max(results)], tuple(map(winner.get, results)), positions)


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
