"""The meanings of a call, each with its own hands in words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.language.rules import Rule
from blockgames.bidding.words.describing import Description, describe
from blockgames.bridge import Auction

# Rules with the same name, or none, are one meaning if their joint words are hardly looser.
_LOOSEST_JOIN = 1.15
# More rules than this for one call are described together.
_MOST_APART = 16
# Words are vague if under this share of the hands that they allow make the call.
_VAGUE = 0.85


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
        return f"{self.words} ({self.name})" if self.name not in ("", self.words) else self.words


def senses_of(
    book: Rulebook, auction: Auction, call: str, *, spell: Callable[[str], str] = str
) -> tuple[Sense, ...]:
    """The meanings of the next player's call, in order of priority, if he has it."""
    rules, held = book.turn(auction, spell=spell).rules, book.hands_held(auction)
    making = (at for at, rule in enumerate(rules) if rule.call == call)
    live = [at for at in making if book.hands_of(auction, [at]).count()]

    @cache
    def described(own: tuple[int, ...]) -> Description:
        return describe(book.hands_of(auction, own), held)

    def joint(one: tuple[int, ...], other: tuple[int, ...]) -> tuple[int, ...] | None:
        if rules[one[0]].meaning != rules[other[0]].meaning:
            return None
        both, apart = one + other, described(one).allowed + described(other).allowed
        return both if described(both).allowed <= _LOOSEST_JOIN * apart else None

    if len(live) > _MOST_APART:
        return (_sense(described(tuple(live)), tuple(rules[at] for at in live)),)
    groups: list[tuple[int, ...]] = []
    for rule in live:
        joined = ((at, both) for at, one in enumerate(groups) if (both := joint(one, (rule,))))
        at, group = next(joined, (len(groups), (rule,)))
        groups[at : at + 1] = [group]
    return tuple(_sense(described(own), tuple(rules[at] for at in own)) for own in groups)


def _sense(description: Description, rules: tuple[Rule, ...]) -> Sense:
    is_last_resort = all(rule.condition == "else" for rule in rules)
    is_vague = description.hands < _VAGUE * description.allowed
    words = [description.words, *["no better call"] * (is_last_resort and is_vague)]
    return Sense(", ".join(filter(None, words)) or "no better call", rules[0].meaning, rules)
