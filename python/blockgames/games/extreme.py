"""Every extreme equilibrium of a small game, through its normal form."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import comb
from typing import Any, overload

import numpy as np

from blockgames._native import Integers, extreme_pairs
from blockgames._support.files import FilePath
from blockgames._support.numbers import counted, over_common_denominator
from blockgames._support.tables import Rounded, Table, Tabular, write_csv
from blockgames.engine.model.arrays import PLAYERS
from blockgames.engine.model.form import Plan
from blockgames.engine.model.game import Game
from blockgames.engine.results.equilibrium import Equilibrium, equilibrium_of
from blockgames.engine.solvers.replies import outcome_of
from blockgames.errors import SolverError, TooLargeError
from blockgames.games.matrix import as_game
from blockgames.games.normal_form import (
    MOST_CELLS,
    Pure,
    count_pure_strategies,
    payoff_table,
    pure_strategies,
)
from blockgames.progress import OnProgress, report, reporter

MOST_EQUILIBRIA = 100_000
# The core keeps a set of pure strategies in so many bits.
_MOST_STRATEGIES = 128
_MOST_VERTICES = 1_000_000

_Weights = tuple[tuple[int, Fraction], ...]
"""The sequences that a plan plays, in order, with their weights."""


@dataclass(frozen=True, repr=False)
class ExtremeEquilibria(Sequence[Equilibrium], Tabular):
    """A sequence of all the extreme equilibria of a game, each of them certified.

    Two that share one player's strategy are the ends of a line of equilibria. Those that such lines
    link make a *component*, and are listed together. The component that can pay most comes first.
    """

    _equilibria: tuple[Equilibrium, ...]
    components: tuple[int, ...]
    """The component of each equilibrium, counting from 1."""

    @overload
    def __getitem__(self, index: int) -> Equilibrium: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Equilibrium]: ...
    def __getitem__(self, index: int | slice) -> Equilibrium | Sequence[Equilibrium]:
        return self._equilibria[index]

    def __len__(self) -> int:
        return len(self._equilibria)

    def __repr__(self) -> str:
        found = counted(len(self), "extreme equilibrium", "extreme equilibria")
        return f"<{found} of {self[0].game!r}, in {counted(self.components[-1], 'component')}>"

    def write_csv(self, path: FilePath) -> None:
        """Write every equilibrium, a row for each action that is played."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        rows = (
            (name, where, action, p, Rounded.of(p), one.payoffs[player], number, component)
            for number, (one, component) in enumerate(zip(self, self.components, strict=True), 1)
            for player, name in enumerate(one.game.players)
            for where, distribution in one.strategies[player].played()
            for action, p in distribution.items()
        )
        header = ["player", "information_set", "action", "probability", "decimal", "payoff"]
        return Table([*header, "equilibrium", "component"], rows, names=3)


def extreme_equilibria(game: object, *, progress: OnProgress = None) -> ExtremeEquilibria:
    """Return every extreme Nash equilibrium of a table, exactly. All others are blends of these.

    A table may be 16 by 16, or longer if it is narrower. Any other game goes through its normal
    form, and equilibria of that which play alike are listed once.

    >>> battle = [[(3, 2), (0, 0)], [(0, 0), (2, 3)]]
    >>> sorted(str(found.payoffs[0]) for found in bg.extreme_equilibria(battle))
    ['2', '3', '6/5']
    """
    checked = as_game(game)
    spaces = checked.form.spaces
    _require_small(*map(count_pure_strategies, spaces))
    pure = [pure_strategies(space) for space in spaces]
    first, second = (
        _in_whole_numbers(payoff_table(checked.payoff_forms[p], p, pure[p], pure[1 - p]))
        for p in PLAYERS
    )
    found = extreme_pairs((first, second), MOST_EQUILIBRIA, reporter(progress, "listing vertices"))

    weights = [
        [_blend(pure[player], mixture) for mixture in mixtures]
        for player, mixtures in enumerate(found.mixtures)
    ]
    pairs = list(dict.fromkeys((weights[0][one], weights[1][other]) for one, other in found.pairs))
    equilibria = []
    for done, pair in enumerate(pairs):
        report(progress, "certifying", done, len(pairs))
        equilibria.append(_certified(checked, pair))

    def best_first(at: int) -> tuple[object, ...]:
        first, second = equilibria[at].payoffs
        return -first - second, -first, pairs[at]

    order = sorted(range(len(pairs)), key=best_first)
    linked = list(_components(pairs, order))
    return ExtremeEquilibria(
        tuple(equilibria[at] for members in linked for at in sorted(members, key=best_first)),
        tuple(number for number, members in enumerate(linked, 1) for _ in members),
    )


def _require_small(rows: int, columns: int) -> None:
    def is_small(rows: int, columns: int) -> bool:
        facets = rows + columns
        return (
            facets <= _MOST_STRATEGIES
            and max(_most_vertices(dimension, facets) for dimension in (rows, columns))
            <= _MOST_VERTICES
        )

    if not is_small(rows, columns):
        size = " by ".join(
            f"{count:,}" if count <= MOST_CELLS else "over a million" for count in (rows, columns)
        )
        raise TooLargeError(
            f"the normal form is {size}, and all equilibria are listed only up to 16 by 16, "
            "10 by 24, 6 by 47 or 3 by 125; one equilibrium can still be found"
        )


def _most_vertices(dimension: int, facets: int) -> int:
    """McMullen's upper bound theorem (1970)."""
    lower, upper = dimension // 2, (dimension + 1) // 2
    return comb(facets - upper, lower) + comb(facets - lower - 1, upper - 1)


def _in_whole_numbers(table: list[list[Fraction]]) -> list[Integers]:
    cells, width = over_common_denominator(list(chain(*table)))[0], len(table[0])
    return [Integers(cells[at : at + width]) for at in range(0, len(cells), width)]


def _blend(strategies: Sequence[Pure], amounts: Sequence[int]) -> _Weights:
    """The plan that plays pure strategies in proportion to their amounts."""
    weights, total = Counter[int](), sum(amounts)
    for pure, amount in zip(strategies, amounts, strict=True):
        weights.update(dict.fromkeys(pure if amount else (), amount))
    return tuple((sequence, Fraction(weights[sequence], total)) for sequence in sorted(weights))


def _certified(game: Game[Any], weights: tuple[_Weights, _Weights]) -> Equilibrium:
    first, second = (
        Plan.of(space.sequences, np.empty(0, np.uint32), dict(own))
        for space, own in zip(game.form.spaces, weights, strict=True)
    )
    outcome = outcome_of(game.payoff_forms, (first, second))
    if not outcome.is_equilibrium:
        raise SolverError("a pair of vertices with every label is no equilibrium of the game")
    return equilibrium_of(game, outcome)


def _components(
    pairs: Sequence[tuple[_Weights, _Weights]], order: Sequence[int]
) -> Iterator[list[int]]:
    """The places of the pairs that shared plans link, each group as `order` first comes to it."""
    sharing = defaultdict(list)
    for at, pair in enumerate(pairs):
        for plan in enumerate(pair):
            sharing[plan].append(at)
    met: set[int] = set()
    for first in (at for at in order if at not in met):
        members = [first]
        met.add(first)
        for at in members:
            for plan in enumerate(pairs[at]):
                members += (fresh := [other for other in sharing.pop(plan, ()) if other not in met])
                met.update(fresh)
        yield members
