"""Winners and shares of P-positions over a range of boards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted, whole
from blockgames._support.tables import Table, Tabular, write_csv
from blockgames.es.rules.game import Game, closing_entries, deciding_grid
from blockgames.es.search.analysis import Analysis
from blockgames.es.search.limits import (
    THIN_HEIGHTS,
    require_room_for,
    staircases_for,
    thin_staircases_for,
    thread_count,
)
from blockgames.es.search.plots import plot_survey
from blockgames.es.search.ranges import Sizes, games_between, games_up_to
from blockgames.es.search.solving import SearchResult, result_of, solve
from blockgames.progress import OnProgress

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True)
class Survey(Tabular):
    """The solved games of a range of sizes."""

    results: tuple[SearchResult, ...]
    """The result of each game, in order of b and then of a."""
    lengths: tuple[int, ...] | None = None
    """If they were asked for, each game's entries when the winner hurries and the loser stalls."""

    def write_csv(self, path: FilePath) -> None:
        """Write a CSV row for each game, with its winner and its counts."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        header = ["a", "b", "play", "winner", "positions", "p_positions", "p_share"]
        play = "normal" if self.results[0].game.normal else "misere"
        rows = [
            [r.game.a, r.game.b, play, r.winner, r.positions, r.p_positions, float(r.p_share)]
            for r in self.results
        ]
        if self.lengths is None:
            return Table(header, rows)
        longer = ([*row, length] for row, length in zip(rows, self.lengths, strict=True))
        return Table([*header, "length"], longer)

    def plot(self, path: FilePath) -> None:
        """Draw the share of P-positions, and any lengths, against a. Rings mark Player 2's wins."""
        plot_survey(path, self.results, self.lengths)

    def __repr__(self) -> str:
        return f"<Survey of {counted(len(self.results), 'game')}>"


def survey(
    a: Iterable[int] | int,
    b: Iterable[int] | int,
    *,
    normal: bool = False,
    lengths: bool = False,
    threads: int | None = None,
    executor: "Executor | None" = None,
    checkpoint: FilePath | None = None,
    progress: OnProgress = None,
) -> Survey:
    """Solve every a with every b, the smallest boards first, here or on an `executor`.

    Finished boards are kept in the `checkpoint` file, and those that it holds are not solved again.
    With `lengths`, the length of best play is found too, which is far slower.
    """
    games = games_between(a, b, normal=normal)
    return _solve_all(games, lengths, threads, executor, checkpoint, progress)


def census(
    positions: int,
    b: Sizes | None = None,
    *,
    normal: bool = False,
    threads: int | None = None,
    executor: "Executor | None" = None,
    checkpoint: FilePath | None = None,
    progress: OnProgress = None,
) -> Survey:
    """Solve every game with a >= b whose deciding board has at most so many `positions`.

    Unless `b` is given it runs from 6, where Pudwell's theorem ends. The rest is as in `survey`.
    """
    games = games_up_to(positions, b, normal=normal)
    return _solve_all(games, False, threads, executor, checkpoint, progress)


def _solve_all(
    games: Sequence[Game],
    lengths: bool,
    threads: int | None,
    executor: "Executor | None",
    checkpoint: FilePath | None,
    progress: OnProgress,
) -> Survey:
    from blockgames._support.jobs import run_batches

    batches = _batches(games, together=not lengths)
    if executor is None:
        widest = {min(next(iter(batch.values())).deciding_size): batch for batch in batches}
        for batch in reversed(widest.values()):
            _require_room([*batch.values()], lengths, thread_count(threads))
    found = run_batches(
        partial(_solve_with_lengths if lengths else _solve_batch, threads=threads),
        batches,
        task="finding lengths" if lengths else "solving boards",
        decode=partial(_checked, has_moves=lengths),
        executor=executor,
        checkpoint=checkpoint,
        progress=progress,
    )
    results = tuple(result_of(game, found[_board_of(game)][0]) for game in games)
    entries = tuple(found[_board_of(game)][1] + closing_entries(game) for game in games)
    return Survey(results, entries if lengths else None)


def _board_of(game: Game) -> str:
    """A game's key in a checkpoint. Games with one deciding board, either way round, share it."""
    return "{1}x{0}".format(*sorted(game.deciding_size))


def _batches(games: Iterable[Game], *, together: bool) -> list[dict[str, Game]]:
    """The boards by their keys, from the smallest. Thin ones of one height may go `together`.

    Those are parted at each tenth of the largest one's size, so that a checkpoint keeps some work.
    """
    digits = {game: deciding_grid(game).log_positions for game in games}
    ordered = sorted(digits, key=digits.__getitem__)
    most_digits = {min(game.deciding_size): digits[game] for game in ordered}
    batches: dict[object, dict[str, Game]] = defaultdict(dict)
    for game in ordered:
        key, height = _board_of(game), min(game.deciding_size)
        shared = height, int(most_digits[height] - digits[game])
        batches[shared if together and height in THIN_HEIGHTS else key][key] = game
    return list(batches.values())


def _require_room(batch: list[Game], lengths: bool, threads: int) -> None:
    if lengths:
        require_room_for(batch[-1], "lengths")
    elif len(batch) == 1:
        staircases_for(batch[-1], threads, keeps_table=False)
    else:
        thin_staircases_for(batch[-1])


def _solve_batch(games: list[Game], threads: int | None) -> list[dict[str, int]]:
    if len(games) == 1:
        return [_stored(solve(games[0], threads=threads))]
    by_width = thin_staircases_for(games[-1]).thin_censuses()
    return [_stored(result_of(game, by_width[max(game.deciding_size)])) for game in games]


def _solve_with_lengths(games: list[Game], threads: int | None) -> list[dict[str, int]]:
    analyses = (Analysis(game, lengths=True, threads=threads) for game in games)
    return [_stored(a.result) | {"moves": a.length() - closing_entries(a.game)} for a in analyses]


def _stored(result: SearchResult) -> dict[str, int]:
    return {"winner": result.winner, "p_positions": result.p_positions}


def _checked(stored: Any, *, has_moves: bool) -> tuple[tuple[bool, int], int]:
    """A board's census, and the moves in which best play fills it or else 0."""
    count = whole(stored["p_positions"], "a count", least=1)
    moves = whole(stored["moves"], "a length", least=0) if has_moves else 0
    return ({1: True, 2: False}[stored["winner"]], count), moves
