"""Solves a whole board, without keeping its positions."""

from dataclasses import dataclass
from fractions import Fraction

from blockgames.es.rules.game import Game, deciding_grid
from blockgames.es.search.limits import staircases_for, thread_count
from blockgames.progress import OnProgress, reporter


@dataclass(frozen=True)
class SearchResult:
    """The exact outcome of a game. The counts are of the board that decides it."""

    game: Game
    """The game that was solved."""
    winner: int
    """The player who wins with best play: 1 or 2."""
    positions: int
    """How many positions there are, counting the empty board and the full one."""
    p_positions: int
    """How many of the positions are lost for the player to move."""

    @property
    def p_share(self) -> Fraction:
        """The share of the positions that are P-positions."""
        return Fraction(self.p_positions, self.positions)


def solve(game: Game, *, threads: int | None = None, progress: OnProgress = None) -> SearchResult:
    """Find who wins, by visiting every position. `threads` is at most one for each core.

    >>> bg.es.solve(bg.es.Game(6, 5)).winner
    1
    """
    threads = thread_count(threads)
    staircases = staircases_for(game, threads, keeps_table=False)
    return result_of(game, staircases.census(threads, reporter(progress, "searching")))


def result_of(game: Game, census: tuple[bool, int]) -> SearchResult:
    """A game's result, from whether the first player wins and the number of P-positions."""
    first_player_wins, p_positions = census
    winner = 1 if first_player_wins else 2
    return SearchResult(game, winner, deciding_grid(game).positions, p_positions)
