"""The proof that two strategies are optimal: neither can be exploited, in exact arithmetic."""

from dataclasses import dataclass
from fractions import Fraction

from blockgames._native import Integers
from blockgames._support.numbers import excerpt, spell
from blockgames.engine.model.form import Indices, Mask, PayoffForm, Plan
from blockgames.errors import SolverError


@dataclass(frozen=True, repr=False)
class Certificate:
    """What each strategy guarantees, as a payoff to the first player.

    The value of the game lies between the two, so where they are equal both are optimal.
    """

    lower: Fraction
    """The least that the first strategy earns against any reply."""
    upper: Fraction
    """The most that any reply earns against the second strategy."""

    def __repr__(self) -> str:
        return (
            f"Certificate(lower={excerpt(spell(self.lower))}, upper={excerpt(spell(self.upper))})"
        )


@dataclass(frozen=True)
class Reply:
    """A best reply over all of a player's actions."""

    value: Fraction
    """What it earns for its own player."""
    choices: Indices
    """Its action at every information set."""
    action_values: Integers
    """What each sequence adds to the value when best play follows it, in units of `unit`."""
    unit: Fraction


def reply_to(form: PayoffForm, player: int, opposing: Plan, preferred: Mask) -> Reply:
    """Check that `opposing` is a strategy, and find the best reply. Ties go to `preferred`."""
    fault = form.spaces[1 - player].first_fault(opposing.weights, opposing.denominator)
    if fault is not None:
        raise SolverError(f"information set {fault} has no probability distribution")
    payoffs = form.operator.exact_payoffs(player, form.sequences(player), opposing.weights)
    value, choices, action_values = form.spaces[player].exact_best_reply(payoffs, preferred)
    unit = form.unit / opposing.denominator
    return Reply(value * unit, choices, action_values, unit)


def certify(
    form: PayoffForm, plans: tuple[Plan, Plan], preferred: tuple[Mask, Mask]
) -> tuple[Certificate, tuple[Reply, Reply]]:
    """Return what two plans guarantee, and each player's best reply to the other's plan."""
    first = reply_to(form, 0, plans[1], preferred[0])
    second = reply_to(form, 1, plans[0], preferred[1])
    return Certificate(lower=-second.value, upper=first.value), (first, second)
