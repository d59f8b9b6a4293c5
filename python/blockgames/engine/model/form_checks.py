"""Catches the usual mistakes in a new game's sequence form, before they can spoil a result."""

from fractions import Fraction

import numpy as np

from blockgames._native import Integers, Operator
from blockgames._support.numbers import excerpt
from blockgames.engine.model.arrays import PLAYERS, Indices
from blockgames.engine.model.form import SequenceForm
from blockgames.engine.model.operator import PayoffOperator
from blockgames.engine.model.ratios import RatioOperator
from blockgames.errors import InputError

# A large game is checked at this many sets and sequences, since listing all would outlast solving.
_SETS_SAMPLED, _SEQUENCES_SAMPLED = 3, 64


def check_form(form: object) -> SequenceForm:
    """Return the form, if its parts fit together."""
    if not isinstance(form, SequenceForm):
        raise InputError(f"it should return a SequenceForm, not {excerpt(repr(form))}")
    if not isinstance(form.unit, Fraction) or form.unit <= 0:
        raise InputError(f"the unit should be a positive Fraction, not {excerpt(repr(form.unit))}")
    if not isinstance(form.operator, PayoffOperator | Operator | RatioOperator):
        raise InputError("the operator should be a SparseMatrix, or derive from PayoffOperator")
    shape = tuple(space.sequences for space in form.spaces)
    if (given := getattr(form.operator, "shape", None)) is None or tuple(given) != shape:
        raise InputError(f"these spaces need an operator whose shape is {shape}, not {given}")
    for player in PLAYERS:
        _check_labels(form, player)
    if isinstance(form.operator, PayoffOperator):
        _check_zero_sum(form.operator)
    return form


def _check_labels(form: SequenceForm, player: int) -> None:
    labels, space = form.labels[player], form.spaces[player]
    named = len(labels)
    # The sets that have no label must have one action each.
    if named > space.sets or space.sequences - space.starts()[named] != space.sets - named:
        raise InputError(f"player {player} has {space.sets:,} sets, and labels for {named:,}")
    for index in range(0, named, named // _SETS_SAMPLED + 1):
        names, sequences = len(labels.actions(index)), len(form.sequences_at(player, index))
        if names != sequences:
            where = labels.information_set(index)
            raise InputError(f"{where} has {sequences:,} sequences, and labels for {names:,}")


def _check_zero_sum(operator: PayoffOperator) -> None:
    """Freivalds' test on a sample: x·(A y) must be the same from either player's side."""
    chance = np.random.default_rng(0)
    samples: list[Indices] = [
        np.sort(chance.permutation(size)[:_SEQUENCES_SAMPLED]).astype(np.uint32)
        for size in operator.shape
    ]
    weights = [chance.integers(1, 1000, len(sample)).tolist() for sample in samples]
    earned = []
    for player, other in (PLAYERS, PLAYERS[::-1]):
        sampled = list(zip(samples[other].tolist(), weights[other], strict=True))
        against = Integers.scatter(operator.shape[other], samples[other], 0, sampled)
        payoffs: object = operator.exact_payoffs(player, samples[player], against)
        if not isinstance(payoffs, Integers) or len(payoffs) != len(samples[player]):
            raise InputError("exact_payoffs should return Integers, with an entry for each of own")
        earned.append(payoffs.dot(Integers(weights[player])))
    if sum(earned):
        raise InputError(
            "exact_payoffs does not give player 1 just what player 0 loses: against the same "
            f"weights they earn {earned[0]} and {earned[1]}"
        )
