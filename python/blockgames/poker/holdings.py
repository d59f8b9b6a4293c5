"""Holdings: the hands that have the same ranks and the same flush, and so the same settings."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames._native import PokerDeck
from blockgames.engine.model.arrays import Indices, Mask
from blockgames.poker.cards import ACE, HAND_SIZE, LOWEST, LOWS, RANKS

Bytes: TypeAlias = NDArray[np.uint8]

HIGHS = (
    *("no pair", "a pair", "two pairs", "three of a kind", "a straight", "a flush"),
    *("a full house", "four of a kind", "a straight flush", "five aces"),
)
"""What a high can be, from the weakest."""
STRAIGHT, FLUSH, STRAIGHT_FLUSH = map(HIGHS.index, ("a straight", "a flush", "a straight flush"))
CATEGORY_SHIFT = 20

# By how many ranks are held twice, three times, four times and five times.
_REPEATS = {
    (0, 0, 0, 0): "no pair",
    (1, 0, 0, 0): "one pair",
    (2, 0, 0, 0): "two pairs",
    (3, 0, 0, 0): "three pairs",
    (0, 1, 0, 0): "three of a kind",
    (1, 1, 0, 0): "a full house",
    (2, 1, 0, 0): "a full house and a pair",
    (0, 2, 0, 0): "three of a kind twice",
    (0, 0, 1, 0): "four of a kind",
    (1, 0, 1, 0): "four of a kind and a pair",
    (0, 1, 1, 0): "four of a kind and a pair",
    (0, 0, 0, 1): "five aces",
    (1, 0, 0, 1): "five aces",
}
_MADE = "", "a straight", "a flush", "a straight and a flush"
KINDS = tuple(
    f"{made} with {repeats}" if made else repeats
    for repeats in dict.fromkeys(_REPEATS.values())
    for made in _MADE
)
"""The kinds of hand. The joker counts as an ace in pairs, and a straight flush as a flush."""


class Option(NamedTuple):
    """One way to set a holding: a low, with the best high that can go with it."""

    low: str
    """The low's two ranks, such as `"K9"`. The joker counts as an ace."""
    high: str
    """What the high is, such as `"two pairs"` or `"a flush"`."""
    low_strength: int
    """A number that is greater for a better low."""
    high_strength: int
    """A number that is greater for a better high."""


@dataclass(frozen=True, slots=True)
class Holding:
    """All of a hand that decides how it can be set: its ranks, and any flush."""

    ranks: tuple[int, ...]
    """The seven ranks from the highest. An ace is 14, and so is the joker."""
    joker: bool
    """Whether one of the cards is the joker."""
    flush: tuple[int, ...]
    """The ranks in a suit that makes a flush, with the joker's help if need be, or else none."""
    kind: str = field(compare=False)
    """The kind of hand, such as `"two pairs"` or `"a straight with one pair"`."""
    _lows: bytes = field(compare=False, repr=False)
    _highs: Indices = field(compare=False, repr=False)

    @property
    def settings(self) -> tuple[Option, ...]:
        """Every low that is no foul, from the best, each with its best high."""
        return tuple(
            Option(LOWS[low], HIGHS[high >> CATEGORY_SHIFT], low, high)
            for low, high in zip(self._lows, self._highs.tolist(), strict=True)
        )

    def __str__(self) -> str:
        cards = ["Joker"] * self.joker + [RANKS[r - LOWEST] for r in self.ranks[self.joker :]]
        suited = " ".join(RANKS[rank - LOWEST] for rank in self.flush)
        return " ".join(cards) + f" ({suited} suited)" * bool(suited)


