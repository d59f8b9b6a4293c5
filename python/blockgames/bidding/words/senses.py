"""The meanings of a call, each with its own hands in words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.language.rules import Rule
from blockgames.bidding.words.describing import Description, describe
from blockgames.bridge import Auction

# Rules without a name are one meaning if their joint words are at most so many times as loose.
_LOOSEST_JOIN = 1.15


@dataclass(frozen=True)
class Sense:
    """One meaning of a call."""

    words: str
    """What its hands have in common, beyond what the player had shown, such as `15-17 points`."""
    name: str
    """What the system's author calls it, which may be nothing."""
    rules: tuple[Rule, ...]
    """The rules that make the call in this sense."""

    def __str__(self) -> str:
        return f"{self.words} ({self.name})" if self.name else self.words


def senses_of(
    book: Rulebook, auction: Auction, call: str, *, spell: Callable[[str], str] = str
) -> tuple[Sense, ...]:
    """The meanings of the next player's call, in order of priority. There are none if he lacks it."""
    rules, held = book.turn(auction, spell=spell).rules, book.hands_held(auction)
    places: dict[object, list[int]] = {}
    for at, rule in enumerate(rules):
        if rule.call == call and book.hands_of(auction, [at]).count():
            places.setdefault(rule.meaning or rule.line, []).append(at)

    def described(own: Sequence[int]) -> Description:
        return describe(book.hands_of(auction, own), held)

    found = {tuple(own): described(own) for own in places.values()}
    if len(unnamed := [own for own in found if not rules[own[0]].meaning]) > 1:
        joint = described(every := tuple(sorted(at for own in unnamed for at in own)))
        if joint.allowed <= _LOOSEST_JOIN * sum(found[own].allowed for own in unnamed):
            found = {own: one for own, one in found.items() if own not in unnamed} | {every: joint}
    return tuple(
        Sense(one.words, rules[own[0]].meaning, tuple(rules[at] for at in own))
        for own, one in sorted(found.items())
    )
