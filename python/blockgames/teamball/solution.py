"""The answer to a game of Teamball."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from blockgames._support.pages import notebook_table
from blockgames.teamball.divisible.saddle import SaddlePoint
from blockgames.teamball.pitch import TEAMS, Formation, Real, spell_chance, spell_formation


class Mixture(Mapping[Formation, Real]):
    """A read-only mapping from formation to probability, the likeliest first."""

    def __init__(self, shares: Mapping[Formation, Real]) -> None:
        self._shares = dict(sorted(shares.items(), key=lambda item: (-item[1], item[0])))

    def __getitem__(self, formation: Formation) -> Real:
        return self._shares[formation]

    def __iter__(self) -> Iterator[Formation]:
        return iter(self._shares)

    def __len__(self) -> int:
        return len(self._shares)

    def __repr__(self) -> str:
        return repr(self._shares)


@dataclass(frozen=True, repr=False)
class TeamballSolution:
    """Chances are A's, and pairs are A's and B's. Each formation is listed from its own goal."""

    value: Real
    """The chance when both play `strategies`."""
    strategies: tuple[Mapping[Formation, Real], Mapping[Formation, Real]] = field(hash=False)
    """Each team's formations with their probabilities, the likeliest first."""
    lower: Real
    """The chance against the best reply found to A's strategy."""
    upper: Real
    """The chance with the best reply found to B's strategy."""
    certified: bool
    """Whether `value` is exact, and proved. If not, the solution is numerical."""
    pure: tuple[tuple[Formation, ...], tuple[Formation, ...]] | None
    """Every formation of whole players that is optimal by itself. None for divisible strength."""
    formation_counts: tuple[int, int] | None
    """How many formations of whole players there are. None for divisible strength."""
    saddle_point: SaddlePoint | None
    """The closed form for divisible strength, with its test. None for whole players."""

    @property
    def gap(self) -> Real:
        """What the two best replies gain together."""
        return self.upper - self.lower

    def __repr__(self) -> str:
        return f"<TeamballSolution: {self._summary()}>"

    def _repr_html_(self) -> str:
        rows = (
            [team, spell_formation(formation), f"{float(share):.4g}"]
            for team, strategy in zip(TEAMS, self.strategies, strict=True)
            for formation, share in strategy.items()
        )
        header = ["Team", "From its own goal", "Probability"]
        return notebook_table(f"Teamball: {self._summary()}.", header, rows)

    def _summary(self) -> str:
        status = "certified" if self.certified else f"numerical, gap {float(self.gap):.1g}"
        return f"A's chance {spell_chance(self.value)}, {status}"
