"""What the tile games share: seats, commission, and Cowan's reductions."""

from abc import abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, TypeAlias

import numpy as np

from blockgames import _native
from blockgames._support.machine import require_memory
from blockgames._support.numbers import Number, approximate, exact, excerpt, percentage_hint, spell
from blockgames.engine.model.arrays import Mask
from blockgames.engine.model.form import SequenceForm
from blockgames.engine.model.game import Solved
from blockgames.errors import InputError
from blockgames.games.hands import Hand
from blockgames.games.showdown.base import Showdown
from blockgames.games.showdown.enumeration import PlainHand, Rules
from blockgames.progress import OnProgress, reporter
from blockgames.tiles.setting import (
    HAND_SIZE,
    TileLabels,
    TileSet,
    describe_shortage,
    plain_hands,
    read_hand,
    read_tiles,
)

Seat: TypeAlias = Literal["player", "banker"]
Counts: TypeAlias = tuple[int, int, int]

# Measured peaks, with a margin: for listing the hands, and for solving.
_BYTES_A_HAND_LISTED, _BYTES_A_HAND_SOLVED = 150, 550
# A commission with a longer denominator than this makes every payoff a long number.
_NARROW_BITS = 20
_BYTES_A_HAND_IF_WIDE = 1_000


@dataclass(frozen=True)
class Reduction:
    """The numbers of hands with 1, 2 and 3 settings at each stage of Cowan's reductions."""

    raw: Counts
    """The counts before either reduction."""
    inferiority: Counts
    """The counts for either seat, without the settings that another outranks in both duos."""
    player: Counts
    """The counts for the player, after dominance has run to its end."""
    banker: Counts
    """The counts for the banker, after dominance has run to its end."""


class TileGame(Showdown[Solved]):
    """A tile game from the side of one seat, which pays commission on its wins.

    So `solve` finds what that seat can guarantee. In an `equilibrium`, the other seat pays too.
    """

    commission: Fraction
    seat: Seat
    _hand_types: ClassVar[tuple[type[Hand], type[Hand]]] = Hand, Hand
    """The types of a hand and of a duo."""

    @property
    @abstractmethod
    def _tile_set(self) -> TileSet: ...

    @property
    @abstractmethod
    def _name(self) -> str: ...

    @property
    def title(self) -> str:
        """The game and its commission, in words."""
        share = f"{approximate(100 * self.commission)}%" if self.commission else "no"
        return f"{self._name}, {share} commission"

    @property
    def players(self) -> tuple[str, str]:
        """The named seat, and then the other."""
        return ("player", "banker") if self.seat == "player" else ("banker", "player")

    @property
    def total(self) -> Fraction:
        """0, since `solve` takes the other seat to win whatever the named one loses."""
        return Fraction(0)

    def in_seat(self, seat: str) -> Self:
        """The same game from the side of the given seat, which then pays the commission."""
        return self if read_seat(seat) == self.seat else self._other_seat

    @cached_property
    def _other_seat(self) -> Self:
        return self.from_description(self.describe() | {"seat": self.players[1]})

    def reduce(self, *, sharp: bool = False, progress: OnProgress = None) -> Reduction:
        """Apply Cowan's inferiority, and then his dominance until nothing changes.

        With `sharp`, dominance takes the worst case of the difference between two settings, which
        removes more of them.
        """
        starts = self._settings.space.starts()[:-1]

        def counts(alive: Mask) -> Counts:
            hands = np.bincount(np.add.reduceat(alive, starts, dtype=np.int64), minlength=4)
            return int(hands[1]), int(hands[2]), int(hands[3])

        alive = self._settings.not_inferior()
        kept = self._undominated(alive, sharp, reporter(progress, "testing dominance"))
        by_seat = dict(zip(self.players, map(counts, kept), strict=True))
        return Reduction(raw=counts(np.ones_like(alive)), inferiority=counts(alive), **by_seat)

    def read_hand(self, tiles: object) -> Hand:
        """The hand that some tiles make, given as a text or a collection, in any order."""
        kinds = sorted(read_hand(self._tile_set, tiles), reverse=True)
        return self._hand_types[0](self._tile_set.tiles[kind] for kind in kinds)

    def read_tiles(self, tiles: object) -> tuple[Any, ...]:
        """Any number of tiles by the game's own names, in the order in which they were given."""
        return tuple(self._tile_set.tiles[kind] for kind in read_tiles(self._tile_set, tiles))

    @cached_property
    def _rules(self) -> Rules:
        payoffs = Fraction(-1), Fraction(0), 1 - self.commission
        takes_ties = self.players.index("banker")
        return Rules(self._tile_set.copies, HAND_SIZE, payoffs, takes_ties, payoffs[::-1])

    @cached_property
    def labels(self) -> TileLabels:
        """The `Labels` of the hands and their settings, which are the same for both seats."""
        self._require_memory(_BYTES_A_HAND_LISTED)
        return TileLabels(self._tile_set, self._hand_types)

    def sequence_form(self) -> SequenceForm:
        bits = self.commission.denominator.bit_length()
        self._require_memory(
            _BYTES_A_HAND_SOLVED if bits <= _NARROW_BITS else _BYTES_A_HAND_IF_WIDE + 2 * bits
        )
        return super().sequence_form()

    def _require_memory(self, bytes_a_hand: int) -> None:
        hands = self.count_sets(0)
        require_memory(hands * bytes_a_hand, f"a game of {hands:,} hands")

    def _hands_around(self, first: object, second: object) -> tuple[TileLabels, _native.Settings]:
        kinds = {kind for hand in (first, second) for kind in read_hand(self._tile_set, hand)}
        # A few more kinds see to it that the deck can give two hands, even if not these two.
        more = [kind for kind, left in enumerate(self._tile_set.copies) if left][: 2 * HAND_SIZE]
        labels = TileLabels(self._tile_set, self._hand_types, only={*kinds, *more})
        return labels, labels.settings

    @property
    def _labels(self) -> TileLabels:
        return self.labels

    @property
    def _settings(self) -> _native.Settings:
        return self.labels.settings

    def _plain_hands(self) -> list[PlainHand]:
        return plain_hands(self._tile_set)

    def _why_not_dealt_together(self, first: Hand, second: Hand) -> str:
        shortage = describe_shortage(self._tile_set, map(self._tile_set.kind, first + second))
        return f"{first} and {second} cannot be dealt together: {shortage}"


def read_commission(commission: Number) -> Fraction:
    """A commission in any spelling, checked."""
    share = exact(commission, "commission")
    if not 0 <= share < 1:
        spelt = excerpt(commission if isinstance(commission, str) else spell(share))
        hint = percentage_hint(commission) if share < 100 else ""
        raise InputError(f"commission must be at least 0 and less than 1, not {spelt}{hint}")
    return share


def read_seat(seat: str) -> Seat:
    """A seat in any letter case, checked."""
    match str(seat).strip().lower():
        case "player":
            return "player"
        case "banker":
            return "banker"
    raise InputError(f"the seat is 'player' or 'banker', not {excerpt(repr(seat))}")
