"""How large a search is, and whether this machine has the cores and the memory for it."""

from blockgames import _native
from blockgames._support.machine import require_memory
from blockgames._support.numbers import whole
from blockgames.errors import TooLargeError
from blockgames.es.rules.game import Game, deciding_grid

# No machine holds a search of 10**16 positions, and their ranks would soon outgrow 64 bits.
_MOST_DIGITS = 16
# A thin board takes little memory, so its limit is one of time: half an hour at five rows.
_MOST_THIN_DIGITS = 13

THIN_HEIGHTS = range(2, 7)
"""The heights at which one pass solves many widths most quickly. One board of six rows is swept."""


def thread_count(threads: int | None) -> int:
    """How many threads a search will use: as many as asked, but at most one for each core."""
    cores = _native.processors()
    return cores if threads is None else min(cores, whole(threads, "threads", least=1))


def staircases_for(game: Game, threads: int, *, keeps_table: bool) -> _native.Staircases:
    """The deciding board, turned to be no taller than wide, if the machine can search it."""
    staircases, positions = _numbered(game), deciding_grid(game).positions
    work = f"{'a table of' if keeps_table else 'searching'} the {positions:,} positions"
    require_memory(staircases.memory(threads, keeps_table), f"{game}: {work}")
    return staircases


def thin_staircases_for(game: Game) -> _native.Staircases:
    """The like for one pass through a thin board and all the narrower ones."""
    staircases = _numbered(game)
    require_memory(staircases.thin_memory(), f"{game}: searching it and the narrower boards")
    return staircases


def _numbered(game: Game) -> _native.Staircases:
    grid = deciding_grid(game)
    height, width = sorted(grid)
    digits = grid.log_positions
    if height in THIN_HEIGHTS and digits > _MOST_THIN_DIGITS:
        raise TooLargeError(
            f"{game}: the board has {10**digits:.1e} positions, "
            f"and one so thin is searched up to 1e+{_MOST_THIN_DIGITS}"
        )
    if digits > _MOST_DIGITS:
        # A search keeps no less than about a twentieth of a bit for each position.
        raise TooLargeError(
            f"{game}: searching some 10^{digits:.0f} positions "
            f"needs about 10^{digits - 11:.0f} GB of memory"
        )
    return _native.Staircases(width, height)


def require_room_for(game: Game, *figures: str) -> None:
    """Refuse a game whose table, and these figures for each position, would not fit."""
    staircases_for(game, 1, keeps_table=True)
    size = 4 * len(figures) * deciding_grid(game).positions
    require_memory(size, f"{game}: finding the {' and '.join(figures)}")
