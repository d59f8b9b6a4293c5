"""The proofs that neither of two strategies can be bettered, in exact arithmetic."""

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


@dataclass(frozen=True, repr=False)
class NashCertificate:
    """What two strategies earn, and the most that each player could earn by changing his own.

    Where the two are equal for both players, the strategies are a Nash equilibrium.
    """

    payoffs: tuple[Fraction, Fraction]
    """What each player expects with the two strategies."""
    best_replies: tuple[Fraction, Fraction]
    """What each player's best reply, over all his strategies, earns against the other's."""

    @property
    def gains(self) -> tuple[Fraction, Fraction]:
        """What each player would gain by his best reply. Both are 0 at an equilibrium."""
        return self.best_replies[0] - self.payoffs[0], self.best_replies[1] - self.payoffs[1]

    def __repr__(self) -> str:
        payoffs, best = (
            ", ".join(excerpt(spell(number)) for number in pair)
            for pair in (self.payoffs, self.best_replies)
        )
        return f"NashCertificate(payoffs=({payoffs}), best_replies=({best}))"


def guarantees_of(earnings: NashCertificate) -> Certificate:
    """In a constant-sum game, a strategy guarantees what the opponent's best reply leaves."""
    first, second = earnings.best_replies
    return Certificate(lower=sum(earnings.payoffs) - second, upper=first)
