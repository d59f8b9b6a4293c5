"""A numerical mixed solution for divisible strength, where the closed form is no saddle point.

It is the double oracle method with a search for each best reply. The game between the formations
so far spreads its weight over clusters of near copies, and each cluster is merged into its mean.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from blockgames.engine.solvers.loop import restrict_and_admit
from blockgames.engine.solvers.matrices import Weights, estimate_matrix_game
from blockgames.progress import OnProgress, report
from blockgames.teamball.ball import Flags, Floats
from blockgames.teamball.divisible import ascent
from blockgames.teamball.divisible.ascent import Opposition
from blockgames.teamball.solution import Mixture, SaddlePoint, TeamballSolution

_MOST_ROUNDS = 60
_ENOUGH = 1e-6  # The gap in log odds, which is at least four times the gap in chance.
_RANDOM_STARTS = 4
_FINAL_STARTS = 256
_KEPT = 100
_SLIVER = math.log(1e-7)
_NOTHING = 1e-30


@dataclass(frozen=True)
class _Trial:
    """A team's mixture as its opponent faces it, and the log odds of the best reply found."""

    opposition: Opposition
    concedes: float


def solve_mixed(
    saddle: SaddlePoint, strengths: tuple[Fraction, Fraction], power: float, progress: OnProgress
) -> TeamballSolution:
    """Improve on the closed form until the gap is small or the rounds run out."""
    pools = _Pools(saddle, strengths, power)
    restrict_and_admit(pools, progress, stage="mixing formations", most_rounds=_MOST_ROUNDS)
    report(progress, "searching for best replies")
    best, closed, slack = pools.best, pools.closed, max(_ENOUGH, pools.gap) / 4
    tidy = [_tidied(best[p], closed[1 - p], best[1 - p].opposition, slack) for p in range(2)]
    return _measured(tidy, closed, strengths, saddle)


class _Pools:
    """The restriction to the formations found so far. It begins with the closed form alone."""

    def __init__(
        self, saddle: SaddlePoint, strengths: tuple[Fraction, Fraction], power: float
    ) -> None:
        lead = math.log(strengths[0] / strengths[1])
        teams = zip(saddle.formations, strengths, (-lead, lead), strict=True)
        self._faced = [
            Opposition(np.log([[float(s / total) for s in formation]]), np.ones(1), edge, power)
            for formation, total, edge in teams
        ]
        self._pools = [opposition.formations for opposition in self._faced]
        self._scale = float(min(saddle.value, 1 - saddle.value))
        self._rounds = 0
        self.closed = [pool[0] for pool in self._pools]
        self.best = [_Trial(opposition, math.inf) for opposition in self._faced]
        """Each team's mixture that has conceded least."""

    @property
    def gap(self) -> float:
        return self.best[0].concedes + self.best[1].concedes

    def solve(self) -> list[Opposition]:
        faced, pools = self._faced, self._pools
        if self._rounds:
            self._scale, weights = _solve_pools(pools, faced, self._scale)
            # Merging formations that should stay apart would stall, so the radius varies.
            radius = min(0.1, 10 * self.gap**0.5) * (0, 1, 0.3)[self._rounds % 3]
            for team in range(2):
                faced[team] = _merged(faced[team], pools[team], weights[team], radius)
                recent = range(max(0, len(pools[team]) - _KEPT), len(pools[team]))
                kept = pools[team][sorted({*weights[team], *recent})]
                pools[team] = _joined(kept, faced[team].formations)
        return faced

    def admit(self, answer: list[Opposition]) -> bool:
        for team, other in ((0, 1), (1, 0)):
            starts = _starts(self.closed[other], answer[other], _RANDOM_STARTS, seed=self._rounds)
            summits, heights = ascent.climb(answer[team], starts)
            if heights.max() < self.best[team].concedes:
                self.best[team] = _Trial(answer[team], float(heights.max()))
            found = _cleared(answer[team], summits, heights)
            self._pools[other] = _joined(self._pools[other], found)
        self._rounds += 1
        return self.gap >= _ENOUGH


