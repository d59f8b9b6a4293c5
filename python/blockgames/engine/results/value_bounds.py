"""What is known of a game whose solving was stopped by a time limit."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from blockgames._support.numbers import approximate
from blockgames.engine.model.game import Game
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.bounds import Bounds


@dataclass(frozen=True, repr=False)
class ValueBounds(Bounds[Fraction]):
    """Exact bounds on the value of a game that was not solved in time. This is no solution.

    Each bound is what one of the strategies guarantees against every reply.
    """

    game: Game[Any]
    """The game that was not solved."""
    lower: Fraction
    """The least that the first strategy earns for the first player."""
    upper: Fraction
    """The most that the first player can earn against the second strategy."""
    strategies: tuple[Strategy, Strategy] = field(hash=False)
    """The best strategy that was found for each player. Neither need be optimal."""

    def __repr__(self) -> str:
        lower, upper, gap = approximate(self.lower, 9), approximate(self.upper, 9), self.gap
        return (
            f"<ValueBounds of {self.game!r}: not solved, value between about {lower} and {upper}, "
            f"gap {approximate(gap, 2)}>"
        )
