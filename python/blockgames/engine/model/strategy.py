"""A strategy by the names of its information sets and actions."""

from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blockgames.engine.model.form import Indices, Labels, Plan
from blockgames.engine.model.game import Game
from blockgames.engine.model.plans import ALWAYS, NEVER
from blockgames.errors import InputError


class Strategy(Mapping[Any, dict[Any, Fraction]]):
    """A read-only mapping from each hand or information set to `{action: probability}`.

    Every action of a set is listed, with probability 0 if it is not played. This is a view over
    arrays, and makes a set's dictionary when it is asked for.
    """

    def __init__(self, game: Game[Any], player: int, plan: Plan, fallback: Indices) -> None:
        self._game = game
        self._player = player
        self._plan = plan
        # The action at each set that the player's own earlier choices avoid.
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
        return self._distribution(index)

    def __repr__(self) -> str:
        name = self._game.players[self._player]
        return (
            f"<Strategy of {name}: {len(self):,} information sets, {len(self._mixing()):,} mixed>"
        )

    def mixed(self) -> dict[Any, dict[Any, Fraction]]:
        """The part of the strategy that is left to chance: the sets that play several actions."""
        return {self._labels.information_set(at): self._distribution(at) for at in self._mixing()}

    @property
    def _labels(self) -> Labels:
        return self._game._form.labels[self._player]

    @cached_property
    def _starts(self) -> NDArray[np.uint32]:
        return self._game._form.spaces[self._player].starts()

    def _sequences(self, index: int) -> range:
        return range(self._starts[index], self._starts[index + 1])

    def _distribution(self, index: int) -> dict[Any, Fraction]:
        sequences = self._sequences(index)
        weights = [self._plan.weights[sequence] for sequence in sequences]
        if not any(weights):
            weights = [int(sequence == self._fallback[index]) for sequence in sequences]
        total = sum(weights)
        shares = [ALWAYS if w == total else Fraction(w, total) if w else NEVER for w in weights]
        return dict(zip(self._labels.actions(index), shares, strict=True))

    def _mixing(self) -> list[int]:
        played = np.add.reduceat(self._plan.weights.nonzero(), self._starts[:-1], dtype=np.int64)
        return [int(index) for index in (played > 1).nonzero()[0]]

    def _played(self) -> Iterator[tuple[Any, dict[Any, Fraction]]]:
        """Every set, with only the actions that it plays."""
        for index in range(len(self)):
            distribution = self._distribution(index).items()
            yield self._labels.information_set(index), {a: p for a, p in distribution if p}
