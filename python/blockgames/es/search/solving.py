"""Solves a whole board, without keeping its positions."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb, lgamma, log

from blockgames import _native
from blockgames._support.machine import require_memory
from blockgames._support.numbers import whole
from blockgames.errors import TooLargeError
from blockgames.es.rules.game import Game
from blockgames.progress import OnProgress, reporter

# No machine holds a search of 10**16 positions, and their ranks would soon outgrow 64 bits.
_MOST_DIGITS = 16


@dataclass(frozen=True)
class SearchResult:
    """The exact outcome of a game. The counts are of the board that decides it."""

    game: Game
    """The game that was solved."""
    winner: int
    """1 or 2."""
    positions: int
    """With the empty board and the full one."""
    p_positions: int
    """Those that are lost for the player to move."""

    @property
    def p_share(self) -> Fraction:
        """The share of the positions that are P-positions."""
        return Fraction(self.p_positions, self.positions)


def solve(game: Game, *, threads: int | None = None, progress: OnProgress = None) -> SearchResult:
    """Find who wins, by visiting every position. `threads` is at most one for each core."""
    threads = thread_count(threads)
    staircases = staircases_for(game, threads, keeps_table=False)
    return result_of(game, staircases.census(threads, reporter(progress, "searching")))


def result_of(game: Game, census: tuple[bool, int]) -> SearchResult:
    """The result, from whether the first player wins and the number of P-positions."""
    first_player_wins, p_positions = census
    return SearchResult(game, 1 if first_player_wins else 2, count_positions(game), p_positions)


def count_positions(game: Game) -> int:
    """The staircases in the deciding board."""
    width, height = game.deciding_size
    return comb(width + height, height)


def log_positions(game: Game) -> float:
    """Their logarithm to base 10, which is quick to find at any size."""
    return log_staircases(*game.deciding_size)


def log_staircases(width: int, height: int) -> float:
    """The same for any board."""
    return (lgamma(width + height + 1) - lgamma(width + 1) - lgamma(height + 1)) / log(10)


def thread_count(threads: int | None) -> int:
    """The threads that a search will use."""
    cores = _native.processors()
    return cores if threads is None else min(cores, whole(threads, "threads", least=1))


def staircases_for(game: Game, threads: int, *, keeps_table: bool) -> _native.Staircases:
    """The deciding board, turned to be no taller than wide, if the machine can search it."""
    height, width = sorted(game.deciding_size)
    if (digits := log_positions(game)) > _MOST_DIGITS:
        # A search keeps no less than about a twentieth of a bit for each position.
        raise TooLargeError(
            f"{game}: searching some 10^{digits:.0f} positions "
            f"needs about 10^{digits - 11:.0f} GB of memory"
        )
    staircases = _native.Staircases(width, height)
    work = f"{'a table of' if keeps_table else 'searching'} the {count_positions(game):,} positions"
    require_memory(staircases.memory(threads, keeps_table), f"{game}: {work}")
    return staircases
