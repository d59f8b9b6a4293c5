"""The meanings of a call, each with its own hands in words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeAlias

from blockgames.bidding.language.rulebook import Rulebook
from blockgames.bidding.language.rules import Rule
from blockgames.bidding.words.describing import Description, describe
from blockgames.bridge import Auction

# Rules with the same name, or none, are one meaning if their joint words are hardly looser.
_LOOSEST_JOIN = 1.3
# More rules than this for one call are described together.
_MOST_APART = 16
# Words are vague if under this share of the hands that they allow make the call.
_VAGUE = 0.85

_Group: TypeAlias = tuple[int, ...]
"""Some rules, by their places at an auction."""


@dataclass(frozen=True)
class Sense:
    """One meaning of a call."""

    words: str
    """What its hands have in common, beyond what the player had shown, such as `15-17 HCP`."""
    name: str
    """What the system's author calls it, which may be nothing."""
    rules: tuple[Rule, ...]
    """The rules that make the call in this sense."""

    def __str__(self) -> str:
        return f"{self.words} ({self.name})" if self.name not in ("", self.words) else self.words


class Senses:
    """The meanings of the next player's calls at an auction. `spell` writes a variable's value."""

    def __init__(self, book: Rulebook, auction: Auction, spell: Callable[[str], str] = str) -> None:
        self._rules, held = book.turn(auction, spell=spell).rules, book.hands_held(auction)
        self._hands = hands = cache(partial(book.hands_of, auction))
        self._described = cache(lambda group: describe(hands(group), held))

    def of(self, call: str) -> tuple[Sense, ...]:
        """The meanings of a call, in order of priority. There are none if no hand makes it."""
        making = (at for at, rule in enumerate(self._rules) if rule.call == call)
        live = tuple(at for at in making if self._hands((at,)).count())
        groups = [live] if len(live) > _MOST_APART else self._grouped(live)
        return tuple(
            _sense(self._described(group), tuple(self._rules[at] for at in group))
            for group in groups
        )

    def _grouped(self, rules: _Group) -> list[_Group]:
        groups: list[_Group] = []
        for rule in rules:
            alike = (at for at, group in enumerate(groups) if self._belongs(rule, group))
            if (at := next(alike, None)) is None:
                groups.append((rule,))
            else:
                groups[at] += (rule,)
        return groups

    def _belongs(self, rule: int, group: _Group) -> bool:
        if self._rules[rule].meaning != self._rules[group[0]].meaning:
            return False
        apart = self._described(group).allowed + self._described((rule,)).allowed
        return self._described((*group, rule)).allowed <= _LOOSEST_JOIN * apart


def _sense(description: Description, rules: tuple[Rule, ...]) -> Sense:
    is_last_resort = all(rule.condition == "else" for rule in rules)
    is_vague = description.hands < _VAGUE * description.allowed
    words = [description.words, *["no better call"] * (is_last_resort and is_vague)]
    return Sense(", ".join(filter(None, words)) or "no better call", rules[0].meaning, rules)
