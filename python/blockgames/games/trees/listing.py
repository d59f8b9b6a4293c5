"""A tree as the lists from which the Rust core builds it, and in which it is saved."""

from array import array
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any, Self, TypeAlias

import numpy as np

from blockgames._native import Tree
from blockgames._support.documents import member
from blockgames._support.numbers import Number, approximate, common_denominator, exact, spell
from blockgames.engine.model.labels import require_distinct
from blockgames.engine.model.nodes import Chance
from blockgames.errors import InputError, TooLargeError
from blockgames.games import saved_names
from blockgames.games.hands import distinct_histories
from blockgames.games.lists import listed
from blockgames.games.payoffs import Payoff, first_of, read_payoff, spell_payoff, total_of
from blockgames.games.trees.stored import TreeLabels
from blockgames.progress import OnProgress, report

Payoffs: TypeAlias = tuple[Payoff, ...]
"""The payoff at a leaf, in each of the cases for which the tree is played."""

Pick: TypeAlias = Callable[[int], Any]
"""Given the number of options, the place of the one to take."""

MOST_PLAYS = 10_000_000
_REPORT_EVERY = 2_000
_PROBES = 48
# A tree within the limit is refused at most once in so many times.
_SURE = 10**6


class Listing:
    """A tree's nodes, and the sets, lotteries and payoffs to which they refer by index."""

    def __init__(self, progress: OnProgress = None) -> None:
        self.sets: tuple[list[Hashable], list[Hashable]] = [], []
        """The names of each player's information sets. Histories need not be distinct."""
        self.actions: tuple[list[Sequence[Hashable]], list[Sequence[Hashable]]] = [], []
        self.nodes = array("I")
        """The code of each node: depth first, each parent before its children."""
        self.plays = 0
        self._progress = progress
        self._lotteries: list[Chance] = []
        self._payoffs: list[Payoffs] = []
        self._lottery_indices: dict[Hashable, int] = {}
        self._payoff_indices: dict[Payoffs, int] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_progress": None}

    def new_set(self, player: int, name: Hashable, actions: Sequence[Hashable]) -> int:
        """Give an information set its index, at the first of its nodes."""
        self.sets[player].append(name)
        self.actions[player].append(actions)
        return len(self.sets[player]) - 1

    def lottery(self, weights: Mapping[Any, Fraction]) -> int:
        """The index of a move of chance, whose results are as likely as their weights."""
        if (index := self._lottery_indices.get(key := tuple(weights.items()))) is None:
            common_denominator(weights.values())  # Past its limit, the sum would take hours.
            index, total = len(self._lotteries), sum(weights.values())
            self._lottery_indices[key] = index
            self._lotteries.append(Chance(list(weights), [w / total for w in weights.values()]))
        return index

    def leaf(self, payoffs: Payoffs) -> int:
        """Count the end of a play, and return the index of its payoffs."""
        if (index := self._payoff_indices.get(payoffs)) is None:
            index = self._payoff_indices[payoffs] = len(self._payoffs)
            self._payoffs.append(payoffs)
        self.plays += 1
        if self.plays % _REPORT_EVERY == 0:
            report(self._progress, "going through the plays", self.plays)
            if self.plays > MOST_PLAYS:
                raise TooLargeError(f"the game has more than {MOST_PLAYS:,} plays")
        return index

    def settle_total(self, stated: Number) -> Fraction | str:
        """What `total_of` gives. Pairs with a constant sum are cut down to their first payoffs."""
        if not self._payoffs:
            raise InputError("the tree has no payoffs")
        total = total_of(chain.from_iterable(self._payoffs), stated)
        if not isinstance(total, str):
            self.keep_first_payoffs()
        return total

    def keep_first_payoffs(self) -> None:
        """Forget what the second player wins, once the game is known to be constant-sum."""
        self._payoffs = [tuple(map(first_of, payoffs)) for payoffs in self._payoffs]

    def tree(self, case: int) -> Tree:
        """The tree with the payoffs of one case, once the core has checked it."""
        payoffs = (payoffs[case] for payoffs in self._payoffs)
        return Tree(
            np.frombuffer(self.nodes, np.uint32),
            (list(map(len, self.actions[0])), list(map(len, self.actions[1]))),
            [
                list(zip(map(str, names), chances, strict=True))
                for names, chances in self._lotteries
            ],
            [own if isinstance(own, tuple) else (own, -own) for own in payoffs],
        )

    def labels(self, player: int) -> TreeLabels:
        """The names of a player's sets and actions."""
        sets, actions = self.sets[player], self.actions[player]
        return TreeLabels(len(sets), lambda: distinct_histories(sets), actions.__getitem__)

    def describe(self) -> dict[str, Any]:
        """The lists as JSON data."""
        return {
            "sets": [list(map(saved_names.encode, sets)) for sets in self.sets],
            "actions": [
                [list(map(saved_names.encode, one)) for one in own] for own in self.actions
            ],
            "lotteries": [
                [list(map(str, results)), list(map(spell, chances))]
                for results, chances in self._lotteries
            ],
            "payoffs": [list(map(spell_payoff, payoffs)) for payoffs in self._payoffs],
            "nodes": self.nodes.tolist(),
        }

    @classmethod
    def from_description(cls, description: dict[str, Any], cases: int) -> Self:
        """The lists that `describe` gave. Whether they make a tree is for `tree` to say."""

        def entries(key: str, length: int | None = None, *, each: int | None = None) -> list[Any]:
            given = listed(member(description, key, list), f'"{key}"', length)
            return [listed(entry, f'an entry of "{key}"', each) for entry in given]

        listing = cls()
        pairs = zip(entries("sets", 2), entries("actions", 2), strict=True)
        for player, (sets, actions) in enumerate(pairs):
            for name, own in zip(sets, listed(actions, '"actions"', len(sets)), strict=True):
                names = list(map(saved_names.decode, listed(own, "a set's actions")))
                require_distinct(names, "actions")
                listing.new_set(player, saved_names.decode(name), names)
        for results, given in entries("lotteries", each=2):
            chances = [exact(chance, "a chance") for chance in listed(given, "a list of chances")]
            listing._lotteries.append(Chance(listed(results, "a lottery", len(chances)), chances))
        for payoffs in entries("payoffs", each=cases):
            listing._payoffs.append(tuple(read_payoff(payoff, "a payoff") for payoff in payoffs))
        try:
            listing.nodes.extend(member(description, "nodes", list))
        except (TypeError, OverflowError):
            raise InputError('"nodes" should be whole numbers from 0 to 2^32') from None
        return listing


def refuse_if_vast(probe: Callable[[Pick], int]) -> None:
    """Refuse a tree that is plainly past the limit, without going through it.

    `probe` follows one path, picked at random, and returns the product of its numbers of options.
    Its mean is the number of plays (Knuth, 1975). So for a tree within the limit, a gambler who
    bets on the probes to pass the limit can expect no gain, and hardly ever gets rich.
    """
    chance, fortune, total = np.random.default_rng(0), Fraction(1), 0
    for probes in range(1, _PROBES + 1):
        total += (plays := probe(chance.integers))
        fortune *= (1 + Fraction(plays, MOST_PLAYS)) / 2
        if fortune > _SURE:
            raise TooLargeError(
                f"the game has some {approximate(total // probes, 1)} plays, to judge by a sample, "
                f"and at most {MOST_PLAYS:,} are gone through"
            )
