"""Laws of the native operator on random decks and rankings. The Rust tests cover other sizes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from blockgames import _native


@st.composite
def showdowns(draw):
    copies = draw(st.lists(st.integers(1, 3), min_size=4, max_size=6).filter(lambda c: sum(c) >= 8))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    ranks = rng.integers(0, draw(st.integers(1, 40)), (len(copies),) * 2, dtype=np.uint16)
    settings, _ = _native.Settings.duos(copies, ranks.ravel())
    payoffs = sorted(draw(st.lists(st.integers(-25, 25), min_size=3, max_size=3)))
    return settings, _native.Showdown(settings, _native.Integers(payoffs), draw(st.integers(0, 1)))


def value(matrix, owners, alive):
    """The value of the game with only the living rows and columns, by scipy."""
    own, other = (np.equal.outer(np.unique(owners), owners[kept]) * 1.0 for kept in alive)
    hands, actions = own.shape
    result = linprog(
        np.r_[np.zeros(actions), -np.ones(hands)],
        A_ub=np.c_[-matrix[np.ix_(*alive)].T, other.T],
        b_ub=np.zeros(other.shape[1]),
        A_eq=np.c_[own, np.zeros((hands, hands))],
        b_eq=np.ones(hands),
        bounds=[(0, None)] * actions + [(None, None)] * hands,
    )
    return -result.fun


@given(showdowns(), st.integers(0, 400), st.randoms(use_true_random=False))
def test_the_operator_equals_the_dense_matrix(showdown, bits, rng):
    _, operator = showdown
    matrix = operator.matrix(None).astype(object)
    scale = rng.getrandbits(bits) + 1
    weights = [scale * (at % 7 - 2) + at for at in range(len(matrix))]
    every = np.arange(len(matrix), dtype=np.uint32)
    for player, table in enumerate([matrix, -matrix.T]):
        payoffs = operator.exact_payoffs(player, every, _native.Integers(weights))
        assert payoffs.tolist() == (table @ np.array(weights, dtype=object)).tolist()


@given(showdowns(), st.booleans())
def test_pruning_keeps_the_value(showdown, sharp):
    settings, operator = showdown
    matrix, owners = operator.matrix(None).astype(float), settings.space.owners()
    kept = settings.not_inferior()
    whole = pytest.approx(value(matrix, owners, [np.ones_like(kept)] * 2), abs=1e-4)
    assert value(matrix, owners, [kept] * 2) == whole
    assert value(matrix, owners, operator.undominated(kept, sharp, None)) == whole
