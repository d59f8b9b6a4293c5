"""The answers to a game of Teamball."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from blockgames._support.files import FilePath
from blockgames._support.numbers import spell_chance
from blockgames._support.tables import Table, Tabular
from blockgames.engine.model.game import Game
from blockgames.engine.results.bounds import Bounds
from blockgames.engine.results.file_format import write_solution
from blockgames.engine.results.kinds import description_of
from blockgames.errors import InputError
from blockgames.teamball.pitch import ONLY_SET, TEAMS, Formation, Real, spell_formation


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
class Deviation:
    """A formation that does better than the closed form, against the other team's closed form."""

    team: str
    """The team that deviates: A or B."""
    formation: tuple[Fraction, ...]
    """The better formation, from the team's own goal."""
    chance: Real
    """A's chance after the deviation."""

    def __repr__(self) -> str:
        formation, chance = spell_formation(self.formation), spell_chance(self.chance)
        return f"<Deviation of {self.team} to {formation}: A's chance {chance}>"


@dataclass(frozen=True, repr=False)
class SaddlePoint:
    """The closed form, and what its test found."""

    formations: tuple[Formation, Formation]
    """A's formation and B's, each from its own goal."""
    value: Real
    """A's chance with these formations. It is the game's value only if the saddle point holds."""
    deviations: tuple[Deviation, ...]
    """The best deviation that was found, for each team that can gain."""
    proved: bool
    """Whether `holds` is proved: true by an inequality, or false by an exact deviation."""

    @property
    def holds(self) -> bool:
        """Whether no deviation was found."""
        return not self.deviations

    def __repr__(self) -> str:
        verdict = "holds" if self.holds else "fails"
        status = "proved" if self.proved else "numerical"
        return f"<SaddlePoint: A's chance {spell_chance(self.value)}; {verdict}, {status}>"


@dataclass(frozen=True, repr=False)
class TeamballSolution(Bounds[Real], Tabular):
    """The answer to a game of Teamball.

    Chances are A's, and pairs are A's and B's. Each formation is listed from its own goal.
    """

    value: Real
    """A's chance when both play `strategies`."""
    strategies: tuple[Mapping[Formation, Real], Mapping[Formation, Real]] = field(hash=False)
    """Each team's formations with their probabilities, the likeliest first."""
    lower: Real
    """A's chance against the best reply found to A's strategy."""
    upper: Real
    """A's chance with the best reply found to B's strategy."""
    certified: bool
    """Whether `value` is exact, and proved. If not, the solution is numerical."""
    pure: tuple[tuple[Formation, ...], tuple[Formation, ...]] | None
    """Every formation of whole players that is optimal by itself. None for divisible strength."""
    formation_counts: tuple[int, int] | None
    """How many formations of whole players there are. None for divisible strength."""
    saddle_point: SaddlePoint | None
    """The closed form for divisible strength, with its test. None for whole players."""
    game: Game[Any] | None = field(default=None, compare=False)
    """The game as the engine knows it, if the solution is for whole players and is certified."""

    @property
    def is_exact(self) -> bool:
        """Whether both bounds are proved in exact arithmetic, which here is to be `certified`."""
        return self.certified

    def save(self, path: FilePath) -> None:
        """Write a certified solution for whole players as JSON, which `load` and `verify` read."""
        if self.game is None:
            reason = (
                "divisible strength has no list of formations to check it against"
                if self.saddle_point
                else "this one is numerical, since its rule gives chances that are not fractions"
            )
            raise InputError(f"only a certified solution for whole players can be saved: {reason}")
        played = [
            [(ONLY_SET, {spell_formation(f): Fraction(p) for f, p in strategy.items()})]
            for strategy in self.strategies
        ]
        write_solution(path, description_of(self.game), Fraction(self.value), played)

    def __repr__(self) -> str:
        return f"<TeamballSolution: {self._summary()}>"

    def _tabulate(self) -> Table:
        rows = (
            [team, spell_formation(formation), share, float(share)]
            for team, strategy in zip(TEAMS, self.strategies, strict=True)
            for formation, share in strategy.items()
        )
        return Table(["team", "from_own_goal", "probability", "decimal"], rows)

    def _caption(self) -> str:
        return f"Teamball: {self._summary()}."

    def _summary(self) -> str:
        status = "certified" if self.certified else f"numerical, gap {float(self.gap):.1g}"
        return f"A's chance {spell_chance(self.value)}, {status}"
