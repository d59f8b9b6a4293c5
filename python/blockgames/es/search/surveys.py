"""Winners and shares of P-positions over a range of boards."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted, whole
from blockgames._support.plots import drawing
from blockgames._support.tables import Table, Tabular, write_csv
from blockgames.errors import InputError, TooLargeError
from blockgames.es.rules.game import Game, deciding_grid
from blockgames.es.search.limits import staircases_for, thread_count
from blockgames.es.search.solving import SearchResult, result_of, solve
from blockgames.progress import OnProgress

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_GAMES = 100_000

_RING = {"marker": "o", "markersize": 11, "fillstyle": "none", "color": "#c2410c"}


@dataclass(frozen=True)
class Survey(Tabular):
    """The solved games of a range of sizes: every a with every b."""

    results: tuple[SearchResult, ...]
    """The result of each game, in order of b and then of a."""

    def write_csv(self, path: FilePath) -> None:
        """Write a CSV row for each game, with its winner and its counts."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        header = ["a", "b", "play", "winner", "positions", "p_positions", "p_share"]
        play = "normal" if self.results[0].game.normal else "misere"
        rows = (
            (r.game.a, r.game.b, play, r.winner, r.positions, r.p_positions, float(r.p_share))
            for r in self.results
        )
        return Table(header, rows)

    def plot(self, path: FilePath) -> None:
        """Draw the share of P-positions against a for each b, and ring the wins of Player 2."""
        with drawing(path) as figure:
            from matplotlib import colormaps
            from matplotlib.ticker import MaxNLocator

            axes = figure.subplots()
            heights = sorted({result.game.b for result in self.results})
            for at, b in enumerate(heights):
                line = [(r.game.a, float(r.p_share)) for r in self.results if r.game.b == b]
                colour = colormaps["viridis"](0.9 * at / len(heights))
                label = f"b = {b}" if at % (len(heights) // 16 + 1) == 0 else None
                axes.plot(*zip(*line, strict=True), ".-", color=colour, label=label)
            if lost := [(r.game.a, float(r.p_share)) for r in self.results if r.winner == 2]:
                (rings,) = axes.plot(*zip(*lost, strict=True), linestyle="", label="Player 2 wins")
                rings.set(**_RING)
            play = "Normal" if self.results[0].game.normal else "Misère"
            axes.set(
                xlabel="a", ylabel="Share of P-positions", title=f"{play} play", ylim=(0, None)
            )
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
            axes.grid(alpha=0.3)
            figure.legend(loc="outside right upper", fontsize="small")

    def __repr__(self) -> str:
        return f"<Survey of {counted(len(self.results), 'game')}>"


def survey(
    a: Iterable[int] | int,
    b: Iterable[int] | int,
    *,
    normal: bool = False,
    threads: int | None = None,
    executor: "Executor | None" = None,
    checkpoint: FilePath | None = None,
    progress: OnProgress = None,
) -> Survey:
    """Solve every a with every b, the smallest boards first, here or on an `executor`.

    Finished boards are kept in the `checkpoint` file, and those that it holds are not solved again.
    """
    from blockgames._support.jobs import run_jobs

    given = (sizes if isinstance(sizes, Iterable) else [sizes] for sizes in (a, b))
    a, b = (sorted(set(islice(sizes, MOST_GAMES + 1))) for sizes in given)
    if len(a) * len(b) > MOST_GAMES:
        raise TooLargeError(f"a table has at most {MOST_GAMES:,} games")
    games = [Game(columns, rows, normal=normal) for rows in b for columns in a]
    if not games:
        raise InputError("the range of a or of b is empty")
    if executor is None:
        staircases_for(games[-1], thread_count(threads), keeps_table=False)
    smallest_first = sorted(games, key=lambda game: deciding_grid(game).log_positions)
    censuses = run_jobs(
        partial(_census, threads=threads),
        {_board_of(game): game for game in smallest_first},
        task="solving boards",
        decode=_checked,
        executor=executor,
        checkpoint=checkpoint,
        progress=progress,
    )
    return Survey(tuple(result_of(game, censuses[_board_of(game)]) for game in games))


def _board_of(game: Game) -> str:
    """A game's key in a checkpoint. Games with one deciding board, either way round, share it."""
    return "{1}x{0}".format(*sorted(game.deciding_size))


def _census(game: Game, threads: int | None) -> dict[str, int]:
    result = solve(game, threads=threads)
    return {"winner": result.winner, "p_positions": result.p_positions}


def _checked(stored: Any) -> tuple[bool, int]:
    return {1: True, 2: False}[stored["winner"]], whole(stored["p_positions"], "a count", least=1)
