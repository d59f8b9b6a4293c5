"""A three-card ending in one suit."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from blockgames._support.numbers import Number, counted
from blockgames.endings.block import BlockSolution, block_game
from blockgames.endings.deals import Deals
from blockgames.endings.decisions import read_leads
from blockgames.endings.layout import Layout
from blockgames.endings.real.solution import RealSolution
from blockgames.endings.solution import EndingSolution
from blockgames.endings.weights import Weights, weigh_deals
from blockgames.errors import InputError
from blockgames.games.blocks.game import BlockGame
from blockgames.progress import OnProgress


class Ending:
    """Dummy is North and one card is gone. The other nine are dealt, and East leads.

    The defaults are Alan Truscott's ending (Bridge World, 1988).

    >>> bg.endings.Ending(dummy="A53", gone="2").solve("block").value
    Fraction(1013, 560)

    Args:
        weights: What the bidding revealed. Either a function of East's, South's and West's cards,
            or a mapping such as `{"east K": 3, "west QJ": 0}` that multiplies the weight of each
            deal in which the seats hold those cards. By default all deals are equally likely.
    """

    def __init__(
        self, dummy: str = "A53", gone: str = "2", *, weights: Weights | None = None
    ) -> None:
        self._layout = Layout(dummy, gone)
        self._deals = Deals(self._layout, weigh_deals(self._layout, weights))

    @property
    def dummy(self) -> str:
        """Dummy's cards, from the highest."""
        return self._layout.dummy

    @property
    def gone(self) -> str:
        """The card that is not in play."""
        return self._layout.gone

    @property
    def deals(self) -> int:
        """How many deals are possible."""
        return len(self._deals.weights)

    @property
    def holdings(self) -> tuple[str, ...]:
        """The holdings that East can have."""
        return tuple(self._deals.by_holding)

    def read_holding(self, cards: str) -> str:
        """A hidden hand as the results spell it: "4jq" is "QJ4"."""
        return self._layout.read_holding(cards)

    def read_leads(self, holding: str, leads: str | Mapping[str, Number]) -> dict[str, Fraction]:
        """The chance of each card of a holding, from one entry of a policy as `cost` takes it."""
        return read_leads(self.read_holding(holding), leads)

    def double_dummy(self) -> Fraction:
        """The tricks that declarer expects with all the cards face up."""
        deals = self._deals
        tricks = (n * min(map(max, deals.double_dummy[deal])) for deal, n in deals.weights.items())
        return Fraction(sum(tricks), deals.total)

    def block_game(self) -> BlockGame:
        """Cowan's model as a block game. East moves first, and is paid his side's tricks."""
        return block_game(self._deals, {})

    def solve(
        self, model: Literal["real", "block"] = "real", *, progress: OnProgress = None
    ) -> EndingSolution:
        """Solve the real ending, or Cowan's model of it."""
        if model not in ("real", "block"):
            raise InputError(f"the model is 'real' or 'block', not {model!r}")
        solution = RealSolution if model == "real" else BlockSolution
        return solution(self._deals, {}, progress)

    def __repr__(self) -> str:
        deals = counted(self.deals, "deal")
        return f"<Ending with {self.dummy} in dummy and the {self.gone} gone: {deals}>"
