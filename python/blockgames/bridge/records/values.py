"""Calls, results and scores as records spell them."""

import re
from collections.abc import Iterable
from itertools import takewhile

from blockgames._support.numbers import excerpt
from blockgames.bridge.auction import Auction
from blockgames.bridge.records.tags import UNKNOWN
from blockgames.bridge.scoring import Contract
from blockgames.errors import InputError

# A star on a call is an alert. One that stands alone ends the auction.
_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+|(?<=[\w♣♦♥♠!?=])\*+")
_IRREGULAR = re.compile(r"\^[IS]")
_PASSED_OUT = re.compile(r"p|ap|(all|rond)? ?pass?e?|pass(ed)?[ -]?out", re.IGNORECASE)
_SHORT_CALLS = {"D": "X", "R": "XX"}


def dashes_before(words: Iterable[str]) -> int:
    """How many players, each shown by a dash, sit before the dealer in an auction's first row."""
    return len(list(takewhile("-".__eq__, words)))


def is_irregular(words: Iterable[str]) -> bool:
    """Whether an auction has an insufficient bid or a call out of turn, marked as PBN 3.9 does."""
    return any(_IRREGULAR.search(word.upper()) for word in words)


def read_calls(words: Iterable[str], start: Auction) -> Auction:
    """The calls that follow `start`, as far as any that is marked as irregular."""
    regular, *_ = _IRREGULAR.split(" ".join(words).upper())
    written, *beyond = re.split(r"[*+]", _ANNOTATION.sub(" ", regular))
    if any(part.strip(" -") for part in beyond):
        raise InputError("calls follow a * or +, which ends an auction; an alert is written !")
    calls = [_SHORT_CALLS.get(call, call) for call in written.strip(" -").split()]
    passes = len(list(takewhile(("P", "PASS", "AP").__contains__, reversed(calls))))
    bidding = calls[: len(calls) - passes]
    # Many files have a pass too many, or AP after the last of them.
    to_end = 3 if bidding else 4
    passes = to_end if "AP" in calls[len(bidding) :] else min(passes, to_end)
    return Auction([*bidding, *["P"] * passes], dealer=start.dealer, vulnerable=start.vulnerable)


def is_passed_out(contract: str) -> bool:
    """Whether the text of a contract says that all four passed."""
    return _PASSED_OUT.fullmatch(contract) is not None


def score_of(contract: str, declarer: str, tricks: str, vulnerable: str) -> int | None:
    """The score to North-South, if these texts settle it."""
    if is_passed_out(contract):
        return 0
    if {contract, declarer, tricks} & {*UNKNOWN} or vulnerable == "?":
        return None
    played = Contract(contract, declarer.lstrip("^"))
    return played.score(read_result(tricks, played.declarer), vulnerable)


def read_result(text: str, declarer: str) -> int:
    """Declarer's tricks, which may be given as those of a side, or of both: NS 10 EW 3.

    A caret in front marks a number that the players agreed on in error. It stands.
    """
    plain = text.upper().removeprefix("^")
    if not re.fullmatch(r"( *(NS|EW) *[0-9]+){1,2}", plain):
        return read_tricks(plain)
    sides = re.findall(r"(NS|EW) *([0-9]+)", plain)
    counts = {read_tricks(n) if declarer in side else 13 - read_tricks(n) for side, n in sides}
    if len(counts) > 1:
        raise InputError(f"the tricks in {excerpt(text)!r} do not add up to 13")
    return counts.pop()


def read_tricks(text: str) -> int:
    """A number of tricks, from 0 to 13."""
    if not re.fullmatch(r"0?[0-9]|1[0-3]", text):
        raise InputError(f"{excerpt(text)!r} is not declarer's tricks, from 0 to 13")
    return int(text)


def read_score(text: str) -> tuple[str, int]:
    """The side that a score names, if it names one, and its points."""
    found = re.fullmatch(
        r"(NS|EW)? *([-+]?[0-9]{1,9})(?: +(NS|EW) *([-+]?[0-9]{1,9}))?", text.upper()
    )
    if found is None:
        raise InputError(f"{excerpt(text)!r} is not a score, such as NS -100")
    if found[3] and int(found[2]) and int(found[4]) not in (0, -int(found[2])):
        raise InputError(f"the two sides' scores in {excerpt(text)!r} disagree")
    # In NS 0 EW 420, the side that scored nothing only fills its place.
    side, points = found.group(3, 4) if found[3] and not int(found[2]) else found.group(1, 2)
    return side or "", int(points)
