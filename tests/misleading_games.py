"""Games whose exact optimum no calculation in doubles can see."""

from fractions import Fraction

import numpy as np


def win_rates(size, seed=0):
    a, b = np.random.default_rng(seed).normal(size=(2, size))
    return 1 / (1 + np.exp(np.outer(b, a) - np.outer(a, b)))


def rank_three(size, seed=0):
    chance = np.random.default_rng(seed)
    return chance.normal(size=(size, 3)) @ chance.normal(size=(3, size))


def cosines(size):
    grid = np.arange(size) / size
    return np.cos(2 * np.pi * (grid[:, None] - grid))


def stopping_game(turns, seed=0):
    """The players take turns to stop or go on, and chance ends play one time in ten after each.

    Returns the game as .efg, and its value by backward induction.
    """
    payoffs = np.random.default_rng(seed).integers(-9, 10, (turns, 2)).tolist()
    lines, value = ['EFG 2 R "Stopping" { "A" "B" }'], Fraction(0)
    for turn, pays in enumerate(payoffs):
        # Stopping is costly, so that play goes deep.
        pays[0] += 12 if turn % 2 else -12
        lines += [
            f'p "" {turn % 2 + 1} {turn // 2 + 1} "" {{ "stop" "go" }} 0',
            f't "" {2 * turn + 1} "" {{ {pays[0]} {-pays[0]} }}',
            f'c "" {turn + 1} "" {{ "end" 1/10 "on" 9/10 }} 0',
            f't "" {2 * turn + 2} "" {{ {pays[1]} {-pays[1]} }}',
        ]
    for turn, (stop, end) in reversed(list(enumerate(payoffs))):
        value = (min if turn % 2 else max)(Fraction(stop), (end + 9 * value) / 10)
    return "\n".join([*lines, 't "" 0']), value
