"""The names of hands and settings in a tile game."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, combinations_with_replacement
from typing import NamedTuple, Protocol

import numpy as np

from blockgames import _native
from blockgames._support.numbers import excerpt
from blockgames.engine.model.arrays import Indices
from blockgames.errors import InputError
from blockgames.games.hands import Hand
from blockgames.games.showdown.enumeration import PlainHand

HAND_SIZE = 4

# For each bit mask of a high duo, its two positions and then the low duo's, highest tile first.
_POSITIONS = {
    mask: sorted(range(HAND_SIZE), key=lambda at: (not mask >> at & 1, -at)) for mask in range(16)
}


class Setting(NamedTuple):
    """A hand set as two duos."""

    high: Hand
    """The stronger duo."""
    low: Hand
    """The weaker duo."""

    def __str__(self) -> str:
        return f"{self.high} / {self.low}"


class TileSet(Protocol):
    """The tiles of a game. Kinds are numbered from 0, and hands show the highest kind first."""

    @property
    def tiles(self) -> Sequence[Hashable]:
        """The name of each kind."""

    @property
    def copies(self) -> Sequence[int]: ...

    def kind(self, tile: object) -> int:
        """The kind that a user means. Raises `InputError` if there is none."""

    def read(self, tiles: Sequence[object]) -> list[int]:
        """The kinds of tiles that are held together."""

    def split(self, text: str) -> list[str]:
        """The tiles in a text, however they are separated."""

    def duo_score(self, high: int, low: int) -> int:
        """The strength of a duo of kinds `high >= low`; more is better."""


class TileLabels:
    """Every hand of a tile set and its settings, as the Rust core numbers them.

    `types` are those of a hand and of a duo. With `only`, just the hands that are made of those
    kinds are listed.
    """

    def __init__(
        self,
        tile_set: TileSet,
        types: tuple[type[Hand], type[Hand]],
        only: Collection[int] | None = None,
    ) -> None:
        self._tile_set, (self._hand, self._duo) = tile_set, types
        self._tiles = tile_set.tiles
        kinds = range(len(self._tiles))
        scores = [[tile_set.duo_score(high, low) for low in range(high + 1)] for high in kinds]
        rank_of = {score: rank for rank, score in enumerate(sorted(set(chain(*scores))))}
        ranks = np.zeros((len(kinds), len(kinds)), np.uint16)
        for high, own in enumerate(scores):
            ranks[high, : high + 1] = ranks[: high + 1, high] = [rank_of[score] for score in own]
        copies = [n * (only is None or kind in only) for kind, n in enumerate(tile_set.copies)]
        self.settings, self._high_masks = _native.Settings.duos(copies, ranks.ravel())
        self._hands = self.settings.hands

    def __len__(self) -> int:
        return len(self._hands)

    def information_set(self, index: int) -> Hand:
        return self._hand([self._tiles[kind] for kind in reversed(self._hands.cards(index))])

    def actions(self, index: int) -> list[Setting]:
        tiles = [self._tiles[kind] for kind in self._hands.cards(index)]
        masks = self._high_masks[self._starts[index] : self._starts[index + 1]].tolist()
        orders = [_POSITIONS[mask] for mask in masks]
        duo = self._duo
        return [
            Setting(duo((tiles[a], tiles[b])), duo((tiles[c], tiles[d]))) for a, b, c, d in orders
        ]

    def kinds_by_setting(self) -> Indices:
        """For each setting, the kinds of its high duo and then its low, better tiles first."""
        cards = np.array([self._hands.cards(index) for index in range(len(self))], np.uint32)
        orders = np.array(list(_POSITIONS.values()))[self._high_masks]
        return np.take_along_axis(cards[self.settings.space.owners()], orders, axis=1)

    def find(self, information_set: object) -> int:
        index = self._hands.find(read_hand(self._tile_set, information_set))
        assert index is not None, "every hand that the deck can give is listed"
        return index

    @cached_property
    def _starts(self) -> Indices:
        return self.settings.space.starts()


def read_tiles(tile_set: TileSet, tiles: object) -> list[int]:
    """The kinds of some tiles, given as a text or as a collection."""
    return tile_set.read(names_of_tiles(tile_set, tiles))


def names_of_tiles(tile_set: TileSet, tiles: object) -> Sequence[object]:
    """Each tile of a text or a collection, as it was given."""
    if not isinstance(tiles, Iterable):
        raise InputError(f"{excerpt(repr(tiles))} is not a text or a collection of tiles")
    return tile_set.split(tiles) if isinstance(tiles, str) else list(tiles)


def read_hand(tile_set: TileSet, hand: object) -> list[int]:
    """The kinds of a hand that the deck can give, in any order."""
    kinds = read_tiles(tile_set, hand)
    if len(kinds) != HAND_SIZE:
        raise InputError(f"a hand has {HAND_SIZE} tiles, not {len(kinds)}")
    if shortage := describe_shortage(tile_set, kinds):
        raise InputError(shortage)
    return kinds


def describe_shortage(tile_set: TileSet, kinds: Iterable[int]) -> str | None:
    """Name a tile that is held more often than the deck allows, if there is one."""
    for kind, held in Counter(kinds).items():
        if held > (copies := tile_set.copies[kind]):
            times = f" {held} times" * (held > 1)
            return (
                f"tile {tile_set.tiles[kind]} is held{times}, and the deck has {copies or 'none'}"
            )
    return None


def splits_of(
    tile_set: TileSet, kinds: Sequence[int]
) -> Iterator[tuple[tuple[int, int], tuple[int, int], tuple[int, int]]]:
    """The high duo, the low duo and their scores, for each way to part kinds in falling order.

    A setting comes more than once. Nothing here uses the Rust core.
    """
    duos = list(combinations(kinds, 2))
    # The duos come in an order that has each one opposite its complement.
    for both in zip(duos, reversed(duos), strict=True):
        high, low = sorted(both, key=lambda duo: (tile_set.duo_score(*duo), duo), reverse=True)
        yield high, low, (tile_set.duo_score(*high), tile_set.duo_score(*low))


def plain_hands(tile_set: TileSet) -> list[PlainHand]:
    """Every hand and its settings, listed without the Rust core."""
    tiles, copies = tile_set.tiles, tile_set.copies

    def named(kinds: Iterable[int]) -> Hand:
        return Hand(tiles[kind] for kind in kinds)

    hands = []
    for kinds in combinations_with_replacement(reversed(range(len(tiles))), HAND_SIZE):
        held = Counter(kinds)
        if any(count > copies[kind] for kind, count in held.items()):
            continue
        settings: dict[str, tuple[int, ...]] = {
            str(Setting(named(high), named(low))): scores
            for high, low, scores in splits_of(tile_set, kinds)
        }
        hands.append(PlainHand(str(named(kinds)), held, settings))
    return hands
