"""What can be said about the honours of some hands, beyond their points."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from blockgames import _native
from blockgames.bidding.language.rulebook import prelude
from blockgames.bidding.words.phrases import SPELT, figure, listed, runs, span
from blockgames.bidding.words.shapes import NAMES

_NEWS, _PHRASES, _RANGES = 0.08, 4, 3
_OF_SEVERAL_SUITS = {
    "no ace or king of": ("no ace or king of", "or"),
    "no control in": ("no control in", "or"),
    "a control in": ("controls in", "and"),
    "no stopper in": ("no stopper in", "or"),
    "a stopper in": ("stoppers in", "and"),
}


class _Yardstick(NamedTuple):
    number: str
    """The number, in the language."""
    one: str
    """What follows a value of 1."""
    many: str = ""
    """What follows any other value. A number that is only 0 or 1 has none."""
    none: str = ""
    """The whole phrase for a value of 0, if `no` before `many` will not do."""


def honour_phrases(own: _native.HandSet, wider: _native.HandSet) -> list[str]:
    """What tells a set from the hands of a wider one that have the same shapes and points."""
    readings = _compiled().read(own, wider, _NEWS)[:_PHRASES]
    readings.sort(key=lambda reading: reading.yardstick)
    return _with_suits_joined([_phrase(_yardsticks()[r.yardstick], r) for r in readings])


def _phrase(yardstick: _Yardstick, reading: _native.Reading) -> str:
    values, possible = ([half / 2 for half in own] for own in (reading.values, reading.possible))
    if values == [0]:
        return yardstick.none or f"no {yardstick.many}"
    if not yardstick.many:
        return yardstick.one
    ranges = runs(values, possible)
    (least, most), *others = ranges = (
        ranges if len(ranges) <= _RANGES else [(values[0], values[-1])]
    )
    if not others and least == possible[0] and least < most:
        amount = f"at most {figure(most)}"
    else:
        amount = listed(span(*ends, is_open=ends[1] == possible[-1]) for ends in ranges)
    return f"{amount} {yardstick.one if values[-1] == 1 else yardstick.many}"


def _with_suits_joined(phrases: list[str]) -> list[str]:
    """The phrases with one such as `stoppers in hearts and clubs` for those that differ by suit."""
    for one, (many, last) in _OF_SEVERAL_SUITS.items():
        if len(suits := [name for name in NAMES if f"{one} {name}" in phrases]) > 1:
            others = (phrase for phrase in phrases if not phrase.startswith(one))
            phrases = [f"{many} {listed(suits, last)}", *others]
    return phrases


@cache
def _compiled() -> _native.Yardsticks:
    return prelude().queries.yardsticks([yardstick.number for yardstick in _yardsticks()])


@cache
def _yardsticks() -> list[_Yardstick]:
    """Of two that say as much, the first is chosen."""
    by_suit = zip(*map(_of_suit, "SHDC", NAMES), strict=True)
    return [
        _Yardstick("aces", "ace", "aces"),
        _Yardstick("kings", "king", "kings"),
        _Yardstick("controls", "control", "controls"),
        _Yardstick("losers", "loser", "losers"),
        *(yardstick for kind in by_suit for yardstick in kind),
        *(_of_the_longest(top) for top in (3, 5)),
        _Yardstick("count(s in suits: stopper(s))", "suit stopped", "suits stopped", "no stopper"),
        _Yardstick("quick_tricks", "quick trick", "quick tricks"),
        _Yardstick("playing_tricks", "playing trick", "playing tricks"),
        *(_Yardstick(f"{card}s", card, f"{card}s") for card in ("queen", "jack", "ten")),
    ]


def _of_the_longest(top: int) -> _Yardstick:
    words = f"of the top {SPELT[top]} in the longest suit"
    number = f"count(n in 1..{top}: some(s in suits: longest(s), top{top}(s) >= n))"
    return _Yardstick(number, words, words, f"none {words}")


def _of_suit(suit: str, name: str) -> Iterator[_Yardstick]:
    card = name.removesuffix("s")
    yield _Yardstick(
        f"count(stopper({suit}))", f"a stopper in {name}", none=f"no stopper in {name}"
    )
    yield _Yardstick(f"keycards({suit})", f"keycard for {name}", f"keycards for {name}")
    for honour in "ace", "king", "queen":
        yield _Yardstick(f"{honour}s({suit})", f"the {card} {honour}", none=f"no {card} {honour}")
    control = f"count(top2({suit}) >= 1 or {suit} <= 1)"
    yield _Yardstick(control, f"a control in {name}", none=f"no control in {name}")
    either = f"ace or king of {name}"
    yield _Yardstick(f"count(top2({suit}) >= 1)", f"the {either}", none=f"no {either}")
    solid = f"count(top3({suit}) = 3)"
    yield _Yardstick(solid, f"AKQ of {name}", none=f"not AKQ of {name}")
    for top in range(2, 6):
        words = f"of the top {SPELT[top]} {name}"
        yield _Yardstick(f"top{top}({suit})", words, words, f"none {words}")
    yield _Yardstick(f"hcp({suit})", f"HCP in {name}", f"HCP in {name}")
