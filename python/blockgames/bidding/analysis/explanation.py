"""What an auction has shown, and how often each call comes next."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from blockgames._support.files import FilePath
from blockgames.bidding.handsets import HandSet
from blockgames.bidding.system import Rule, System, as_system
from blockgames.bridge import Auction
from blockgames.bridge.auction import as_auction, vulnerable_sides
from blockgames.bridge.cards import SEATS


@dataclass(frozen=True)
class Meaning:
    """One call of an auction. If it is off-system it has no rules, and shows nothing."""

    seat: str
    """The seat that made the call: N, E, S or W."""
    call: str
    """The call, such as `1N` or `Pass`."""
    rules: tuple[Rule, ...]
    """The rules that make the call."""
    denies: tuple[Rule, ...]
    """The earlier rules that take some hands which would otherwise make the call."""
    hands: HandSet | None
    """The hands that the player has shown with this call and his earlier ones."""


@dataclass(frozen=True)
class NextCall:
    """A call that some of the next player's hands make."""

    call: str | None
    """The call, such as `1N` or `Pass`. None stands for the hands that are off-system."""
    rules: tuple[Rule, ...]
    """The rules that make the call."""
    count: int
    """The exact number of hands that make the call."""
    share: Fraction
    """The call's share of the hands that the player has shown, ignoring the other three."""


@dataclass(frozen=True)
class Explanation:
    """What an auction has shown, and what may come next.

    Every figure is exact for one hand alone. Hands are dependent, so never multiply two.
    """

    auction: Auction
    """The auction that is explained."""
    meanings: tuple[Meaning, ...]
    """The meaning of each call, in order."""
    shown: Mapping[str, HandSet | None]
    """The hands that each seat has shown, or None where nothing is known."""
    next_calls: tuple[NextCall, ...]
    """What the next player may call, and how often."""
    off_system: str | None
    """Why the next player has no rules, if he has none."""


def explain(
    system: System | FilePath, auction: Auction | str, *, opponents: System | FilePath | None = None
) -> Explanation:
    """Say what an auction shows. Both sides play `system`, unless `opponents` is given."""
    systems, auction = by_seat(system, opponents), as_auction(auction)
    meanings = meanings_of(systems, auction)
    shown = shown_by(meanings)
    if auction.is_over:
        return Explanation(auction, meanings, shown, (), None)
    rules, reason = systems[auction.seat]._turn(auction)
    bidder = systems[auction.seat]._compiled.bidder
    counts = bidder.counts(auction.numbers, vulnerable_sides(auction))
    if counts is None:
        return Explanation(auction, meanings, shown, (), reason)
    by_call: dict[str | None, list[tuple[Rule | None, int]]] = {}
    for rule, count in zip([*rules, None], counts, strict=True):
        if count:
            by_call.setdefault(rule.call if rule else None, []).append((rule, count))
    following = [
        NextCall(
            call, tuple(rule for rule, _ in parts if rule), count, Fraction(count, sum(counts))
        )
        for call, parts in by_call.items()
        for count in [sum(count for _, count in parts)]
    ]
    return Explanation(
        auction, meanings, shown, tuple(sorted(following, key=lambda n: -n.count)), None
    )


def by_seat(system: System | FilePath, opponents: System | FilePath | None) -> dict[str, System]:
    """The system of each seat."""
    north_south = as_system(system)
    other = north_south if opponents is None else as_system(opponents)
    return dict(zip(SEATS, [north_south, other] * 2, strict=True))


def meanings_of(systems: Mapping[str, System], auction: Auction) -> tuple[Meaning, ...]:
    """The meaning of each call of an auction, in the system of its seat."""
    return tuple(
        meaning_of(systems[auction.seat_of(at)], auction, at) for at in range(len(auction))
    )


def shown_by(meanings: tuple[Meaning, ...]) -> dict[str, HandSet | None]:
    """What each seat's last known call leaves it."""
    return dict.fromkeys(SEATS) | {m.seat: m.hands for m in meanings if m.hands}


def meaning_of(system: System, auction: Auction, at: int) -> Meaning:
    """The meaning of the call with this place in the auction."""
    before, bidder = auction.before(at), system._compiled.bidder
    found = bidder.meaning(before.numbers, vulnerable_sides(before), auction.numbers[at])
    if found is None:
        return Meaning(before.seat, auction.calls[at], (), (), None)
    rules = system.rules(before)
    own, denied = (tuple(rules[choice] for choice in choices) for choices in found[1:])
    return Meaning(before.seat, auction.calls[at], own, denied, HandSet(found[0]))
