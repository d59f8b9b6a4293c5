"""Standard schedules. Each deal here stands for one round's set of boards."""

from itertools import combinations

import numpy as np

from blockgames._support.numbers import whole
from blockgames.duplicate.results import Schedule
from blockgames.errors import InputError, TooLargeError

MOST_TABLES, MOST_PLAYERS = 500, 1_000
_SEATINGS_TRIED = 4_000


def mitchell(tables: int, *, rounds: int | None = None, switches: int = 0) -> Schedule:
    """A Mitchell movement: North-South stay, East-West move up and the boards move down.

    In the last `switches` rounds the pairs change direction. With an even number of tables,
    East-West skip one halfway, so there is one round fewer.
    """
    tables = _count(tables, "tables", 3, MOST_TABLES)
    most = tables if tables % 2 else tables - 1
    rounds = most if rounds is None else _count(rounds, "rounds", 1, most)
    switches = _count(switches, "switches", 0, rounds)
    games = []
    for turn, table in np.ndindex(rounds, tables):
        skip = tables % 2 == 0 and 2 * turn >= tables
        pairs = f"NS {table + 1}", f"EW {(table - turn - skip) % tables + 1}"
        first, second = pairs[::-1] if turn >= rounds - switches else pairs
        games.append(((table + turn) % tables + 1, first, second))
    return Schedule(games)


def howell(tables: int) -> Schedule:
    """A Howell movement, in which every pair meets every other once.

    In each round all the tables play the same boards.
    """
    rounds = 2 * _count(tables, "tables", 2, MOST_TABLES) - 1
    firsts = _most_even_seating(rounds)
    games = []
    for turn in range(rounds):
        games.append((turn + 1, rounds + 1, turn + 1))
        games += ((turn + 1, (turn + n) % rounds + 1, (turn - n) % rounds + 1) for n in firsts)
    return Schedule(games)


def round_robin(players: int) -> Schedule:
    """A schedule in which every two players have a deal of their own, played from both seats."""
    pairs = combinations(range(1, _count(players, "players", 2, MOST_PLAYERS) + 1), 2)
    return Schedule(
        (deal, *seats) for deal, pair in enumerate(pairs, 1) for seats in (pair, pair[::-1])
    )


def _most_even_seating(rounds: int) -> list[int]:
    """Pair n meets pair -n. Seat them so that every two pairs share a direction about as often.

    That is a flat spectrum. The squares give one exactly if `rounds` is a prime of the form 4k + 3.
    """
    half = np.arange(1, rounds // 2 + 1)
    squares = np.where(np.isin(half, half**2 % rounds), 1, -1)
    others = np.random.default_rng(0).choice([1, -1], (_SEATINGS_TRIED, len(half)))
    signs = np.vstack([squares, others])
    directions = np.hstack([-np.ones((len(signs), 1)), signs, -signs[:, ::-1]])
    unevenness = (np.abs(np.fft.fft(directions)) ** 4).sum(axis=1).round()
    return [int(n) for n in half * signs[unevenness.argmin()]]


def _count(value: int, what: str, least: int, most: int) -> int:
    if whole(value, what, least=least) > most:
        error = TooLargeError if what in ("tables", "players") else InputError
        raise error(f"{what} can be at most {most:,}")
    return int(value)
