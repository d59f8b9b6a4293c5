"""Lists the games of a table or a census, in order of b and then of a."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice, takewhile
from typing import TypeAlias

from blockgames._support.numbers import whole
from blockgames.errors import InputError, TooLargeError
from blockgames.es.rules.game import Game, deciding_grid

MOST_GAMES = 100_000

_FIRST_OPEN_B = 6
_MOST_POSITIONS = 10**16

Sizes: TypeAlias = Iterable[int] | int


def games_between(a: Sizes, b: Sizes, *, normal: bool) -> list[Game]:
    """Every a with every b."""
    a, b = _listed(a), _listed(b)
    _limit(len(a) * len(b))
    if not (a and b):
        raise InputError("the range of a or of b is empty")
    return [Game(columns, rows, normal=normal) for rows in b for columns in a]


def games_up_to(positions: int, b: Sizes | None, *, normal: bool) -> list[Game]:
    """The games with a >= b whose deciding boards have at most so many positions."""
    most = whole(positions, "positions", least=1, most=_MOST_POSITIONS)

    def fits(game: Game) -> bool:
        grid = deciding_grid(game)
        return grid.log_positions < len(str(most)) + 1 and grid.positions <= most

    def widening(square: Game) -> Iterator[Game]:
        return takewhile(fits, (Game(a, square.b, normal=normal) for a in count(square.a)))

    # With any smaller b the deciding board is empty, and there would be no end to the games.
    sides = (
        count(_FIRST_OPEN_B) if b is None else [whole(n, "b", least=2 + normal) for n in _listed(b)]
    )
    if not sides:
        raise InputError("the range of b is empty")
    squares = takewhile(fits, (Game(side, side, normal=normal) for side in sides))
    games = list(islice(chain.from_iterable(map(widening, squares)), MOST_GAMES + 1))
    _limit(len(games))
    if not games:
        raise InputError(f"no board with a ≥ b in that range has as few as {most:,} positions")
    return games


def _listed(sizes: Sizes) -> list[int]:
    return sorted(set(islice(sizes if isinstance(sizes, Iterable) else [sizes], MOST_GAMES + 1)))


def _limit(games: int) -> None:
    if games > MOST_GAMES:
        raise TooLargeError(f"a table has at most {MOST_GAMES:,} games")
