"""The certified answer to a game."""

from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from itertools import islice
from typing import Any, Self

from blockgames._files import FilePath
from blockgames._numbers import approximate, excerpt, spell
from blockgames.errors import InputError
from blockgames.zerosum.certificate import Certificate, Reply
from blockgames.zerosum.form import PLAYERS, Plan
from blockgames.zerosum.game import Game
from blockgames.zerosum.storage import write_solution
from blockgames.zerosum.strategy import Strategy

_NOTEBOOK_ROWS = 20


@dataclass(frozen=True, repr=False)
class Solution:
    """The exact value of a game, an optimal strategy for each player, and the proof."""

    game: Game[Any]
    value: Fraction
    """The expected payoff to the first player."""
    strategies: tuple[Strategy, Strategy] = field(hash=False)
    certificate: Certificate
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
        reach = form.reach(own, index, self.strategies[1 - own]._plan)
        if not reach:
            raise InputError(f"the opponent's strategy never leads to {information_set}")
        sequences = self.strategies[own]._sequences(index)
        values = [reply.action_values[sequence] * reply.unit / reach for sequence in sequences]
        return dict(zip(form.labels[own].actions(index), values, strict=True))

    def save(self, path: FilePath) -> None:
        """Write the game and its solution as JSON, which `load` and `verify` read."""
        write_solution(path, self.game._description(), self.value, self.strategies)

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
        cells = ["".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows]
        header = "<th>Player</th><th>Mixes at</th><th>Probabilities</th>"
        table = "".join(f"<tr>{row}</tr>" for row in [header, *cells])
        return (
            f"<p><code>{escape(repr(self.game))}</code>: the value to "
            f"{escape(self.game.players[0])} is <b>{self._value_text()}</b>, certified.</p>"
            + (f"<table>{table}</table>" if rows else "")
        )
