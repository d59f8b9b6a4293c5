"""Calls and auctions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

from blockgames import _native
from blockgames._support.numbers import excerpt
from blockgames.bridge.cards import SEATS, SUITS, SYMBOLS, read_seat
from blockgames.errors import InputError

STRAINS = SUITS + "N"
CALLS = ("Pass", "X", "XX", *(f"{level}{strain}" for level in range(1, 8) for strain in STRAINS))
PASS, FIRST_BID = CALLS.index("Pass"), CALLS.index("1C")
VULNERABILITIES = "None", "NS", "EW", "All"

_NUMBERS = (
    {call.upper(): number for number, call in enumerate(CALLS)}
    | {f"{call}T": number for number, call in enumerate(CALLS) if call.endswith("N")}
    | {"P": 0, "DBL": 1, "DOUBLE": 1, "RDBL": 2, "REDOUBLE": 2}
)
_VULNERABLE = {"NS": "NS", "EW": "EW", "ALL": "All", "BOTH": "All"} | dict.fromkeys(
    ("NONE", "LOVE", ""), "None"
)


def call_number(text: str) -> int:
    """A call's place in `CALLS`, from any of its usual spellings."""
    try:
        return _NUMBERS[str(text).strip().rstrip("!").upper().translate(SYMBOLS)]
    except KeyError:
        raise InputError(f"{excerpt(str(text))!r} is not a call, such as 1N, 4S, P or X") from None


@dataclass(frozen=True, init=False, repr=False)
class Auction:
    """Legal calls from the dealer's, such as `"1N P 2C P"`. Every player's passes are written."""

    numbers: bytes
    """The calls as numbers: 0 is Pass, 1 is X, 2 is XX, and 3 to 37 are the bids from 1C."""
    dealer: str
    """The seat that calls first: N, E, S or W."""
    vulnerable: str
    """Who is vulnerable: None, NS, EW or All."""

    def __init__(
        self, calls: str | Iterable[str] = (), *, dealer: str = "N", vulnerable: str = "None"
    ) -> None:
        words = re.findall(r"[^\s,;()–-]+", calls) if isinstance(calls, str) else calls
        numbers = bytes(map(call_number, words))
        _require_legal(numbers)
        if (side := _VULNERABLE.get(re.sub(r"[\s/-]", "", str(vulnerable).upper()))) is None:
            raise InputError(f"vulnerable is None, NS, EW or All, not {excerpt(repr(vulnerable))}")
        vars(self).update(numbers=numbers, dealer=read_seat(dealer), vulnerable=side)

    def with_numbers(self, numbers: bytes) -> Self:
        """An auction with this dealer and vulnerability, and the calls that have these numbers."""
        _require_legal(numbers := bytes(numbers))
        return self._with_legal(numbers)

    def _with_legal(self, numbers: bytes) -> Self:
        auction = object.__new__(type(self))
        object.__setattr__(auction, "numbers", numbers)
        object.__setattr__(auction, "dealer", self.dealer)
        object.__setattr__(auction, "vulnerable", self.vulnerable)
        return auction

    @property
    def calls(self) -> tuple[str, ...]:
        """The calls from the dealer's. Each is Pass, X, XX, or a bid such as 3N."""
        return tuple(CALLS[number] for number in self.numbers)

    @property
    def seat(self) -> str:
        """The seat that is to call."""
        return self.seat_of(len(self))

    @property
    def is_over(self) -> bool:
        """Whether three passes have ended the auction."""
        return len(self) > 3 and not any(self.numbers[-3:])

    @property
    def contract(self) -> str | None:
        """The contract, such as `4SX by N`, or `Pass`. None until the auction is over."""
        return " by ".join(filter(None, contract_parts(self))) or None

    def seat_of(self, turn: int) -> str:
        """The seat that makes the call with this place in the auction, from 0."""
        return SEATS[(SEATS.index(self.dealer) + turn) % 4]

    def then(self, call: str) -> Self:
        """The auction with one more call."""
        return type(self)([*self.calls, call], dealer=self.dealer, vulnerable=self.vulnerable)

    def before(self, turn: int) -> Self:
        """The auction as it was before the call with this place."""
        return self._with_legal(self.numbers[:turn])

    def __len__(self) -> int:
        return len(self.numbers)

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return " ".join(self.calls)

    def __repr__(self) -> str:
        return f"Auction('{self}', dealer='{self.dealer}', vulnerable='{self.vulnerable}')"


def _require_legal(numbers: bytes) -> None:
    if (at := _native.first_illegal_call(numbers)) is None:
        return
    if numbers[at] >= len(CALLS):
        raise InputError(f"calls are numbered from 0 to {len(CALLS) - 1}, not {numbers[at]}")
    before = " ".join(CALLS[number] for number in numbers[:at]) or "no call"
    raise InputError(f"{CALLS[numbers[at]]} is not legal after {excerpt(before)}")


class ContractParts(NamedTuple):
    """Where an auction ends, as text. Both parts are empty until it is over."""

    bid: str
    """The last bid with any double, such as `4SX`, or else `Pass`."""
    declarer: str
    """Declarer's seat. It is empty if all four pass."""


def contract_parts(auction: Auction) -> ContractParts:
    """The final bid of an auction, and who declares it."""
    calls = auction.calls
    bids = [at for at, call in enumerate(calls) if call[0].isdigit()]
    if not (auction.is_over and bids):
        return ContractParts("Pass" * auction.is_over, "")
    last = bids[-1]
    first = next(at for at in bids if (last - at) % 2 == 0 and calls[at][1] == calls[last][1])
    risk = max((call for call in calls[last:] if "X" in call), default="")
    return ContractParts(calls[last] + risk, auction.seat_of(first))


def vulnerable_sides(auction: Auction) -> tuple[bool, bool]:
    """Whether the dealer's side is vulnerable, and whether the other side is."""
    dealers, others = ("NS", "EW") if auction.dealer in "NS" else ("EW", "NS")
    return auction.vulnerable in ("All", dealers), auction.vulnerable in ("All", others)


def numbered_board(number: int) -> Auction:
    """The dealer and vulnerability of a duplicate board, which repeat after 16."""
    rounds, dealer = divmod(number - 1, 4)
    return _start(SEATS[dealer], VULNERABILITIES[(rounds + dealer) % 4])


@cache
def _start(dealer: str, vulnerable: str) -> Auction:
    return Auction(dealer=dealer, vulnerable=vulnerable)


def dealt_by_north(calls: bytes, north_south: bool, east_west: bool) -> Auction:
    """The auction of some legal call numbers, given whether each side is vulnerable."""
    return _start("N", VULNERABILITIES[north_south + 2 * east_west]).with_numbers(calls)


def as_auction(auction: Auction | str) -> Auction:
    """An auction, or one read from text, in which North deals and nobody is vulnerable."""
    return auction if isinstance(auction, Auction) else Auction(auction)
