"""Exact plans from the actions that are played, in a game where each player acts once.

A player mixes only among actions that pay alike. So each action that a hand plays beyond its first
is an unknown weight for its own player, and an equation for the weights of the other.
"""

from math import gcd

import numpy as np
from numpy.typing import NDArray

from blockgames._native import Integers
from blockgames.engine.model.arrays import PLAYERS, Mask
from blockgames.engine.model.form import PayoffForm, Plan, dense_block

# So small a system is solved here in less time than FLINT takes to import.
_MOST_UNKNOWNS = 40


class _Support:
    """One player's played actions. Places count among the free ones, in hands that mix."""

    def __init__(self, form: PayoffForm, player: int, played: Mask) -> None:
        self.count = len(played)
        self.forced, self.free, space = form.spaces[player].restrict(played)
        self.firsts = space.starts()[:-1]
        first_of_hand = self.firsts[space.owners()]
        [self.further] = (first_of_hand != np.arange(len(self.free))).nonzero()
        self.first_of_further = first_of_hand[self.further]

    def first_actions(self) -> Integers:
        """The plan in which each hand plays only its first action."""
        return Integers.scatter(
            self.count, np.concatenate([self.forced, self.free[self.firsts]]), 1
        )

    def gains(self, rows: NDArray[np.object_]) -> NDArray[np.object_]:
        """From a row for each free action, what each further one has over its hand's first."""
        gains: NDArray[np.object_] = rows[self.further] - rows[self.first_of_further]
        return gains

    def plan(self, numerators: NDArray[np.object_], denominator: int) -> Plan | None:
        """The plan with these weights on the further actions, unless a weight is negative."""
        weights = np.full(len(self.free), denominator, dtype=object)
        weights[self.further] = numerators
        np.subtract.at(weights, self.first_of_further, numerators)
        common = gcd(denominator, *numerators) * (-1 if denominator < 0 else 1)
        weights, denominator = weights // common, denominator // common
        if weights.min() < 0:
            return None
        is_pure = weights == denominator
        mixes = (weights > 0) & ~is_pure
        pure = np.sort(np.concatenate([self.forced, self.free[is_pure]]))
        shares = Integers(weights[mixes].tolist())
        return Plan(self.count, pure, self.free[mixes], shares, denominator)


def plans_on_support(form: PayoffForm, played: tuple[Mask, Mask]) -> tuple[Plan, Plan] | None:
    """The plans that leave each player indifferent among his played actions.

    None if there is not just one such pair, or if too many actions mix.
    """
    first, second = sides = [_Support(form, player, played[player]) for player in PLAYERS]
    if len(first.further) != len(second.further) or len(first.further) > _MOST_UNKNOWNS:
        return None
    if not len(first.further):
        return Plan.of(first.count, first.forced, {}), Plan.of(second.count, second.forced, {})
    block = dense_block(form.operator, first.free, second.free)
    # What a player's further action gains, for each unit of weight on one of the opponent's.
    rates = first.gains(second.gains(block.T).T), -second.gains(first.gains(block).T)
    plans = []
    for player in PLAYERS:
        own, other = sides[player], sides[1 - player]
        earned = form.operator.exact_payoffs(1 - player, other.free, own.first_actions())
        found = _solve(rates[1 - player], -other.gains(np.array(earned.tolist(), dtype=object)))
        if found is None or (plan := own.plan(*found)) is None:
            return None
        plans.append(plan)
    return plans[0], plans[1]


def _solve(
    matrix: NDArray[np.object_], right: NDArray[np.object_]
) -> tuple[NDArray[np.object_], int] | None:
    """The numerators and the denominator of the one solution, by Bareiss's elimination."""
    rows, previous = np.column_stack([matrix, right]), 1
    for at in range(len(rows)):
        below = next((row for row in range(at, len(rows)) if rows[row, at]), None)
        if below is None:
            return None
        pivot = rows[below].copy()
        rows[below] = rows[at]
        rows = (rows * pivot[at] - rows[:, at, None] * pivot) // previous
        rows[at], previous = pivot, pivot[at]
    return rows[:, -1], previous
