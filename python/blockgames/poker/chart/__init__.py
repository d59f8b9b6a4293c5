"""A player's chart: short rules and four grids, fitted against a way, with their exact edge."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from blockgames._support.files import FilePath, write_text
from blockgames._support.pages import templates
from blockgames.poker.audits import evaluate
from blockgames.poker.chart.fitting import fitted
from blockgames.poker.chart.grids import NEVER, Grid, Rule
from blockgames.poker.rules import PokerRules
from blockgames.poker.ways import Way
from blockgames.progress import OnProgress
from blockgames.tiles.evaluation import Evaluation, PlayersAid

__all__ = ["Chart", "Grid", "Rule", "chart_against", "fitted"]


@dataclass(frozen=True, repr=False)
class Chart(PlayersAid):
    """Rules that a player can carry, and how they fare against the way that they were fitted to."""

    _noun = "chart"
    legend: ClassVar[str] = (
        "The high is your five cards, and the low your two. Count the joker as an ace, except in a "
        "straight or flush; T is a ten. Side cards are those in no pair or set. They reach a cell "
        "if they are at least as good: K is any king or ace, A7 is ace-seven or better, and "
        f"{NEVER} is never, as is any row or column that is not shown."
    )
    """How to read the grids."""

    rules: tuple[Rule, ...]
    """A rule for each kind of hand. Together they set every hand."""
    way: Way = field(compare=False)
    """The way that follows the rules."""
    against: str
    """The name of the opponent's way."""
    result: Evaluation
    """The seat's result with the chart."""
    best: Evaluation
    """Its result with the best reply."""
    copying: Evaluation
    """Its result if it copies the opponent's way."""

    def write_html(self, path: FilePath) -> None:
        """Write a page to print. Against `foxwoods` it fits on one sheet."""
        write_text(path, self._render("page.html"))

    def __repr__(self) -> str:
        edge = f"{float(self.result.edge):.4%}"
        return f"<Chart of {self.way.game!r} against {self.against}: house edge {edge}>"

    def _repr_html_(self) -> str:
        return self._render("chart.html")

    def _render(self, template: str) -> str:
        return templates(__name__).get_template(template).render(chart=self, game=self.way.game)


def chart_against(game: PokerRules[Any], opposing: Way, progress: OnProgress) -> Chart:
    """Fit the chart, and count every deal for it, for the best reply and for copying."""
    rules, way = fitted(game, opposing, progress)
    plans = way.plan, game.reply_to(0, opposing.plan, progress), opposing.plan
    results = (evaluate(game, own, opposing.plan, progress) for own in plans)
    return Chart(rules, way, opposing.name, *results)
