"""What a schedule will be able to tell, before it is played."""

import warnings
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator

import numpy as np

from blockgames._support.numbers import Number, approximate, exact, whole
from blockgames.duplicate.fitting import read_chance
from blockgames.duplicate.results import Roster, Schedule
from blockgames.errors import InputError, Notice, TooLargeError

_MOST_BOARDS = 10**12


class Design:
    """How well a schedule compares its players, if each deal stands for `boards` boards.

    Variances are those of the estimated difference of two skills, as multiples of one game's.

    >>> mitchell = bg.duplicate.mitchell
    >>> [bg.duplicate.Design(mitchell(7, switches=n)).is_connected for n in (0, 1)]
    [False, True]
    """

    def __init__(
        self, schedule: Schedule | Iterable[tuple[Hashable, Hashable, Hashable]], *, boards: int = 1
    ) -> None:
        from blockgames.duplicate.model import Model

        schedule = schedule if isinstance(schedule, Schedule) else Schedule(schedule)
        self.schedule: Schedule = schedule
        """The schedule that is judged."""
        self.boards: int = whole(boards, "boards", least=1)
        """How many boards each deal stands for."""
        self._roster = Roster(schedule)
        model = Model(schedule)
        self.rank: int = model.rank
        """The number of independent comparisons: if connected, one fewer than the players."""
        self.is_connected: bool = model.rank == len(schedule.players) - 1
        """Whether every two players can be compared. It is not enough that they have all met."""
        names = np.array(schedule.players, dtype=object)
        self.groups: tuple[tuple[str, ...], ...] = tuple(
            tuple(names[model.group == group]) for group in range(model.group.max() + 1)
        )
        """The sets of players who can be compared with each other."""
        own = model.inverse.diagonal()
        self._variances = (own[:, None] + own - 2 * model.inverse) / boards
        self._variances[model.group[:, None] != model.group] = np.nan
        known = self._variances[np.triu(~np.isnan(self._variances), 1)]
        self.variance_summary: tuple[float, float, float] | None = None
        """The least, mean and greatest variance of a comparison, or None if none can be made."""
        if len(known):
            self.variance_summary = float(known.min()), float(known.mean()), float(known.max())

    def variance(self, first: object, second: object) -> float | None:
        """The variance of two players' difference in skill, or None if they cannot be compared."""
        found = self._variances[self._roster.index(first), self._roster.index(second)]
        return None if np.isnan(found) else float(found)

    def variances(self) -> Iterator[tuple[str, str, float | None]]:
        """Every two players, with the `variance` of their comparison."""
        players = self.schedule.players
        for at, first in enumerate(players):
            for second, found in zip(players[at + 1 :], self._variances[at, at + 1 :], strict=True):
                yield first, second, None if np.isnan(found) else float(found)

    def deals_needed(
        self, difference: Number, sd: Number, *, power: Number = 0.8, confidence: Number = 0.95
    ) -> int:
        """The fewest deals, in whole copies of the schedule, that show a difference in skill.

        A two-sided t test then finds it with chance `power`, in the hardest comparison that can be
        made. `sd` is the residual standard deviation of one game.
        """
        from scipy import stats

        gap, noise = exact(difference, "difference"), exact(sd, "sd")
        if ("%" in str(difference)) != ("%" in str(sd)):
            read = f"difference was read as {approximate(gap)} and sd as {approximate(noise)}"
            warnings.warn(f"{read}; match points need no % sign", Notice, stacklevel=2)
        if not (gap > 0 and noise > 0 and 1e-9 < gap / noise < 1e9):
            raise InputError("difference and sd must be positive, and within a factor of a billion")
        power, level = read_chance(power, "power"), 1 - read_chance(confidence, "confidence")
        if self.variance_summary is None:
            raise InputError("no number of deals will do: this schedule compares no two players")
        shift = float(gap / noise) / (self.variance_summary[2] * self.boards) ** 0.5
        deals = len(self.schedule.deals)

        def is_enough(copies: int) -> bool:
            if (freedom := copies * (len(self.schedule) - deals) - self.rank) < 1:
                return False
            bar, centre = stats.t.isf(level / 2, freedom), shift * copies**0.5
            return bool(stats.ncf.sf(bar**2, 1, freedom, min(centre**2, 1e8)) >= power)

        if (copies := bisect_left(range(_MOST_BOARDS), True, key=is_enough)) == _MOST_BOARDS:
            raise TooLargeError(f"that needs more than {_MOST_BOARDS:,} copies of the schedule")
        return copies * deals

    def __repr__(self) -> str:
        state = "connected" if self.is_connected else f"in {len(self.groups)} groups"
        return f"<Design for {len(self.schedule.players):,} players, {state}>"
