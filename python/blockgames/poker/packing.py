"""A plan for seven million classes in a megabyte, as docs/reference/solutions.md describes it."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import numpy as np

from blockgames._support.documents import member
from blockgames._support.files import naming
from blockgames._support.numbers import excerpt, spell
from blockgames.engine.model.arrays import Indices
from blockgames.engine.model.form import Plan
from blockgames.engine.results.file_format import SavedStrategy
from blockgames.errors import InputError, TooLargeError
from blockgames.poker.cards import LOW_SIZE, LOWS
from blockgames.poker.holdings import Bytes, Holdings
from blockgames.poker.labels import PokerLabels

# A best reply meets each mixed setting one by one. Solutions have about a hundred.
MOST_MIXED = 2_000
_LOWS_A_LINE = 48
_PLACES = {name: place for place, name in enumerate(LOWS)}


@dataclass(frozen=True)
class Summary:
    """A plan as the usual low of each holding, and the classes that differ."""

    usual: Bytes
    exceptions: dict[int, int]
    """The low of each class that always plays another than the usual one."""
    mixed: dict[int, dict[int, Fraction]]
    """The lows of each class that mixes, with their probabilities."""

    @classmethod
    def of(cls, holdings: Holdings, plan: Plan) -> Self:
        classes, lows = holdings.played(plan.pure)
        held = np.diff(plan.pure.searchsorted(holdings.sequences))
        usual = _commonest(holdings, np.arange(len(holdings), dtype=np.uint32).repeat(held), lows)
        differs = lows != usual.repeat(held)
        mixed: dict[int, dict[int, Fraction]] = defaultdict(dict)
        for index, low, share in zip(
            *holdings.played(plan.mixed), plan.numerators.tolist(), strict=True
        ):
            mixed[int(index)][int(low)] = Fraction(share, plan.denominator)
        exceptions = dict(zip(classes[differs].tolist(), lows[differs].tolist(), strict=True))
        return cls(usual, exceptions, dict(mixed))


def _commonest(holdings: Holdings, owners: Indices, lows: Bytes) -> Bytes:
    """The low that each holding has most often in a list, or else its best."""
    played, counts = np.unique(owners * len(LOWS) + lows, return_counts=True)
    by_count = played[np.lexsort((counts, played // len(LOWS)))]
    is_last = np.diff(by_count // len(LOWS), append=len(holdings)) > 0
    usual = holdings.lows[holdings.starts[:-1]]
    usual[by_count[is_last] // len(LOWS)] = by_count[is_last] % len(LOWS)
    return usual


def pack(labels: PokerLabels, plan: Plan) -> dict[str, Any]:
    """A plan as JSON data."""
    summary = Summary.of(labels.holdings, plan)
    usual, line = "".join(LOWS[low] for low in summary.usual.tolist()), LOW_SIZE * _LOWS_A_LINE
    exceptions = defaultdict(list)
    for index, low in summary.exceptions.items():
        exceptions[LOWS[low]].append("".join(labels.information_set(index)))
    return {
        "usual": [usual[at : at + line] for at in range(0, len(usual), line)],
        "exceptions": {low: " ".join(hands) for low, hands in exceptions.items()},
        "mixed": {
            str(labels.information_set(index)): {LOWS[low]: spell(p) for low, p in shares.items()}
            for index, shares in summary.mixed.items()
        },
    }


def unpack(labels: PokerLabels, saved: SavedStrategy) -> Plan:
    """The plan that `pack` gave, in which every class has a distribution."""
    holdings, seen = labels.holdings, set()

    def class_of(hand: str) -> int:
        with naming(f"{saved.owner} at {excerpt(hand)}"):
            if (index := labels.find(hand)) in seen:
                raise InputError("this hand is listed twice, perhaps with other suits")
        seen.add(index)
        return index

    with naming(saved.owner):
        pure = labels.deck.sequences_of(_usual_choices(holdings, member(saved.sets, "usual", list)))
        exceptions, mixed = (member(saved.sets, key, dict) for key in ("exceptions", "mixed"))
        listed = [(low, member(exceptions, low, str).split()) for low in exceptions]
        if len(mixed) > MOST_MIXED:
            raise TooLargeError(f"at most {MOST_MIXED:,} hands can mix, not {len(mixed):,}")
    for low, hands in listed:
        for hand in hands:
            sequence = holdings.sequence(index := class_of(hand), _PLACES.get(low, len(LOWS)))
            if sequence is None:
                raise InputError(f"{saved.owner} at {hand}: {excerpt(low)!r} is not a legal low")
            pure[index] = sequence
    weights: dict[int, Fraction] = {}
    is_pure = np.ones(len(pure), bool)
    for hand in mixed:
        lows = labels.actions(index := class_of(hand))
        first = holdings.sequence(index, _PLACES[lows[0]])
        assert first is not None
        weights |= enumerate(SavedStrategy(saved.owner, mixed).distribution(hand, lows), first)
        is_pure[index] = False
    return Plan.of(labels.deck.sequences, pure[is_pure], dict(sorted(weights.items())))


def _usual_choices(holdings: Holdings, lines: list[Any]) -> Bytes:
    text = "".join(map(str, lines))
    if len(text) != LOW_SIZE * len(holdings):
        raise InputError(
            f'"usual" has {len(text):,} ranks, and {len(holdings):,} holdings need two each'
        )
    names = [text[at : at + LOW_SIZE] for at in range(0, len(text), LOW_SIZE)]
    choices = holdings.choices_of(np.array([_PLACES.get(n, len(LOWS)) for n in names], np.uint8))
    if choices[fault := int(choices.argmin())] < 0:
        raise InputError(f'"usual": {names[fault]!r} is not a legal low with {holdings[fault]}')
    return choices.astype(np.uint8)
