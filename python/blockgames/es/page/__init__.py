"""The game as one web page that needs nothing else. It looks up what the package has solved."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from blockgames._support.files import FilePath, write_text
from blockgames._support.pages import templates
from blockgames.errors import InputError, TooLargeError
from blockgames.es.certificates.files import packed
from blockgames.es.rules.game import Game, deciding_grid
from blockgames.es.rules.grid import Grid
from blockgames.es.search.limits import staircases_for, thread_count
from blockgames.es.strategies.compiled import compiled
from blockgames.es.strategies.drawing import panels_of
from blockgames.es.strategies.family import Family
from blockgames.es.strategies.family_files import families
from blockgames.es.strategies.strategy import Strategy
from blockgames.progress import OnProgress, report

# The largest a and b on offer: as a rule, and when the page's own game is larger.
USUAL_SIDE, LONGEST_SIDE = 25, 50
# The small tables reach (12,12) and take 1 MB together. A large one takes up to 4 MB.
SMALL_TABLE, LARGEST_TABLE = 750_000, 50_000_000
# The smallest board of six rows or more that Player 2 wins, which a class will want to see.
_COUNTEREXAMPLE = Grid(23, 9)


def write_page(game: Game, path: FilePath, *, progress: OnProgress = None) -> None:
    """Write a page on which to play, with a table for `game`, (24,10) and all the small games.

    The page opens at `game`. One that is too large for a table needs a known strategy.
    """
    side = max(game.a, game.b, USUAL_SIDE)
    if side > LONGEST_SIDE:
        raise TooLargeError(f"on a page, a and b can be at most {LONGEST_SIDE}")
    strategies = dict(_strategies(side))
    own = deciding_grid(game)
    if own.positions > LARGEST_TABLE and _key(own) not in strategies:
        raise TooLargeError(
            f"{game} has {own.positions:,} positions and no known strategy; "
            f"a page holds a table of at most {LARGEST_TABLE:,}"
        )
    grids = (Grid(width, height) for width in range(side) for height in range(width + 1))
    large = _COUNTEREXAMPLE, Grid(max(own), min(own))
    tabled = [g for g in grids if g.positions <= (LARGEST_TABLE if g in large else SMALL_TABLE)]
    data = {
        "game": {"a": game.a, "b": game.b, "normal": game.normal},
        "largestTable": LARGEST_TABLE,
        "tables": dict(_tables(tabled, progress)),
        "strategies": strategies,
        "families": {name: _described(family) for name, family in families().items()},
    }
    page = templates(__name__).get_template("page.html")
    write_text(path, page.render(data=data, sides=range(2, side + 1)))


def _key(grid: Grid) -> str:
    return f"{grid.width}x{grid.height}"


def _game_on(grid: Grid) -> Game:
    """A game that this grid decides. Only in normal play can the grid be empty."""
    return Game(grid.width + 2, grid.height + 2, normal=True)


def _tables(grids: list[Grid], progress: OnProgress) -> Iterator[tuple[str, str]]:
    threads = thread_count(None)
    for done, grid in enumerate(grids):
        report(progress, "solving boards", done, len(grids))
        table = staircases_for(_game_on(grid), threads, keeps_table=True).table(threads, None)
        yield _key(grid), packed(table.bits())


def _strategies(side: int) -> Iterator[tuple[str, tuple[str, bool]]]:
    """For each grid that has a family: its name, and whether the grid is turned for it."""
    for grid in map(Grid._make, product(range(side), repeat=2)):
        with suppress(InputError):
            strategy = Strategy(_game_on(grid))
            if strategy.family:
                yield _key(grid), (strategy.family.name, strategy.is_turned)


def _described(family: Family) -> dict[str, Any]:
    panels = zip(family.shapes, panels_of(compiled(family).shapes), strict=True)
    return {
        "winner": family.winner,
        "shapes": [{"text": text} | panel._asdict() for text, panel in panels],
        "states": [(name, row.split()) for name, row in family.states.items()],
        "accept": family.accept.split(),
    }
