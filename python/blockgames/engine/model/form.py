"""A game as the engine sees it: two strategy spaces and a payoff operator.

This is the sequence form of Koller, Megiddo and von Stengel (1994). A *sequence* is an action at
an information set. A *plan* weighs each sequence by the product of the player's own probabilities
on the way to it, and the expected payoff is linear in each player's plan.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import compress
from math import gcd
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames._native import Integers, Operator, Space
from blockgames._support.numbers import over_common_denominator
from blockgames.engine.model.arrays import Floats, Indices, Mask
from blockgames.engine.model.labels import Labels
from blockgames.engine.model.operator import PayoffOperator
from blockgames.engine.model.ratios import RatioOperator
from blockgames.errors import InputError


@dataclass(frozen=True, eq=False)
class Plan:
    """Exact weights on one player's sequences.

    A sequence's weight is the product of the player's own probabilities on the way to it. Most are
    0 or 1, so a plan holds long numbers only for the few others.
    """

    sequences: int
    """The number of the player's sequences."""
    pure: Indices
    """The sequences whose weight is 1."""
    mixed: Indices
    """The other sequences that have weight."""
    numerators: Integers
    """The numerator of each mixed sequence's weight."""
    denominator: int
    """The denominator that all the weights share."""

    @classmethod
    def of(cls, sequences: int, forced: Indices, others: Mapping[int, Fraction]) -> Self:
        """The plan with weight 1 on `forced`, and these weights on other sequences, in order."""
        # Most weights are 0 or 1, and must not each become a long number.
        ones = np.array([at for at, weight in others.items() if weight == 1], np.uint32)
        mixed = {at: weight for at, weight in others.items() if weight and weight != 1}
        numerators, denominator = over_common_denominator(list(mixed.values()))
        places, pure = np.array(list(mixed), np.uint32), np.concatenate([forced, ones])
        return cls.over(denominator, numerators, places, forced=pure, sequences=sequences)

    @classmethod
    def over(
        cls,
        denominator: int,
        numerators: Sequence[int],
        places: Indices,
        *,
        forced: Indices,
        sequences: int,
    ) -> Self:
        """The plan with weight 1 on `forced`, and these fractions on `places`, which ascend."""
        common = gcd(denominator, *numerators)
        is_pure = np.array([numerator == denominator for numerator in numerators], bool)
        mixes = np.array([numerator not in (0, denominator) for numerator in numerators], bool)
        mixed = Integers([numerator // common for numerator in compress(numerators, mixes)])
        pure = np.sort(np.concatenate([forced, places[is_pure]]))
        return cls(sequences, pure, places[mixes], mixed, denominator // common)

    @property
    def weights(self) -> Integers:
        """The numerator of every sequence's weight, which is how an operator takes a plan."""
        others = list(self._mixed.items())
        return Integers.scatter(self.sequences, self.pure, self.denominator, others)

    @cached_property
    def played(self) -> Mask:
        """For each sequence, whether it has weight."""
        played = np.zeros(self.sequences, dtype=bool)
        played[self.pure] = played[self.mixed] = True
        played.flags.writeable = False
        return played

    def numerator(self, sequence: int) -> int:
        """The numerator of one sequence's weight."""
        return self._mixed.get(sequence, self.denominator) if self.played[sequence] else 0

    def weight(self, sequence: int) -> Fraction:
        """The weight of one sequence."""
        return Fraction(self.numerator(sequence), self.denominator)

    def has_weights_of(self, other: Self) -> bool:
        """Whether two plans of one space are the same."""
        return np.array_equal(self.played, other.played) and all(
            self.weight(at) == other.weight(at) for at in self._mixed.keys() | other._mixed.keys()
        )

    def in_floats(self) -> Floats:
        """The weight of every sequence, rounded."""
        weights = self.played.astype(np.float64)
        weights[self.mixed] = [numerator / self.denominator for numerator in self._mixed.values()]
        return weights

    @cached_property
    def _mixed(self) -> dict[int, int]:
        return dict(zip(self.mixed.tolist(), self.numerators.tolist(), strict=True))


@dataclass(frozen=True, repr=False)
class PayoffForm:
    """The two strategy spaces and the payoffs between them, which are all that solving needs."""

    spaces: tuple[Space, Space]
    """Each player's information sets and sequences."""
    operator: PayoffOperator | Operator | RatioOperator
    """The payoffs between sequences, as whole numbers that include the chance of each deal."""
    unit: Fraction
    """The expected payoff that 1 in the operator stands for."""
    is_dense: bool = field(default=False, kw_only=True)
    """Whether the operator's blocks are full, so that a large one may not fit in memory."""

    def __repr__(self) -> str:
        rows, columns = (space.sequences for space in self.spaces)
        return f"<{type(self).__name__}: {rows:,} by {columns:,} sequences>"

    @property
    def is_flat(self) -> bool:
        """Whether each player acts at most once in any play."""
        return all(space.is_flat() for space in self.spaces)

    @property
    def has_hands(self) -> bool:
        """Whether each player acts at most once, and with one of several hands."""
        return all(space.is_flat() and space.sets > 1 for space in self.spaces)

    def sequences(self, player: int) -> Indices:
        """The numbers of all of a player's sequences."""
        return np.arange(self.spaces[player].sequences, dtype=np.uint32)

    def float_payoffs(self, player: int, opposing: Floats) -> Floats:
        """The payoff of each of a player's sequences against weights on the opponent's."""
        payoffs = self.operator.float_payoffs(player, self.sequences(player), opposing)
        return np.ascontiguousarray(payoffs, dtype=np.float64)

    def sequences_at(self, player: int, index: int) -> range:
        """The numbers of the sequences at one of a player's information sets."""
        starts = self._starts[player]
        return range(starts[index], starts[index + 1])

    @cached_property
    def _starts(self) -> list[Indices]:
        return [space.starts() for space in self.spaces]


Forms: TypeAlias = tuple[PayoffForm, PayoffForm]
"""For each player, the zero-sum game in which he has his own payoffs. The two may be one."""


@dataclass(frozen=True, repr=False)
class SequenceForm(PayoffForm):
    """A game's strategy spaces and payoff operator, with the names that its solution reports.

    Make one as `SequenceForm(spaces, operator, unit, labels)`, with `reach` if you can.
    """

    labels: tuple[Labels, Labels]
    """The names of each player's information sets and actions."""
    reach: Callable[[int, Indices, Plan], list[Fraction]] | None = None
    """Given a player, some of his sets and the opponent's plan, the chance of being led to each.

    Only `action_values` and `unreached` need it, and not for a player who has just one set.
    """

    def knows_reach(self, player: int) -> bool:
        """Whether `chances_of_sets` can answer for a player."""
        return self.reach is not None or len(self.labels[player]) <= 1

    def chances_of_sets(self, player: int, sets: Indices, opposing: Plan) -> list[Fraction]:
        """The chance that the deal and the opponent's plan lead a player to each of some sets."""
        if not self.knows_reach(player):
            raise InputError(
                "this needs the chance of each information set; give the SequenceForm a reach"
            )
        return self.reach(player, sets, opposing) if self.reach else [Fraction(1)] * len(sets)


def dense_block(
    operator: PayoffOperator | Operator | RatioOperator, rows: Indices, columns: Indices
) -> NDArray[np.object_]:
    """The first player's exact payoffs in the chosen rows and columns, with the zeros too."""
    row_of, column_of, values = operator.block(rows, columns).entries()
    entries = np.zeros((len(rows), len(columns)), dtype=object)
    entries[row_of, column_of] = values.tolist()
    return entries
