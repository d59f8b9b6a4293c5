"""Seeded small games with their normal forms by brute force, using nothing of blockgames."""

import random
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
from scipy.optimize import linprog


class RandomTree:
    """A tree with perfect recall. Payoffs take few values, so that ties are common."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.total = self.rng.choice([0, 0, Fraction(16, 5)])
        while True:
            self.sets, self.lines, self.leaves = ({}, {}), [], []
            self._grow(self.rng.randint(1, 4), Fraction(1), 0, ((), ()))
            if all(prod(n for _, n in sets.values()) <= 200 for sets in self.sets):
                break
        self.efg = "\n".join(['EFG 2 R "" { "A" "B" }', *self.lines])

    def _grow(self, depth, chance, paid, moves):
        rng, line = self.rng, len(self.lines) + 1
        toll = rng.choice([0, 0, 0, 1, Fraction(-1, 2)])
        if depth == 0 or rng.random() < 0.05:
            payoff = rng.randint(-2, 2)
            self.lines.append(f't "" {line} "" {{ {payoff} {self.total - payoff} }}')
            self.leaves.append((chance, paid + payoff, moves))
            return
        outcome = f'{line} "" {{ {toll}, {-toll} }}' if toll else "0"
        player = rng.choice([0, 0, 1, 1, None])
        if player is None:
            odds = Fraction(rng.randint(0, 3), 3)
            self.lines.append(f'c "" {line} "" {{ "h" {odds} "t" {1 - odds} }} {outcome}')
            for share in (odds, 1 - odds):
                self._grow(depth - 1, chance * share, paid + toll, moves)
            return
        sets, knowledge = self.sets[player], (moves[player], rng.random() < 0.2)
        number, count = sets.setdefault(knowledge, (len(sets), rng.choice([1, 2, 2, 2, 3])))
        actions = " ".join(f'"{action}"' for action in range(count))
        self.lines.append(f'p "" {player + 1} {number} "s{number}" {{ {actions} }} {outcome}')
        for action in range(count):
            after = [*moves]
            after[player] += ((number, action),)
            self._grow(depth - 1, chance, paid + toll, after)

    def pure_strategies(self, player):
        return list(product(*(range(count) for _, count in self.sets[player].values())))

    def follows(self, player, moves):
        """For each pure strategy, whether it makes these moves."""
        return np.array([all(s[at] == a for at, a in moves) for s in self.pure_strategies(player)])

    def matrix(self):
        return sum(
            np.outer(self.follows(0, first), self.follows(1, second)).astype(object) * chance * paid
            for chance, paid, (first, second) in self.leaves
        )

    def mixture(self, player, strategy):
        """A behaviour strategy as a probability for each pure strategy."""
        return np.array(
            [
                prod((strategy[f"s{at}"][str(a)] for at, a in enumerate(pure)), start=Fraction(1))
                for pure in self.pure_strategies(player)
            ]
        )


def ratio_range(matrix, value, numerator, denominator):
    """The range of a ratio of linear forms over the row player's optimal mixtures, by scipy.

    The mixture is rescaled to make the denominator 1. None if that is always 0.
    """
    ends = [
        linprog(
            sign * np.array(numerator, float),
            A_ub=(value - matrix.T).astype(float),
            b_ub=np.zeros(matrix.shape[1]),
            A_eq=[np.array(denominator, float)],
            b_eq=[1],
        )
        for sign in (1, -1)
    ]
    return (ends[0].fun, -ends[1].fun) if ends[0].success else None
