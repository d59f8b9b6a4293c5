"""Seeded small games with their normal forms by brute force, using nothing of blockgames."""

import random
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
from scipy.optimize import linprog


class RandomTree:
    """A tree with perfect recall. Payoffs take few values, so that ties are common."""

    def __init__(self, seed, constant_sum=True):
        self.rng, self.constant_sum = random.Random(seed), constant_sum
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
            second = self.total - payoff if self.constant_sum else rng.randint(-1, 1)
            self.lines.append(f't "" {line} "" {{ {payoff} {second} }}')
            self.leaves.append((chance, (paid + payoff, second - paid), moves))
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

    def matrix(self, player=0):
        return sum(
            np.outer(self.follows(0, first), self.follows(1, second)).astype(object)
            * chance
            * paid[player]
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


def _tied(rng):
    return rng.randint(-1, 1)


def _spread(rng):
    return rng.randint(-9, 9) * 10 ** rng.randint(0, 6)


def _vast(rng):
    return rng.randint(-9, 9) * Fraction(10) ** rng.randint(-40, 40)


def _nearly_tied(rng):
    return rng.randint(-1, 1) + Fraction(rng.randint(-9, 9), 10**20)


def _plain(rng):
    return rng.randint(-100, 100)


AWKWARD_PAYOFFS = {
    draw.__name__.strip("_"): draw for draw in (_plain, _tied, _spread, _vast, _nearly_tied)
}


def hidden_hands_efg(seed, payoff, hands=4, depth=4):
    """Each player has a private hand, and then they move in turn. Some moves are not seen."""
    rng, sets, shapes = random.Random(seed), ({}, {}), {}
    weights = [rng.choice([0, 1, 1, 2, 1_000]) + (at == 0) for at in range(hands**2)]
    deals = " ".join(f'"{at}" {weight}/{sum(weights)}' for at, weight in enumerate(weights))
    lines = ['EFG 2 R "" { "A" "B" }', f'c "" 1 "" {{ {deals} }} 0']

    def grow(seen, turn):
        own, public = turn % 2, seen[turn % 2][1:]
        ends = turn > 1 and shapes.setdefault(
            ("ends", seen[0][1:], seen[1][1:]), rng.random() < 0.3
        )
        if ends or turn == depth:
            won = payoff(rng)
            lines.append(f't "" {len(lines)} "" {{ {won} {-won} }}')
            return
        count, is_shown = shapes.setdefault((own, public), (rng.randint(2, 3), rng.random() < 0.8))
        number = sets[own].setdefault(seen[own], len(sets[own]) + 1)
        actions = " ".join(f'"{action}"' for action in range(count))
        lines.append(f'p "" {own + 1} {number} "" {{ {actions} }} 0')
        for action in range(count):
            told = [(*seen[p], action if p == own or is_shown else None) for p in (0, 1)]
            grow(told, turn + 1)

    for held in product(range(hands), repeat=2):
        grow([(held[0],), (held[1],)], 0)
    return "\n".join(lines)
