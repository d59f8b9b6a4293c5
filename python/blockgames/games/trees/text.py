"""A game tree from Gambit's .efg format, which the Rust core reads."""

from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Self

from blockgames import _native
from blockgames._support.documents import member
from blockgames._support.files import naming
from blockgames.engine.model.labels import Labels, distinct_names
from blockgames.errors import InputError
from blockgames.games.trees.stored import StoredTree, TreeLabels
from blockgames.progress import OnProgress, reporter


class TreeGame(StoredTree):
    """A two-player game with perfect recall, from the text of an .efg file."""

    kind = "tree"

    def __init__(self, efg: str, *, progress: OnProgress = None) -> None:
        if not isinstance(efg, str):
            raise InputError(
                "TreeGame takes the text of an .efg file; give a path to read_game, "
                "and a function to FunctionGame"
            )
        self._efg = efg
        file = _native.read_efg(efg, reporter(progress, "reading the tree"))
        self._read = file.tree
        total = file.total if isinstance(file.total, str) else Fraction(*file.total)
        self._introduce(distinct_names(file.players), file.title, total)
        if file.rounded is not None:
            place, count = file.rounded
            elsewhere = f", here and in {count - 1:,} more lists" if count > 1 else ""
            self._notices = (
                f"{place}: chance probabilities miss 1 by less than 1e-12, "
                f"so the simplest fractions near them were used{elsewhere}",
            )

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._efg,)

    @property
    def _tree(self) -> _native.Tree:
        return self._read

    @cached_property
    def _labels(self) -> tuple[Labels, Labels]:
        return _labels_of(self._tree, 0), _labels_of(self._tree, 1)

    def describe(self) -> dict[str, Any]:
        return {"efg": self._efg}

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        efg = member(description, "efg", str)
        with naming('"efg"'):
            return cls(efg)


def _labels_of(tree: _native.Tree, player: int) -> TreeLabels:
    def names() -> list[str]:
        sets = tree.sets(player)
        return distinct_names([one.name for one in sets], [one.number for one in sets])

    actions = cache(lambda index: distinct_names(tree.actions(player, index)))
    return TreeLabels(tree.count_sets(player), names, actions)
