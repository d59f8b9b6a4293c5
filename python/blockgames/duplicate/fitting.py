"""Skills adjusted for opponents and for the luck of the deals. All of it is in floats."""

import warnings
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from blockgames._support.files import FilePath
from blockgames._support.numbers import Number, counted, exact, excerpt
from blockgames._support.read_only import ReadOnly
from blockgames._support.tables import Table, Tabular, write_csv
from blockgames.duplicate.estimates import Estimate, SkillTest
from blockgames.duplicate.plot import plot_ranking
from blockgames.duplicate.results import Results, Roster
from blockgames.duplicate.scales import UNITS, Scale, percentages, rescaled
from blockgames.errors import InputError, Notice


class Fit(Tabular):
    """A fitted tournament. A skill is the gain a deal over an average player of the same group."""

    def __init__(self, results: Results, scale: Scale, confidence: float, *, robust: bool) -> None:
        from scipy import special

        from blockgames.duplicate.model import Model

        self.results: Results = results
        """The games that were fitted."""
        self.scale: Scale = scale
        """The scale on which skills are given."""
        self.confidence: float = confidence
        """The confidence level of the intervals."""
        self._roster = Roster(results)
        model, raw = Model(results), np.array(results.scores)
        scores = rescaled(raw, results.indices[:, 0], scale)
        if model.group.max() + 1 == len(results.players) and not results.is_pairs_event:
            raise InputError("no two players can be compared; too few deals were played twice")
        self._skills, rest = model.solve(scores)
        residuals, self._group = model.within_deals(rest), model.group
        left, total = _squares(residuals, scores), _squares(model.within_deals(scores), scores)
        variance = left / model.freedom if model.freedom else None
        self.residual_sd: float | None = None if variance is None else variance**0.5
        """The standard deviation of one game's noise. None if there are too few games."""
        self.test: SkillTest | None = None
        """The F test of equal skills. None in a robust fit, or with no noise to judge by."""
        if variance and model.rank and not robust:
            f = max(0, total - left) / model.rank / variance
            p = float(special.fdtrc(model.rank, model.freedom, f))
            self.test = SkillTest(f, (model.rank, model.freedom), p)
        if not robust and (replay := model.first_replay()):
            deal, player = excerpt(results.deals[replay[0]]), excerpt(results.players[replay[1]])
            message = f"player {player} has deal {deal} twice in the same seat"
            warnings.warn(
                f"{message}; unless rows are repeated by mistake, try --robust", Notice, 3
            )

        # A robust variance is far too small for a player with few deals, so the larger one counts.
        freedom = min(model.freedom, model.shared_deals - 1) if robust else model.freedom
        self._width = float(special.stdtrit(freedom, (1 + confidence) / 2))
        self._covariances = [] if variance is None or not freedom else [variance * model.inverse]
        if robust and self._covariances:
            self._covariances.append(model.robust_covariance(residuals))
        members = [np.flatnonzero(model.group == group) for group in range(model.group.max() + 1)]
        self.groups: tuple[Mapping[str, Estimate], ...] = tuple(
            self._ranking(own) for own in sorted(members, key=len, reverse=True) if len(own) > 1
        )
        """The sets of players who can be compared with each other, each from the best."""

        # Match points and IMPs have the luck taken out already, so these two use the raw scores.
        _, rest = model.solve(raw)
        self.luck: Mapping[str, float] = ReadOnly(
            dict(zip(results.deals, model.deal_means(rest).tolist(), strict=True))
        )
        """For each deal, the raw score that it gives the first seat between equal players."""
        self.variance_saved: float | None = None
        """The share of the raw scores' unexplained variance that knowing the deals removes."""
        if model.freedom:
            with_deals = _squares(model.within_deals(rest), raw) / model.freedom
            model = Model(results, pooled=True)
            if without := _squares(model.within_deals(model.solve(raw)[1]), raw):
                self.variance_saved = 1 - with_deals * model.freedom / without

    @property
    def unit(self) -> str:
        """What skills are measured in on the fit's scale: "points", "per cent" or "IMPs"."""
        return UNITS[self.scale]

    @property
    def skills(self) -> dict[str, float | None]:
        """Each player's skill by name, or None for one who can be compared with nobody."""
        ranked = {name: found.value for group in self.groups for name, found in group.items()}
        return ranked | {name: None for name in self.results.players if name not in ranked}

    @cached_property
    def percentages(self) -> Mapping[str, float] | None:
        """In a pairs event, the ordinary match-point percentages, which ignore the opponents."""
        return ReadOnly(percentages(self.results)) if self.results.is_pairs_event else None

    def difference(self, first: str, second: str) -> Estimate:
        """How much better one player is than another."""
        one, other = map(self._roster.index, (first, second))
        if self._group[one] != self._group[other]:
            raise InputError(f"these games cannot compare {first} with {second}")
        variances = [c[one, one] + c[other, other] - 2 * c[one, other] for c in self._covariances]
        return self._estimate(self._skills[one] - self._skills[other], variances)

    def write_csv(self, path: FilePath) -> None:
        """Write each group's ranking, and then the players who are in none."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        rows: list[list[object]] = [
            [name, group, rank, *vars(found).values()]
            for group, ranking in enumerate(self.groups, 1)
            for rank, (name, found) in enumerate(ranking.items(), 1)
        ]
        rows += ([name, *[None] * 6] for name, skill in self.skills.items() if skill is None)
        header = ["player", "group", "rank", "skill", "standard_error", "low", "high"]
        for title, column in ("percentage", self.percentages), ("names", self.results.names):
            if column:
                header.append(title)
                for row, name in zip(rows, self.skills, strict=True):
                    row.append(column.get(name))
        return Table(header, rows)

    def plot(self, path: FilePath) -> None:
        """Draw each group's ranking with its intervals, as far as 80 players and 8 groups."""
        if not self.groups:
            raise InputError(f"{path}: no two players can be compared, so there is nothing to plot")
        names = self.results.names
        groups = [
            {f"{one} {names.get(one, '')}".strip(): found for one, found in group.items()}
            for group in self.groups
        ]
        plot_ranking(path, groups, unit=self.unit, confidence=self.confidence)

    def _ranking(self, members: NDArray[np.intp]) -> Mapping[str, Estimate]:
        skills = self._skills[members] - self._skills[members].mean()
        blocks = (covariance[np.ix_(members, members)] for covariance in self._covariances)
        variances = [own.diagonal() - 2 * own.mean(axis=1) + own.mean() for own in blocks]
        order = np.argsort(-skills, kind="stable")
        return ReadOnly(
            {
                self.results.players[members[at]]: self._estimate(
                    skills[at], [v[at] for v in variances]
                )
                for at in order
            }
        )

    def _estimate(self, value: float, variances: list[float]) -> Estimate:
        if not variances:
            return Estimate(float(value), None, None, None)
        value, error = float(value), float(max(0, *variances)) ** 0.5
        return Estimate(value, error, value - self._width * error, value + self._width * error)

    def __repr__(self) -> str:
        games, groups = counted(len(self.results), "game"), counted(len(self.groups), "group")
        return f"<Fit of {games}: {groups} that can be compared>"


def fit(
    results: Results | Iterable[tuple[Hashable, Hashable, Hashable, float]],
    *,
    scale: Scale = "raw",
    confidence: Number = 0.95,
    robust: bool = False,
) -> Fit:
    """Estimate every player's skill by least squares.

    `robust` intervals let the games on one deal depend on each other. They need many deals.

    >>> games = [(1, "Ann", "Bo", 420), (1, "Bo", "Ann", 170)]
    >>> round(bg.duplicate.fit(games).difference("Ann", "Bo").value)
    125
    """
    if not isinstance(results, Results):
        results = Results(results)
    return Fit(results, scale, read_chance(confidence, "confidence"), robust=robust)


def _squares(residuals: NDArray[np.float64], scores: NDArray[np.float64]) -> float:
    """The residuals' sum of squares, or 0 if that is only rounding."""
    total = float(residuals @ residuals)
    return total if total > 1e-22 * (scores @ scores) else 0.0


def read_chance(value: Number, what: str) -> float:
    """A user's chance, which must lie strictly between 0 and 1. An error names it as `what`."""
    if not 1e-9 < (chance := exact(value, what)) < 1 - 1e-9:
        raise InputError(f"{what} must lie between 0 and 1, or be a percentage such as 95%")
    return float(chance)
