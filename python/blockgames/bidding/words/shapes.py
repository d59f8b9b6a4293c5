"""What can be said about the shapes of some hands."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations, compress, permutations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames import _native
from blockgames.bidding.words.phrases import SPELT, listed, span
from blockgames.bridge.cards import SUIT_NAMES

Mask: TypeAlias = NDArray[np.bool_]
Weights: TypeAlias = NDArray[np.float64]

LENGTHS = np.array(_native.hand_shapes())[:, ::-1]
"""A row for each of the 560 shapes, from spades."""
PATTERNS = -np.sort(-LENGTHS)
"""The same rows, from the longest suit."""
BALANCED = (PATTERNS[:, 3] >= 2) & (PATTERNS[:, 2] >= 3)
NAMES = SUIT_NAMES[::-1]

NEWS = 0.04
"""The share of hands that a phrase must rule out to be worth saying."""
SELDOM = 0.05
"""The most of a set's hands that may be exceptions to a phrase with "usually" or "seldom"."""
_SHAPES_LISTED, _PATTERNS_LISTED, _PHRASES = 3, 2, 4
_GROUPS = {(0, 1): "major", (2, 3): "minor", (0, 1, 2, 3): "suit"}


class Fact(NamedTuple):
    """A phrase, with the shapes of which it is true."""

    words: str
    holds: Mask
    cost: float = 1
    """How hard the phrase is to take in. It must say so many times more to be chosen."""


def shape_facts(own: Weights, wider: Weights) -> list[Fact]:
    """What tells the `own` hands from the `wider` ones, given how many of each have each shape."""
    facts, exact = _Sketch(own, wider).facts(), _exact_shapes(own > 0)
    return [exact] if exact and len(facts) > 2 else _with_usual_lengths_joined(facts)


class _Sketch:
    """A description under way, with the weights of the shapes that it still allows."""

    def __init__(self, own: Weights, wider: Weights) -> None:
        self._counts, self._own, self._left, self._facts = own, own > 0, wider, list[Fact]()
        self._least, self._most = LENGTHS[self._own].min(axis=0), LENGTHS[self._own].max(axis=0)

    def facts(self) -> list[Fact]:
        if BALANCED[self._own].all():
            self._offer(Fact("balanced", BALANCED))
        elif exact := _exact_shapes(self._own) or _patterns(self._own, 1):
            self._offer(exact)
        for suit in np.argsort(-self._least, kind="stable"):
            if self._least[suit] >= 3:
                self._offer(self._length(suit))
        leading, (stock, exceptions) = len(self._facts), _stock()
        # Once a major is known to be long, a hedge about either major would only confuse.
        hedged = (f for f in _hedged() if self._least[:2].max() < 4 or "major" not in f.words)
        others = [
            *map(self._length, range(4)),
            *compress(stock, exceptions @ self._counts == 0),
            *filter(None, [_patterns(self._own, _PATTERNS_LISTED)]),
            *(f for f in hedged if 0 < self._counts @ ~f.holds <= SELDOM * self._counts.sum()),
        ]
        for _ in range(_PHRASES):
            if not self._offer(max(others, key=self._worth)):
                break
        return self._needed(leading)

    def _worth(self, fact: Fact) -> float:
        return float(self._left @ ~fact.holds / self._left.sum()) / fact.cost

    def _offer(self, fact: Fact) -> bool:
        if is_news := self._worth(fact) >= NEWS:
            self._facts.append(fact)
            self._left = self._left * fact.holds
        return is_news

    def _needed(self, leading: int) -> list[Fact]:
        """The facts, less any after the `leading` ones that later ones have made idle."""
        facts = [*self._facts]
        for fact in self._facts[leading:]:
            rest = [other for other in facts if other is not fact]
            allowed = np.all([other.holds for other in rest], axis=0)
            if rest and fact.holds[allowed].all():
                facts = rest
        return facts

    def _length(self, suit: int) -> Fact:
        least, most, length = self._least[suit], self._most[suit], LENGTHS[:, suit]
        fitting = self._left[length >= least].sum()
        beyond = self._left[length > most].sum()
        is_open = beyond < NEWS * fitting and (beyond > 0 or most > least + 1) and most > least
        holds = (length >= least) & (is_open | (length <= most))
        if most == 0:
            return Fact(f"no {NAMES[suit]}", holds)
        if least == 0 or (not self._left[length < least].any() and least < 3):
            words = f"at most {most}"
            holds = length <= most
        else:
            words = span(least, most, is_open=is_open)
        return Fact(
            f"{words} {NAMES[suit][: -1 if most == 1 else None]}", holds, 1 + (least < 3) / 2
        )


def _with_usual_lengths_joined(facts: list[Fact]) -> list[Fact]:
    """The facts with `3+ diamonds (usually 4+)` in place of two about one suit."""
    joined: list[Fact] = []
    for fact in facts:
        hedge, _, suit = fact.words.rpartition(" ")
        same = [at for at, own in enumerate(joined) if re.fullmatch(rf"[-+\d]+ {suit}", own.words)]
        if same and hedge.startswith("usually"):
            joined[same[0]] = joined[same[0]]._replace(words=f"{joined[same[0]].words} ({hedge})")
        else:
            joined.append(fact)
    return joined


