"""Exact best replies over all of a player's actions, on which every certificate rests."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from blockgames._native import Integers, Space
from blockgames._support.machine import require_memory
from blockgames.engine.model.arrays import PLAYERS, Indices, Mask
from blockgames.engine.model.form import Forms, PayoffForm, Plan
from blockgames.engine.model.ratios import Ratios
from blockgames.errors import SolverError

_BYTES_AN_ACTION = 130


@dataclass(frozen=True)
class Reply:
    """A best reply over all of a player's actions."""

    value: Fraction
    """What the reply earns for its own player."""
    choices: Indices
    """The reply's action at every information set."""
    action_values: Integers | Ratios
    """What each sequence adds to the value when best play follows it, in units of `unit`."""
    unit: Fraction

    def values_at(self, sequences: range) -> list[Fraction]:
        """What each of some sequences adds to the value, when best play follows it."""
        values = self.action_values
        if isinstance(values, Ratios):
            return [value * self.unit for value in values.take(np.array(sequences))]
        return [values[at] * self.unit for at in sequences]

    def best_actions(self, space: Space) -> Mask:
        """Every action that is as good as the best of its set."""
        if isinstance(self.action_values, Ratios):
            return np.isin(np.arange(space.sequences), self.action_values.greatest)
        values, sets = self.action_values.tolist(), pairwise(space.starts().tolist())
        return np.array(
            [
                value == values[best]
                for (first, end), best in zip(sets, self.choices.tolist(), strict=True)
                for value in values[first:end]
            ]
        )


@dataclass
class Profile:
    """A plan for each player, with what each guarantees against every reply."""

    plans: tuple[Plan, Plan]
    lower: Fraction
    """What the first plan guarantees the first player."""
    upper: Fraction
    """The most that the first player can earn against the second plan."""
    known_replies: tuple[Reply, Reply] | None = None
    """Each player's best reply to the other's plan. A large game is certified without them."""

    def replies(self, form: PayoffForm) -> tuple[Reply, Reply]:
        """Each player's best reply to the other's plan, with the value of every action."""
        if self.known_replies is None:
            require_room_for_replies(form, max(p.denominator for p in self.plans).bit_length())
            first, second = (
                reply_to(form, p, self.plans[1 - p], self.plans[p].played) for p in PLAYERS
            )
            self.known_replies = first, second
        return self.known_replies


def require_room_for_replies(form: PayoffForm, bits: int = 0) -> None:
    """Raise unless every action's value fits in memory, against weights of so many bits."""
    actions = sum(space.sequences for space in form.spaces)
    size = actions * (_BYTES_AN_ACTION + bits // 8)
    require_memory(size, f"finding the values of {actions:,} actions")


def reply_to(form: PayoffForm, player: int, opposing: Plan, preferred: Mask) -> Reply:
    """Check that `opposing` is a strategy, and find the best reply. Ties go to `preferred`."""
    payoffs = _payoffs_against(form, player, opposing)
    return _best_of(payoffs, form.unit / opposing.denominator, form.spaces[player], preferred)


def _payoffs_against(form: PayoffForm, player: int, opposing: Plan) -> Integers | Ratios:
    weights = opposing.weights
    fault = form.spaces[1 - player].first_fault(weights, opposing.denominator)
    if fault is not None:
        raise SolverError(f"information set {fault} has no probability distribution")
    return form.operator.exact_payoffs(player, form.sequences(player), weights)


def _best_of(payoffs: Integers | Ratios, unit: Fraction, space: Space, preferred: Mask) -> Reply:
    if isinstance(payoffs, Ratios):
        best = payoffs.greatest
        choices = best[[preferred[best].argmax()]].astype(np.uint32)
        return Reply(payoffs.take(choices)[0] * unit, choices, payoffs, unit)
    value, choices, action_values = space.exact_best_reply(payoffs, preferred)
    return Reply(value * unit, choices, action_values, unit)


def profile_of(form: PayoffForm, plans: tuple[Plan, Plan], preferred: tuple[Mask, Mask]) -> Profile:
    """Two plans with the best reply to each. Ties go to a player's `preferred` actions."""
    first = reply_to(form, 0, plans[1], preferred[0])
    second = reply_to(form, 1, plans[0], preferred[1])
    return Profile(plans, -second.value, first.value, (first, second))


@dataclass(frozen=True)
class Outcome:
    """Two plans, with what each player earns by his own payoffs and what he could earn."""

    plans: tuple[Plan, Plan]
    payoffs: tuple[Fraction, Fraction]
    replies: tuple[Reply, Reply]
    """Each player's best reply to the other's plan."""

    @property
    def is_equilibrium(self) -> bool:
        """Whether neither best reply gains."""
        return all(self.replies[p].value == self.payoffs[p] for p in PLAYERS)


def outcome_of(forms: Forms, plans: tuple[Plan, Plan]) -> Outcome:
    """Check that two plans are strategies, and find their payoffs and the best reply to each."""

    def earned_and_best(player: int) -> tuple[Fraction, Reply]:
        form, own, opposing = forms[player], plans[player], plans[1 - player]
        payoffs, unit = _payoffs_against(form, player, opposing), form.unit / opposing.denominator
        earned = payoffs.dot(own.weights) * unit / own.denominator
        return earned, _best_of(payoffs, unit, form.spaces[player], own.played)

    (first, first_reply), (second, second_reply) = map(earned_and_best, PLAYERS)
    return Outcome(plans, (first, second), (first_reply, second_reply))
