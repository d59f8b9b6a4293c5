"""From probabilities at each information set, as users give them, to plans."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm, log2
from operator import add, mul
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from blockgames._native import Space
from blockgames._support.files import naming
from blockgames._support.machine import require_memory
from blockgames._support.numbers import common_denominator, exact, excerpt, spell
from blockgames.engine.model.arrays import Floats, Indices
from blockgames.engine.model.form import Plan, SequenceForm
from blockgames.engine.model.labels import Labels
from blockgames.errors import InputError

T = TypeVar("T")
GivenStrategy: TypeAlias = Mapping[Any, Any] | Callable[[Any], Any] | Sequence[Any] | NDArray[Any]

NEVER, ALWAYS = Fraction(0), Fraction(1)
_GRID = 10**12
# Probabilities in floats may miss by this much, which allows for single precision.
_ROUNDING = Fraction(1, 10**6)
_SHORT_DENOMINATOR, _FLOAT_GRID = 1_000, 10**20


def plan_from(space: Space, distributions: Sequence[Sequence[Fraction]]) -> Plan:
    """Multiply probabilities along each sequence. Sets past the last given have one action."""
    weights: list[Fraction] = []
    for index, parent in enumerate(space.parents().tolist()):
        shares = distributions[index] if index < len(distributions) else [ALWAYS]
        weights += shares if parent < 0 else [weights[parent] * share for share in shares]
    # Python and Rust each hold a copy.
    require_memory(2 * len(weights) * common_denominator(weights).bit_length() // 8, "the strategy")
    return Plan.of(space.sequences, np.empty(0, np.uint32), dict(enumerate(weights)))


def pure_plan(space: Space, choices: Indices) -> Plan:
    """The plan that makes these choices."""
    chosen = np.zeros(space.sequences, dtype=bool)
    chosen[choices] = True
    forced, _, _ = space.restrict(chosen)
    return Plan.of(space.sequences, forced, {})


def even_plan(space: Space) -> Plan:
    """The plan that picks evenly at every set."""
    counts = np.diff(space.starts()).tolist()
    bits = max(along_paths(space, map(log2, counts), add), default=0)
    require_memory(int(bits) * space.sequences, "picking evenly at every set")
    # For each set, one over the weight of each of its actions. Depth can make these long.
    parts = along_paths(space, counts, mul)
    denominator = lcm(*(distinct := set(parts)))
    weights = {part: denominator // part for part in distinct}
    numerators = [weights[parts[at]] for at in space.owners().tolist()]
    every = np.arange(space.sequences, dtype=np.uint32)
    return Plan.over(denominator, numerators, every, forced=every[:0], sequences=len(every))


def along_paths(space: Space, values: Iterable[T], combine: Callable[[T, T], T]) -> list[T]:
    """For each set, its value combined with those of the player's sets that lead to it."""
    totals, owners = list(values), space.owners().tolist()
    for index, parent in enumerate(space.parents().tolist()):
        if parent >= 0:
            totals[index] = combine(totals[owners[parent]], totals[index])
    return totals


def rounded_plan(space: Space, plan: Floats) -> Plan:
    """An exact plan near one in floats, whose weights have twelve decimal places."""
    weights = space.apportion(plan, _GRID)
    mixed = np.flatnonzero((weights > 0) & (weights < _GRID)).astype(np.uint32)
    pure = np.flatnonzero(weights == _GRID).astype(np.uint32)
    return Plan.over(_GRID, weights[mixed].tolist(), mixed, forced=pure, sequences=len(plan))


def expected_payoff(form: SequenceForm, first: Plan, second: Plan) -> Fraction:
    """What the first player expects with these plans."""
    total = form.operator.exact_payoffs(0, form.sequences(0), second.weights).dot(first.weights)
    return total * form.unit / (first.denominator * second.denominator)


def distribution_fault(shares: Sequence[Fraction]) -> str | None:
    """Say why some probabilities are no distribution, if they are not."""
    if min(shares) < 0:
        return "a probability is negative"
    common_denominator(shares)  # Past its limit, the sum would take hours.
    if (total := sum(shares, NEVER)) != 1:
        hint = "; write fractions such as 1/3" if 0 < abs(total - 1) < Fraction(1, 50) else ""
        return f"the probabilities add up to {excerpt(spell(total))}, not 1{hint}"
    return None


