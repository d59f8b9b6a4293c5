"""Contracts, and their scores at duplicate bridge."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from blockgames._support.numbers import excerpt, whole
from blockgames.bridge.auction import Auction, vulnerable_sides
from blockgames.bridge.cards import SYMBOLS, read_seat
from blockgames.errors import InputError

# The least difference in score that is worth 1 IMP, 2 IMPs, and so on up to 24.
IMP_STEPS: tuple[int, ...] = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)

_TRICKS, _BOOK = 13, 6
_RISKS = {"": 0, "X": 1, "D": 1, "DBL": 1, "XX": 2, "R": 2, "RDBL": 2}


@dataclass(frozen=True, init=False)
class Contract:
    """A bid, any double and the declarer, such as `Contract("4SX", "N")`."""

    level: int
    """The level of the bid, from 1 to 7."""
    strain: str
    """The trump suit or notrump: C, D, H, S or N."""
    doubles: int
    """1 if the contract is doubled, 2 if it is redoubled, and otherwise 0."""
    declarer: str
    """Declarer's seat: N, E, S or W."""

    def __init__(self, text: str, declarer: str) -> None:
        plain = "".join(str(text).upper().translate(SYMBOLS).split()).replace("*", "X")
        if not (found := re.fullmatch(f"([1-7])([CDHSN])(?:(?<=N)T)?({'|'.join(_RISKS)})", plain)):
            raise InputError(f"{excerpt(str(text))!r} is not a contract, such as 3NT or 4SX")
        level, strain, risk = found.groups()
        vars(self).update(
            level=int(level), strain=strain, doubles=_RISKS[risk], declarer=read_seat(declarer)
        )

    def score(self, tricks: int, vulnerable: str = "None") -> int:
        """The score to North-South when declarer takes so many tricks."""
        if whole(tricks, "tricks", least=0) > _TRICKS:
            raise InputError(f"there are {_TRICKS} tricks, not {tricks}")
        is_vulnerable, _ = vulnerable_sides(Auction(dealer=self.declarer, vulnerable=vulnerable))
        over = tricks - _BOOK - self.level
        own = self._made(over, is_vulnerable) if over >= 0 else -self._penalty(-over, is_vulnerable)
        return own if self.declarer in "NS" else -own

    def _made(self, overtricks: int, is_vulnerable: bool) -> int:
        each = 20 if self.strain in "CD" else 30
        below = (each * self.level + 10 * (self.strain == "N")) << self.doubles
        game = 50 if below < 100 else 300 + 200 * is_vulnerable
        slam = max(0, self.level - 5) * (500 + 250 * is_vulnerable)
        overtrick = self.doubles * (100 + 100 * is_vulnerable) or each
        return below + game + slam + 50 * self.doubles + overtricks * overtrick

    def _penalty(self, down: int, is_vulnerable: bool) -> int:
        if not self.doubles:
            return down * (50 + 50 * is_vulnerable)
        first = (200,) if is_vulnerable else (100, 200, 200)
        return self.doubles * sum((*first, *[300] * down)[:down])

    def __str__(self) -> str:
        return f"{self.level}{self.strain}{'X' * self.doubles} by {self.declarer}"


def imps(difference: float) -> int:
    """The international match points for a difference in score, with its sign."""
    return bisect_right(IMP_STEPS, abs(difference)) * (1 if difference > 0 else -1)
