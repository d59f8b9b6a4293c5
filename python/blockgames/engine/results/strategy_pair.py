"""What a solution and an equilibrium share: a strategy for each player, read and saved alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, cast

import numpy as np

from blockgames._support.files import FilePath, naming
from blockgames._support.numbers import approximate, excerpt, spell
from blockgames._support.pages import notebook_table
from blockgames._support.tables import Rounded, Table, Tabular, write_csv
from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.form import Plan, SequenceForm
from blockgames.engine.model.game import Game, is_built_in, without_caches
from blockgames.engine.model.plans import even_plan
from blockgames.engine.model.strategy import Strategy
from blockgames.engine.results.action_values import AFTER_A_MISTAKE, ActionValues
from blockgames.engine.results.file_format import (
    Claim,
    as_read_back,
    require_room_for,
    write_packed_solution,
    write_solution,
)
from blockgames.engine.results.kinds import Savable, description_of, rebuild
from blockgames.engine.results.vast import Vast
from blockgames.engine.solvers.replies import Reply, reply_to
from blockgames.errors import InputError

_NOTEBOOK_ROWS = 20


class StrategyPair(Tabular, ABC):
    """A strategy for each player, each of which is a best reply to the other."""

    game: Game[Any]
    strategies: tuple[Strategy, Strategy]

    @property
    @abstractmethod
    def _claim(self) -> Claim:
        """What a saved file says that the strategies earn."""

    @abstractmethod
    def _holds_in(self, game: Game[Any]) -> bool:
        """Whether the claim is true of the same plans in another game of the same shape."""

    @abstractmethod
    def _form_of(self, player: int) -> SequenceForm:
        """The form that has a player's payoffs."""

    @abstractmethod
    def _reply(self, player: int) -> Reply:
        """A player's best reply to the other's strategy."""

    def action_values(self, information_set: object, *, player: int | str = 0) -> ActionValues:
        """What a player at a hand or information set expects from each action.

        The opponent keeps to his strategy, and the player goes on as well as he can. If that
        strategy never leads here, the opponent picks evenly at each of his sets instead, and the
        result's `assumption` says so. `player` is 0, 1 or a name.

        >>> values = bg.solve(bg.examples.kuhn()).action_values("2 bet", player="B")
        >>> print(values["fold"], values["call"])
        -1 -1
        """
        own = self.game.player_index(player)
        form, index = self.game.form, self._find(information_set, own)
        sets, assumption = np.array([index], np.uint32), None
        [reach] = form.chances_of_sets(own, sets, self._plans[1 - own])
        if reach:
            reply = self._reply(own)
        else:
            (careless, reply), assumption = self._against_mistakes(own), AFTER_A_MISTAKE
            [reach] = form.chances_of_sets(own, sets, careless)
        if not reach:
            raise InputError(f"no deal and no play leads to {information_set}")
        values = (
            self._base(own) + v / reach for v in reply.values_at(form.sequences_at(own, index))
        )
        return ActionValues(zip(form.labels[own].actions(index), values, strict=True), assumption)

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
        """Write the game and the result as JSON, which `load` and `verify` read."""
        description = description_of(self.game)
        if isinstance(self.game, Vast):
            # Such a game is zero-sum, so an equilibrium is a solution.
            value = self._claim[0] if isinstance(self._claim, tuple) else self._claim
            write_packed_solution(path, description, value, list(map(self.game.pack, self._plans)))
            return
        require_room_for(self.game.form.labels)
        if not is_built_in(self.game):
            with naming(f"{type(self.game).__name__} could not be loaded from its description"):
                rebuilt = rebuild(as_read_back(description))
            self._require_to_hold(rebuilt)
        played = [own.played() for own in self.strategies]
        write_solution(
            path, description, self._claim, played, cast(Savable, self.game).file_version
        )

    def _require_to_hold(self, rebuilt: Game[Any]) -> None:
        """Refuse to write a file in whose game, once loaded, this result would be wrong."""
        if rebuilt.form.operator.shape == self.game.form.operator.shape and self._holds_in(rebuilt):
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
        return base_payoff(self.game, player)

    def _against_mistakes(self, player: int) -> tuple[Plan, Reply]:
        """The opponent's plan of picking evenly, and the player's best reply to it."""
        if player not in self._careless:
            plan = even_plan(self.game.form.spaces[1 - player])
            reply = reply_to(self._form_of(player), player, plan, self._plans[player].played)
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
    def _careless(self) -> dict[int, tuple[Plan, Reply]]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return without_caches(self)

    def _repr_html_(self) -> str:
        rows = []
        for name, strategy in zip(self.game.players, self.strategies, strict=True):
            mixed = strategy.mixed()
            for where, distribution in islice(mixed.items(), _NOTEBOOK_ROWS):
                mix = ", ".join(f"{a}: {approximate(p, 4)}" for a, p in distribution.items() if p)
                rows.append((name, str(where), mix))
            if len(mixed) > _NOTEBOOK_ROWS:
                rows.append((name, f"{len(mixed) - _NOTEBOOK_ROWS:,} more", ""))
        return notebook_table(self._caption(), ["Player", "Mixes at", "Probabilities"], rows)


def base_payoff(game: Game[Any], player: int) -> Fraction:
    """What a player gets beside his payoff in the game's forms."""
    return player * (game.total or Fraction(0))


def spell_roughly(number: Fraction) -> str:
    """A number as a fraction that may be cut short, and then as a decimal."""
    return excerpt(spell(number)) + ("" if number.denominator == 1 else f" ≈ {approximate(number)}")


def check_savable(game: Game[Any]) -> None:
    """Raise now, before solving, if a game lacks the ability or is too large to be saved."""
    description_of(game)
    if not isinstance(game, Vast):
        require_room_for(game.form.labels)
