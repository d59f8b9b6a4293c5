"""What every set-your-hand game shares: settings meet place by place, and places won decide."""

import warnings
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from math import comb
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blockgames import _native
from blockgames._support.machine import require_memory
from blockgames._support.numbers import counted, over_common_denominator
from blockgames.engine import Enumerable, Exportable, Prunable, Savable
from blockgames.engine.model.arrays import Mask
from blockgames.engine.model.form import SequenceForm, dense_block
from blockgames.engine.model.game import Game, Solved
from blockgames.engine.model.labels import Labels
from blockgames.engine.model.nodes import Leaf, Move, Node
from blockgames.engine.results.certificate import Certificate, NashCertificate, guarantees_of
from blockgames.engine.results.file_format import SavedStrategy
from blockgames.errors import InputError, Notice
from blockgames.games.payoff_block import Block, deal_nodes
from blockgames.games.showdown.enumeration import MOST_HANDS, PlainHand, Rules, earnings
from blockgames.progress import OnProgress, reporter

_BYTES_A_SETTING_TESTED = 200
# Measured on Pai Kau, with two processors.
_COMPARISONS_AN_HOUR = 3600 * 10**9


class Showdown(Game[Solved], Savable, Enumerable, Exportable, Prunable):
    """A game on the matrix-free operator. Both players have the same hands and settings."""

    @property
    @abstractmethod
    def _rules(self) -> Rules: ...

    @property
    @abstractmethod
    def _settings(self) -> _native.Settings: ...

    @property
    @abstractmethod
    def _labels(self) -> Labels: ...

    @abstractmethod
    def _plain_hands(self) -> list[PlainHand]:
        """Every hand and its settings, listed without the Rust core."""

    @property
    def deals(self) -> int:
        """The number of equally likely deals of two physical hands."""
        cards, size = sum(self._rules.copies), self._rules.hand_size
        return comb(cards, size) * comb(cards - size, size)

    def block(self, first: object, second: object) -> Block:
        """The payoffs to the first player for every two settings of these hands."""
        labels, settings = self._hands_around(first, second)
        own, other = labels.find(first), labels.find(second)
        held = labels.information_set(own), labels.information_set(other)
        deals = settings.hands.deals(own, other)
        if not deals:
            raise InputError(self._why_not_dealt_together(*held))
        starts = settings.space.starts()
        rows, columns = (np.arange(*starts[at : at + 2], dtype=np.uint32) for at in (own, other))
        entries = dense_block(self._operator_on(settings), rows, columns)
        probability = Fraction(deals, self.deals)
        payoffs = tuple(map(tuple, entries * (self.matrix_unit / probability)))
        actions = tuple(labels.actions(own)), tuple(labels.actions(other))
        return Block(held, *actions, payoffs, deals, probability)

    def matrix(self, *, progress: OnProgress = None) -> NDArray[np.int16] | NDArray[np.int64]:
        """All blocks in one array, each times its deals. Solving never needs this.

        Rows and columns follow `settings()`. An entry times `matrix_unit` is a term of the
        expected payoff to the first player.
        """
        side = self._settings.space.sequences
        require_memory(side * side * self._operator.cell_bytes, f"a {side:,} by {side:,} matrix")
        return self._operator.matrix(reporter(progress, "writing the matrix"))

    @property
    def matrix_unit(self) -> Fraction:
        """The expected payoff that 1 in `matrix()` stands for."""
        return Fraction(1, self.deals * over_common_denominator(self._rules.payoffs)[1])

    def settings(self) -> dict[Any, tuple[Any, ...]]:
        """Every hand, with the ways to set it."""
        labels = self._labels
        return {labels.information_set(at): tuple(labels.actions(at)) for at in range(len(labels))}

    def random_deals(self, count: int, chance: "np.random.Generator") -> Iterator[tuple[Any, Any]]:
        """Deal the two hands `count` times, from a shuffled deck."""
        copies, size = self._rules.copies, self._rules.hand_size
        deck = np.repeat(np.arange(len(copies)), copies)
        for _ in range(count):
            cards = chance.choice(deck, 2 * size, replace=False).tolist()
            own, other = (self._settings.hands.find(cards[at : at + size]) or 0 for at in (0, size))
            yield self._labels.information_set(own), self._labels.information_set(other)

    def _why_not_dealt_together(self, first: Any, second: Any) -> str:
        return f"the deck cannot give {first} to one player and {second} to the other"

    def _hands_around(self, first: object, second: object) -> tuple[Labels, _native.Settings]:
        """Some of the game's hands, with these two among them, and their settings."""
        return self._labels, self._settings

    @cached_property
    def _operator(self) -> _native.Showdown:
        return self._operator_on(self._settings)

    def _operator_on(self, settings: _native.Settings) -> _native.Showdown:
        payoffs = _native.Integers(over_common_denominator(self._rules.payoffs)[0])
        return _native.Showdown(settings, payoffs, self._rules.takes_ties)

    def sequence_form(self) -> SequenceForm:
        space, hands, labels = self._settings.space, self._settings.hands, self._labels
        physical_hands = comb(sum(self._rules.copies), self._rules.hand_size)
        return SequenceForm(
            spaces=(space, space),
            operator=self._operator,
            unit=self.matrix_unit,
            labels=(labels, labels),
            reach=lambda _player, sets, plan: [
                Fraction(hands.weight(at), physical_hands) for at in sets.tolist()
            ],
            is_dense=True,
        )

    def second_form(self) -> SequenceForm | None:
        if self._rules.second_payoffs is None or self._rules.total is not None:
            return None
        paid, denominator = over_common_denominator([-won for won in self._rules.second_payoffs])
        form = self.form
        operator = _native.Showdown(self._settings, _native.Integers(paid), self._rules.takes_ties)
        return replace(form, operator=operator, unit=Fraction(1, self.deals * denominator))

    def undominated(
        self, form: SequenceForm, sharp: bool, report: Callable[[int, int], None]
    ) -> tuple[Mask, Mask]:
        return self._undominated(np.ones(form.spaces[0].sequences, bool), sharp, report)

    def _undominated(
        self, alive: Mask, sharp: bool, report: Callable[[int, int], None]
    ) -> tuple[Mask, Mask]:
        # For each setting, the test keeps the ways to take any number of each kind beside it.
        ways = sum(min(copies, self._rules.hand_size) for copies in self._rules.copies)
        settings = int(alive.sum())
        size = settings * (ways * self._operator.cell_bytes + _BYTES_A_SETTING_TESTED)
        require_memory(size, "the test of dominance")
        if (hours := settings**2 // _COMPARISONS_AN_HOUR) >= 1:
            job = f"testing {settings:,} settings against each other"
            notice = f"{job} may take {counted(hours, 'hour')}"
            warnings.warn(notice, Notice, stacklevel=3)
        return self._operator.undominated(alive, sharp, report)

    def count_sets(self, player: int) -> int:
        return _native.Hands.count(self._rules.copies, self._rules.hand_size)

    def count_leaves(self) -> int:
        return self._settings.space.sequences**2

    def nodes(self) -> Iterator[Node]:
        hands, starts = self._settings.hands, self._settings.space.starts().tolist()
        every = range(len(hands))
        weights = [[hands.deals(own, other) for other in every] for own in every]
        forms = self.payoff_forms[: 1 + (self.total is None)]
        units = [form.unit * self.deals * sign for form, sign in zip(forms, (1, -1), strict=False)]
        leaf = cache(lambda *wholes: Leaf(*map(mul, wholes, units)))

        @lru_cache(1)
        def rows_of(own: int) -> NDArray[np.object_]:
            rows = np.arange(starts[own], starts[own + 1], dtype=np.uint32)
            return np.dstack([dense_block(f.operator, rows, f.sequences(1)) for f in forms])

        def play(own: int, other: int) -> Iterator[Node]:
            yield Move(0, own)
            for row in rows_of(own):
                yield Move(1, other)
                for cell in (
                    row[starts[other] : starts[other + 1]] // weights[own][other]
                ).tolist():
                    yield leaf(*cell)

        names = [self._labels.information_set(at) for at in every]
        return deal_nodes((names, names), weights, play)

    def enumerate_guarantees(
        self, strategies: tuple[SavedStrategy, SavedStrategy], progress: OnProgress
    ) -> Certificate | None:
        found = self._enumerate(replace(self._rules, second_payoffs=None), strategies, progress)
        return guarantees_of(found) if found else None

    def enumerate_earnings(
        self, strategies: tuple[SavedStrategy, SavedStrategy], progress: OnProgress
    ) -> NashCertificate | None:
        return self._enumerate(self._rules, strategies, progress)

    def _enumerate(
        self, rules: Rules, strategies: tuple[SavedStrategy, SavedStrategy], progress: OnProgress
    ) -> NashCertificate | None:
        if self.count_sets(0) > MOST_HANDS:
            return None
        return earnings(rules, self._plain_hands(), strategies, progress)
