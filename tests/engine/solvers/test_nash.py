import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import blockgames as bg
import general_games
import ladder
from blockgames import engine
from blockgames.engine.solvers import nash
from general_games import (
    earnings,
    mixtures,
    opposed_tables,
    raked,
    random_tables,
    table_game,
    tied_tables,
)
from outside_games import Bare, ByFormula, matrix_form
from random_games import RandomTree

# From two separate programs, each of which built the whole matrices.
MACAU = {
    5: ("-401717/3898125", "305089/3819375"),
    8: ("-1911269/54054000", "1979513/140765625"),
    16: ("-880783613746679/55847480220000000", "-1724236600553/256777998750000"),
}


def check_table(tables):
    found = bg.equilibrium(table_game(tables))
    assert earnings(tables, *mixtures(found)) == (found.payoffs, found.payoffs)
    return found


def check_by_enumeration(found, folder):
    found.save(folder / "found.json")
    verdict = bg.verify(folder / "found.json")
    assert (verdict.method, verdict.certificate) == ("enumeration", found.certificate)
    assert verdict.certificate.gains == (0, 0)


@pytest.mark.parametrize("seat", ["player", "banker"])
@pytest.mark.parametrize("pairs", MACAU)
def test_both_seats_pay_in_macau(pairs, seat):
    found = bg.equilibrium(bg.PaiKau(pairs, commission="4%", seat=seat))
    expected = dict(zip(["player", "banker"], map(Fraction, MACAU[pairs]), strict=True))
    assert dict(zip(found.game.players, found.payoffs, strict=True)) == expected


@pytest.mark.parametrize("commission", ["1e-30", "1%", "30%", "99%"])
@pytest.mark.parametrize("pairs", [4, 7, 10])
def test_any_commission(pairs, commission, tmp_path):
    check_by_enumeration(bg.equilibrium(bg.PaiKau(pairs, commission=commission)), tmp_path)


@pytest.mark.parametrize("seed", range(150))
def test_a_degenerate_table_ends_at_an_extreme_equilibrium(seed):
    tables = tied_tables(seed)
    found = check_table(tables)
    assert found.game.total is not None or mixtures(found) in general_games.extreme_equilibria(
        tables
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_larger_table_of_ties(seed):
    check_table(tied_tables(seed, most=40))


@pytest.mark.parametrize("seed", range(100))
def test_no_pure_strategy_of_a_tree_gains(seed):
    tree = RandomTree(seed, constant_sum=False)
    found = bg.equilibrium(bg.TreeGame(tree.efg))
    played = map(tree.mixture, (0, 1), found.strategies)
    assert earnings([tree.matrix(0), tree.matrix(1)], *played) == (found.payoffs, found.payoffs)


@pytest.mark.parametrize("sees_action", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_a_block_game_with_any_payoffs(seed, sees_action, tmp_path):
    rng, top = random.Random(seed), 2 if seed % 2 else 99
    options = {"replies": range(2)} if sees_action else {}
    game = bg.BlockGame(
        range(5 + 3 * seed),
        1,
        range(3),
        lambda *_: (rng.randint(0, top), rng.randint(0, top)),
        **options,
    )
    check_by_enumeration(bg.equilibrium(game), tmp_path)


@pytest.mark.parametrize("bits", [30, 70, 300, 2_000])
@pytest.mark.parametrize("seed", range(8))
def test_payoffs_that_floats_cannot_tell_apart(seed, bits):
    coarse, fine = np.random.default_rng(seed).integers(0, 3, (2, 2, 9, 9)).astype(object)
    coarse[1] = -coarse[0]
    check_table(tuple((coarse * 2**bits + fine).tolist()))


def test_leduc_with_a_rake(tmp_path):
    found = bg.equilibrium(bg.TreeGame(raked(ladder.efg("leduc-3"))))
    check_by_enumeration(found, tmp_path)
    assert all(found.guarantee(player) < found.payoffs[player] for player in (0, 1))


@pytest.mark.parametrize("tables", [random_tables, opposed_tables])
def test_a_table_of_a_hundred_actions(tables):
    check_table(tables(100, seed=1))


def test_a_path_that_is_too_long_is_left_for_another(monkeypatch):
    monkeypatch.setattr(nash, "_PIVOTS_A_SEQUENCE", 0)
    monkeypatch.setattr(nash, "_SPARE_PIVOTS", 1)
    check_table(opposed_tables(20, seed=0))


def test_a_game_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr(nash, "_BYTES_A_PAYOFF", 10**15)
    with pytest.raises(bg.TooLargeError, match="pivoting on 4 payoffs"):
        bg.equilibrium([[(3, 2), (1, 1)], [(1, 1), (2, 3)]])


def test_a_constant_sum_takes_no_pivots():
    stages = []
    found = bg.equilibrium([[(3, 7), (6, 4)], [(5, 5), (2, 8)]], progress=stages.append)
    assert found.payoffs == (4, 6) == (found.guarantee(0), found.guarantee(1))
    assert "pivoting" not in {progress.stage for progress in stages}


def test_pivots_are_reported_and_can_be_stopped():
    def stop(progress):
        if progress.stage == "pivoting" and progress.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bg.equilibrium(table_game(opposed_tables(300, seed=0)), progress=stop)


class TwoForms(Bare):
    def __init__(self, form, second):
        self.given, self.second = form, second

    def second_form(self):
        return self.second


@pytest.mark.parametrize("seed", range(5))
def test_a_users_own_operators(seed):
    tables = opposed_tables(6, seed)
    game = TwoForms(matrix_form(tables[0]), matrix_form(np.negative(tables[1]).tolist()))
    found = bg.equilibrium(game)
    assert earnings(tables, *mixtures(found)) == (found.payoffs, found.payoffs)
    with pytest.raises(bg.InputError, match=r"not constant-sum: it has a second_form; use equi"):
        bg.solve(game)


def test_a_users_own_operator_with_hands():
    tiles = bg.PaiKau(5, commission="4%")
    paid = -bg.PaiKau(5, commission="4%", seat="banker").matrix().T
    operator = ByFormula(paid.shape, lambda row, column: int(paid[row, column]))
    found = bg.equilibrium(TwoForms(tiles.form, replace(tiles.form, operator=operator)))
    assert found.payoffs == tuple(map(Fraction, MACAU[5]))


def test_a_second_form_must_have_the_same_spaces():
    first = matrix_form([[1, 2], [3, 4]])
    labels = engine.ListedLabels("ab", [[0], [0]])
    other = replace(first, spaces=(labels.space(),) * 2, labels=(labels, labels))
    with pytest.raises(bg.InputError, match=r"TwoForms\.second_form: .* same spaces"):
        bg.equilibrium(TwoForms(first, other))
