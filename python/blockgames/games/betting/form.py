"""The sequence form of a game with betting, which repeats that of its tree for every hand."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import lcm

import numpy as np

from blockgames._native import (
    BettingDeal,
    FractionMatrix,
    Integers,
    Operator,
    Space,
    SparseMatrix,
    TreeForm,
)
from blockgames._support.machine import memory_up_to
from blockgames.engine.model.arrays import PLAYERS, Indices
from blockgames.engine.model.form import Plan, SequenceForm
from blockgames.engine.model.labels import Labels
from blockgames.games.betting.holdings import Holdings

# A payoff between actions in doubt is held exactly and in floats, and again in the factors.
_BYTES_A_PAYOFF = 200


def betting_form(
    holdings: Holdings, trees: Sequence[TreeForm], labels: tuple[Labels, Labels]
) -> SequenceForm:
    """`trees` has the tree's form when the first player's hand is weaker, equal and stronger."""
    hands, deal = holdings.hands, BettingDeal(holdings.hands)
    first, second = (_for_every_hand(trees[0].spaces[p], len(hands[p])) for p in PLAYERS)
    denominator = lcm(*(tree.payoffs.denominator for tree in trees))
    payoffs = [_numerators(tree.payoffs, denominator) for tree in trees]
    entries = len(hands[0]) * len(hands[1]) * sum(matrix.nonzeros for matrix in payoffs)
    operator = deal.operator(payoffs, memory_up_to(entries * _BYTES_A_PAYOFF) // _BYTES_A_PAYOFF)
    deals = _total_weight(deal)

    @cache
    def chances(player: int) -> Operator:
        """An operator with a row for each of the player's sets, whose payoffs are their chances."""
        matrix = trees[0].reach[player].numerators
        rows, columns = matrix.shape
        padded = SparseMatrix((rows + 1, columns), *matrix.entries())
        his_hands_first = BettingDeal((hands[1], hands[0])) if player else deal
        return his_hands_first.operator([padded] * 3, 0)

    def reach(player: int, sets: Indices, opposing: Plan) -> list[Fraction]:
        weights = chances(player).exact_payoffs(0, sets, opposing.weights).tolist()
        total = deals * trees[0].reach[player].denominator * opposing.denominator
        return [Fraction(weight, total) for weight in weights]

    return SequenceForm((first, second), operator, Fraction(1, deals * denominator), labels, reach)


def _for_every_hand(tree: Space, hands: int) -> Space:
    """The tree's sets once for each hand, and then its last, which stands for not having moved."""
    width = tree.sequences - 1
    offsets = np.arange(hands)[:, None] * width
    starts, parents = tree.starts()[:-2] + offsets, tree.parents()[:-1]
    return Space(
        [*starts.ravel().tolist(), hands * width, hands * width + 1],
        [*np.where(parents < 0, -1, parents + offsets).ravel().tolist(), None],
    )


def _numerators(matrix: FractionMatrix, denominator: int) -> SparseMatrix:
    rows, columns, values = matrix.numerators.entries()
    factor = denominator // matrix.denominator
    return SparseMatrix(
        matrix.numerators.shape, rows, columns, [factor * n for n in values.tolist()]
    )


def _total_weight(deal: BettingDeal) -> int:
    """The sum of the deals' weights, which is the payoff of a game that pays 1 with no move."""
    one = SparseMatrix((1, 1), [0], [0], [1])
    return deal.operator([one] * 3, 0).exact_payoffs(0, np.zeros(1, np.uint32), Integers([1]))[0]
