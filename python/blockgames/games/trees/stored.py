"""The base of the games whose whole tree the Rust core holds."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import starmap

import numpy as np

from blockgames._native import FractionMatrix, Space, Tree, TreeForm
from blockgames._support.numbers import counted
from blockgames.engine.model.arrays import PLAYERS, Indices
from blockgames.engine.model.form import Plan, SequenceForm
from blockgames.engine.model.nodes import Chance, Leaf, Move, Node
from blockgames.games.explicit import ExplicitGame
from blockgames.games.hands import HandLabels

CHANCE, LEAF, KINDS = 2, 3, 4
"""A node's code is `KINDS` times its index, plus `CHANCE`, `LEAF` or the player who moves."""


class TreeLabels:
    """One player's names in a tree. Solving needs none of them, so each waits to be asked for."""

    def __init__(
        self,
        count: int,
        names: Callable[[], Sequence[Hashable]],
        actions: Callable[[int], Sequence[Hashable]],
    ) -> None:
        self._count, self._names, self._actions = count, names, actions

    def __len__(self) -> int:
        return self._count

    def information_set(self, index: int) -> Hashable:
        return self._sets.information_set(index)

    def actions(self, index: int) -> Sequence[Hashable]:
        return self._actions(index)

    def find(self, information_set: object) -> int:
        return self._sets.find(information_set)

    @cached_property
    def _sets(self) -> HandLabels:
        return HandLabels(self._names(), [[None]] * self._count)


class StoredTree(ExplicitGame):
    """A two-player game with perfect recall, of which every node is kept."""

    @property
    @abstractmethod
    def _tree(self) -> Tree: ...

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}: {counted(self.count_leaves(), 'leaf', 'leaves')}>"

    @property
    def sees_moves(self) -> bool:
        return sees_moves(self._tree_form)

    def _form_paying(self, player: int) -> SequenceForm:
        form = self._tree.sequence_form(player) if player else self._tree_form

        def reach(player: int, sets: Indices, opposing: Plan) -> list[Fraction]:
            chances = form.reach[player]
            weights = chances.numerators.exact_payoffs(0, sets, opposing.weights).tolist()
            denominator = chances.denominator * opposing.denominator
            return [Fraction(weight, denominator) for weight in weights]

        unit = Fraction(1, form.payoffs.denominator)
        return SequenceForm(form.spaces, form.payoffs.numerators, unit, self._labels, reach)

    def count_leaves(self) -> int:
        return self._tree.leaves

    def nodes(self) -> Iterator[Node]:
        return nodes_of(self._tree, in_pairs=self.total is None)

    @cached_property
    def _tree_form(self) -> TreeForm:
        return self._tree.sequence_form(0)


def nodes_of(tree: Tree, *, in_pairs: bool) -> Iterator[Node]:
    """A tree's nodes, depth first. The leaves have the second player's payoffs only `in_pairs`."""
    lotteries = [
        Chance(results, [Fraction(*ratio) for ratio in probabilities])
        for results, probabilities in tree.lotteries()
    ]
    payoffs = (starmap(Fraction, tree.payoffs(player)) for player in PLAYERS[: 1 + in_pairs])
    leaves = list(map(Leaf, *payoffs))
    for code in tree.nodes().tolist():
        index, kind = divmod(code, KINDS)
        yield Move(kind, index) if kind < CHANCE else (leaves if kind == LEAF else lotteries)[index]


def sees_moves(form: TreeForm) -> bool:
    """Whether a player moves again, or comes to a set by some of the opponent's actions only."""
    return not all(space.is_flat() for space in form.spaces) or any(
        _tells_apart(form.reach[player], form.spaces[1 - player]) for player in PLAYERS
    )


def _tells_apart(reach: FractionMatrix, opposing: Space) -> bool:
    """Whether two actions at one of the opponent's sets lead to a set with different chances."""
    sets, sequences, chances = reach.numerators.entries()
    owners, widths = opposing.owners()[sequences].tolist(), np.diff(opposing.starts())
    alike = Counter(zip(sets.tolist(), owners, chances.tolist(), strict=True))
    return any(count < widths[owner] for (_, owner, _), count in alike.items())
