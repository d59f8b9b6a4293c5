"""Winners over a range of games that are played with one finite deck."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted, whole
from blockgames._support.tables import Table, Tabular, write_csv
from blockgames.es.rules.game import Game
from blockgames.es.search.deck import MOST_CARDS, DeckResult, checked_deck, solve_deck
from blockgames.es.search.ranges import games_between
from blockgames.progress import OnProgress

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True)
class DeckSurvey(Tabular):
    """The solved games of a range of sizes, all with the same cards."""

    results: tuple[DeckResult, ...]
    """The result of each game, in order of b and then of a."""

    def write_csv(self, path: FilePath) -> None:
        """Write a CSV row for each game, whose winner is 1, 2 or "draw"."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        play = "normal" if self.results[0].game.normal else "misere"
        rows = ((r.game.a, r.game.b, play, r.cards, r.winner or "draw") for r in self.results)
        return Table(["a", "b", "play", "cards", "winner"], rows)

    def __repr__(self) -> str:
        return f"<DeckSurvey of {counted(len(self.results), 'game')}>"


def survey_deck(
    a: Iterable[int] | int,
    b: Iterable[int] | int,
    cards: int,
    *,
    normal: bool = False,
    executor: "Executor | None" = None,
    checkpoint: FilePath | None = None,
    progress: OnProgress = None,
) -> DeckSurvey:
    """Solve every a with every b, where the entries are the cards 1 to `cards`.

    The `executor` and the `checkpoint` are as in `survey`.
    """
    from blockgames._support.jobs import run_jobs

    games = games_between(a, b, normal=normal)
    cards = whole(cards, "cards", least=1, most=MOST_CARDS)
    if executor is None:
        checked_deck(games[-1], cards)
    jobs = {f"{game.a},{game.b},{game.normal},{cards}": game for game in games}
    found = run_jobs(
        partial(_solve, cards=cards),
        jobs,
        task="solving decks",
        decode=_checked,
        executor=executor,
        checkpoint=checkpoint,
        progress=progress,
    )
    return DeckSurvey(tuple(DeckResult(game, cards, *found[key]) for key, game in jobs.items()))


def _solve(game: Game, cards: int) -> dict[str, object]:
    result = solve_deck(game, cards)
    return {"winner": result.winner, "winners": result.winners, "positions": result.positions}


def _checked(stored: Any) -> tuple[int | None, tuple[int | None, ...], int]:
    winner, *winners = ({1: 1, 2: 2, None: None}[w] for w in (stored["winner"], *stored["winners"]))
    return winner, tuple(winners), whole(stored["positions"], "a count", least=1)
