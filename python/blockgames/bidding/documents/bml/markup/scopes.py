"""The seats and vulnerabilities for which a row holds: #SEAT and #VUL."""

from collections.abc import Collection
from typing import TypeAlias

from blockgames.bidding.documents.placings import PLACINGS, Placing

Boards: TypeAlias = frozenset[Placing]
"""Some seats and vulnerabilities."""

SEATS = {"0": (1, 2, 3, 4), "12": (1, 2), "34": (3, 4)} | {str(n): (n,) for n in range(1, 5)}
VULNERABLE = {"0": (False, True), "N": (False,), "Y": (True,)}

# The language's `seat` is that of the player to call, and BML's is the opener's.
SEAT_CONDITIONS = {
    "opened_first": "not contract.passed",
    "opened_second": "contract.passed, not (we.passed, they.passed)",
    "opened_third": "we.passed, they.passed, not opened_fourth",
    "opened_fourth": "(me.passed, partner.passed) or (lho.passed, rho.passed)",
}


def boards_for(seat: str = "0", vulnerability: str = "00") -> Boards:
    """The seats and vulnerabilities that the arguments of #SEAT and #VUL allow."""
    we, they = (VULNERABLE[side] for side in vulnerability)
    return frozenset(p for p in PLACINGS if p.seat in SEATS[seat] and p.we in we and p.they in they)


EVERY_BOARD = boards_for()


def condition_for(boards: Boards, possible: Boards) -> list[str]:
    """Conditions that together tell some boards from the others that are possible."""
    we, they, seats = map(set, zip(*boards, strict=True))
    spanned = {b for b in possible if b.seat in seats and b.we in we and b.they in they}
    if spanned != boards:
        kinds = sorted({(board.we, board.they) for board in boards})
        parts = (frozenset(b for b in boards if (b.we, b.they) == kind) for kind in kinds)
        return [" or ".join(f"({', '.join(condition_for(part, possible))})" for part in parts)]
    tests = [
        (_opened_in(seats), any(board.seat not in seats for board in possible)),
        (_is("vulnerable", we), any(board.we not in we for board in possible)),
        (_is("they.vulnerable", they), any(board.they not in they for board in possible)),
    ]
    return [test for test, is_needed in tests if is_needed]


def _opened_in(seats: Collection[int]) -> str:
    names = dict(enumerate(SEAT_CONDITIONS, 1))
    if len(seats) == 3:
        return "not " + next(name for seat, name in names.items() if seat not in seats)
    return " or ".join(name for seat, name in names.items() if seat in seats)


def _is(fact: str, values: Collection[object]) -> str:
    return fact if True in values else f"not {fact}"
