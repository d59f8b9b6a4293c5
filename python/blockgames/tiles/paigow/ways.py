"""A way of setting every hand, tabulated from choices, a function or another way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from io import StringIO
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from blockgames._support.files import FilePath, naming, write_text
from blockgames._support.numbers import exact, excerpt
from blockgames._support.tables import Table, fill_csv, write_csv
from blockgames.engine.model.form import Plan
from blockgames.engine.model.plans import ALWAYS, NEVER, distribution_fault, plan_from, pure_plan
from blockgames.engine.model.strategy import Strategy
from blockgames.errors import InputError
from blockgames.tiles.paigow.layout import Whole
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.setting import Setting, read_tiles


@dataclass(frozen=True)
class Rule:
    """One rule of a way that is written in words."""

    number: int
    """The rule's place among the rules, from 1."""
    line: int
    """Its line in the file."""
    text: str
    """The rule as it is written."""
    hands: int
    """The number of hands that it sets, since it is the first to fit them."""
    chance: Fraction
    """The chance of being dealt one of those hands."""
    example: Setting | None
    """One of those hands as the rule sets it, or None if there is none."""


class Wording(NamedTuple):
    """The file that a way was read from, and what its rules did."""

    text: str
    title: str
    rules: tuple[Rule, ...]
    takers: Sequence[int]
    """For each hand, the place of the rule that sets it."""


class Way(Strategy):
    """How each hand is set: a read-only mapping from hands to `{setting: probability}`.

    It can be used in either seat, and with any commission.
    """

    def __init__(
        self, game: PaiGowRules, plan: Plan, name: str, wording: Wording | None = None
    ) -> None:
        super().__init__(game, 0, plan)
        text, title, rules, self._takers = wording or Wording("", "", (), ())
        self.name: str = name
        """What reports call the way."""
        self.title: str = title
        """The title in the way's `.way` file, or an empty text."""
        self.text: str = text
        """The whole of that file, or an empty text if the way is not written as rules."""
        self.rules: tuple[Rule, ...] = rules
        """The rules in that file, in order."""

    def __repr__(self) -> str:
        return f"<Way {self.name!r}: {len(self):,} hands, {len(self._mixing()):,} mixed>"

    def rule_for(self, hand: object) -> Rule | None:
        """The rule that sets a hand, or None if the way is not written as rules."""
        return self.rule_at(self._labels.find(hand))

    def rule_at(self, index: int) -> Rule | None:
        """The same for a hand that is given by its place in the mapping."""
        return self.rules[self._takers[index]] if self.rules else None

    def write(self, path: FilePath) -> None:
        """Write the way's rules if the name is that of a `.way` file, and otherwise its CSV."""
        if not is_for_rules(path):
            self.write_csv(path)
        elif not self.rules:
            raise InputError(f"{path}: {self.name} is not written as rules; write it as .csv")
        else:
            write_text(path, self.text)

    def write_csv(self, path: FilePath) -> None:
        """Write the columns `high` and `low`, and `probability` if any hand mixes."""
        write_csv(path, self._as_table())

    @property
    def fingerprint(self) -> str:
        """The SHA-256 of the way's CSV file, by which two copies of a way can be told to agree."""
        from hashlib import sha256

        fill_csv(text := StringIO(), self._as_table())
        return sha256(text.getvalue().encode()).hexdigest()

    def _as_table(self) -> Table:
        width = 3 if self._mixing() else 2
        rows = [
            [setting.high, setting.low, share][:width]
            for _, distribution in self.played()
            for setting, share in distribution.items()
        ]
        return Table(["high", "low", "probability"][:width], rows)


def is_for_rules(path: FilePath) -> bool:
    """Whether a name is that of a `.way` file. Notepad saves my.way as my.way.txt."""
    return Path(path).name.lower().removesuffix(".txt").endswith(".way")


def plan_of(game: PaiGowRules, places: Whole) -> Plan:
    """The plan that plays one setting of each hand, given by its place among that hand's."""
    choices = game.layout.pick(game.layout.sequences, places)
    return pure_plan(game.labels.settings.space, choices.astype(np.uint32))


def settings_played(way: Way, hand: int) -> tuple[Setting, ...]:
    """The settings that a way plays with the hand at some place."""
    return tuple(setting for setting, share in way.at_index(hand).items() if share)


def from_wider(game: PaiGowRules, strategy: Strategy, name: str) -> Way:
    """The way of a strategy for a game that has all these hands, and others."""
    labels = game.labels
    shares = [[*strategy[labels.information_set(at)].values()] for at in range(len(labels))]
    return Way(game, plan_from(labels.settings.space, shares), name)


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
