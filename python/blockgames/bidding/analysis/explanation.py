"""What an auction has shown, and how often each call comes next."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress

from blockgames._support.files import FilePath
from blockgames.bidding.handsets import HandSet
from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.language.rules import Rule
from blockgames.bidding.system import System, rulebooks_by_seat
from blockgames.bidding.words.senses import Sense, Senses
from blockgames.bridge import Auction
from blockgames.bridge.auction import as_auction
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
    senses: tuple[Sense, ...] = ()
    """Each meaning of the call, in bridge words."""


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
    """Say what an auction shows. Both sides play `system`, unless `opponents` is given.

    >>> bg.bidding.explain("tiny", "1N P").shown["N"].describe()
    '15-17 HCP, balanced'
    """
    books, auction = rulebooks_by_seat(system, opponents), as_auction(auction)
    meanings = tuple(_worded(books[auction.seat_of(at)], auction, at) for at in range(len(auction)))
    # A player's last known call takes in what his earlier ones showed.
    shown = dict.fromkeys(SEATS) | {m.seat: m.hands for m in meanings if m.hands}
    if auction.is_over:
        return Explanation(auction, meanings, shown, (), None)
    rules, reason = books[auction.seat].turn(auction)
    counts = books[auction.seat].counts(auction)
    if counts is None:
        return Explanation(auction, meanings, shown, (), reason)
    return Explanation(auction, meanings, shown, _next_calls(rules, counts), None)


def meaning_of(book: Rulebook, auction: Auction, at: int) -> Meaning:
    """The meaning of the call with this place in the auction."""
    seat, call = auction.seat_of(at), auction.calls[at]
    if (found := book.meaning(auction, at)) is None:
        return Meaning(seat, call, (), (), None)
    rules = book.turn(auction.before(at)).rules
    own, denied = (tuple(rules[place] for place in some) for some in (found.choices, found.denied))
    return Meaning(seat, call, own, denied, HandSet(found.hands))


def _worded(book: Rulebook, auction: Auction, at: int) -> Meaning:
    senses = Senses(book, auction.before(at)).of(auction.calls[at])
    return replace(meaning_of(book, auction, at), senses=senses)


def _next_calls(rules: list[Rule], counts: list[int]) -> tuple[NextCall, ...]:
    """The calls that some hand makes, the commonest first. The last count is that of no rule."""
    hands_by_call = Counter[str | None]()
    for call, count in zip([*(rule.call for rule in rules), None], counts, strict=True):
        if count:
            hands_by_call[call] += count
    live = list(compress(rules, counts))
    return tuple(
        NextCall(
            call, tuple(r for r in live if r.call == call), count, Fraction(count, sum(counts))
        )
        for call, count in hands_by_call.most_common()
    )
