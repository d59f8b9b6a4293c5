"""Who played whom on which deal, and with what score."""

from array import array
from collections.abc import Hashable, Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted, excerpt
from blockgames._support.read_only import ReadOnly
from blockgames._support.tables import Rounded, Table, Tabular, write_csv
from blockgames.errors import InputError, TooLargeError

MOST_PLAYERS = 6_000
LARGEST_SCORE = 1e100


class Schedule(Tabular):
    """Games, each a deal with the player in the first seat and the one in the second."""

    def __init__(self, games: Iterable[tuple[Hashable, Hashable, Hashable]]) -> None:
        deals: dict[str, int] = {}
        players: dict[str, int] = {}
        numbers = array("i")
        for deal, one, other in games:
            # NaN, which is how a data frame marks an empty cell, is not equal to itself.
            if None in (deal, one, other) or deal != deal or one != one or other != other:
                raise InputError(f"row {len(numbers) // 3 + 1}: the deal or a player is missing")
            if (first := str(one)) == (second := str(other)):
                raise InputError(f"{excerpt(first)} is in both seats on deal {deal}")
            numbers.append(deals.setdefault(str(deal), len(deals)))
            numbers.append(players.setdefault(first, len(players)))
            numbers.append(players.setdefault(second, len(players)))
            if len(players) > MOST_PLAYERS:
                raise TooLargeError(f"there are more than {MOST_PLAYERS:,} players")
        if not numbers:
            raise InputError("there are no games")
        self.deals: tuple[str, ...] = tuple(deals)
        """The names of the deals, in the order of their first games."""
        self.players: tuple[str, ...] = tuple(players)
        """The names of the players, in the order of their first games."""
        self.indices: NDArray[np.intc] = np.array(numbers).reshape(-1, 3)
        """The games as a read-only array, with a row for each.

        A row has the deal's index in `deals`, and then each seat's index in `players`.
        """
        self.indices.flags.writeable = False

    def __len__(self) -> int:
        return len(self.indices)

    def games(self) -> Iterator[tuple[str, str, str]]:
        """Each game's deal, first player and second player."""
        for deal, first, second in zip(*self.indices.T, strict=True):
            yield self.deals[deal], self.players[first], self.players[second]

    def write_csv(self, path: FilePath) -> None:
        """Write a CSV row for each game: its deal, its two players, and any score."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        return Table(["deal", "first", "second"], self.games())

    def __repr__(self) -> str:
        games, deals = counted(len(self), "game"), counted(len(self.deals), "deal")
        size = f"{games}, {deals}, {len(self.players):,} players"
        return f"<{type(self).__name__}: {size}>"


class Results(Schedule):
    """A schedule with each game's score to the first seat, which is North-South in bridge."""

    def __init__(
        self,
        games: Iterable[tuple[Hashable, Hashable, Hashable, float]],
        *,
        names: Mapping[str, str] | None = None,
        is_pairs_event: bool = False,
    ) -> None:
        scores = array("d")

        def without_scores() -> Iterator[tuple[Hashable, Hashable, Hashable]]:
            for row, game in enumerate(games, 1):
                try:
                    deal, first, second, score = game
                    scores.append(score)
                except (TypeError, ValueError, OverflowError):
                    cause = "is not a deal, two players and a number"
                    raise InputError(f"row {row}: {excerpt(repr(game))} {cause}") from None
                if not abs(scores[-1]) < LARGEST_SCORE:
                    raise InputError(f"row {row}: the score {score} is not a usable number")
                yield deal, first, second

        super().__init__(without_scores())
        self._scores = np.array(scores)
        self.names: Mapping[str, str] = ReadOnly(
            {pair: names[pair] for pair in self.players if names and pair in names}
        )
        """The people in each pair that is known by its number, as far as they are known."""
        self.is_pairs_event: bool = is_pairs_event
        """Whether the games come from a club's travellers, so that a fit gives percentages too."""

    @property
    def scores(self) -> list[float]:
        """Each game's score to the first seat, in the order of `games`."""
        scores: list[float] = self._scores.tolist()
        return scores

    def _tabulate(self) -> Table:
        rows = ([*g, Rounded.of(s)] for g, s in zip(self.games(), self._scores, strict=True))
        return Table(["deal", "first", "second", "score"], rows)


class Roster:
    """Finds the players of a schedule by name."""

    def __init__(self, schedule: Schedule) -> None:
        self._indices = {name: index for index, name in enumerate(schedule.players)}

    def index(self, player: object) -> int:
        """A player's index in the schedule's `players`. A number is taken for its text."""
        if str(player) not in self._indices:
            raise InputError(f"there is no player {player!r}")
        return self._indices[str(player)]