def _tidied(trial: _Trial, closed: Floats, replying: Opposition, slack: float) -> Opposition:
    """The mixture in as few formations as concede little more."""
    mixture = trial.opposition
    starts = _starts(closed, replying, _RANDOM_STARTS, seed=0)
    weights = dict(enumerate(mixture.weights.tolist()))
    for radius in (0.1, 0.03, 0.01, 0.001, 0.0001):
        merged = _merged(mixture, mixture.formations, weights, radius)
        if len(merged.weights) == len(weights):
            break
        if ascent.climb(merged, starts)[1].max() < trial.concedes + slack:
            return merged
    return mixture


def _starts(closed: Floats, current: Opposition, random: int, seed: int) -> Floats:
    # An empty sector gets a sliver, from which it can grow.
    played = np.maximum(current.formations, _SLIVER)
    scattered = ascent.scattered(len(closed), random, seed)
    return np.concatenate([closed[None], ascent.variations(closed), played, scattered])


def _cleared(opposition: Opposition, summits: Floats, heights: Floats) -> Floats:
    """The summits, the best first, with their rear sectors emptied of slivers that do no good."""
    slivers = (summits < _SLIVER) & _in_rear(summits)
    emptied = ascent.normalised(np.where(slivers, ascent.EMPTY, summits))
    harmless = opposition.log_odds(emptied)[0] > heights - _ENOUGH / 100
    return np.where(harmless[:, None], emptied, summits)[np.argsort(-heights)]


def _in_rear(formations: Floats) -> Flags:
    """Only these sectors are ever emptied, so two empty sectors never meet."""
    sectors: int = formations.shape[-1]
    return np.arange(sectors) < sectors // 2


def _joined(pool: Floats, new: Floats) -> Floats:
    for formation in new:
        if _distances(pool, formation).min() > 1e-5:
            pool = np.concatenate([pool, formation[None]])
    return pool


def _distances(formations: Floats, formation: Floats) -> Floats:
    """Hellinger's distance, in which small shares count as they do in the odds."""
    distances: Floats = np.linalg.norm(np.exp(formations / 2) - np.exp(formation / 2), axis=-1)
    return distances


def _solve_pools(
    pools: list[Floats], faced: list[Opposition], scale: float
) -> tuple[float, tuple[Weights, Weights]]:
    """The weaker team's chance, which should be near `scale`, and both teams' weights."""
    strong = int(faced[1].lead < 0)
    odds, _ = replace(faced[strong], formations=pools[strong]).each(pools[1 - strong])
    value, weights = estimate_matrix_game(_chances(odds) / scale)
    return value * scale or scale, weights if strong else weights[::-1]


def _merged(previous: Opposition, pool: Floats, weights: Weights, radius: float) -> Opposition:
    clusters: list[list[int]] = []
    for index in sorted(weights, key=lambda at: -weights[at]):
        near = [c for c in clusters if _distances(pool[c[0]], pool[index]) < radius]
        if near:
            near[0].append(index)
        else:
            clusters.append([index])
    masses = [np.array([weights[at] for at in cluster]) for cluster in clusters]
    means = np.array(
        [m @ np.exp(pool[cluster]) / m.sum() for m, cluster in zip(masses, clusters, strict=True)]
    )
    nothing = (means < _NOTHING) & _in_rear(means)
    logs = np.log(means, where=~nothing, out=np.full_like(means, ascent.EMPTY))
    return replace(previous, formations=logs, weights=np.array([m.sum() for m in masses]))


def _measured(
    faced: list[Opposition],
    closed: list[Floats],
    strengths: tuple[Fraction, Fraction],
    saddle: SaddlePoint,
) -> TeamballSolution:
    """The solution, with bounds from a wider search than the one that shaped it."""
    by_b, by_a = (
        ascent.climb(faced[team], _starts(closed[other], faced[other], _FINAL_STARTS, _MOST_ROUNDS))
        for team, other in ((0, 1), (1, 0))
    )
    value = float(faced[0].weights @ _chances(faced[1].log_odds(faced[0].formations)[0]))
    first, second = (
        Mixture(
            {
                tuple((float(total) * np.exp(logs)).tolist()): float(weight)
                for logs, weight in zip(team.formations, team.weights, strict=True)
            }
        )
        for team, total in zip(faced, strengths, strict=True)
    )
    return TeamballSolution(
        value=value,
        strategies=(first, second),
        lower=min(value, float(_chances(-by_b[1]).min())),
        upper=max(value, float(_chances(by_a[1]).max())),
        certified=False,
        pure=None,
        formation_counts=None,
        saddle_point=saddle,
    )


def _chances(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds))
