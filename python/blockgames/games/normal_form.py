"""The reduced normal form of a small game."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, pairwise, product
from math import prod
from typing import Any, TypeAlias

import numpy as np

from blockgames._native import Integers, Space
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.model.labels import Labels
from blockgames.errors import TooLargeError
from blockgames.games.matrix import MatrixGame, as_game

MOST_CELLS = 1_000_000
MOST_WEIGHTS = 20_000_000
"""Pure strategies times sequences, for either player."""

_ROOT = -1

Pure: TypeAlias = tuple[int, ...]
"""The sequences that a pure strategy plays."""


def normal_form(game: object) -> MatrixGame:
    """The matrix of expected payoffs between pure strategies, in pairs if their sum varies.

    Each row or column is named by its `(information set, action)` pairs. Sets that have one action,
    or that the strategy itself avoids, are left out.

    >>> bg.normal_form(bg.examples.kuhn())
    <MatrixGame 'Kuhn poker, 3 cards': 27 by 64>
    """
    checked = as_game(game)
    form = checked.form
    counts = [count_pure_strategies(space) for space in form.spaces]
    if prod(counts) > MOST_CELLS:
        raise TooLargeError(f"the normal form has more than {MOST_CELLS:,} cells")
    if max(counts) * max(space.sequences for space in form.spaces) > MOST_WEIGHTS:
        raise TooLargeError("the pure strategies are too many and too long to list")
    rows, columns = map(pure_strategies, form.spaces)
    cells: list[list[Any]] = payoff_table(form, 0, rows, columns)
    if checked.total is None:
        seconds = zip(*payoff_table(checked.payoff_forms[1], 1, columns, rows), strict=True)
        cells = [list(zip(*both, strict=True)) for both in zip(cells, seconds, strict=True)]
    return MatrixGame(
        cells,
        rows=_named(form.labels[0], form.spaces[0], rows),
        columns=_named(form.labels[1], form.spaces[1], columns),
        players=checked.players,
        title=checked.title,
        total=checked.total or 0,
    )


def payoff_table(
    form: PayoffForm, player: int, own: Sequence[Pure], opposing: Sequence[Pure]
) -> list[list[Fraction]]:
    """What each of a player's pure strategies earns against each of the opponent's."""

    def weights(owner: int, pure: Pure) -> Integers:
        return Integers.scatter(form.spaces[owner].sequences, np.array(pure, np.uint32), 1)

    earn = partial(form.operator.exact_payoffs, player, form.sequences(player))
    against = [earn(weights(1 - player, pure)) for pure in opposing]
    plans = (weights(player, pure) for pure in own)
    return [[payoffs.dot(plan) * form.unit for payoffs in against] for plan in plans]


def _sets_from_the_last(space: Space) -> list[tuple[int, range]]:
    """Each set's parent and sequences, every set before its parent's."""
    actions = [range(*ends) for ends in pairwise(space.starts().tolist())]
    return list(zip(space.parents().tolist(), actions, strict=True))[::-1]


def count_pure_strategies(space: Space) -> int:
    """The number of pure strategies, or any number above the limit."""
    after: dict[int, int] = {}
    for parent, actions in _sets_from_the_last(space):
        ways = sum(after.get(action, 1) for action in actions)
        after[parent] = min(after.get(parent, 1) * ways, MOST_CELLS + 1)
    return after[_ROOT]


def pure_strategies(space: Space) -> list[Pure]:
    """Every pure strategy, without its choices at the sets that it avoids."""
    after: dict[int, list[list[Pure]]] = {}

    def continuations(sequence: int) -> list[Pure]:
        return [tuple(chain(*parts)) for parts in product(*reversed(after.pop(sequence, [])))]

    for parent, actions in _sets_from_the_last(space):
        ways = [(action, *rest) for action in actions for rest in continuations(action)]
        after.setdefault(parent, []).append(ways)
    return continuations(_ROOT)


def _named(labels: Labels, space: Space, strategies: list[Pure]) -> list[tuple[Any, ...]]:
    starts = space.starts().tolist()
    choices = {
        starts[index] + at: (labels.information_set(index), action)
        for index in range(len(labels))
        if len(actions := labels.actions(index)) > 1
        for at, action in enumerate(actions)
    }
    return [tuple(choices[s] for s in strategy if s in choices) for strategy in strategies]