def action_index(actions: Sequence[object], wanted: object) -> int:
    """The place of an action, given by its value or its name."""
    if wanted in actions:
        return actions.index(wanted)
    if str(wanted) in (names := list(map(str, actions))):
        return names.index(str(wanted))
    listed = excerpt(", ".join(map(str, actions)))
    raise InputError(f"there is no action {excerpt(repr(wanted))}; the actions are {listed}")


def read_strategy(form: SequenceForm, player: int, strategy: GivenStrategy) -> Plan:
    """A user's strategy: a mapping or a function from each set to an action or to probabilities.

    A set may be left out if it has one action, or if the strategy itself avoids it.
    """
    labels, space = form.labels[player], form.spaces[player]
    entries = _entries(labels, strategy)
    distributions: list[list[Fraction]] = []
    played: list[bool] = []
    for index, parent in enumerate(space.parents().tolist()[: len(labels)]):
        where, actions = labels.information_set(index), labels.actions(index)
        is_reached = parent < 0 or played[parent]
        if index not in entries and is_reached and len(actions) > 1:
            raise InputError(f"the strategy does not say what to do at {where}")
        with naming(f"the strategy at {where}"):
            distributions.append(_shares(actions, entries.get(index, actions[0])))
        played += [is_reached and share > 0 for share in distributions[-1]]
    return plan_from(space, distributions)


def _entries(labels: Labels, strategy: GivenStrategy) -> dict[int, object]:
    if callable(strategy):
        return {index: strategy(labels.information_set(index)) for index in range(len(labels))}
    if not isinstance(strategy, Mapping):
        if len(labels) == 1 and isinstance(strategy, str):
            return {0: strategy}
        if len(labels) != 1 or not isinstance(strategy, list | tuple | np.ndarray):
            raise InputError("a strategy is a mapping, or a function, from each hand or set")
        return {0: list(strategy)}
    entries: dict[int, object] = {}
    for where, entry in strategy.items():
        try:
            index = labels.find(where)
        except InputError:
            # A player with one set, as in a matrix, may give its probabilities directly.
            if len(labels) == 1:
                return {0: strategy}
            raise
        if index in entries:
            raise InputError(f"the strategy gives {labels.information_set(index)} twice")
        entries[index] = entry
    return entries


def _shares(actions: Sequence[object], entry: object) -> list[Fraction]:
    if isinstance(entry, list | np.ndarray) or (
        isinstance(entry, tuple) and not any(isinstance(a, tuple) for a in actions)
    ):
        if len(entry) != len(actions):
            raise InputError(f"{len(actions)} actions need as many probabilities, not {len(entry)}")
        entry = dict(zip(actions, entry, strict=True))
    shares = [NEVER] * len(actions)
    if not isinstance(entry, Mapping):
        shares[action_index(actions, entry)] = ALWAYS
        return shares
    for action, share in entry.items():
        shares[action_index(actions, action)] += exact(share, str(action))
    if any(isinstance(share, float | np.floating) for share in entry.values()):
        shares = _normalised(shares)
    if fault := distribution_fault(shares):
        raise InputError(fault)
    return shares


def _normalised(shares: list[Fraction]) -> list[Fraction]:
    """Probabilities that add up to 1, if these do within rounding."""
    common_denominator(shares)  # Past its limit, the sum would take hours.
    total = sum(clipped := [max(share, NEVER) for share in shares], NEVER)
    if min(shares) < -_ROUNDING or abs(total - 1) > _ROUNDING:
        return shares
    scaled = [share / total for share in clipped]
    if total == 1 or all(share.denominator <= _SHORT_DENOMINATOR for share in scaled):
        return scaled
    # With a long denominator of its own for every set, a whole strategy's would be vast.
    rounded = [Fraction(round(share * _FLOAT_GRID), _FLOAT_GRID) for share in scaled]
    rounded[scaled.index(max(scaled))] += 1 - sum(rounded)
    return rounded
