"""The path for large games, forced on small and awkward ones."""

import random
from fractions import Fraction

import numpy as np
import pytest

import blockgames as bg
import ladder
import misleading_games
from blockgames.engine.solvers import equilibrium, guess, interior
from blockgames.engine.solvers.interior import KeptActions
from blockgames.engine.solvers.loop import unheeded
from random_games import AWKWARD_PAYOFFS, RandomTree, hidden_hands_efg


@pytest.fixture
def forced(monkeypatch):
    monkeypatch.setattr(equilibrium, "_most_pairs", lambda _form: -1)


def assert_verified(solution, folder):
    solution.save(path := folder / "solution.json")
    verdict = bg.verify(path)
    assert (verdict.valid, verdict.method) == (True, "enumeration")


@pytest.mark.usefixtures("forced")
@pytest.mark.parametrize("seed", range(90))
def test_both_strategies_guarantee_the_value_in_the_normal_form(seed):
    tree = RandomTree(seed)
    solution, matrix = bg.solve(bg.TreeGame(tree.efg)), tree.matrix()
    first, second = (tree.mixture(p, solution.strategies[p]) for p in (0, 1))
    assert min(first @ matrix) == solution.value == max(matrix @ second)


@pytest.mark.usefixtures("forced")
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", AWKWARD_PAYOFFS)
def test_a_degenerate_or_badly_scaled_tree_ends_certified(kind, seed, tmp_path):
    game = bg.TreeGame(hidden_hands_efg(seed, AWKWARD_PAYOFFS[kind]))
    assert_verified(bg.solve(game), tmp_path)


@pytest.mark.usefixtures("forced")
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", AWKWARD_PAYOFFS)
def test_a_matrix_with_repeated_lines_ends_certified(kind, seed):
    rng = random.Random(seed)
    cells = np.array([[AWKWARD_PAYOFFS[kind](rng) for _ in range(9)] for _ in range(8)], object)
    matrix = cells[np.ix_(rng.choices(range(8), k=12), rng.choices(range(9), k=1 + seed))]
    solution = bg.solve(matrix)
    first, second = ([*shares.values()] for own in solution.strategies for shares in own.values())
    assert min(first @ matrix) == solution.value == max(matrix @ second)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("kind", ["plain", "tied"])
def test_a_tree_that_is_well_scaled_needs_no_pivots(kind, seed):
    game = bg.TreeGame(hidden_hands_efg(seed, AWKWARD_PAYOFFS[kind]))
    kept = KeptActions(game.form, None, unheeded)
    kept.run()
    assert kept.profile.lower == bg.solve(game).value


def test_a_guess_that_leaves_too_much_out_is_repaired_by_admitting_actions(monkeypatch):
    monkeypatch.setattr(guess, "_RARE", 0.5)
    game = bg.TreeGame(ladder.efg("leduc-3"))
    kept = KeptActions(game.form, None, unheeded)
    at_first = sum(map(np.count_nonzero, kept.allowed))
    kept.run()
    assert sum(map(np.count_nonzero, kept.allowed)) > at_first
    assert kept.profile.lower == bg.solve(game).value


def test_pivots_take_over_when_the_factors_do_not_fit(monkeypatch):
    monkeypatch.setattr(interior, "memory_up_to", lambda _size: 0)
    assert bg.solve(bg.TreeGame(ladder.efg("dice-4"))).value == Fraction(1, 16)


def test_an_operator_that_is_written_in_python_takes_the_same_path():
    stored = bg.TreeGame(ladder.efg("dice-4")).form

    class Written(bg.engine.PayoffOperator):
        shape = stored.operator.shape

        def exact_payoffs(self, player, own, against):
            return stored.operator.exact_payoffs(player, own, against)

    kept = KeptActions(type(stored)(stored.spaces, Written(), stored.unit, ()), None, unheeded)
    kept.run()
    assert kept.profile.lower == Fraction(1, 16)


@pytest.mark.parametrize(
    "table",
    [misleading_games.win_rates(50), misleading_games.rank_three(50), misleading_games.cosines(60)],
    ids=["win rates", "rank three", "cosines"],
)
@pytest.mark.parametrize("most_pairs", [None, -1], ids=["by pivots", "forced"])
def test_a_table_whose_optimum_rests_on_rounding_is_solved(
    table, most_pairs, monkeypatch, tmp_path
):
    monkeypatch.setattr(equilibrium, "_most_pairs", lambda _form: most_pairs)
    assert_verified(bg.solve(table), tmp_path)


@pytest.mark.parametrize("turns", [60, 400, 600])
def test_a_long_stopping_game_has_the_value_of_backward_induction(turns):
    efg, value = misleading_games.stopping_game(turns)
    assert bg.solve(bg.TreeGame(efg)).value == value


def test_a_matrix_whose_payoffs_all_cancel_at_the_optimum_needs_no_pivots():
    chance = np.random.default_rng(0)
    matrix = chance.integers(-9, 10, (250, 3)) @ chance.integers(-9, 10, (3, 250))
    kept = KeptActions(bg.MatrixGame(matrix).form, None, unheeded)
    kept.run()
    assert kept.profile.lower == 0
