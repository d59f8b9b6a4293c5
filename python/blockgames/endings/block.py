"""Cowan's model: the lead and South's answer are blind, and the rest is played double dummy."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from blockgames._support.numbers import over_common_denominator
from blockgames.endings.deals import Deals
from blockgames.endings.decisions import Decision, Lead
from blockgames.endings.layout import HAND_SIZE
from blockgames.endings.solution import EndingSolution, Policy
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.solving import solution_of
from blockgames.engine.solvers.equilibrium import find_equilibrium
from blockgames.engine.solvers.optima import Optima
from blockgames.games.blocks.game import BlockGame
from blockgames.games.blocks.table import Table
from blockgames.progress import OnProgress


def block_game(deals: Deals, policy: Policy) -> BlockGame:
    """East moves first and South sees his card. The payoffs are the defenders' tricks."""
    tricks = {deal[:2]: block for deal, block in deals.double_dummy.items()}
    weight = {deal[:2]: number for deal, number in deals.weights.items()}
    souths = list(dict.fromkeys(deal.south for deal in deals.weights))

    # Where a policy fixes the lead, each card makes a hand of its own, with one action.
    easts: list[tuple[str, str, Fraction]] = []
    for holding in deals.by_holding:
        leads = policy.get(holding, {holding: Fraction(1)})
        easts += [(holding, cards, chance) for cards, chance in leads.items() if chance]
    shares, _ = over_common_denominator([chance for _, _, chance in easts])

    def row(h: int, at: int, g: int, _replies: object) -> list[int]:
        holding, cards, _ = easts[h]
        from_lowest = tricks[holding, souths[g]][holding[::-1].index(cards[at])]
        return [HAND_SIZE - won for won in reversed(from_lowest)]

    table = Table(
        (
            [holding if cards == holding else f"{holding} {cards}" for holding, cards, _ in easts],
            souths,
        ),
        [
            [share * weight.get((holding, south), 0) for south in souths]
            for (holding, _, _), share in zip(easts, shares, strict=True)
        ],
        [tuple(cards) for _, cards, _ in easts],
        lambda g, _lead: tuple(souths[g]),
        row,
        sees_action=True,
    )
    title = f"The ending with {deals.layout.dummy} in dummy and the {deals.layout.gone} gone"
    return BlockGame.from_table(table, ("East", "South"), title, HAND_SIZE)


class BlockSolution(EndingSolution):
    """The certified solution of the block game."""

    model = "block"

    def _solve(self, progress: OnProgress) -> None:
        game = block_game(self._deals, self._policy)
        self._equilibrium = find_equilibrium(game.form, progress)
        self._solution = solution_of(game, self._equilibrium)
        self.lower = self.upper = HAND_SIZE - self._solution.value

    def _leads(self, holding: str, progress: OnProgress) -> Iterator[Lead]:
        solution = self._solution
        for card, won in solution.action_values(holding).items():
            optimal = solution.probability_range(holding, card)
            played = solution.strategies[0][holding][card]
            yield Lead(card, HAND_SIZE - won, played, optimal, optimal)

    def _answers(self) -> Iterator[Decision]:
        for (holding, lead), cards in self._south.played():
            yield Decision("South", holding, lead, cards)

    @cached_property
    def _south(self) -> Strategy:
        """Of South's optimal strategies, one that plays as low as it can."""
        game = self._solution.game
        lowness = {at: Fraction(at % HAND_SIZE) for at in game.form.sequences(1).tolist()}
        return Strategy(game, 1, Optima(game.form, 1, self._equilibrium).maximise(lowness))

    def _decisions(self, *, in_play: bool) -> Iterator[Decision]:
        for holding, cards in self._solution.strategies[0].played():
            yield Decision("East", holding, "", cards)
        unreached = self._solution.unreached[1] if in_play else ()
        yield from (d for d in self._answers() if (d.holding, d.played) not in unreached)
