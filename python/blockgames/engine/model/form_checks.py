"""Catches the usual mistakes in a new game's sequence form, before they can spoil a result."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from blockgames._native import Integers, Operator, Space, SparseMatrix
from blockgames._support.numbers import excerpt
from blockgames.engine.model.arrays import PLAYERS, Indices
from blockgames.engine.model.form import SequenceForm
from blockgames.engine.model.operator import PayoffOperator
from blockgames.engine.model.ratios import RatioOperator
from blockgames.errors import InputError

# A large game is checked at this many sets and sequences, since listing all would outlast solving.
_SETS_SAMPLED, _SEQUENCES_SAMPLED = 3, 64
# One fits in 64 bits but overflows in a sum, and the other does not fit.
_LONG_FACTORS = 2**53 - 1, 2**70 + 1


def check_form(form: object) -> SequenceForm:
    """Return the form, if its parts fit together."""
    if not isinstance(form, SequenceForm):
        raise InputError(f"it should return a SequenceForm, not {excerpt(repr(form))}")
    if not isinstance(form.unit, Fraction) or form.unit <= 0:
        raise InputError(f"the unit should be a positive Fraction, not {excerpt(repr(form.unit))}")
    if not isinstance(form.operator, PayoffOperator | Operator | RatioOperator):
        raise InputError("the operator should be a SparseMatrix, or derive from PayoffOperator")
    if not _is_pair(form.spaces, lambda space: isinstance(space, Space)):
        raise InputError("spaces should be a Space for each player, such as labels.space() gives")
    if not _is_pair(form.labels, lambda labels: hasattr(labels, "information_set")):
        raise InputError("labels should be Labels for each player, such as ListedLabels")
    shape = tuple(space.sequences for space in form.spaces)
    if (given := getattr(form.operator, "shape", None)) is None or tuple(given) != shape:
        raise InputError(f"these spaces need an operator whose shape is {shape}, not {given}")
    for player in PLAYERS:
        _check_labels(form, player)
    if isinstance(form.operator, PayoffOperator):
        _check_operator(form.operator)
    return form


def check_second_form(form: object, first: SequenceForm) -> SequenceForm:
    """Return the form of the second player's payoffs, if it has the same spaces as the first's."""
    second = check_form(form)
    for own, other in zip(first.spaces, second.spaces, strict=True):
        if own is not other and not (
            np.array_equal(own.starts(), other.starts())
            and np.array_equal(own.parents(), other.parents())
        ):
            raise InputError("it should have the same spaces as sequence_form")
    return second


def _is_pair(parts: object, fits: Callable[[object], bool]) -> bool:
    return isinstance(parts, Sequence) and len(parts) == len(PLAYERS) and all(map(fits, parts))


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


def _check_operator(operator: PayoffOperator) -> None:
    """Freivalds' test on a sample: x·(A y) must be the same from either player's side."""
    chance = np.random.default_rng(0)
    # A sample leaves a sequence out, so that an operator which answers for all of them is caught.
    samples: list[Indices] = [
        np.sort(chance.permutation(size)[: min(size - 1, _SEQUENCES_SAMPLED) or 1]).astype(
            np.uint32
        )
        for size in operator.shape
    ]
    weights = [chance.integers(1, 1000, len(sample)).tolist() for sample in samples]

    def earned(player: int, factor: int = 1) -> int:
        own, other = samples[player], samples[1 - player]
        sampled = [
            (at, factor * w) for at, w in zip(other.tolist(), weights[1 - player], strict=True)
        ]
        against = Integers.scatter(operator.shape[1 - player], other, 0, sampled)
        payoffs: object = operator.exact_payoffs(player, own, against)
        if not isinstance(payoffs, Integers) or len(payoffs) != len(own):
            raise InputError("exact_payoffs should return Integers, with an entry for each of own")
        return payoffs.dot(Integers(weights[player]))

    first, second = map(earned, PLAYERS)
    if first + second:
        raise InputError(
            "exact_payoffs does not give player 1 just what player 0 loses: against the same "
            f"weights they earn {first} and {second}"
        )
    for factor in _LONG_FACTORS:
        try:
            is_exact = earned(0, factor) == factor * first == -earned(1, factor)
        except (OverflowError, TypeError):
            is_exact = False
        if not is_exact:
            raise InputError(
                "exact_payoffs is not exact for long weights; in numpy, use dtype=object"
            )
    if not isinstance(operator.block(samples[0][:1], samples[1][:1]), SparseMatrix):
        raise InputError("block should return a SparseMatrix")
