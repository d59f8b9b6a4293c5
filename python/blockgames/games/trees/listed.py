"""The bases of the games whose tree a program lists, and that are saved as those lists."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from blockgames._native import Tree
from blockgames._support.documents import member
from blockgames._support.numbers import Number
from blockgames.engine.model.labels import Labels
from blockgames.games.explicit import ExplicitGame
from blockgames.games.payoffs import saved_total
from blockgames.games.trees.listing import Listing
from blockgames.games.trees.stored import StoredTree


class ListedGame(ExplicitGame):
    """A game that keeps a listing, and needs nothing more of the program that made it."""

    _cases: ClassVar[int] = 1
    """The number of payoffs at each leaf."""

    def _adopt(self, listing: Listing, players: Sequence[str], title: str, total: Number) -> None:
        self._listing = listing
        self._introduce(players, title, listing.settle_total(total))
        self._trees  # noqa: B018 (building them checks the listing)

    @cached_property
    def _trees(self) -> list[Tree]:
        return [self._listing.tree(case) for case in range(self._cases)]

    def describe(self) -> dict[str, Any]:
        return self._describe_introduction() | self._listing.describe()

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        game = super().__new__(cls)
        game._read(description)
        return game

    def _read(self, description: dict[str, Any]) -> None:
        listing = Listing.from_description(description, self._cases)
        players, title = member(description, "players", list), member(description, "title", str)
        self._adopt(listing, players, title, saved_total(description))


class ListedTree(ListedGame, StoredTree):
    """A game whose listing is its whole tree."""

    @property
    def _tree(self) -> Tree:
        return self._trees[0]

    @cached_property
    def _labels(self) -> tuple[Labels, Labels]:
        return self._listing.labels(0), self._listing.labels(1)
