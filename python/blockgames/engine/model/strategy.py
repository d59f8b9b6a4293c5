"""A strategy by the names of its information sets and actions."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, fields
from fractions import Fraction
from itertools import islice, starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted, excerpt, spell, spell_mixture
from blockgames._support.tables import Table, Tabular, frame_rows
from blockgames.engine.model.arrays import Indices
from blockgames.engine.model.form import Plan
from blockgames.engine.model.game import Game
from blockgames.engine.model.labels import Labels
from blockgames.engine.model.plans import ALWAYS, NEVER
from blockgames.errors import InputError

_SETS_PRINTED = 20


@dataclass
class _Row:
    information_set: Hashable
    action: Hashable
    probability: Fraction
    decimal: float


class Strategy(Mapping[Any, dict[Any, Fraction]], Tabular):
    """A read-only mapping from each hand or information set to `{action: probability}`.

    Every action of a set is listed, with probability 0 if it is not played. This is a view over
    arrays, and makes a set's dictionary when it is asked for. `print` shows what is played.
    """

    def __init__(
        self, game: Game[Any], player: int, plan: Plan, fallback: Indices | None = None
    ) -> None:
        self.game: Game[Any] = game
        """The game that the strategy is for."""
        self.player: int = player
        """The player whose strategy it is: 0 or 1."""
        self.plan: Plan = plan
        """The strategy as weights on the sequences of the game's form."""
        # The action at each set that the player's own earlier choices avoid; by default the first.
        self._fallback = fallback

    def __len__(self) -> int:
        return len(self._labels)

    def __iter__(self) -> Iterator[Hashable]:
        return map(self._labels.information_set, range(len(self)))

    def __getitem__(self, information_set: object) -> dict[Any, Fraction]:
        try:
            index = self._labels.find(information_set)
        except InputError as error:
            raise KeyError(str(error)) from None
        return self.at_index(index)

    def __eq__(self, other: object) -> bool:
        # A mapping's own test makes a dictionary for every set, of which there may be millions.
        if isinstance(other, Mapping) and len(other) != len(self):
            return False
        if isinstance(other, Strategy) and other._labels is self._labels and self.game.form.is_flat:
            return self.plan.has_weights_of(other.plan)
        return super().__eq__(other)

    def __repr__(self) -> str:
        name, sets = self.game.players[self.player], counted(len(self), "information set")
        return f"<Strategy of {name}: {sets}, {len(self._mixing()):,} mixed>"

    def __str__(self) -> str:
        lines = [
            f"{where}: {spell_mixture(own, lambda share: excerpt(spell(share)))}"
            for where, own in islice(self.played(), _SETS_PRINTED)
        ]
        more = len(self) - len(lines)
        return "\n".join(lines + [f"and {more:,} more"] * bool(more))

    def mixed(self) -> dict[Any, dict[Any, Fraction]]:
        """The part of the strategy that is left to chance: the sets that play several actions."""
        return {self._labels.information_set(at): self.at_index(at) for at in self._mixing()}

    def played(self) -> Iterator[tuple[Any, dict[Any, Fraction]]]:
        """Each information set in turn, with only the actions that the strategy plays there."""
        for index in range(len(self)):
            distribution = self.at_index(index).items()
            yield self._labels.information_set(index), {a: p for a, p in distribution if p}

    def at_index(self, index: int) -> dict[Any, Fraction]:
        """The probabilities at an information set that is given by its place in the mapping."""
        sequences = self.game.form.sequences_at(self.player, index)
        weights = list(map(self.plan.numerator, sequences))
        if not any(weights):
            chosen = sequences[0] if self._fallback is None else self._fallback[index]
            weights = [int(sequence == chosen) for sequence in sequences]
        total = sum(weights)
        shares = [ALWAYS if w == total else Fraction(w, total) if w else NEVER for w in weights]
        return dict(zip(self._labels.actions(index), shares, strict=True))

    def plot(self, path: FilePath, *, after: object = None) -> None:
        """Draw the strategy against the hands, as a .png, .svg or .pdf file.

        Each panel is a situation: what is known besides the hand, such as `("check", "bet")`. The
        first twelve are drawn, unless `after` gives another, or a list of them.
        """
        from blockgames.engine.model.strategy_plot import plot_strategies

        plot_strategies(path, [self], after)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        # `DataFrame(strategy)` makes a column of each field. Of a mapping it keeps only the keys.
        return np.fromiter(starmap(_Row, frame_rows(self._tabulate())), object)

    def _tabulate(self) -> Table:
        rows = (
            (self._labels.information_set(index), action, share, float(share))
            for index in range(len(self))
            for action, share in self.at_index(index).items()
        )
        return Table([field.name for field in fields(_Row)], rows, self.plan.sequences)

    @property
    def _labels(self) -> Labels:
        return self.game.form.labels[self.player]

    def _mixing(self) -> list[int]:
        starts = self.game.form.spaces[self.player].starts()
        sets = Counter((starts.searchsorted(self.plan.mixed, "right") - 1).tolist())
        return [index for index, played in sets.items() if played > 1]
