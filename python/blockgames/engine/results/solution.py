"""The certified answer to a game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from blockgames._support.files import FilePath, naming
from blockgames._support.numbers import approximate, excerpt, spell
from blockgames._support.pages import notebook_table
from blockgames._support.tables import Rounded, Table, Tabular, write_csv
from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.form import Plan
from blockgames.engine.model.game import Game, is_built_in
from blockgames.engine.model.plans import (
    GivenStrategy,
    action_index,
    even_plan,
    pure_plan,
    read_strategy,
)
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.action_values import AFTER_A_MISTAKE, ActionValues
from blockgames.engine.results.certificate import Certificate
from blockgames.engine.results.file_format import as_read_back, require_room_for, write_solution
from blockgames.engine.results.kinds import description_of, rebuild
from blockgames.engine.solvers.replies import Profile, Reply, profile_of, reply_to
from blockgames.errors import InputError

if TYPE_CHECKING:
    from blockgames.engine.solvers.optima import Optima

_NOTEBOOK_ROWS = 20
_CACHES = "_searched", "_careless"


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
class Solution(Tabular):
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

    def action_values(self, information_set: object, *, player: int | str = 0) -> ActionValues:
        """What a player at a hand or information set expects from each action.

        The opponent plays his strategy in this solution, and the player goes on as well as he can.
        If that strategy never leads here, the opponent picks evenly at each of his sets instead,
        and the result's `assumption` says so. `player` is 0, 1 or a name.
        """
        own, form = self.game.player_index(player), self.game.form
        index = self._find(information_set, own)
        sets, assumption = np.array([index], np.uint32), None
        [reach] = form.chances_of_sets(own, sets, self._plans[1 - own])
        if reach:
            reply = self._replies.replies(form)[own]
        else:
            (careless, reply), assumption = self._against_mistakes(own), AFTER_A_MISTAKE
            [reach] = form.chances_of_sets(own, sets, careless)
        if not reach:
            raise InputError(f"no deal and no play leads to {information_set}")
        values = (
            self._base(own) + v / reach for v in reply.values_at(form.sequences_at(own, index))
        )
        return ActionValues(zip(form.labels[own].actions(index), values, strict=True), assumption)

    def best_reply(self, strategy: GivenStrategy, *, player: int | str = 0) -> BestReply:
        """The opponent's best reply to a strategy of `player`, and what that strategy gives away.

        The strategy is a mapping or a function from each hand or information set, to an action or
        to `{action: probability}`.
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

    @cached_property
    def unreached(self) -> tuple[frozenset[Any], frozenset[Any]]:
        """Each player's information sets that play never reaches with these two strategies.

        They still have a distribution, which may be what deters the opponent.
        """
        first, second = (frozenset(self._unreached(player)) for player in PLAYERS)
        return first, second

    def write_csv(self, path: FilePath) -> None:
        """Write both strategies, a row for each action that is played."""
        write_csv(path, self._tabulate())

    def plot(self, path: FilePath, *, after: object = None) -> None:
        """Draw both strategies against the hands, as `Strategy.plot` does."""
        from blockgames.engine.model.strategy_plot import plot_strategies

        plot_strategies(path, self.strategies, after)

    def save(self, path: FilePath) -> None:
        """Write the game and its solution as JSON, which `load` and `verify` read."""
        description = description_of(self.game)
        require_room_for(self.game.form.labels)
        if not is_built_in(self.game):
            with naming(f"{type(self.game).__name__} could not be loaded from its description"):
                rebuilt = rebuild(as_read_back(description))
            self._require_to_solve(rebuilt)
        write_solution(path, description, self.value, [own.played() for own in self.strategies])

    def _require_to_solve(self, rebuilt: Game[Any]) -> None:
        """Refuse to write a file whose game, once loaded, this solution would not solve."""
        if rebuilt.form.operator.shape == self.game.form.operator.shape:
            played = self._plans[0].played, self._plans[1].played
            profile = profile_of(rebuilt.form, self._plans, played)
            if profile.lower == profile.upper == self.value:
                return
        has_own_kind = type(rebuilt) is type(self.game)
        raise InputError(
            f"{type(self.game).__name__} would be loaded as a {type(rebuilt).__name__}, which is "
            "another game; "
            + ("describe must give all its rules" if has_own_kind else "give it a kind of its own")
        )

    def _find(self, information_set: object, player: int) -> int:
        try:
            return self.game.form.labels[player].find(information_set)
        except InputError as error:
            if information_set not in self.strategies[1 - player]:
                raise
            other = self.game.players[1 - player]
            raise InputError(f"{error}; if you mean {other}'s, give player={other!r}") from None

    def _tabulate(self) -> Table:
        rows = (
            (name, where, action, p, Rounded.of(p), reached)
            for player, name in enumerate(self.game.players)
            for where, distribution in self.strategies[player].played()
            for reached in [self._is_reached_text(player, where)]
            for action, p in distribution.items()
        )
        header = ["player", "information_set", "action", "probability", "decimal", "reached"]
        return Table(header, rows, sum(map(len, self.strategies)), names=3)

    def _is_reached_text(self, player: int, information_set: object) -> str:
        if not all(map(self.game.form.knows_reach, PLAYERS)):
            return ""
        return "no" if information_set in self.unreached[player] else "yes"

    @property
    def _plans(self) -> tuple[Plan, Plan]:
        return self.strategies[0].plan, self.strategies[1].plan

    def _base(self, player: int) -> Fraction:
        """What a player gets beside his payoff in the zero-sum game that the engine solves."""
        return player * self.game.total

    def _optima(self, player: int) -> "Optima":
        from blockgames.engine.solvers.optima import Optima

        if player not in self._searched:
            self._searched[player] = Optima(self.game.form, player, self._replies)
        return self._searched[player]

    def _against_mistakes(self, player: int) -> tuple[Plan, Reply]:
        """The opponent's plan of picking evenly, and the player's best reply to it."""
        if player not in self._careless:
            plan = even_plan(self.game.form.spaces[1 - player])
            reply = reply_to(self.game.form, player, plan, self._plans[player].played)
            self._careless[player] = plan, reply
        return self._careless[player]

    def _unreached(self, player: int) -> Iterator[Any]:
        form, played = self.game.form, self._plans[player].played
        labels, parents = form.labels[player], form.spaces[player].parents().tolist()
        sets = np.arange(len(labels), dtype=np.uint32)
        for index, reach in enumerate(form.chances_of_sets(player, sets, self._plans[1 - player])):
            if not reach or (parents[index] >= 0 and not played[parents[index]]):
                yield labels.information_set(index)

    @cached_property
    def _searched(self) -> dict[int, "Optima"]:
        return {}

    @cached_property
    def _careless(self) -> dict[int, tuple[Plan, Reply]]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _CACHES}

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
        value += " and refined" * bool(self.refined)
        header = ["Player", "Mixes at", "Probabilities"]
        return notebook_table(f"{self.game!r}: {value}.", header, rows)


SolutionType = TypeVar("SolutionType", bound=Solution)


def check_savable(game: Game[Any]) -> None:
    """Raise now, before solving, if a game lacks the ability or is too large to be saved."""
    description_of(game)
    require_room_for(game.form.labels)
