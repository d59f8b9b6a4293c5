"""Ways of setting Pai Gow hands, as rules. The first rule that applies decides.

Foxwoods is the casino's way of 1997, and J.B. Easy is a way for players; both are as published by
the Wizard of Odds. One Foxwoods exception, for a "high 5/7", is known only from a picture that we
could not read, so ours is an approximation.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

from blockgames.tiles.paigow.dominoes import GONG, PAIR, WONG, Dominoes

TEEN_OR_DAY = {"12", "2"}


@dataclass(frozen=True)
class Duo:
    """Two tiles by their codes, the better first."""

    tiles: tuple[str, str]
    level: int
    score: int

    def is_high_nine(self) -> bool:
        return self.matches("T 7")

    def matches(self, pattern: str) -> bool:
        """Whether the tiles are the two in a pattern; see `_fits`."""
        (one, other), (a, b) = pattern.split(), self.tiles
        return (_fits(a, one) and _fits(b, other)) or (_fits(b, one) and _fits(a, other))


class Split(NamedTuple):
    """One way to set a hand."""

    high: Duo
    low: Duo

    def gives(self, low: int, high: int) -> bool:
        """Whether the duos are at least these levels."""
        return self.low.level >= low and self.high.level >= high


Splits: TypeAlias = Sequence[Split]


@cache
def _fits(code: str, pattern: str) -> bool:
    """A pattern is codes joined by |. A bare number is either kind, and T is Teen or Day."""
    names = {code, code.lstrip("HL"), "T" if code in TEEN_OR_DAY else code}
    return not names.isdisjoint(pattern.split("|"))


def duo(dominoes: Dominoes, high: int, low: int) -> Duo:
    """The duo of two kinds, as the rules see it."""
    first, second = ("GJ" if (d := dominoes.kinds[k]).is_gee_joon else d.code for k in (high, low))
    return Duo((first, second), dominoes.level(high, low), dominoes.duo_score(high, low))


def best_low(splits: Splits) -> Split:
    """The best low duo, and then the best high."""
    return max(splits, key=lambda split: (split.low.score, split.high.score))


def best_high(splits: Splits) -> Split:
    """The best high duo, and then the best low."""
    return max(splits, key=lambda split: (split.high.score, split.low.score))


def foxwoods(splits: Splits) -> Split:
    """The Foxwoods house way, less one exception."""
    return (
        _only_way(splits)
        or _pair(splits, _STANDARD_PAIR_SPLITS)
        or _foxwoods_teen_or_day(splits)
        or _foxwoods_exception(splits)
        or _foxwoods_balance(splits)
    )


def jb_easy(splits: Splits) -> Split:
    """The J.B. Easy way."""
    return (
        _only_way(splits)
        or _pair(splits, _JB_PAIR_SPLITS)
        or _jb_teen_or_day(splits)
        or _jb_by_total(splits)
    )


RULES = {"foxwoods": foxwoods, "jb-easy": jb_easy, "best-low": best_low, "best-high": best_high}


def _only_way(splits: Splits) -> Split | None:
    """A split that is at least as good as the others in both duos."""
    split = best_low(splits)
    return split if split.high.score == best_high(splits).high.score else None


# When to split a pair, from the other two tiles and what splitting gives. Other pairs are kept.
_PairSplits: TypeAlias = dict[str, Callable[[Duo, Split], bool]]

_STANDARD_PAIR_SPLITS: _PairSplits = {
    "GJ": lambda rest, _: rest.matches("4|5|6 6"),
    "T": lambda rest, split: split.gives(6, 8) or rest.matches("9 11"),
    "9": lambda rest, _: rest.matches("T|10 T|10"),
    "8": lambda rest, _: rest.matches("T|10|11 T|10|11") or rest.matches("9 11"),
    "7": lambda rest, _: rest.matches("T|10|11 T|10|11"),
}
_JB_PAIR_SPLITS: _PairSplits = {
    "GJ": _STANDARD_PAIR_SPLITS["GJ"],
    "T": _STANDARD_PAIR_SPLITS["T"],
    "9": lambda _, split: split.gives(9, 9),
    "8": lambda rest, split: split.gives(8, 8) or rest.matches("9 11"),
    "7": lambda _, split: split.gives(7, 7),
    "6": lambda rest, _: rest.matches("T|11 T|11"),
    "5": lambda rest, _: rest.matches("T T"),
}


def _pair(splits: Splits, when: _PairSplits) -> Split | None:
    kept = best_high(splits)
    if kept.high.level != PAIR:
        return None
    split = min(splits, key=lambda split: split.high.score)
    rules = [rule for pattern, rule in when.items() if _fits(kept.high.tiles[0], pattern)]
    return (
        split if kept.low.level != PAIR and any(rule(kept.low, split) for rule in rules) else kept
    )


def _best_of(splits: Iterable[Split], order: Callable[[Splits], Split] = best_high) -> Split | None:
    return order(chosen) if (chosen := list(splits)) else None


def _making(splits: Splits, wanted: Callable[[Duo], bool]) -> Split | None:
    """The split with the best duo of a kind, whether high or low. So Teen is used before Day."""
    found = [(duo.score, at) for at, split in enumerate(splits) for duo in split if wanted(duo)]
    return splits[max(found)[1]] if found else None


def _foxwoods_teen_or_day(splits: Splits) -> Split | None:
    """Prefer High Nine, then Gong, then Wong, unless the fourth tile says otherwise."""
    gong = _making(splits, lambda duo: duo.level == GONG)
    wong = _making(splits, lambda duo: duo.level == WONG)
    if wong and wong.low.matches("7|8 11"):
        return wong
    if gong and (gong.low.matches("7 4") or (gong.low.matches("7 5") and "L8" in gong.high.tiles)):
        return gong
    return _making(splits, Duo.is_high_nine) or gong or wong


# The low duo and the high duo.
_FOXWOODS_EXCEPTIONS = [
    ("L10 L8", "H10 9"),
    ("10 L8", "H8 11"),
    ("2 5", "12 6|GJ"),
    ("L8 H4", "H8 7"),
    ("L10 H6", "H10 7|L8|9"),
    ("H10 7", "H8 11"),
    ("L4 GJ", "H4 5"),
    ("T 5", "6 GJ"),
    ("11 L6", "H6 GJ"),
]


def _foxwoods_exception(splits: Splits) -> Split | None:
    return _best_of(
        split
        for split in splits
        for low, high in _FOXWOODS_EXCEPTIONS
        if split.low.matches(low) and split.high.matches(high)
    )


def _foxwoods_balance(splits: Splits) -> Split:
    """Play the best low duo, unless it is below Chong 3 and the high duo can have 7 or more."""
    low, high = best_low(splits), best_high(splits)
    has_chong_or_better = _fits(low.low.tiles[0], "H6|H10|H4|H8|T")
    is_weak = low.low.level < 3 or (low.low.level == 3 and not has_chong_or_better)
    return high if is_weak and high.high.level >= 7 else low


def _jb_teen_or_day(splits: Splits) -> Split | None:
    low_gongs = [split for split in splits if split.high.matches("T L8")]
    has_teen_or_day = not TEEN_OR_DAY.isdisjoint([*splits[0].high.tiles, *splits[0].low.tiles])
    balanced = [s for s in splits if s.high.level == 7 and s.low.level in (5, 6, 7)]
    return (
        _best_of(s for s in splits if s.high.level in (GONG, WONG) and s.low.level in (0, 1))
        or _best_of(split for split in low_gongs if split.low.level in (2, 3, 7, 8))
        or _best_of(balanced if has_teen_or_day else [], best_low)
        or _making(splits, Duo.is_high_nine)
        or _making(splits, lambda duo: duo.matches("T L8"))
    )


def _jb_by_total(splits: Splits) -> Split:
    """Go by the most points that the two duos can have together, among the splits that do."""
    total = max(split.high.level + split.low.level for split in splits)
    splits = [split for split in splits if split.high.level + split.low.level == total]
    low, high = best_low(splits), best_high(splits)
    match total:
        case 6 | 8:
            return low if low.low.level == low.high.level else high
        case 9:
            return high if high.high.level in (7, 8, 9) else low
        case 10 | 11 | 12 | 14 | 16:
            return low if low.low.level in (5, 6, 7) else high
        case _:
            return high if total == 7 or total >= 17 else low