def _exact_shapes(own: Mask) -> Fact | None:
    shapes = ["=".join(map(str, shape)) for shape in LENGTHS[own][: _SHAPES_LISTED + 1]]
    return Fact(listed(shapes), own, 2 * len(shapes)) if len(shapes) <= _SHAPES_LISTED else None


def _patterns(own: Mask, most: int) -> Fact | None:
    patterns = np.unique(PATTERNS[own], axis=0)
    if len(patterns) > most:
        return None
    holds = (PATTERNS[:, None] == patterns).all(axis=2).any(axis=1)
    return Fact(listed("-".join(map(str, one)) for one in patterns), holds, 1.5 * len(patterns))


@cache
def _hedged() -> list[Fact]:
    """Phrases that are said though a few hands break them."""
    longest = LENGTHS[:, :2].max(axis=1)
    return [
        Fact("usually a four-card major", longest >= 4, 3),
        Fact("seldom a four-card major", longest < 4, 3),
        Fact("seldom a five-card major", longest < 5, 2),
        Fact("usually balanced", BALANCED, 3),
        Fact("seldom balanced", ~BALANCED, 3),
        *(
            Fact(f"usually {length}+ {name}", LENGTHS[:, suit] >= length, 3)
            for suit, name in enumerate(NAMES)
            for length in (4, 5, 6)
        ),
    ]


@cache
def _stock() -> tuple[list[Fact], Weights]:
    """The phrases that are tried on every set, and for each a 1 for the shapes that break it.

    Of two that say as much, the first is chosen.
    """
    longest, second, _, shortest = PATTERNS.T
    semibalanced = (shortest >= 2) & (longest <= 6)
    facts = [
        Fact("unbalanced", ~BALANCED),
        *_long_suits(),
        Fact("no singleton or void", shortest >= 2, 1.2),
        Fact("balanced or nearly so", semibalanced, 1.3),
        Fact("a singleton or void", shortest <= 1),
        Fact("a singleton but no void", shortest == 1),
        Fact("no void", shortest >= 1, 1.5),
        Fact("a void", shortest == 0),
        Fact("three-suited", PATTERNS[:, 2] == 4),
        Fact("not 4-3-3-3", shortest < 3, 1.5),
        Fact("two suits of five cards or more", second >= 5, 1.2),
        Fact("no second suit of five cards", second < 5, 1.5),
        Fact("two suits of four cards or more", second >= 4, 1.5),
        Fact("no second suit of four cards", second < 4, 1.5),
        *_comparisons(),
    ]
    return facts, np.array([~fact.holds for fact in facts], float)


def _long_suits() -> Iterator[Fact]:
    others = (own for size in (2, 3) for own in combinations(range(4), size) if own not in _GROUPS)
    for suits in (*_GROUPS, *others):
        lengths = LENGTHS[:, suits]
        for length in range(4, 9):
            spelt = SPELT[length]
            has, named = lengths.max(axis=1) >= length, listed(NAMES[suit] for suit in suits)
            if len(suits) == 3:
                [other] = (NAMES[suit] for suit in range(4) if suit not in suits)
                kind = f"{spelt}-card suit outside {other}"
            else:
                kind = f"{spelt}-card {_GROUPS.get(suits, f'suit in {named}')}"
            cost, article = 1 if suits in _GROUPS else 2, "an" if length == 8 else "a"
            yield Fact(f"no {kind}", ~has, cost)
            if len(suits) == 2 and suits in _GROUPS:
                yield Fact(f"{article} {kind}", (lengths == length).any(axis=1), cost)
            if len(suits) > 2 or suits in _GROUPS:
                yield Fact(f"{article} {kind.replace('-card', '-card or longer')}", has, cost**2)
        if len(suits) == 2 and suits in _GROUPS:
            short, long, pair = lengths.min(axis=1), lengths.max(axis=1), f"the {_GROUPS[suits]}s"
            yield Fact(f"not 4-4 or longer in {pair}", short < 4, 1.6)
            yield Fact(f"not 5-4 or longer in {pair}", (short < 4) | (long < 5), 2)
            yield Fact(f"not 5-5 or longer in {pair}", short < 5, 2)


def _comparisons() -> Iterator[Fact]:
    for suit, name in enumerate(NAMES):
        yield Fact(f"no suit longer than {name}", LENGTHS[:, suit] == PATTERNS[:, 0], 1.6)
        is_alone = (LENGTHS[:, suit] == PATTERNS[:, 0]) & (PATTERNS[:, 0] > PATTERNS[:, 1])
        yield Fact(f"{name} longest", is_alone, 1.6)
    for one, other in permutations(range(4), 2):
        excess, first, second = LENGTHS[:, one] - LENGTHS[:, other], NAMES[one], NAMES[other]
        yield Fact(f"more {first} than {second}", excess > 0, 2)
        yield Fact(f"at least as many {first} as {second}", excess >= 0, 2)
