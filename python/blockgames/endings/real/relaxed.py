"""The ending against defenders who see every card once the lead is made.

They do at least as well as real defenders, so this game's value is a lower bound. They also have
perfect recall, which two real defenders taken as one player do not, so one LP solves it.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from blockgames._native import EndingTree, Integers, Space, SparseMatrix
from blockgames._support.numbers import over_common_denominator
from blockgames.engine.model.form import PayoffForm, Plan

DECLARER, DEFENCE = 0, 1

Behaviour: TypeAlias = dict[int, dict[int, Fraction]]
"""By what the mover knows, the chance of each card. Both are numbered as in the Rust core."""


class Choice(NamedTuple):
    """An information set."""

    knowledge: int
    """What the mover would know at a real table."""
    cards: tuple[int, ...]
    parent: int | None


class Relaxed:
    """The pruned game, with its sets on each side and a weight for each deal."""

    def __init__(self, tree: EndingTree, weights: Sequence[int]) -> None:
        self._reduced = tree.reduced()
        self._weights = weights
        self.choices = [
            [Choice(knowledge, _members(cards), parent) for knowledge, cards, parent in own]
            for own in self._reduced.choices
        ]

    def moves(self, side: int) -> Iterator[tuple[Choice, int]]:
        """Each of a side's sequences, as its last set and card."""
        return ((choice, card) for choice in self.choices[side] for card in choice.cards)

    def form(self, fixed: Behaviour) -> PayoffForm:
        """The game when some of the defenders' choices are left to chance.

        Every sequence keeps its number: a fixed card becomes a set with no other.
        """
        chances: list[Fraction] = []
        for choice, card in self.moves(DEFENCE):
            before = Fraction(1) if choice.parent is None else chances[choice.parent]
            cards = fixed.get(choice.knowledge)
            chances.append(before if cards is None else before * cards.get(card, 0))
        shares, scale = over_common_denominator(chances)
        defence = [
            choice._replace(cards=cards)
            for choice in self.choices[DEFENCE]
            for cards in (zip(choice.cards) if choice.knowledge in fixed else [choice.cards])
        ]
        spaces = _space(self.choices[DECLARER]), _space(defence)
        rows, columns = self._reduced.sequences
        leaves = zip(self._reduced.deals, columns, self._reduced.tricks, strict=True)
        payoffs = [self._weights[deal] * shares[at] * won for deal, at, won in leaves]
        shape = spaces[0].sequences, spaces[1].sequences
        matrix = SparseMatrix(shape, rows, columns, Integers(payoffs))
        return PayoffForm(spaces, matrix, Fraction(1, sum(self._weights) * scale))

    def behaviour(self, side: int, plan: Plan, *, leads_only: bool = False) -> Behaviour:
        """The chances in a plan, at the sets that it reaches."""
        weights: dict[int, dict[int, int]] = {}
        for (choice, card), weight in zip(self.moves(side), plan.weights.tolist(), strict=True):
            if weight and (choice.parent is None or not leads_only):
                weights.setdefault(choice.knowledge, {})[card] = weight
        return {knowledge: in_proportion(cards) for knowledge, cards in weights.items()}


def in_proportion(weights: Mapping[int, int | Fraction]) -> dict[int, Fraction]:
    """Chances from weights."""
    total = sum(weights.values())
    return {card: Fraction(weight, total) for card, weight in weights.items() if weight}


def listed(behaviour: Behaviour) -> list[tuple[int, int, int]]:
    """A strategy as the Rust core takes it."""
    return [
        (knowledge, card, weight)
        for knowledge, cards in behaviour.items()
        for card, weight in zip(cards, over_common_denominator([*cards.values()])[0], strict=True)
        if weight
    ]


def _members(cards: int) -> tuple[int, ...]:
    return tuple(card for card in range(cards.bit_length()) if cards >> card & 1)


def _space(choices: Sequence[Choice]) -> Space:
    starts = accumulate((len(choice.cards) for choice in choices), initial=0)
    return Space(list(starts), [choice.parent for choice in choices])
