"""Calls and auctions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Self

from blockgames import _native
from blockgames._support.numbers import excerpt
from blockgames.bridge.cards import SEATS, SUITS, SYMBOLS, read_seat
from blockgames.errors import InputError

STRAINS = SUITS + "N"
CALLS = ("Pass", "X", "XX", *(f"{level}{strain}" for level in range(1, 8) for strain in STRAINS))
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

    _numbers: bytes
    dealer: str
    """N, E, S or W."""
    vulnerable: str
    """None, NS, EW or All."""

    def __init__(
        self, calls: str | Iterable[str] = (), *, dealer: str = "N", vulnerable: str = "None"
    ) -> None:
        words = re.findall(r"[^\s,;()–-]+", calls) if isinstance(calls, str) else calls
        numbers = bytes(map(call_number, words))
        if (at := _native.first_illegal_call(numbers)) is not None:
            before = " ".join(CALLS[number] for number in numbers[:at]) or "no call"
            raise InputError(f"{CALLS[numbers[at]]} is not legal after {excerpt(before)}")
        if (side := _VULNERABLE.get(re.sub(r"[\s/-]", "", str(vulnerable).upper()))) is None:
            raise InputError(f"vulnerable is None, NS, EW or All, not {excerpt(repr(vulnerable))}")
        vars(self).update(_numbers=numbers, dealer=read_seat(dealer), vulnerable=side)

    def _with(self, numbers: bytes) -> Self:
        """The same board with other calls, which are known to be legal."""
        auction = object.__new__(type(self))
        vars(auction).update(vars(self), _numbers=numbers)
        return auction

    @property
    def calls(self) -> tuple[str, ...]:
        """Each is Pass, X, XX, or a bid such as 3N."""
        return tuple(CALLS[number] for number in self._numbers)

    @property
    def seat(self) -> str:
        """Who is to call."""
        return self.seat_of(len(self))

    @property
    def is_over(self) -> bool:
        """Whether three passes have ended it."""
        return len(self) > 3 and not any(self._numbers[-3:])

    @property
    def contract(self) -> str | None:
        """Such as `4SX by N`, or `Pass`. None until the auction is over."""
        return " by ".join(filter(None, self._bid_and_declarer)) or None

    @property
    def _bid_and_declarer(self) -> tuple[str, str]:
        """The contract's two parts, of which any that it lacks is empty."""
        bids = [at for at, call in enumerate(self.calls) if call[0].isdigit()]
        if not (self.is_over and bids):
            return "Pass" * self.is_over, ""
        calls, last = self.calls, bids[-1]
        first = next(at for at in bids if (last - at) % 2 == 0 and calls[at][1] == calls[last][1])
        risk = max((call for call in calls[last:] if "X" in call), default="")
        return calls[last] + risk, self.seat_of(first)

    def seat_of(self, turn: int) -> str:
        """Who makes the call with this place in the auction, from 0."""
        return SEATS[(SEATS.index(self.dealer) + turn) % 4]

    def then(self, call: str) -> Self:
        """The auction with one more call."""
        return type(self)([*self.calls, call], dealer=self.dealer, vulnerable=self.vulnerable)

    def before(self, turn: int) -> Self:
        """The auction as it was before the call with this place."""
        return self._with(self._numbers[:turn])

    @property
    def _vulnerability(self) -> tuple[bool, bool]:
        """That of the dealer's side, and of the other."""
        sides = ("NS", "EW") if self.dealer in "NS" else ("EW", "NS")
        return self.vulnerable in ("All", sides[0]), self.vulnerable in ("All", sides[1])

    def __len__(self) -> int:
        return len(self._numbers)

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return " ".join(self.calls)

    def __repr__(self) -> str:
        return f"Auction('{self}', dealer='{self.dealer}', vulnerable='{self.vulnerable}')"


def numbered_board(number: int) -> Auction:
    """The dealer and vulnerability of a duplicate board, which repeat after 16."""
    rounds, dealer = divmod(number - 1, 4)
    return _start(SEATS[dealer], VULNERABILITIES[(rounds + dealer) % 4])


@cache
def _start(dealer: str, vulnerable: str) -> Auction:
    return Auction(dealer=dealer, vulnerable=vulnerable)


def dealt_by_north(calls: bytes, north_south: bool, east_west: bool) -> Auction:
    """The auction of some legal call numbers, given whether each side is vulnerable."""
    return _start("N", VULNERABILITIES[north_south + 2 * east_west])._with(calls)


def as_auction(auction: Auction | str) -> Auction:
    """Calls given as text have North dealing, and nobody vulnerable."""
    return auction if isinstance(auction, Auction) else Auction(auction)
