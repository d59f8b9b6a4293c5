"""What an auction leaves unsaid when it is written from the opening bid: seat and vulnerability."""

from collections.abc import Collection, Iterable
from itertools import product
from typing import NamedTuple

from blockgames.bridge import Auction
from blockgames.bridge.auction import PASS, dealt_by_north, vulnerable_sides

_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth"}
_VULNERABLE = {
    (False, False): "nobody vulnerable",
    (True, False): "only we are vulnerable",
    (False, True): "only they are vulnerable",
    (True, True): "both vulnerable",
}
_ONE_SIDE = {
    frozenset({(True, False), (True, True)}): "we are vulnerable",
    frozenset({(False, False), (False, True)}): "we are not vulnerable",
    frozenset({(False, True), (True, True)}): "they are vulnerable",
    frozenset({(False, False), (True, False)}): "they are not vulnerable",
}


class Placing(NamedTuple):
    """Whether we and they are vulnerable, and the opener's seat from 1. We are the side to call."""

    we: bool
    they: bool
    seat: int

    @classmethod
    def of(cls, auction: Auction) -> "Placing":
        """The seat and vulnerability of an auction, as the side to call sees them."""
        we, they = vulnerable_sides(auction)[:: -1 if len(auction) % 2 else 1]
        return cls(we, they, len(auction) - len(from_the_opening(auction)) + 1)

    def swapped(self) -> "Placing":
        """The placing as the opponents see it."""
        return Placing(self.they, self.we, self.seat)

    def auction(self, calls: bytes) -> Auction:
        """The auction in which North deals, and passes lead up to these calls from the opening."""
        calls = bytes(self.seat - 1) + calls
        dealers, others = (self.they, self.we) if len(calls) % 2 else (self.we, self.they)
        return dealt_by_north(calls, dealers, others)


PLACINGS = [Placing(*parts) for parts in product([False, True], [False, True], _ORDINALS)]


def from_the_opening(auction: Auction) -> bytes:
    """An auction's calls without the passes before the opening bid."""
    return auction.numbers.lstrip(bytes([PASS]))


def in_words(placings: Collection[Placing], among: Collection[Placing]) -> str:
    """What sets some placings apart from the others, such as `opener in third seat`."""
    seats_by_sides: dict[tuple[bool, bool], list[int]] = {}
    for we, they, seat in sorted(placings):
        seats_by_sides.setdefault((we, they), []).append(seat)
    sides_by_seats: dict[tuple[int, ...], list[tuple[bool, bool]]] = {}
    for sides, own in seats_by_sides.items():
        sides_by_seats.setdefault(tuple(own), []).append(sides)
    phrases = []
    for seats, all_sides in sides_by_seats.items():
        parts = []
        if set(seats) != {placing.seat for placing in among}:
            parts.append(f"opener in {_either(map(_ORDINALS.__getitem__, seats))} seat")
        if set(all_sides) != {(placing.we, placing.they) for placing in among}:
            listed = _either(map(_VULNERABLE.__getitem__, all_sides))
            parts.append(_ONE_SIDE.get(frozenset(all_sides), listed))
        phrases.append(", ".join(parts))
    return "; or ".join(phrases)


def _either(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last
