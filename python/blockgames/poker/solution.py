"""What solved Pai Gow Poker can say beyond its value."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from blockgames._support.tables import Rounded, Table
from blockgames.engine.model.plans import GivenStrategy
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.action_values import ActionValues
from blockgames.engine.results.solution import BestReply, Solution
from blockgames.errors import InputError
from blockgames.poker import advice
from blockgames.poker.cards import LOWS, read_hand
from blockgames.poker.packing import Summary
from blockgames.poker.rules import PokerRules
from blockgames.poker.ways import require_same
from blockgames.tiles import Advice, Chances


class PokerSolution(Solution):
    """The solution of Pai Gow Poker. The value and the first strategy are the named seat's.

    A strategy maps seven cards to `{low: probability}`, where a low is two ranks such as `"K9"`.
    With commission, the second strategy is the named seat's worst opponent, and need not be the
    best play for the other seat's own money.
    """

    game: PokerRules[Any]
    """The game that was solved, with its seat and commission."""

    @cached_property
    def chances(self) -> Chances:
        """The named seat's chances with these two strategies. Another pair may have others."""
        return self.game.chances(*self._plans)

    @cached_property
    def unreached(self) -> tuple[frozenset[Any], frozenset[Any]]:
        """No hands, since any can be dealt."""
        return frozenset(), frozenset()

    def advise(self, hand: object) -> tuple[Advice, ...]:
        """Each sensible setting of the named seat's hand, best first."""
        cards, (own, opposing) = read_hand(hand, self.game.ranks), self._plans
        shares = advice.shares_of(self.game, cards, own)
        settings = advice.sensible_settings(self.game, cards, shares)
        return advice.advise(self.game, settings, opposing, shares)

    def action_values(self, information_set: object, *, player: int | str = 0) -> ActionValues:
        """What a player expects from each low of a hand, against the other's strategy."""
        game, own = self.game, self.game.player_index(player)
        settings = game.labels.settings(read_hand(information_set, game.ranks))
        chances = advice.chances_of(game, own, list(settings.values()), self._plans[1 - own])
        kept = 1 - game.commission
        gains = (c.win - kept * c.loss if own else kept * c.win - c.loss for c in chances)
        return ActionValues(zip(settings, gains, strict=True))

    def best_reply(self, strategy: GivenStrategy, *, player: int | str = 0) -> BestReply:
        """The opponent's best reply to a strategy of `player`, and what that strategy gives away.

        The strategy is that of a solution, or any way from `game.way`.
        """
        game, own = self.game, self.game.player_index(player)
        if not isinstance(strategy, Strategy):
            raise InputError("there are too many hands to ask about each; use game.way first")
        require_same(game, strategy.game, "that strategy")
        reply, earned = game.reply_and_value(1 - own, strategy.plan, None)
        concedes = earned + (-self.value if own else self.value)
        return BestReply(Strategy(game, 1 - own, reply), -earned, concedes)

    def _tabulate(self) -> Table:
        rows = (
            (seat, *row, Rounded.of(row[-1]))
            for seat, plan in zip(self.game.players, self._plans, strict=True)
            for row in self._rows(Summary.of(self.game.labels.holdings, plan))
        )
        header = ["seat", "holding", "hand", "low", "probability", "decimal"]
        return Table(header, rows, 3 * len(self.game.labels.holdings))

    def _rows(self, summary: Summary) -> Iterator[tuple[str, object, str, Fraction]]:
        """Each holding's usual low, and below it the hands that are set otherwise."""
        labels, always = self.game.labels, Fraction(1)
        others = summary.mixed | {at: {low: always} for at, low in summary.exceptions.items()}
        waiting, ends = sorted(others, reverse=True), labels.holdings.classes[1:].tolist()
        for index, (usual, end) in enumerate(zip(summary.usual.tolist(), ends, strict=True)):
            yield (holding := str(labels.holdings[index])), "usually", LOWS[usual], always
            while waiting and waiting[-1] < end:
                hand = labels.information_set(at := waiting.pop())
                yield from ((holding, hand, LOWS[low], p) for low, p in others[at].items())
