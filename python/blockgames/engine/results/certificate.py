"""The proof that two strategies are optimal: neither can be exploited, in exact arithmetic."""

from dataclasses import dataclass
from fractions import Fraction

from blockgames._support.numbers import excerpt, spell
from blockgames.engine.results.bounds import Bounds


@dataclass(frozen=True, repr=False)
class Certificate(Bounds[Fraction]):
    """What each strategy guarantees, as a payoff to the first player.

    The value of the game lies between the two, so where they are equal both are optimal.
    """

    lower: Fraction
    """The least that the first strategy earns against any reply."""
    upper: Fraction
    """The most that any reply earns against the second strategy."""

    def __repr__(self) -> str:
        return (
            f"Certificate(lower={excerpt(spell(self.lower))}, upper={excerpt(spell(self.upper))})"
        )
