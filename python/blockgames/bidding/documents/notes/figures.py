"""How often a call is made, what it shows, and a hand that makes it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from blockgames.bidding.handsets import HandSet
from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.system import hands
from blockgames.bridge import Auction, Hand
from blockgames.bridge.cards import SIGNS

_DRAWN = 15
# A limit above this is no news to a bridge player.
_UNLIMITED_HCP = 28
_LONG, _SHORT = 3, 3

_meeting = cache(hands)


@dataclass(frozen=True)
class Figures:
    """What the notes say of the hands that make a call. It is exact, for one hand alone."""

    count: int
    share: Fraction
    """The call's share of the hands that the player may have."""
    shows: str
    """The limits of the points, and of the suits about which the call says something new."""
    example: Hand


def hands_calling(book: Rulebook, auction: Auction, call: int | None) -> HandSet:
    """The next player's hands that make a call. For None, those that fit no rule."""
    return HandSet(book.hands_calling(auction, call))


def held_before(book: Rulebook, auction: Auction) -> HandSet:
    """The hands that the next player may have, given his own calls."""
    if len(auction) >= 4 and (meaning := book.meaning(auction, len(auction) - 4)):
        return HandSet(meaning.hands)
    return _meeting("any")


def figures_of(own: HandSet, held: HandSet) -> Figures | None:
    """The figures of a call's `own` hands among all that may be `held`. None if it has none."""
    if not own.count:
        return None
    return Figures(own.count, Fraction(own.count, held.count), _shows(own, held), _example(own))


def _example(own: HandSet) -> Hand:
    """The flattest of some hands with middling points, so that it is seldom a freak."""
    drawn = sorted(own.sample(_DRAWN, seed=own.count), key=lambda hand: hand.hcp)
    middling = drawn[_DRAWN // 3 : -_DRAWN // 3]
    return min(middling, key=lambda hand: sum(len(suit) ** 2 for suit in hand.suits))


def _shows(own: HandSet, held: HandSet) -> str:
    now, before = own.ranges, held.ranges
    parts, (least, most) = [], now.pop("hcp")
    if (least, min(most, _UNLIMITED_HCP)) != (
        before["hcp"][0],
        min(before["hcp"][1], _UNLIMITED_HCP),
    ):
        parts.append(f"{_span(least, most, is_open=most >= _UNLIMITED_HCP)} HCP")
    if _is_balanced(own) and not _is_balanced(held):
        parts.append("balanced")
    for suit, (least, most) in sorted(now.items(), key=lambda item: -item[1][0]):
        is_long = least > before[suit][0] and least >= _LONG
        if is_long or (most < before[suit][1] and most <= _SHORT):
            parts.append(f"{_span(least, most, is_open=is_long)} {SIGNS[suit]}")
    return ", ".join(parts)


def _is_balanced(own: HandSet) -> bool:
    lengths = [span for name, span in own.ranges.items() if name != "hcp"]
    might_be = all(least >= 2 and most <= 5 for least, most in lengths)
    return might_be and (own & _meeting("balanced")).count == own.count


def _span(least: int, most: int, *, is_open: bool) -> str:
    if least == most:
        return str(least)
    return f"{least}+" if is_open and most > least + 2 else f"{least}–{most}"
