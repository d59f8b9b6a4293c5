"""The exact result of one way against another, which the casino games share."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar


@dataclass(frozen=True)
class Evaluation:
    """The deals that the named seat wins, pushes and loses. They are whole unless a way mixes."""

    win: Fraction
    """The deals on which the seat wins both duos."""
    push: Fraction
    """The deals on which the seat wins one duo."""
    loss: Fraction
    """The deals on which the seat wins neither duo."""
    commission: Fraction
    """The house's share of a win."""

    @property
    def deals(self) -> int:
        """The number of all deals."""
        return int(self.win + self.push + self.loss)

    @property
    def value(self) -> Fraction:
        """The seat's expected gain on a bet of 1, after commission."""
        return ((1 - self.commission) * self.win - self.loss) / self.deals

    @property
    def edge(self) -> Fraction:
        """The house edge: what the seat expects to lose."""
        return -self.value

    @property
    def variance(self) -> Fraction:
        """The variance of the gain on one deal."""
        return ((1 - self.commission) ** 2 * self.win + self.loss) / self.deals - self.value**2

    @property
    def standard_deviation(self) -> float:
        """The square root of the variance, which is rarely a fraction."""
        return math.sqrt(self.variance)


class PlayersAid:
    """Rules for a player, which are judged between copying the opponent and the best reply."""

    _noun: ClassVar[str]
    """What a sentence calls the rules."""
    result: Evaluation
    best: Evaluation
    copying: Evaluation

    @property
    def closes(self) -> Fraction | None:
        """The share of the gap from copying to the best reply that the rules gain, or None."""
        return self.closed_by(self.result)

    def closed_by(self, result: Evaluation) -> Fraction | None:
        """The same share for another result."""
        gap = self.best.value - self.copying.value
        return (result.value - self.copying.value) / gap if gap else None

    @property
    def verdict(self) -> str:
        """A sentence that compares the rules with copying the opponent."""
        aid = self._noun
        if self.result.value < self.copying.value:
            return f"Against this opponent the {aid} is worse than copying him."
        if self.closes is None:
            return "Copying the opponent is already a best reply."
        return (
            f"The {aid} closes {float(self.closes):.1%} of the gap from copying to the best reply."
        )
