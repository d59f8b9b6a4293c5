from fractions import Fraction

import numpy as np
import pytest

import blockgames as bg
from random_games import ratio_range


@pytest.mark.parametrize(
    "payoffs",
    [
        [[0.5, -0.2, 0.1], [-0.3, 0.4, 0]],
        (("1/2", "-1/5", "0.1"), (Fraction(-3, 10), "40%", False)),
        np.array([[0.5, -0.2, 0.1], [-0.3, 0.4, 0]]),
        np.array([[0.5, -0.2, 0.1], [-0.3, 0.4, 0]], dtype=np.float32),
    ],
)
def test_a_float_is_the_decimal_that_it_prints_as(payoffs):
    assert bg.solve(payoffs).value == Fraction(2, 35)


@pytest.mark.parametrize("seed", range(60))
def test_degenerate_matrices(seed):
    rng = np.random.default_rng(seed)
    matrix = rng.integers(-1, 2, rng.integers(1, 7, 2))
    solution = bg.solve(matrix)
    own, other = (np.array([*dict(s).popitem()[1].values()]) for s in solution.strategies)
    assert min(own @ matrix) == solution.value == max(matrix @ other)
    ranges = [solution.probability_range("row", row) for row in range(len(matrix))]
    for found, row in zip(ranges, np.eye(len(matrix)), strict=True):
        assert found == pytest.approx(
            ratio_range(matrix, solution.value, row, row * 0 + 1), abs=1e-7
        )
    assert solution.is_unique(player="Row") == all(least == most for least, most in ranges)


@pytest.mark.parametrize("seed", range(30))
def test_differences_that_floats_cannot_see(seed):
    rng = np.random.default_rng(seed)
    coarse, fine = rng.integers(-2, 3, (2, 6, 7)).astype(object)
    matrix = coarse * 10 ** int(rng.choice([12, 30, 400])) + fine
    solution = bg.solve(matrix)
    own, other = (np.array([*dict(s).popitem()[1].values()]) for s in solution.strategies)
    assert min(own @ matrix) == solution.value == max(matrix @ other)


def test_a_dense_matrix_large_enough_for_the_interruptible_solver():
    noise = np.random.default_rng(0).integers(-99, 100, (150, 150))
    assert bg.solve(noise - noise.T).value == 0  # A symmetric game is fair.


def test_dominance_runs_to_its_end():
    game = bg.MatrixGame([[3, 9, 4], [2, 8, 2], [1, 7, 1]], rows=[*"abc"], columns=[*"xyz"])
    assert bg.dominance(game) == ({"row": ("a",)}, {"column": ("x",)})
    crossing = [[1, 4, 0], [0, 3, -1], [4, 1, 9]]
    assert bg.dominance(crossing)[0] == {"row": (0, 1, 2)}
    assert bg.dominance(crossing, sharp=True)[0] == {"row": (0, 2)}


@pytest.mark.parametrize(
    "given", [[0.5, 0.5], {"row": (0.5, 0.5)}, {0: "1/2", "1": 0.5}, {"row": np.array([0.5, 0.5])}]
)
def test_a_matrix_strategy_may_be_given_directly(given):
    reply = bg.solve([[5, -2, 1], [-3, 4, 0]]).best_reply(given)
    assert (reply.guarantee, reply.concedes) == (Fraction(1, 2), Fraction(1, 14))
    assert reply.strategy["column"] == {0: 0, 1: 0, 2: 1}


@pytest.mark.parametrize(
    ("payoffs", "cause"),
    [
        ([[1, 2], [3, float("nan")]], "row 1, column 1: 'nan' is not a number"),
        (np.array([[1, np.inf]]), "row 0, column 1: 'inf' is not a number"),
        (np.ma.masked_equal([[1, 2]], 2), "row 0, column 1: None"),
        ([[1, 2], [3]], "row 1 should have 2 entries, not 1"),
        ([1, 2], "row 0 should be a list"),
        ([], "needs a row and a column"),
        (None, "should be a list"),
        ("game.efg", "read_game"),
    ],
)
def test_a_bad_matrix_is_refused_with_the_cell(payoffs, cause):
    with pytest.raises(bg.InputError, match=cause):
        bg.solve(payoffs)
