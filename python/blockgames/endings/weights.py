"""How likely each deal is, given what the bidding revealed."""

import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from itertools import combinations, product
from math import prod
from typing import TypeAlias

from blockgames._support.cell_numbers import NumberReader
from blockgames._support.cells import read_table
from blockgames._support.files import FilePath, naming, read_text
from blockgames._support.numbers import Number, exact, excerpt, over_common_denominator
from blockgames.endings.layout import HAND_SIZE, Deal, Layout
from blockgames.errors import InputError, Notice, TooLargeError

Weights: TypeAlias = Mapping[str, Number] | Callable[[str, str, str], Number]

MOST_BYTES = 10**6
MOST_DIGITS = 40
# Past this ratio of two weights, floats no longer guide the exact solver.
WIDEST_RATIO = 10**7

_COLUMNS = (*Deal._fields, "weight")
_SEAT = r"\b(east|south|west|e|s|w)\b"


def weigh_deals(layout: Layout, weights: Weights | None) -> dict[Deal, int]:
    """Whole weights for the deals that are possible."""
    if weights is None:
        return dict.fromkeys(layout.deals(), 1)
    if not callable(weights) and not isinstance(weights, Mapping):
        raise InputError("weights must be a mapping such as {'east K': 3}, or a function")
    weigh = weights if callable(weights) else _by_conditions(layout, weights)
    deals = list(layout.deals())
    found = [_read_weight(weigh(*deal), f"the weight of {' '.join(deal)}") for deal in deals]
    whole, _ = over_common_denominator(found)
    if not any(whole):
        raise InputError("the weights leave no possible deal")
    if max(whole) > 10**MOST_DIGITS:
        raise TooLargeError(f"as whole numbers, the weights have more than {MOST_DIGITS} digits")
    if max(whole) > WIDEST_RATIO * min(filter(None, whole)):
        raise TooLargeError(
            f"one deal weighs over {WIDEST_RATIO:,} times another; use 0 to rule deals out"
        )
    return {deal: weight for deal, weight in zip(deals, whole, strict=True) if weight}


def read_weights(path: FilePath, *, dummy: str = "A53", gone: str = "2") -> dict[str, Fraction]:
    """The `weights` of an `Ending`, from CSV with the columns east, south, west and weight.

    An empty cell allows any cards. `dummy` and `gone` are the ending's: no row may name them.
    """
    layout = Layout(dummy, gone)
    text = read_text(path, most_bytes=MOST_BYTES)
    with naming(path):
        table = read_table(text, path, ["weight"], Deal._fields)
        others = {*table.header.cells} - {*_COLUMNS}
        if any(
            name in (*"nesw", "north") or get_close_matches(name, Deal._fields) for name in others
        ):
            raise InputError(f"line {table.header.line}: the columns are {', '.join(_COLUMNS)}")
        records = list(table.records)
        weights = (cells.get("weight", "") for _, cells in records)
        advice = "write 1500 or 1.5, and not 1.500"
        number = NumberReader(weights, table.separator, None, advice=advice)
        found: dict[Deal, Fraction] = {}
        for line, cells in records:
            with naming(f"line {line}"):
                held = _read_held(layout, ((seat, cells.get(seat, "")) for seat in Deal._fields))
                if held in found:
                    raise InputError("an earlier line has the same cards")
                found[held] = _read_weight(number(cells.get("weight", "")), "weight")
        if not found:
            raise InputError("there are no rows under the header")
    if len(found) < 1680 and all(sum(map(len, held)) >= 2 * HAND_SIZE for held in found):
        warnings.warn(f"{path}: the deals that are not listed keep the weight 1", Notice, 2)
    return {
        " ".join(f"{seat} {cards}" for seat, cards in held._asdict().items() if cards): weight
        for held, weight in found.items()
    }


def _by_conditions(layout: Layout, weights: Mapping[str, Number]) -> Callable[..., Fraction]:
    """A deal's weight is the product over the conditions that it meets."""
    factors: dict[tuple[str, ...], Fraction] = {}
    for condition, weight in weights.items():
        with naming(f"the weight {excerpt(repr(condition))}"):
            before, *parts = re.split(_SEAT, re.sub("[:;]", " ", str(condition).lower()))
            if before.strip() or not parts:
                raise InputError("name a seat and its cards, as in 'east K' or 'east K west QJ'")
            held = _read_held(layout, zip(parts[::2], parts[1::2], strict=True))
            factors[held] = factors.get(held, Fraction(1)) * _read_weight(weight, "its value")

    def weigh(*hands: str) -> Fraction:
        met = (factors[held] for held in product(*map(_parts, hands)) if held in factors)
        return prod(met, start=Fraction(1))

    return weigh


def _parts(hand: str) -> list[str]:
    return ["".join(cards) for size in range(HAND_SIZE + 1) for cards in combinations(hand, size)]


def _read_held(layout: Layout, cards_by_seat: Iterable[tuple[str, str]]) -> Deal:
    """Some of the cards of each hand."""
    texts = dict.fromkeys("esw", "")
    for seat, cards in cards_by_seat:
        texts[seat[0]] += f" {cards}"
    held = Deal(*map(layout.read_hidden, map(str.strip, texts.values()), Deal._fields))
    if not (cards := "".join(held)):
        raise InputError("no card is named")
    if repeated := [card for card in cards if cards.count(card) > 1]:
        raise InputError(f"the {repeated[0]} is in two hands")
    return held


def _read_weight(value: object, what: str) -> Fraction:
    if (weight := exact(value, what)) < 0:
        raise InputError(f"{what} is negative")
    return weight
