"""The base of the games that can be written out as a tree."""

from abc import abstractmethod

from blockgames.engine import Enumerable, Exportable, Labels, Prunable, Savable, SavedStrategy
from blockgames.engine.model.game import Game
from blockgames.engine.results import walk
from blockgames.engine.results.certificate import Certificate
from blockgames.engine.results.solution import Solution
from blockgames.progress import OnProgress


class ExplicitGame(Game[Solution], Savable, Enumerable, Exportable, Prunable):
    """A game whose every payoff can be listed. It has every ability."""

    _players: tuple[str, str]

    @property
    def players(self) -> tuple[str, str]:
        """The players' names, the first player's first."""
        return self._players

    @property
    @abstractmethod
    def _labels(self) -> tuple[Labels, Labels]: ...

    def count_sets(self, player: int) -> int:
        return len(self._labels[player])

    def enumerate_guarantees(
        self, strategies: tuple[SavedStrategy, SavedStrategy], progress: OnProgress
    ) -> Certificate | None:
        if self.count_leaves() > walk.MOST_LEAVES:
            return None
        return walk.guarantees(self.nodes(), self._labels, strategies, progress)
