"""A plan of a block game in floats, held without a number for every action."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from blockgames._native import Space
from blockgames.engine.model.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class Sketch:
    """One action for each hand, and the weights of the few hands that play others too."""

    choices: Indices
    """The heaviest action of each hand."""
    shared: Indices
    """The actions that have some weight, but for the choices whose weight is 1."""
    weights: Floats
    """The weight of each of those."""

    @classmethod
    def pure(cls, choices: Indices) -> Self:
        """The plan that makes these choices."""
        return cls(choices, choices[:0], np.empty(0))

    @classmethod
    def of(cls, space: Space, plan: Floats) -> Self:
        """The sketch of a plan that has a weight for every sequence."""
        choices, is_shared = space.heaviest(plan), plan > 0
        is_shared[choices] = plan[choices] != 1
        return cls(choices, is_shared.nonzero()[0].astype(np.uint32), plan[is_shared])

    def at(self, sequences: Indices) -> Floats:
        """The weights of some sequences, which ascend."""
        weights = np.zeros(len(sequences))
        weights[_among(sequences, self.choices)[0]] = 1
        found, places = _among(sequences, self.shared)
        weights[found] = self.weights[places]
        return weights

    def open_hands(self) -> int:
        """The number of hands whose choice has less than all the weight."""
        return int(np.count_nonzero(self.weights[_among(self.shared, self.choices)[0]] < 1))


Sketches: TypeAlias = tuple[Sketch, Sketch]


def _among(wanted: Indices, listed: Indices) -> tuple[Indices, Indices]:
    """The places of the entries that two ascending lists share, in the one and in the other."""
    if len(wanted) > len(listed):
        return _among(listed, wanted)[::-1]
    places = listed.searchsorted(wanted).clip(max=len(listed) - 1)
    [found] = (listed[places] == wanted).nonzero()
    return found.astype(np.uint32), places[found].astype(np.uint32)
