"""The linear model: score = the deal's luck + first player's skill - second's + noise.

Taking each deal's mean out of the rows removes the luck, and leaves a system with one row a player.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from blockgames._support.machine import require_memory
from blockgames.duplicate.results import Schedule

Floats = NDArray[np.float64]

_ZERO = 1e-10
# A deal with more than this share of the players is multiplied out as a dense row.
_DENSE, _DENSE_ROWS = 0.03, 2_000


class Model:
    """What a schedule can tell, whatever the scores. With `pooled`, the deals are ignored."""

    def __init__(self, schedule: Schedule, *, pooled: bool = False) -> None:
        games, players = len(schedule), len(schedule.players)
        require_memory(40 * players**2, f"a tournament of {players:,} players")
        self._players = schedule.indices[:, 1:]
        seats = self._players.flatten()
        starts = np.arange(0, 2 * games + 1, 2)
        self._seats = sparse.csr_array(
            (np.tile([1.0, -1.0], games), seats, starts), (games, players)
        )
        self._deal = np.zeros(games, dtype=np.int32) if pooled else schedule.indices[:, 0]
        self._tables = np.bincount(self._deal)
        between = self._squares_by_deal(1 / np.sqrt(self._tables[self._deal]))
        values, vectors = np.linalg.eigh((self._seats.T @ self._seats).toarray() - between)
        is_known = values > _ZERO * max(values[-1], 1)
        self.rank = int(is_known.sum())
        """The number of independent comparisons between players."""
        self.freedom = games - len(self._tables) - self.rank
        """The degrees of freedom that are left for the noise."""
        self.group = _equal_rows(vectors[:, ~is_known])
        """Each player's group. Two players can be compared if they are in the same one."""
        root = vectors[:, is_known] / np.sqrt(values[is_known])
        self.inverse: Floats = root @ root.T
        """The skills' covariance, as a multiple of one game's variance."""

    def deal_means(self, values: Floats) -> Floats:
        """The mean of something over each deal's games."""
        return np.bincount(self._deal, values) / self._tables

    def within_deals(self, values: Floats) -> Floats:
        """Each game's value less its deal's mean."""
        return values - self.deal_means(values)[self._deal]

    def solve(self, scores: Floats) -> tuple[Floats, Floats]:
        """The least-squares skills, and each score less the part that they explain."""
        skills = self.inverse @ (self._seats.T @ self.within_deals(scores))
        return skills, scores - self._seats @ skills

    def robust_covariance(self, residuals: Floats) -> Floats:
        """The skills' covariance if only deals are independent, and not the games on one deal."""
        deals = self.shared_deals
        return self.inverse @ self._squares_by_deal(residuals) @ self.inverse * deals / (deals - 1)

    def first_replay(self) -> tuple[int, int] | None:
        """A deal and a player who has it twice in the same seat, if there are any."""
        players = self._seats.shape[1]
        for seat in (self._deal.astype(np.int64)[:, None] * players + self._players).T:
            keys, times = np.unique(seat, return_counts=True)
            if len(keys) < len(seat):
                return divmod(int(keys[times.argmax()]), int(players))
        return None

    @property
    def shared_deals(self) -> int:
        """How many deals were played more than once. The others tell nothing."""
        return int((self._tables > 1).sum())

    def _squares_by_deal(self, weights: Floats) -> Floats:
        """The sum over the deals of u uᵀ, where u is the weighted sum of a deal's rows."""
        games = np.arange(len(weights))
        sums = (sparse.csr_array((weights, (self._deal, games))) @ self._seats).tocsr()
        is_dense = np.diff(sums.indptr) > _DENSE * sums.shape[1] + 8
        few, many = sums[~is_dense], sums[is_dense]
        total: Floats = (few.T @ few).toarray()
        for start in range(0, many.shape[0], _DENSE_ROWS):
            rows = many[start : start + _DENSE_ROWS].toarray()
            total += rows.T @ rows
        return total


def _equal_rows(null_space: Floats) -> NDArray[np.intp]:
    """A difference of two skills can be estimated when it is orthogonal to the null space."""
    marks = null_space @ np.random.default_rng(0).standard_normal((null_space.shape[1], 3))
    group = np.full(len(marks), -1)
    while len(rest := np.flatnonzero(group < 0)):
        group[rest[np.abs(marks[rest] - marks[rest[0]]).max(axis=1) < 1e-6]] = group.max() + 1
    return group
