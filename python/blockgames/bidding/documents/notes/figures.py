"""How often a call is made, and a hand that makes it."""

from dataclasses import dataclass
from fractions import Fraction

from blockgames.bidding.handsets import HandSet
from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bridge import Auction, Hand

_DRAWN = 15


@dataclass(frozen=True)
class Figures:
    """What the notes say of the hands that make a call. It is exact, for one hand alone."""

    count: int
    share: Fraction
    """The call's share of the hands that the player may have."""
    example: Hand


def hands_calling(book: Rulebook, auction: Auction, call: int | None) -> HandSet:
    """The next player's hands that make a call. For None, those that fit no rule."""
    return HandSet(book.hands_calling(auction, call))


def figures_of(own: HandSet, held: HandSet) -> Figures | None:
    """The figures of a call's `own` hands among all that may be `held`. None if it has none."""
    if not own.count:
        return None
    return Figures(own.count, Fraction(own.count, held.count), _example(own))


def _example(own: HandSet) -> Hand:
    """The flattest of some hands with middling points, so that it is seldom a freak."""
    drawn = sorted(own.sample(_DRAWN, seed=own.count), key=lambda hand: hand.hcp)
    middling = drawn[_DRAWN // 3 : -_DRAWN // 3]
    return min(middling, key=lambda hand: sum(len(suit) ** 2 for suit in hand.suits))
