"""The game that remains when only some actions are allowed, as a linear program.

Let E x = e and F y = f describe the plans, and A his payoffs. A player solves

    maximise f·q  subject to  Fᵀq ≤ Aᵀx,  E x = e,  x ≥ 0,

where q holds what he can secure at each of the opponent's information sets. The duals of the
inequalities are the opponent's plan. Sequences that are forced to weight 1 need no variable: they
fold into the objective and the limits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from blockgames._native import Integers, Quotients, Space
from blockgames._support.machine import require_memory
from blockgames.engine.model.arrays import Floats, Indices, Mask
from blockgames.engine.model.form import PayoffForm, Plan
from blockgames.engine.model.ratios import Ratios
from blockgames.engine.programs.floats import Estimate
from blockgames.engine.programs.program import Basis, Entries, LinearProgram, Rational
from blockgames.engine.programs.simplex import optimise
from blockgames.progress import OnProgress

# HiGHS's tolerances are absolute, so payoffs wider than the first are scaled down to the second.
_WIDEST_BITS, _SCALED_BITS = 24, 16
# A payoff is held by Python, by HiGHS and by the exact simplex method.
_BYTES_A_PAYOFF = 400


@dataclass(frozen=True)
class Side:
    """One player's allowed sequences."""

    forced: Indices
    free: Indices
    space: Space
    """The space of the free sequences."""
    sequences: int
    """The number of the player's sequences in the whole game."""

    @classmethod
    def of(cls, space: Space, allowed: Mask) -> Self:
        """What remains of a space when only some of its actions are allowed."""
        return cls(*space.restrict(allowed), space.sequences)

    def float_plan(self, values: Floats) -> Floats:
        """The plan in the whole game whose free sequences have the first of `values`."""
        weights = np.zeros(self.sequences)
        weights[self.forced] = 1
        weights[self.free] = values[: len(self.free)]
        return weights

    def exact_plan(self, values: Quotients) -> Plan:
        """The exact plan in the whole game whose free sequences have the first of `values`."""
        places, numerators = values.numerators.support()
        played = self.free[places[places < len(self.free)]]
        return Plan.over(
            values.denominator,
            numerators.tolist()[: len(played)],
            played,
            forced=self.forced,
            sequences=self.sequences,
        )

    def against_forced(self, form: PayoffForm, player: int, other: "Side") -> Integers | Ratios:
        """What each of the free sequences earns against the opponent's forced ones."""
        if not (len(self.free) and len(other.forced)):
            return Integers([0] * len(self.free))
        weights = Integers.scatter(other.sequences, other.forced, 1)
        return form.operator.exact_payoffs(player, self.free, weights)


class RestrictedGame:
    """The linear program of `player` when he and his opponent have only the allowed actions.

    Its first variables are his own free sequences, and its first rows are the opponent's.
    """

    def __init__(self, form: PayoffForm, player: int, own: Mask, opposing: Mask) -> None:
        self.sides = [Side.of(form.spaces[player], own), Side.of(form.spaces[1 - player], opposing)]
        if form.is_dense:
            require_room_for_block(*self.sides)
        self.program = _maximin_program(form, player, *self.sides)

    def basis_near(self, own: Mask, opposing: Mask) -> Mask:
        """The variables and slacks in the basis, if the optimum plays just the marked actions."""
        first, second = self.sides
        values, sums = np.ones(second.space.sets, bool), np.zeros(first.space.sets, bool)
        return np.concatenate([own[first.free], values, ~opposing[second.free], sums])

    def float_plans(self, estimate: Estimate) -> tuple[Floats, Floats]:
        """The player's plan and his opponent's, as floats see them."""
        return self.sides[0].float_plan(estimate.values), self.sides[1].float_plan(estimate.duals)

    def exact_plans(self, start: Basis | None, progress: OnProgress = None) -> tuple[Plan, Plan]:
        """The player's optimal plan and his opponent's, by the simplex method from a basis."""
        optimum = optimise(self.program, start, progress)
        return self.sides[0].exact_plan(optimum.values), self.sides[1].exact_plan(optimum.duals)


def require_room_for_block(first: Side, second: Side) -> None:
    """Raise unless a full block of payoffs between the free sequences fits in memory."""
    rows, columns = len(first.free), len(second.free)
    require_memory(
        rows * columns * _BYTES_A_PAYOFF,
        f"so many hands mix that a linear program of {rows:,} by {columns:,} actions",
    )


def _maximin_program(form: PayoffForm, player: int, own: Side, other: Side) -> LinearProgram:
    if player == 0:
        own_sequences, other_sequences, payoffs = form.operator.block(
            own.free, other.free
        ).entries()
    else:
        other_sequences, own_sequences, payoffs = form.operator.block(
            other.free, own.free
        ).entries()
    gains = _differences(own.against_forced(form, player, other).tolist(), own.space)
    losses = _differences(other.against_forced(form, 1 - player, own).tolist(), other.space)
    block, objective, limits = _scaled(
        [-payoff for payoff in payoffs.tolist()] if player == 0 else payoffs.tolist(),
        gains,
        [-loss for loss in losses],
    )

    first_q, first_equality = len(own.free), len(other.free)
    matrix = Entries()
    matrix.add(other_sequences, own_sequences, block)
    for sets, sequences, sign in plan_constraints(own.space):
        matrix.add(first_equality + sets, sequences, sign)
    for sets, sequences, sign in plan_constraints(other.space):
        matrix.add(sequences, first_q + sets, sign)
    objective += _roots(other.space)
    limits += _roots(own.space)
    return matrix.program(
        objective,
        limits,
        equalities=np.arange(len(limits)) >= first_equality,
        free=np.arange(len(objective)) >= first_q,
    )


def plan_constraints(space: Space) -> list[tuple[NDArray[np.int64], NDArray[np.int64], int]]:
    """The entries of E: at each set the actions' weights add up to the parent's."""
    parents = space.parents()
    (followers,) = (parents >= 0).nonzero()
    return [
        (space.owners().astype(np.int64), np.arange(space.sequences), 1),
        (followers, parents[followers], -1),
    ]


def _roots(space: Space) -> list[int]:
    """The entries of e: 1 at a set that has no parent."""
    return [int(parent < 0) for parent in space.parents().tolist()]


def _differences(given: Sequence[int | Fraction], space: Space) -> list[int | Fraction]:
    """Measure the payoffs at each set without a parent from the best of them.

    The weights there add up to 1, so no choice changes. Payoffs against thousands of frozen hands
    are large and nearly equal, and floats would lose their differences.
    """
    payoffs = list(given)
    for (begin, end), is_root in zip(pairwise(space.starts().tolist()), _roots(space), strict=True):
        if is_root:
            best = max(payoffs[begin:end])
            payoffs[begin:end] = [payoff - best for payoff in payoffs[begin:end]]
    return payoffs


def _scaled(*parts: Sequence[Rational]) -> list[list[Rational]]:
    largest = max((max(max(part), -min(part)) for part in parts if part), default=0)
    bits = largest.numerator.bit_length() - largest.denominator.bit_length() + 1
    # The payoffs in one part are all whole numbers, or all fractions.
    if bits <= _WIDEST_BITS and all(isinstance(part[0], int) for part in parts if part):
        return [list(part) for part in parts]
    up, down = 1 << max(_SCALED_BITS - bits, 0), 1 << max(bits - _SCALED_BITS, 0)
    return [[Fraction(p.numerator * up, p.denominator * down) for p in part] for part in parts]
