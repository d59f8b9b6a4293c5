"""The base of the trees that a program lists, and that are saved as their lists."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

from blockgames._support.numbers import Number, exact, spell
from blockgames.engine.model.game import read_players
from blockgames.engine.model.labels import Labels
from blockgames.engine.results.file_format import member
from blockgames.games.trees.listing import Listing
from blockgames.games.trees.stored import StoredTree


class ListedTree(StoredTree):
    """A game that keeps its tree, and needs nothing more of the program that made it."""

    def _adopt(self, listing: Listing, players: Sequence[str], title: str, total: Number) -> None:
        self._listing, self._tree, self._players = listing, listing.tree(), read_players(players)
        self._title, self._total = str(title), exact(total, "total")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_description, (self.describe(),)

    @cached_property
    def _labels(self) -> tuple[Labels, Labels]:
        return self._listing.labels(0), self._listing.labels(1)

    def describe(self) -> dict[str, Any]:
        named = {"title": self.title, "players": list(self.players), "total": spell(self.total)}
        return named | self._listing.describe()

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        game = super().__new__(cls)
        players, title = member(description, "players", list), member(description, "title", str)
        listing, total = Listing.from_description(description), member(description, "total", str)
        game._adopt(listing, players, title, total)
        return game
