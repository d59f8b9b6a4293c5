"""Sets of hands by shape and high-card points, which are all that a draft speaks of.

One hand stands for each of the 17,000 or so profiles, so that comparing two drafts takes
microseconds, where two exact sets of hands take milliseconds.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blockgames.bidding.language.rulebook import prelude
from blockgames.bridge import Hand

Profiles: TypeAlias = NDArray[np.bool_]

_HONOURS, _SPOTS = {"A": 4, "K": 3, "Q": 2, "J": 1}, "T98765432"


class _Sample(NamedTuple):
    holdings: tuple[str, ...]
    stands_for: int


def meeting(conditions: Iterable[str]) -> Profiles:
    """Which profiles meet all the conditions."""
    found = np.ones(len(_samples()[0]), np.bool_)
    for condition in conditions:
        found &= _meeting(condition)
    return found


def hands_in(profiles: Profiles) -> int:
    """How many hands have one of these profiles."""
    return int(_samples()[1] @ profiles)


@lru_cache(maxsize=1024)
def _meeting(condition: str) -> Profiles:
    return np.array(list(map(prelude().queries.hands(condition).contains, _samples()[0])))


@cache
def _samples() -> tuple[list[int], NDArray[np.int64]]:
    """The cards of a hand of each profile, and how many hands it stands for."""
    shapes = (shape for shape in product(range(14), repeat=4) if sum(shape) == 13)
    samples = [sample for shape in shapes for sample in _by_points(shape).values()]
    cards = [Hand(".".join(sample.holdings)).bits for sample in samples]
    return cards, np.array([sample.stands_for for sample in samples], np.int64)


def _by_points(lengths: tuple[int, ...]) -> dict[int, _Sample]:
    found = {0: _Sample((), 1)}
    for length in lengths:
        before, found = found, {}
        for (points, sample), (more, holding, ways) in product(before.items(), _holdings(length)):
            holdings, count = found.get(points + more) or ((*sample.holdings, holding), 0)
            found[points + more] = _Sample(holdings, count + sample.stands_for * ways)
    return found


@cache
def _holdings(length: int) -> list[tuple[int, str, int]]:
    """For each choice of honours: its points, a holding, and the ways to choose the spots."""
    choices = ("".join(held) for held in product(*((honour, "") for honour in _HONOURS)))
    return [
        (sum(_HONOURS[card] for card in held), held + _SPOTS[:spots], comb(len(_SPOTS), spots))
        for held in choices
        if 0 <= (spots := length - len(held)) <= len(_SPOTS)
    ]
