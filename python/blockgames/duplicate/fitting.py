"""Skills adjusted for opponents and for the luck of the deals. All of it is in floats."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np

from blockgames._files import FilePath, as_text, write_csv
from blockgames._numbers import Number, exact
from blockgames._plots import drawing
from blockgames.duplicate.results import Results
from blockgames.duplicate.scales import UNITS, Scale, rescaled
from blockgames.errors import InputError

_MOST_PLOTTED = 80


@dataclass(frozen=True)
class Estimate:
    """A number with its standard error and interval. Those are None if there are too few games."""

    value: float
    error: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class SkillTest:
    """The F test of whether skills differ at all."""

    f: float
    freedom: tuple[int, int]
    p: float


class Fit:
    """A fitted tournament. A skill is the gain a deal over an average player of the same group."""

    def __init__(self, results: Results, scale: Scale, confidence: float, *, robust: bool) -> None:
        from scipy import special

        from blockgames.duplicate.model import Model

        self.results, self.scale, self.confidence = results, scale, confidence
        model, scores = Model(results), rescaled(results, scale)
        if not model.rank:
            raise InputError(
                "no two players can be compared: no deal was played by different line-ups"
            )
        self._skills, rest = model.solve(scores)
        residuals, self._group = model.within_deals(rest), model.group
        left, total = (float(part @ part) for part in (residuals, model.within_deals(scores)))
        variance = left / model.freedom if model.freedom else None
        self.residual_sd: float | None = None if variance is None else variance**0.5
        self.test: SkillTest | None = None
        if variance and left > 1e-20 * total:
            f = max(0, total - left) / model.rank / variance
            p = float(special.fdtrc(model.rank, model.freedom, f))
            self.test = SkillTest(f, (model.rank, model.freedom), p)

        freedom = min(model.freedom, model.shared_deals - 1) if robust else model.freedom
        self._covariance, self._width = None, float(special.stdtrit(freedom, (1 + confidence) / 2))
        if variance is not None and freedom:
            self._covariance = (
                model.robust_covariance(residuals) if robust else variance * model.inverse
            )
        self._places = {name: at for at, name in enumerate(results.players)}
        members = [np.flatnonzero(model.group == group) for group in range(model.group.max() + 1)]
        self.groups: tuple[Mapping[str, Estimate], ...] = tuple(
            self._ranking(own) for own in sorted(members, key=len, reverse=True) if len(own) > 1
        )
        """The sets of players who can be compared with each other, each from the best."""

        # Match points and IMPs have the luck taken out already, so these two use the raw scores.
        _, rest = model.solve(results._scores)
        self.luck: Mapping[str, float] = MappingProxyType(
            dict(zip(results.deals, model.deal_means(rest).tolist(), strict=True))
        )
        """For each deal, the raw score that it gives the first seat between equal players."""
        self.variance_saved: float | None = None
        """The share of the raw scores' unexplained variance that knowing the deals removes."""
        if model.freedom:
            with_deals = np.square(model.within_deals(rest)).sum() / model.freedom
            model = Model(results, pooled=True)
            without = np.square(model.within_deals(model.solve(results._scores)[1])).sum()
            self.variance_saved = (
                float(1 - with_deals * model.freedom / without) if without else None
            )

    @property
    def skills(self) -> dict[str, float | None]:
        """By name. It is None for a player who can be compared with nobody."""
        ranked = {name: found.value for group in self.groups for name, found in group.items()}
        return ranked | {name: None for name in self.results.players if name not in ranked}

    def difference(self, first: str, second: str) -> Estimate:
        """How much better one player is than another."""
        if unknown := [name for name in (first, second) if str(name) not in self._places]:
            raise InputError(f"there is no player {unknown[0]!r}")
        one, other = self._places[str(first)], self._places[str(second)]
        if self._group[one] != self._group[other]:
            raise InputError(f"these games cannot compare {first} with {second}")
        spread = self._covariance
        variance = (
            None
            if spread is None
            else spread[one, one] + spread[other, other] - 2 * spread[one, other]
        )
        return self._estimate(self._skills[one] - self._skills[other], variance)

    def write_csv(self, path: FilePath) -> None:
        """Write each group's ranking, and then the players who are in none."""
        rows = [
            [
                as_text(name),
                str(group),
                str(rank),
                *("" if x is None else repr(x) for x in vars(found).values()),
            ]
            for group, ranking in enumerate(self.groups, 1)
            for rank, (name, found) in enumerate(ranking.items(), 1)
        ]
        rows += ([as_text(name), *[""] * 6] for name, skill in self.skills.items() if skill is None)
        write_csv(path, ["player", "group", "rank", "skill", "error", "low", "high"], rows)

    def plot(self, path: FilePath) -> None:
        """Draw each group's ranking with its intervals, as far as 80 players and 8 groups."""
        groups = self.groups[:8]
        shown = [list(group.items())[: _MOST_PLOTTED // len(groups)] for group in groups]
        sizes = [len(own) + 1 for own in shown]
        with drawing(path, (7.5, 0.9 + 0.2 * sum(sizes) + 0.6 * len(shown))) as figure:
            panels = figure.subplots(len(shown), squeeze=False, height_ratios=sizes)[:, 0]
            for number, (axes, own, group) in enumerate(zip(panels, shown, groups, strict=True), 1):
                values = [found.value for _, found in own]
                widths = [0 if f.high is None else f.high - f.value for _, f in own]
                axes.errorbar(values, range(len(own)), xerr=widths, fmt="o", markersize=4)
                axes.set_yticks(range(len(own)), [n[:40] for n, _ in own], parse_math=False, size=8)
                axes.set_ylim(len(own), -1)
                axes.axvline(0, color="grey", linewidth=0.8)
                axes.grid(alpha=0.25)
                title = (
                    f"Group {number} of {len(self.groups)}" if len(self.groups) > 1 else "Ranking"
                )
                axes.set_title(
                    title + f": the best {len(own)} of {len(group):,}" * (len(own) < len(group))
                )
            intervals = (
                "" if self._covariance is None else f", with {100 * self.confidence:g}% intervals"
            )
            panels[-1].set_xlabel(f"Skill, in {UNITS[self.scale]} a deal{intervals}")

    def _ranking(
        self, members: "np.ndarray[tuple[int], np.dtype[np.intp]]"
    ) -> Mapping[str, Estimate]:
        skills = self._skills[members] - self._skills[members].mean()
        variances = [None] * len(members)
        if self._covariance is not None:
            own = self._covariance[np.ix_(members, members)]
            variances = (own.diagonal() - 2 * own.mean(axis=1) + own.mean()).tolist()
        order = np.argsort(-skills, kind="stable")
        return MappingProxyType(
            {
                self.results.players[members[at]]: self._estimate(skills[at], variances[at])
                for at in order
            }
        )

    def _estimate(self, value: float, variance: float | None) -> Estimate:
        if variance is None:
            return Estimate(float(value), None, None, None)
        value, error = float(value), float(max(variance, 0)) ** 0.5
        return Estimate(value, error, value - self._width * error, value + self._width * error)

    def __repr__(self) -> str:
        return (
            f"<Fit of {len(self.results):,} games: {len(self.groups)} groups that can be compared>"
        )


def fit(
    results: Results, *, scale: Scale = "raw", confidence: Number = 0.95, robust: bool = False
) -> Fit:
    """Estimate every player's skill by least squares.

    `robust` intervals let the games on one deal depend on each other. They need many deals.
    """
    if not isinstance(results, Results):
        results = Results(results)
    return Fit(results, scale, read_chance(confidence, "confidence"), robust=robust)


def read_chance(value: Number, what: str) -> float:
    """A number strictly between 0 and 1."""
    if not 1e-9 < (chance := exact(value, what)) < 1 - 1e-9:
        raise InputError(f"{what} must lie between 0 and 1, or be a percentage such as 95%")
    return float(chance)
