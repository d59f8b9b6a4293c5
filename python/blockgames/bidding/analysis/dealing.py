"""Deals that fit an auction, conditions and known hands."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np

from blockgames import _native
from blockgames._support.files import FilePath, naming
from blockgames.bidding.handsets import Deals, Test, draw_deals, read_count, read_seed
from blockgames.bidding.language.rulebook import Rulebook, prelude
from blockgames.bidding.system import System, rulebooks_by_seat
from blockgames.bridge import Auction, Board, Hand
from blockgames.bridge.auction import PASS, as_auction, numbered_board
from blockgames.bridge.cards import SEAT_NAMES, SEATS
from blockgames.bridge.hands import require_apart
from blockgames.errors import InputError
from blockgames.progress import OnProgress

_BOARDS_A_CYCLE = 16
# Eight cards or more, and nothing but ranks, suits and what parts them.
_LIKE_A_HAND = re.compile(
    r"[-—–.: shdc♠♥♦♣♤♡♢♧\ufe0f]*(?:[0-9tjqkax][-—–.: shdc♠♥♦♣♤♡♢♧\ufe0f]*){8,}", re.IGNORECASE
)


def deal(
    system: System | FilePath | None = None,
    auction: Auction | str = "",
    *,
    count: int = 1,
    seed: int | None = None,
    opponents: System | FilePath | None = None,
    north: Hand | str | None = None,
    east: Hand | str | None = None,
    south: Hand | str | None = None,
    west: Hand | str | None = None,
    progress: OnProgress = None,
) -> Deals:
    """Unbiased deals on which the systems bid `auction`, and each seat holds what is asked.

    A seat is given its very hand, or a condition, which may name other seats:
    `hcp + north.hcp >= 31`. A side that has no table and only passes may hold anything.

    >>> deals = bg.bidding.deal(north="22+ hcp", count=100, seed=1)
    >>> min(north.hcp for north, *_ in deals)
    22
    """
    request = _Request.read(system, auction, opponents, (north, east, south, west))
    return request.deals(request.auction, count, seed, progress)


def rotated_boards(
    system: System | FilePath | None = None,
    auction: Auction | str = "",
    *,
    count: int = 1,
    seed: int | None = None,
    opponents: System | FilePath | None = None,
    north: Hand | str | None = None,
    east: Hand | str | None = None,
    south: Hand | str | None = None,
    west: Hand | str | None = None,
    progress: OnProgress = None,
) -> "Boards":
    """As `deal`, with the dealer and the vulnerability of boards 1, 2, 3 and so on.

    The auction is begun by the first to speak of its dealer's side, or by its very dealer if any
    seat is given a hand or a condition. Players before him pass, and hold hands that do.
    """
    request = _Request.read(system, auction, opponents, (north, east, south, west))
    if request.auction.numbers.startswith(bytes([PASS])):
        cause = "on a rotated board the dealer decides who passes first"
        raise InputError(f"{cause}; begin with the opening bid, and make its bidder the dealer")
    count, seed = read_count(count), read_seed(seed)
    seeds = np.random.default_rng(seed)
    by_number = []
    for number in range(1, min(count, _BOARDS_A_CYCLE) + 1):
        start = numbered_board(number)
        where = f"board {number} ({start.dealer} deals, vulnerable: {start.vulnerable})"
        if request.known or request.sets:
            where += ", on which the auction cannot change seats, since a seat has a holding"
        with naming(where) if len(request.auction) else nullcontext():
            own, wanted = request.moved_to(start), len(range(number - 1, count, _BOARDS_A_CYCLE))
            deals = request.deals(own, wanted, int(seeds.integers(2**63)), progress)
        by_number.append([Board(one, own) for one in deals])
    places = (divmod(at, _BOARDS_A_CYCLE) for at in range(count))
    return Boards((by_number[number][cycle] for cycle, number in places), seed)


class Boards(list[Board]):
    """Boards in the order of their numbers, from 1."""

    def __init__(self, boards: Iterable[Board], seed: int) -> None:
        super().__init__(boards)
        self.seed: int = seed
        """The seed that gives these boards again."""


class _Request(NamedTuple):
    """What is asked of the deals. Seats go by their numbers from North."""

    books: Mapping[str, Rulebook]
    auction: Auction
    known: dict[int, Hand]
    sets: dict[int, _native.HandSet]
    tests: list[Test]

    @classmethod
    def read(
        cls,
        system: System | FilePath | None,
        auction: Auction | str,
        opponents: System | FilePath | None,
        asked: Sequence[Hand | str | None],
    ) -> "_Request":
        if system is None and (str(auction) or opponents):
            raise InputError("an auction means nothing without a system")
        books = {} if system is None else rulebooks_by_seat(system, opponents)
        request, conditions = cls(books, as_auction(auction), {}, {}, []), {}
        for seat, given in enumerate(asked):
            if isinstance(given, str) and not _LIKE_A_HAND.fullmatch(given.strip()):
                conditions[seat] = given
            elif given is not None:
                with naming(SEAT_NAMES[seat]):
                    request.known[seat] = Hand(given)
        require_apart(request.known.values())
        for seat, condition in conditions.items():
            with naming(SEAT_NAMES[seat]):
                book = books[SEATS[seat]] if books else prelude()
                request.sets[seat], terms, tests = book.queries.demand(condition, request.known)
            request.tests.extend((seat, terms, test) for test in tests)
        return request

    def moved_to(self, start: Auction) -> Auction:
        """The auction on a board with another dealer, after the passes that lead up to it."""
        turns = SEATS.index(self.auction.dealer) - SEATS.index(start.dealer)
        passes = turns % (4 if self.known or self.sets else 2) if len(self.auction) else 0
        return start.with_numbers(bytes([PASS] * passes) + self.auction.numbers)

    def deals(self, auction: Auction, count: int, seed: int | None, progress: OnProgress) -> Deals:
        """Deals on which the systems bid an auction."""
        sets = dict(self.sets)
        for seat, shown in self._shown(auction).items():
            sets[seat] = shown.intersection(sets[seat]) if seat in sets else shown
        seats = [self.known[at].bits if at in self.known else sets.get(at) for at in range(4)]
        return draw_deals(seats, self.tests, count, seed, progress)

    def _shown(self, auction: Auction) -> dict[int, _native.HandSet]:
        """The hands that each seat has shown, for those that have shown anything."""
        shown = {}
        for at, call in enumerate(auction.calls):
            before, book = auction.before(at), self.books[auction.seat_of(at)]
            seat, where = SEATS.index(before.seat), f"after {before}" if at else "as dealer"
            if meaning := book.meaning(auction, at):
                shown[seat] = meaning.hands
                if seat in self.known and not meaning.hands.contains(self.known[seat].bits):
                    hand = f"{SEAT_NAMES[seat]}'s {self.known[seat]}"
                    raise InputError(f"no deal is possible: {hand} does not call {call} {where}")
            elif call != "Pass" or book.turn(before).rules:
                raise InputError(f"off-system: no hand calls {call} {where}")
        return shown