class Holdings:
    """Every holding of a deck, as arrays. A *choice* is a setting's place within its holding."""

    def __init__(self, deck: PokerDeck) -> None:
        listed = deck.holdings()
        self._kinds, self._flushes = listed.kinds.reshape(-1, HAND_SIZE), listed.flushes
        self.hands = listed.hands
        self.classes, self.sequences, self.starts = (
            listed.classes,
            listed.sequences,
            listed.settings,
        )
        """Each holding's first class, sequence and setting, and then the numbers of all."""
        self.highs, self.lows = listed.highs, listed.lows
        """The settings of every holding, from its best low down."""

    def __len__(self) -> int:
        return len(self.hands)

    def __getitem__(self, index: int) -> Holding:
        flush, own = int(self._flushes[index]), self.settings_of(index)
        suited = range(ACE, LOWEST - 1, -1) if flush else ()
        return Holding(
            tuple(self.ranks[index].tolist()),
            bool(self.has_joker[index]),
            tuple(rank for rank in suited if flush >> rank - LOWEST & 1),
            KINDS[self.kinds[index]],
            self.lows[own].tobytes(),
            self.highs[own],
        )

    def settings_of(self, index: int) -> slice:
        """Where a holding's settings are among `highs` and `lows`."""
        return slice(self.starts[index], self.starts[index + 1])

    def of_class(self, index: int) -> int:
        """The holding that a class belongs to."""
        return int(self.classes.searchsorted(np.uint32(index), "right")) - 1

    def played(self, sequences: Indices) -> tuple[Indices, Bytes]:
        """The class and the low of each of some sequences, which ascend."""
        held = np.diff(sequences.searchsorted(self.sequences))
        counts = np.diff(self.starts).repeat(held)
        classes, choices = np.divmod(sequences - self.sequences[:-1].repeat(held), counts)
        lows = self.lows[self.starts[:-1].repeat(held) + choices]
        return self.classes[:-1].repeat(held) + classes, lows

    def sequence(self, index: int, low: int) -> int | None:
        """The sequence in which a class plays a low, unless it lacks that or would foul."""
        holding = self.of_class(index)
        lows = self.lows[self.settings_of(holding)].tobytes()
        first = self.sequences[holding] + (index - self.classes[holding]) * len(lows)
        return int(first) + lows.index(low) if low in lows else None

    def first_where(self, is_wanted: Mask) -> NDArray[np.int8]:
        """Each holding's first choice that is wanted, which has the best low, or else -1."""
        firsts = np.minimum.reduceat(np.where(is_wanted, self._choices, 127), self.starts[:-1])
        return np.where(firsts == 127, -1, firsts).astype(np.int8)

    def choices_of(self, lows: Bytes) -> NDArray[np.int8]:
        """Each holding's choice that has the given low, or else -1."""
        return self.first_where(self.lows == lows.repeat(np.diff(self.starts)))

    @cached_property
    def categories(self) -> Bytes:
        """For each setting, the place of its high in `HIGHS`."""
        return (self.highs >> CATEGORY_SHIFT).astype(np.uint8)

    @cached_property
    def has_joker(self) -> Mask:
        is_joker: Mask = self._kinds[:, -1] == len(RANKS)
        return is_joker

    @cached_property
    def ranks(self) -> Bytes:
        """Each holding's `Holding.ranks`."""
        return np.minimum(self._kinds[:, ::-1] + LOWEST, ACE)

    @cached_property
    def copies(self) -> Bytes:
        """For each of `ranks`, how many cards of that rank its holding has."""
        copies: Bytes = (self.ranks[:, :, None] == self.ranks[:, None, :]).sum(2, dtype=np.uint8)
        return copies

    @cached_property
    def kinds(self) -> Bytes:
        """The place of each holding's kind in `KINDS`."""
        kinds = np.zeros(len(self), np.uint8)
        repeats = np.stack([(self.copies == n).sum(1) // n for n in (2, 3, 4, 5)], axis=1)
        for counts, name in _REPEATS.items():
            kinds[(repeats == counts).all(1)] = KINDS.index(name)
        has_straight = self.first_where(self.categories == STRAIGHT) >= 0
        kinds += (has_straight + 2 * (self._flushes > 0)).astype(np.uint8)
        return kinds

    @cached_property
    def _choices(self) -> NDArray[np.int8]:
        places = np.arange(len(self.lows)) - self.starts[:-1].repeat(np.diff(self.starts))
        return places.astype(np.int8)
