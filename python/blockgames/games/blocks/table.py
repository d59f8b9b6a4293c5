"""A block game written out: Cowan's arrays of blocks and of weights."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import lcm
from typing import Any, TypeAlias, cast

import numpy as np

from blockgames._native import SparseMatrix
from blockgames._support.numbers import Number, exact
from blockgames.engine.model.arrays import Indices
from blockgames.engine.model.form import Plan, SequenceForm
from blockgames.engine.model.nodes import Leaf, Move, Node
from blockgames.errors import InputError, TooLargeError
from blockgames.games.hands import HandLabels, Seen
from blockgames.games.payoff_block import Block, deal_nodes
from blockgames.games.payoffs import Amount, Pair, Payoff, first_of, read_payoff, total_of

MATRIX_HANDS = ("row", "column")
MOST_PAYOFFS = 10_000_000
# Payoffs with many different denominators make every entry as long as their product.
_MOST_BITS = 2_000_000_000

Actions: TypeAlias = Sequence[Hashable]


class Table:
    """Hands, actions, and a weight and a block for each two hands that can meet.

    `replies(g, seen)` gives the actions of the second player's hand `g`. Unless `sees_action`,
    `seen` is None. `row(h, a, g, replies)` gives the payoffs of action `a` against each reply.
    """

    def __init__(
        self,
        hands: tuple[Sequence[Hashable], Sequence[Hashable]],
        weights: Sequence[Sequence[int]],
        actions: Sequence[Actions],
        replies: Callable[[int, Any], Actions],
        row: Callable[[int, int, int, Actions], Iterable[object]],
        *,
        sees_action: bool,
    ) -> None:
        self.hands, self.weights, self.sees_action = hands, weights, sees_action
        self.deals = sum(map(sum, weights))
        self.actions = actions
        first_labels = HandLabels(hands[0], actions)
        meetings = [(h, g) for h, row_of in enumerate(weights) for g, n in enumerate(row_of) if n]

        known: Iterable[tuple[int, Any]] = [(g, None) for g in range(len(hands[1]))]
        if sees_action:
            known = dict.fromkeys(
                (g, a) for h, g in sorted(meetings, key=_second) for a in actions[h]
            )
        self.replies = {key: replies(*key) for key in known}
        self._set_of = {key: index for index, key in enumerate(self.replies)}
        names = [Seen(hands[1][g], a) if sees_action else hands[1][g] for g, a in self.replies]
        self.labels = first_labels, HandLabels(names, list(self.replies.values()))

        self.leaves = sum(len(self._replies_to(g, a)) for h, g in meetings for a in actions[h])
        if self.leaves > MOST_PAYOFFS:
            raise TooLargeError(f"the blocks hold {self.leaves:,} payoffs, over {MOST_PAYOFFS:,}")
        self._is_whole, self._has_pairs = True, False
        self.blocks = {
            (h, g): [self._read_row(h, at, g, row) for at in range(len(actions[h]))]
            for h, g in meetings
        }

    def settle_total(self, stated: Number) -> Fraction | str:
        """What `total_of` gives. Pairs with a constant sum are cut down to their first payoffs."""
        if not self._has_pairs:
            return exact(stated, "total")
        rows = [row for block in self.blocks.values() for row in block]
        total = total_of(chain.from_iterable(rows), stated)
        if not isinstance(total, str):
            for row in rows:
                row[:] = map(first_of, row)
            self._has_pairs = False
        return total

    def block(self, first: object, second: object) -> Block:
        """The block of two hands."""
        h, g = self.labels[0].find(first), self._second_hands.find(second)
        hands = self.hands[0][h], self.hands[1][g]
        if (h, g) not in self.blocks:
            raise InputError(f"{hands[0]} and {hands[1]} are never dealt together")
        rows = [
            dict(zip(self._replies_to(g, action), map(Fraction, payoffs), strict=True))
            for action, payoffs in zip(self.actions[h], self.payoffs_to(0, h, g), strict=True)
        ]
        columns = tuple(dict.fromkeys(reply for row in rows for reply in row))
        payoffs = tuple(tuple(map(row.get, columns)) for row in rows)
        weight = self.weights[h][g]
        chance = Fraction(weight, self.deals)
        return Block(hands, tuple(self.actions[h]), columns, payoffs, weight, chance)

    def payoffs_to(self, player: int, h: int, g: int) -> list[list[Amount]]:
        """One player's half of a block of pairs. A block of single numbers is the first's."""
        if not self._has_pairs:
            return cast(list[list[Amount]], self.blocks[h, g])
        return [[cast(Pair, pair)[player] for pair in row] for row in self.blocks[h, g]]

    def nodes(self) -> Iterator[Node]:
        """The game as a tree."""

        def play(h: int, g: int) -> Iterator[Node]:
            yield Move(0, h)
            for action, payoffs in zip(self.actions[h], self.blocks[h, g], strict=True):
                yield Move(1, self._set_of[self._key(g, action)])
                yield from (Leaf(*p) if isinstance(p, tuple) else Leaf(p) for p in payoffs)

        return deal_nodes(self.hands, self.weights, play)

    def sequence_form(self, paid: int) -> SequenceForm:
        """What the first player wins or the second pays, times the weights, in a sparse matrix."""
        own, other = (labels.space() for labels in self.labels)
        own_starts, other_starts = own.starts().tolist(), other.starts().tolist()
        blocks = {hands: self.payoffs_to(paid, *hands) for hands in self.blocks}
        scale = self._common_denominator(blocks.values())
        runs: list[tuple[int, int, int]] = []
        values: list[Amount] = []
        for (h, g), block in blocks.items():
            weight = self.weights[h][g] * (-scale if paid else scale)
            for at, payoffs in enumerate(block):
                start = other_starts[self._set_of[self._key(g, self.actions[h][at])]]
                runs.append((own_starts[h] + at, start - len(values), len(payoffs)))
                if weight == 1 and self._is_whole:
                    values += payoffs
                else:
                    values += [weight // p.denominator * p.numerator for p in payoffs]
        rows, shifts, lengths = np.array(runs).T
        indices = rows.repeat(lengths), shifts.repeat(lengths) + np.arange(len(values))
        matrix = SparseMatrix(
            (own_starts[-1], other_starts[-1]),
            indices[0].astype(np.uint32),
            indices[1].astype(np.uint32),
            cast(list[int], values),
        )
        unit = Fraction(1, self.deals * scale)
        return SequenceForm((own, other), matrix, unit, self.labels, self._reach)

    @cached_property
    def _second_hands(self) -> HandLabels:
        return HandLabels(self.hands[1], [[None]] * len(self.hands[1]))

    def _key(self, g: int, action: Hashable) -> tuple[int, Hashable]:
        return g, action if self.sees_action else None

    def _replies_to(self, g: int, action: Hashable) -> Actions:
        return self.replies[self._key(g, action)]

    def _read_row(
        self, h: int, at: int, g: int, row: Callable[[int, int, int, Actions], Iterable[object]]
    ) -> list[Payoff]:
        action = self.actions[h][at]
        replies = self._replies_to(g, action)
        payoffs: list[Payoff] = []
        for reply, given in zip(replies, row(h, at, g, replies), strict=True):
            if type(given) is int:
                payoffs.append(given)
                continue
            self._is_whole = False
            if type(given) is Fraction:
                payoffs.append(given)
            else:
                own, other = self.hands[0][h], self.hands[1][g]
                place = f"{action} with {own} against {reply} with {other}"
                if (own, other) == MATRIX_HANDS:
                    place = f"row {action}, column {reply}"
                payoffs.append(read_payoff(given, f"the payoff of {place}"))
                self._has_pairs |= isinstance(payoffs[-1], tuple)
        return payoffs

    def _common_denominator(self, blocks: Iterable[list[list[Amount]]]) -> int:
        if self._is_whole:
            return 1
        scale = 1
        rows = (payoffs for block in blocks for payoffs in block)
        for denominator in {payoff.denominator for payoffs in rows for payoff in payoffs}:
            scale = lcm(scale, denominator)
            if scale.bit_length() * self.leaves > _MOST_BITS:
                megabytes = _MOST_BITS // 8_000_000
                raise TooLargeError(
                    f"over one denominator the payoffs need more than {megabytes} MB"
                )
        return scale

    def _reach(self, player: int, sets: Indices, opposing: Plan) -> list[Fraction]:
        if player == 0:
            return [Fraction(sum(self.weights[h]), self.deals) for h in sets.tolist()]
        # For each thing that can be seen, the weight with which each hand shows it.
        shown: dict[Hashable, dict[int, int]] = {}
        owned = ((h, action) for h, actions in enumerate(self.actions) for action in actions)
        for (h, action), weight in zip(owned, opposing.weights.tolist(), strict=True):
            by_hand = shown.setdefault(action if self.sees_action else None, {})
            by_hand[h] = by_hand.get(h, 0) + weight
        known, total = list(self.replies), self.deals * opposing.denominator
        return [
            Fraction(sum(self.weights[h][g] * weight for h, weight in shown[seen].items()), total)
            for g, seen in (known[index] for index in sets.tolist())
        ]


def _second(pair: tuple[int, int]) -> int:
    return pair[1]
