"""The certified answer to a game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, Self

import numpy as np

from blockgames._support.files import FilePath, as_text, write_csv
from blockgames._support.numbers import approximate, excerpt, spell
from blockgames._support.pages import notebook_table
from blockgames.engine.model.form import PLAYERS, Plan
from blockgames.engine.model.game import Game
from blockgames.engine.model.plans import GivenStrategy, action_index, pure_plan, read_strategy
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.certificate import Certificate, Reply, reply_to
from blockgames.engine.results.file_format import write_solution
from blockgames.engine.solvers.optima import Optima
from blockgames.errors import InputError

_NOTEBOOK_ROWS = 20


class Range(NamedTuple):
    """The exact ends of an interval."""

    least: Fraction
    """The lower end."""
    most: Fraction
    """The upper end."""


@dataclass(frozen=True, repr=False)
class BestReply:
    """The way to make most of a given strategy."""

    strategy: Strategy = field(hash=False)
    """The opponent's pure strategy that does so."""
    guarantee: Fraction
    """What the given strategy then earns for its own player."""
    concedes: Fraction
    """How much less that is than an optimal strategy guarantees."""

    def __repr__(self) -> str:
        guarantee, concedes = (excerpt(spell(n)) for n in (self.guarantee, self.concedes))
        return f"BestReply({self.strategy!r}, guarantee={guarantee}, concedes={concedes})"


@dataclass(frozen=True, repr=False)
class Solution:
    """The exact value of a game, an optimal strategy for each player, and the proof."""

    game: Game[Any]
    """The game that was solved."""
    value: Fraction
    """The expected payoff to the first player."""
    strategies: tuple[Strategy, Strategy] = field(hash=False)
    """The first player's and the second's."""
    certificate: Certificate
    """What each strategy guarantees, which is the value."""
    _replies: tuple[Reply, Reply] = field(compare=False)

    @classmethod
    def _certified(
        cls,
        game: Game[Any],
        plans: tuple[Plan, Plan],
        certificate: Certificate,
        replies: tuple[Reply, Reply],
    ) -> Self:
        first, second = (Strategy(game, p, plans[p], replies[p].choices) for p in PLAYERS)
        return cls(game, certificate.lower, (first, second), certificate, replies)

    def action_values(
        self, information_set: object, *, player: int | str = 0
    ) -> dict[Any, Fraction]:
        """What a player at a hand or information set expects from each action.

        The opponent plays his strategy in this solution, and the player goes on as well as he can.
        `player` is 0, 1 or a name.
        """
        own = self.game._player_index(player)
        form, reply = self.game._form, self._replies[own]
        index = form.labels[own].find(information_set)
        [reach] = form.reach(own, np.array([index], np.uint32), self._plans[1 - own])
        if not reach:
            raise InputError(f"the opponent's strategy never leads to {information_set}")
        sequences = self.strategies[own]._sequences(index)
        values = [
            self._base(own) + reply.action_values[at] * reply.unit / reach for at in sequences
        ]
        return dict(zip(form.labels[own].actions(index), values, strict=True))

    def best_reply(self, strategy: GivenStrategy, *, player: int | str = 0) -> BestReply:
        """The opponent's best reply to a strategy of `player`, and what that strategy gives away.

        The strategy is a mapping or a function from each hand or information set, to an action or
        to `{action: probability}`.
        """
        own, form = self.game._player_index(player), self.game._form
        space, plan = form.spaces[1 - own], read_strategy(form, own, strategy)
        reply = reply_to(form, 1 - own, plan, self._plans[1 - own].weights.nonzero())
        return BestReply(
            strategy=Strategy(self.game, 1 - own, pure_plan(space, reply.choices), reply.choices),
            guarantee=self._base(own) - reply.value,
            concedes=reply.value - self._replies[1 - own].value,
        )

    def probability_range(
        self, information_set: object, action: object, *, player: int | str = 0
    ) -> Range:
        """The least and the most that an optimal strategy plays an action, exactly.

        Only strategies that do not avoid the set count. If all avoid it, any probability will do.
        """
        own = self.game._player_index(player)
        labels = self.game._form.labels[own]
        index = labels.find(information_set)
        at = action_index(labels.actions(index), action)
        return Range(*self._optima(own).probability_range(index, at))

    def is_unique(self, *, player: int | str | None = None) -> bool:
        """Whether a player, or by default each, has only one optimal strategy.

        Strategies that differ only at sets which they themselves avoid count as one.
        """
        players = PLAYERS if player is None else [self.game._player_index(player)]
        return all(self._optima(own).is_single_plan() for own in players)

    @cached_property
    def unreached(self) -> tuple[frozenset[Any], frozenset[Any]]:
        """Each player's information sets that play never reaches with these two strategies.

        They still have a distribution, which may be what deters the opponent.
        """
        first, second = (frozenset(self._unreached(player)) for player in PLAYERS)
        return first, second

    def write_csv(self, path: FilePath) -> None:
        """Write both strategies, a row for each action that is played."""
        rows = (
            (*map(as_text, (name, where, action)), spell(p), approximate(p, 15), reached)
            for name, strategy, unreached in zip(
                self.game.players, self.strategies, self.unreached, strict=True
            )
            for where, distribution in strategy._played()
            for reached in ["no" if where in unreached else "yes"]
            for action, p in distribution.items()
        )
        header = ["player", "information_set", "action", "probability", "decimal", "reached"]
        write_csv(path, header, rows)

    def save(self, path: FilePath) -> None:
        """Write the game and its solution as JSON, which `load` and `verify` read."""
        write_solution(path, self.game._description(), self.value, self.strategies)

    @property
    def _plans(self) -> tuple[Plan, Plan]:
        return self.strategies[0]._plan, self.strategies[1]._plan

    def _base(self, player: int) -> Fraction:
        """What a player gets beside his payoff in the zero-sum game that the engine solves."""
        return player * self.game.total

    def _optima(self, player: int) -> Optima:
        if player not in self._searched:
            self._searched[player] = Optima(self.game._form, player, self._plans, self._replies)
        return self._searched[player]

    def _unreached(self, player: int) -> Iterator[Any]:
        form, weights = self.game._form, self._plans[player].weights
        labels, parents = form.labels[player], form.spaces[player].parents().tolist()
        sets = np.arange(len(labels), dtype=np.uint32)
        for index, reach in enumerate(form.reach(player, sets, self._plans[1 - player])):
            if not reach or (parents[index] >= 0 and not weights[parents[index]]):
                yield labels.information_set(index)

    @cached_property
    def _searched(self) -> dict[int, Optima]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_searched"}

    def __repr__(self) -> str:
        return f"<Solution of {self.game!r}: value {self._value_text()}, certified>"

    def _value_text(self) -> str:
        about = "" if self.value.denominator == 1 else f" ≈ {approximate(self.value)}"
        return excerpt(spell(self.value)) + about

    def _repr_html_(self) -> str:
        rows = []
        for name, strategy in zip(self.game.players, self.strategies, strict=True):
            mixed = strategy.mixed()
            for where, distribution in islice(mixed.items(), _NOTEBOOK_ROWS):
                mix = ", ".join(f"{a}: {approximate(p, 4)}" for a, p in distribution.items() if p)
                rows.append((name, str(where), mix))
            if len(mixed) > _NOTEBOOK_ROWS:
                rows.append((name, f"{len(mixed) - _NOTEBOOK_ROWS:,} more", ""))
        value = f"the value to {self.game.players[0]} is {self._value_text()}, certified"
        header = ["Player", "Mixes at", "Probabilities"]
        return notebook_table(f"{self.game!r}: {value}.", header, rows)
