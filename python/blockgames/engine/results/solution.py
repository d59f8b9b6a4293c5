"""The certified answer to a game."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from blockgames._support.numbers import excerpt, spell
from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.form import SequenceForm
from blockgames.engine.model.game import Game
from blockgames.engine.model.plans import (
    GivenStrategy,
    action_index,
    pure_plan,
    read_strategy,
)
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.certificate import Certificate
from blockgames.engine.results.strategy_pair import StrategyPair, spell_roughly
from blockgames.engine.solvers.replies import Profile, Reply, profile_of, reply_to

if TYPE_CHECKING:
    from blockgames.engine.solvers.optima import Optima


class Range(NamedTuple):
    """The exact ends of an interval."""

    least: Fraction
    """The interval's lower end."""
    most: Fraction
    """The interval's upper end."""


@dataclass(frozen=True, repr=False)
class BestReply:
    """The best reply to a given strategy, and what that strategy earns against it."""

    strategy: Strategy = field(hash=False)
    """The opponent's best reply, which is a pure strategy."""
    guarantee: Fraction
    """What the given strategy earns for its own player against that reply."""
    concedes: Fraction
    """How much less the given strategy guarantees than an optimal one."""

    def __repr__(self) -> str:
        guarantee, concedes = (excerpt(spell(n)) for n in (self.guarantee, self.concedes))
        return f"BestReply({self.strategy!r}, guarantee={guarantee}, concedes={concedes})"


@dataclass(frozen=True, repr=False)
class Solution(StrategyPair):
    """The exact value of a game, an optimal strategy for each player, and the proof."""

    game: Game[Any]
    """The game that was solved."""
    value: Fraction
    """The expected payoff to the first player."""
    strategies: tuple[Strategy, Strategy] = field(hash=False)
    """An optimal strategy for the first player, and one for the second."""
    certificate: Certificate
    """What each strategy guarantees, which is the value."""
    _replies: Profile = field(compare=False)
    """Both plans, and on demand the best replies. As a released keyword, it keeps its name."""
    refined: bool | None = field(default=None, compare=False, kw_only=True)
    """Whether the strategies were chosen to win most against mistakes. None after `load`."""

    def best_reply(self, strategy: GivenStrategy, *, player: int | str = 0) -> BestReply:
        """The opponent's best reply to a strategy of `player`, and what that strategy gives away.

        The strategy is a mapping or a function from each hand or information set, to an action or
        to `{action: probability}`.

        >>> solution = bg.solve([[3, -2], [-2, 1]])
        >>> solution.best_reply([0.5, 0.5]).concedes
        Fraction(3, 8)
        """
        own, form = self.game.player_index(player), self.game.form
        space, plan = form.spaces[1 - own], read_strategy(form, own, strategy)
        reply = reply_to(form, 1 - own, plan, self._plans[1 - own].played)
        return BestReply(
            strategy=Strategy(self.game, 1 - own, pure_plan(space, reply.choices), reply.choices),
            guarantee=self._base(own) - reply.value,
            concedes=reply.value + (-self.value if own else self.value),
        )

    def probability_range(
        self, information_set: object, action: object, *, player: int | str = 0
    ) -> Range:
        """The least and the most that an optimal strategy plays an action, exactly.

        Only strategies that do not avoid the set count. If all avoid it, any probability will do.

        >>> bg.solve(bg.examples.kuhn()).probability_range(1, "bet")
        Range(least=Fraction(0, 1), most=Fraction(1, 3))
        """
        own = self.game.player_index(player)
        labels = self.game.form.labels[own]
        index = self._find(information_set, own)
        at = action_index(labels.actions(index), action)
        return Range(*self._optima(own).probability_range(index, at))

    def is_unique(self, *, player: int | str | None = None) -> bool:
        """Whether a player, or by default each, has only one optimal strategy.

        Strategies that differ only at sets which they themselves avoid count as one.
        """
        players = PLAYERS if player is None else [self.game.player_index(player)]
        return all(self._optima(own).is_single_plan() for own in players)

    @property
    def _claim(self) -> Fraction:
        return self.value

    def _holds_in(self, game: Game[Any]) -> bool:
        profile = profile_of(game.form, self._plans, (self._plans[0].played, self._plans[1].played))
        return profile.lower == profile.upper == self.value

    def _form_of(self, player: int) -> SequenceForm:
        return self.game.form

    def _reply(self, player: int) -> Reply:
        return self._replies.replies(self.game.form)[player]

    def _optima(self, player: int) -> "Optima":
        from blockgames.engine.solvers.optima import Optima

        if player not in self._searched:
            self._searched[player] = Optima(self.game.form, player, self._replies)
        return self._searched[player]

    @cached_property
    def _searched(self) -> dict[int, "Optima"]:
        return {}

    def __repr__(self) -> str:
        return f"<Solution of {self.game!r}: value {spell_roughly(self.value)}, certified>"

    def _caption(self) -> str:
        value = f"the value to {self.game.players[0]} is {spell_roughly(self.value)}, certified"
        return f"{self.game!r}: {value}{' and refined' * bool(self.refined)}."


SolutionType = TypeVar("SolutionType", bound=Solution)
