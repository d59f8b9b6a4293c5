"""A game tree from Gambit's .efg format. The Rust core reads and walks it."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from blockgames import _native
from blockgames._support.files import naming
from blockgames.engine.model.arrays import Indices
from blockgames.engine.model.form import Plan, SequenceForm
from blockgames.engine.model.labels import Labels, ListedLabels, distinct_names
from blockgames.engine.model.nodes import Chance, Leaf, Move, Node
from blockgames.engine.results.file_format import member
from blockgames.games.explicit import ExplicitGame
from blockgames.progress import OnProgress, reporter

_CHANCE, _LEAF = 2, 3


class _TreeLabels:
    """One player's names in a tree. Solving needs none of them, so each waits to be asked for."""

    def __init__(self, tree: _native.Tree, player: int) -> None:
        self._tree, self._player = tree, player
        self._actions: dict[int, list[str]] = {}

    def __len__(self) -> int:
        return self._tree.count_sets(self._player)

    def information_set(self, index: int) -> Hashable:
        return self._sets.information_set(index)

    def actions(self, index: int) -> list[str]:
        if index not in self._actions:
            self._actions[index] = distinct_names(self._tree.actions(self._player, index))
        return self._actions[index]

    def find(self, information_set: object) -> int:
        return self._sets.find(information_set)

    @cached_property
    def _sets(self) -> ListedLabels:
        sets = self._tree.sets(self._player)
        names = distinct_names([one.name for one in sets], [one.number for one in sets])
        return ListedLabels(names, [[None]] * len(names))


class TreeGame(ExplicitGame):
    """A two-player constant-sum game with perfect recall, from the text of an .efg file."""

    kind = "tree"

    def __init__(self, efg: str, *, progress: OnProgress = None) -> None:
        self._efg = efg
        file = _native.read_efg(efg, reporter(progress, "reading the tree"))
        self._tree, self._names = file.tree, distinct_names(file.players)
        self._title, self._total = file.title, Fraction(*file.total)
        if file.rounded is not None:
            place, count = file.rounded
            elsewhere = f", here and in {count - 1:,} more lists" if count > 1 else ""
            self._notices = (
                f"{place}: chance probabilities miss 1 by less than 1e-12, "
                f"so the simplest fractions near them were used{elsewhere}",
            )

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._efg,)

    def __repr__(self) -> str:
        return f"<TreeGame {self.title!r}: {self.count_leaves():,} leaves>"

    @property
    def players(self) -> tuple[str, str]:
        """The players' names, the first player's first."""
        first, second = self._names
        return first, second

    @cached_property
    def _labels(self) -> tuple[Labels, Labels]:
        return _TreeLabels(self._tree, 0), _TreeLabels(self._tree, 1)

    def sequence_form(self) -> SequenceForm:
        form = self._tree.sequence_form()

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
        lotteries = [
            Chance(results, [Fraction(*ratio) for ratio in probabilities])
            for results, probabilities in self._tree.lotteries()
        ]
        payoffs = self._tree.payoffs(0)
        for kind, index in self._tree.nodes():
            if kind == _LEAF:
                yield Leaf(Fraction(*payoffs[index]))
            else:
                yield lotteries[index] if kind == _CHANCE else Move(kind, index)

    def describe(self) -> dict[str, Any]:
        return {"efg": self._efg}

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        efg = member(description, "efg", str)
        with naming('"efg"'):
            return cls(efg)
