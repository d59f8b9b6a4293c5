"""A way of setting every hand, tabulated from a rule or a function."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from numbers import Integral
from typing import Any

import numpy as np

from blockgames._support.files import FilePath, naming
from blockgames._support.numbers import exact, excerpt
from blockgames._support.tables import Table, write_csv
from blockgames.engine.model.form import Plan
from blockgames.engine.model.plans import ALWAYS, NEVER, distribution_fault, plan_from, pure_plan
from blockgames.engine.model.strategy import Strategy
from blockgames.errors import InputError
from blockgames.tiles.paigow import house_ways
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.setting import Setting, read_tiles


class Way(Strategy):
    """How each hand is set: a read-only mapping from hands to `{setting: probability}`.

    It can be used in either seat, and with any commission.
    """

    def __init__(self, game: PaiGowRules, plan: Plan, name: str) -> None:
        super().__init__(game, 0, plan)
        self.name: str = name
        """What reports call the way."""

    def __repr__(self) -> str:
        return f"<Way {self.name!r}: {len(self):,} hands, {len(self._mixing()):,} mixed>"

    def write_csv(self, path: FilePath) -> None:
        """Write the columns `high` and `low`, and `probability` if any hand mixes."""
        width = 3 if self._mixing() else 2
        rows = [
            [setting.high, setting.low, share][:width]
            for _, distribution in self.played()
            for setting, share in distribution.items()
        ]
        write_csv(path, Table(["high", "low", "probability"][:width], rows))


def all_splits(game: PaiGowRules) -> list[list[house_ways.Split]]:
    """Every hand's settings, as the rules see them."""
    dominoes, labels = game.dominoes, game.labels
    duo = cache(lambda tiles: house_ways.duo(dominoes, *map(dominoes.tiles.index, tiles)))
    return [
        [house_ways.Split(duo(high), duo(low)) for high, low in labels.actions(index)]
        for index in range(len(labels))
    ]


def from_choices(game: PaiGowRules, choices: Iterable[int], name: str) -> Way:
    """The way that plays one setting of each hand, given by its place among that hand's."""
    space = game.labels.settings.space
    return Way(game, pure_plan(space, space.starts()[:-1] + np.fromiter(choices, np.uint32)), name)


def from_rule(game: PaiGowRules, name: str) -> Way:
    """The way that one of `house_ways.RULES` gives."""
    rule = house_ways.RULES[name]
    return from_choices(game, (splits.index(rule(splits)) for splits in all_splits(game)), name)


def from_function(game: PaiGowRules, function: Callable[[Any], Any], name: str) -> Way:
    """The way of a function from a hand to a setting, one duo, or `{setting: probability}`."""
    labels = game.labels
    distributions: list[list[Fraction]] = []
    for index in range(len(labels)):
        hand, settings = labels.information_set(index), labels.actions(index)
        chosen = function(hand)
        shares = [NEVER] * len(settings)
        with naming(f"{name}, holding {hand}"):
            for setting, share in (
                chosen.items() if isinstance(chosen, Mapping) else [(chosen, ALWAYS)]
            ):
                shares[_find_setting(game, settings, setting)] += exact(share, "a probability")
            if fault := distribution_fault(shares):
                # In Python 1/3 is a float, which is what the advice is meant to avoid.
                raise InputError(fault.replace("such as 1/3", "such as Fraction(1, 3)"))
        distributions.append(shares)
    return Way(game, plan_from(game.labels.settings.space, distributions), name)


def setting_with(settings: Sequence[Setting], duo: Iterable[object]) -> int | None:
    """The place of the setting that has this duo, high or low. The ranking decides which."""
    tiles = set(duo)  # Two tiles are a pair exactly when they make a set of one.
    return next((at for at, s in enumerate(settings) if tiles in map(set, s)), None)


def _find_setting(game: PaiGowRules, settings: Sequence[Setting], given: object) -> int:
    if isinstance(given, np.ndarray):
        given = given.tolist()
    dominoes = game.dominoes
    parts = given if isinstance(given, tuple | list) else [given]
    kinds = [k for p in parts for k in read_tiles(dominoes, [p] if isinstance(p, Integral) else p)]
    tiles = [dominoes.tiles[kind] for kind in kinds]
    found = setting_with(settings, tiles[:2])
    is_whole_hand = sorted(tiles) == sorted(tile for duo in settings[0] for tile in duo)
    if found is None or not (len(tiles) == 2 or is_whole_hand):
        raise InputError(f"{excerpt(repr(given))} is neither a setting nor a duo of this hand")
    return found
