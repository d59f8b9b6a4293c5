"""Pai Kau done naively with numpy: build the matrix, and hand it all to scipy's `linprog`.

These are the baselines of the benchmarks, and independent references for the tests. They import
nothing from blockgames.
"""

from itertools import combinations_with_replacement
from math import comb

import numpy as np


def duo_score(x, y):
    high, low = max(x, y), min(x, y)
    return (10 if x == y else (x + y) % 10, high, low)


def hands_and_sorts(pairs):
    """Every hand, and for each its sorts as (rank of the high duo, rank of the low duo)."""
    tiles = range(1, pairs + 1)
    duos = sorted(combinations_with_replacement(tiles, 2), key=lambda duo: duo_score(*duo))
    rank = {duo: index for index, duo in enumerate(duos)}
    hands = [h for h in combinations_with_replacement(tiles, 4) if h[0] != h[2] and h[1] != h[3]]
    sorts = []
    for a, b, c, d in hands:
        splits = [(rank[a, b], rank[c, d]), (rank[a, c], rank[b, d]), (rank[a, d], rank[b, c])]
        sorts.append(list(dict.fromkeys((max(split), min(split)) for split in splits)))
    return hands, sorts


def without_inferior(sorts):
    return [[s for s in own if not any(t[0] > s[0] and t[1] > s[1] for t in own)] for own in sorts]


def deal_counts(hands, pairs):
    """The deals for every two hands, as a product with one factor for each distinct tile."""
    held = np.array([np.bincount(hand, minlength=pairs + 1)[1:] for hand in hands])
    ways = np.array([[comb(2 - b, a) for b in range(3)] for a in range(3)], dtype=np.int16)
    deals = np.tile(np.where(held == 1, 2, 1).prod(axis=1).astype(np.int16), (len(hands), 1))
    for copies in held.T:
        (holders,) = copies.nonzero()
        deals[holders] *= ways[:, copies][copies[holders]]
    return deals


def weighted_matrix(hands, sorts, pairs):
    """The gambler's payoffs times deals, and the hand of each row."""
    owners = np.repeat(np.arange(len(hands)), [len(own) for own in sorts])
    high, low = np.array([sort for own in sorts for sort in own], dtype=np.int16).T
    payoffs = (high[:, None] > high).astype(np.int8) + (low[:, None] > low) - 1
    return deal_counts(hands, pairs)[np.ix_(owners, owners)] * payoffs, owners


def raw_matrix(pairs):
    return weighted_matrix(*hands_and_sorts(pairs), pairs)[0]


def solve(pairs):
    """The value in floats, from the sequence-form LP of the matrix after inferiority."""
    from scipy import sparse
    from scipy.optimize import linprog

    hands, sorts = hands_and_sorts(pairs)
    matrix, owners = weighted_matrix(hands, without_inferior(sorts), pairs)
    count, size = len(hands), len(owners)
    sums = sparse.csr_array((np.ones(size), (owners, np.arange(size))))
    result = linprog(
        np.r_[np.zeros(size), -np.ones(count)],
        A_ub=sparse.hstack([-sparse.csr_array(matrix.T), sums.T]),
        b_ub=np.zeros(size),
        A_eq=sparse.hstack([sums, sparse.csr_array((count, count))]),
        b_eq=np.ones(count),
        bounds=[(0, None)] * size + [(None, None)] * count,
    )
    return -result.fun / (comb(2 * pairs, 4) * comb(2 * pairs - 4, 4))


def dominance(pairs):
    """The gambler's and the banker's hands with 1, 2 and 3 sorts, after Cowan's dominance."""
    hands, sorts = hands_and_sorts(pairs)
    matrix, owners = weighted_matrix(hands, without_inferior(sorts), pairs)
    matrices = [matrix, np.ascontiguousarray(-matrix.T)]
    alive = [np.ones(len(owners), dtype=bool) for _ in matrices]
    changed = True
    while changed:
        changed = False
        for seat in (1, 0):
            sorts_left = np.bincount(owners[alive[seat]])
            (rows,) = (alive[seat] & (sorts_left[owners] > 1)).nonzero()
            (columns,) = alive[1 - seat].nonzero()
            table = matrices[seat][np.ix_(rows, columns)]
            starts = np.searchsorted(owners[columns], np.arange(len(hands)))
            worst = np.minimum.reduceat(table, starts, axis=1).sum(axis=1)
            best = np.maximum.reduceat(table, starts, axis=1).sum(axis=1)
            floor = np.full(len(hands), np.iinfo(np.int64).min)
            np.maximum.at(floor, owners[rows], worst)
            beaten = rows[best < floor[owners[rows]]]
            alive[seat][beaten] = False
            changed |= len(beaten) > 0
    return [tuple(np.bincount(np.bincount(owners[kept]), minlength=4)[1:]) for kept in alive]
