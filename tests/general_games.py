"""Games that are not constant-sum, and their equilibria by brute force."""

import random
import re
from fractions import Fraction
from itertools import combinations, product

import numpy as np

import blockgames as bg


def table_game(tables):
    return bg.MatrixGame(tables[0], second_payoffs=tables[1])


def tied_tables(seed, most=4):
    """Each player's payoffs in a small table, with so few values that it is usually degenerate."""
    rng = random.Random(seed)
    rows, columns, top = rng.randint(1, most), rng.randint(1, most), rng.choice([1, 2, 2, 5])
    return tuple(
        [[rng.randint(-1, top - 1) for _ in range(columns)] for _ in range(rows)] for _ in range(2)
    )


def random_tables(size, seed):
    """Payoffs from 0 to 999, all independent."""
    return tuple(np.random.default_rng(seed).integers(0, 1000, (2, size, size)).tolist())


def opposed_tables(size, seed):
    """Payoffs that are partly opposed, which makes Lemke's paths long."""
    first, second = random_tables(size, seed)
    return first, np.subtract(second, first).tolist()


def raked(efg, share=Fraction(1, 20)):
    """A zero-sum tree in which the winner leaves a share of the pot, of which half was his."""

    def leaf(found):
        kept = (won * (1 - 2 * share * (won > 0)) for won in map(Fraction, found.groups()))
        return "{{ {} {} }}".format(*kept)

    return re.sub(r"\{ ([-\d/]+),? ([-\d/]+) \}$", leaf, efg, flags=re.MULTILINE)


def earnings(tables, first, second):
    """What two mixtures earn, and what each player's best pure reply would."""
    a, b = (np.array(table, object) for table in tables)
    x, y = np.array(first, object), np.array(second, object)
    assert min(*x, *y) >= 0
    assert sum(x) == sum(y) == 1
    return (x @ a @ y, x @ b @ y), (max(a @ y), max(x @ b))


def extreme_equilibria(tables):
    """Every pair of corner mixtures at which neither player gains."""
    a, b = (np.array(table, object) for table in tables)
    pairs = product(_corners(b.T), _corners(a))
    return {pair for pair in pairs if len(set(earnings(tables, *pair))) == 1}


def _corners(opposing):
    """The mixtures that are fixed by their zeros, and by the ties among the best replies."""
    actions = opposing.shape[1]
    # The unknowns are the probabilities and the best reply's payoff; last comes the right side.
    zeros = np.eye(actions, actions + 2, dtype=int).tolist()
    ties = [[*line, -1, 0] for line in opposing.tolist()]
    corners = set()
    for chosen in combinations(zeros + ties, actions):
        if solution := _solved([*chosen, [1] * actions + [0, 1]]):
            *mixture, best = solution
            if min(mixture) >= 0 and max(opposing @ mixture) == best:
                corners.add(tuple(mixture))
    return corners


def _solved(equations):
    rows = [list(map(Fraction, row)) for row in equations]
    for at in range(len(rows)):
        pivot = next((other for other in range(at, len(rows)) if rows[other][at]), None)
        if pivot is None:
            return None
        rows[at], rows[pivot] = rows[pivot], rows[at]
        unit = [entry / rows[at][at] for entry in rows[at]]
        rows = [
            [entry - row[at] * one for entry, one in zip(row, unit, strict=True)] for row in rows
        ]
        rows[at] = unit
    return [row[-1] for row in rows]


def mixtures(found):
    """The two mixtures in an equilibrium of a table."""
    return tuple(tuple(shares.values()) for own in found.strategies for shares in own.values())
