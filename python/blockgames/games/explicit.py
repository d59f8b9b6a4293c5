"""What the games that are given payoff by payoff share."""

from abc import abstractmethod
from collections.abc import Callable

from blockgames._native import SparseMatrix
from blockgames.engine.model.form import Labels, Mask
from blockgames.engine.model.game import Game
from blockgames.engine.results import walk
from blockgames.engine.results.certificate import Certificate
from blockgames.engine.results.file_format import NamedStrategy
from blockgames.engine.results.solution import Solution
from blockgames.progress import OnProgress


class ExplicitGame(Game[Solution]):
    """A game whose operator is a stored matrix."""

    _solution_type = Solution

    @property
    @abstractmethod
    def _labels(self) -> tuple[Labels, Labels]: ...

    def _count_sets(self, player: int) -> int:
        return len(self._labels[player])

    def _undominated(self, sharp: bool, report: Callable[[int, int], None]) -> tuple[Mask, Mask]:
        matrix = self._form.operator
        assert isinstance(matrix, SparseMatrix)
        return matrix.undominated(self._form.spaces, sharp, report)

    def _guarantees_by_enumeration(
        self, strategies: tuple[NamedStrategy, NamedStrategy], progress: OnProgress
    ) -> Certificate | None:
        if self._leaves() > walk.MOST_LEAVES:
            return None
        return walk.guarantees(self._nodes(), self._labels, strategies, progress)
