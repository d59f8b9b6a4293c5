import re
from fractions import Fraction

import numpy as np
import pytest

import blockgames as bg
import general_games
from blockgames.games import extreme
from general_games import earnings, mixtures, random_tables, table_game, tied_tables
from random_games import RandomTree

BATTLE = [[(3, 2), (0, 0)], [(0, 0), (2, 3)]]
SMALL_TREES = [
    tree
    for tree in (RandomTree(seed, constant_sum=False) for seed in range(200))
    if all(2 <= len(tree.pure_strategies(player)) <= 4 for player in (0, 1))
]


def listed(tables):
    found = list(map(mixtures, bg.extreme_equilibria(table_game(tables))))
    assert len(set(found)) == len(found)
    return set(found)


def test_the_battle_of_the_sexes_has_three():
    found = bg.extreme_equilibria(BATTLE)
    assert [one.payoffs for one in found] == [(3, 2), (2, 3), (Fraction(6, 5),) * 2]
    assert found.components == (1, 2, 3)
    assert repr(found) == "<3 extreme equilibria of <MatrixGame: 2 by 2>, in 3 components>"


@pytest.mark.parametrize("size", [1, 2, 5, 10])
def test_coordination_has_one_for_each_set_of_actions(size):
    assert len(listed((np.eye(size, dtype=int),) * 2)) == 2**size - 1


def test_von_stengels_degenerate_game():
    # From his chapter in Algorithmic Game Theory (2007).
    found = bg.extreme_equilibria(table_game(([[3, 3], [2, 5], [0, 6]], [[3, 3], [2, 6], [3, 1]])))
    third = Fraction(1, 3)
    assert dict(zip(map(mixtures, found), found.components, strict=True)) == {
        ((0, third, 2 * third), (third, 2 * third)): 1,
        ((1, 0, 0), (1, 0)): 2,
        ((1, 0, 0), (2 * third, third)): 2,
    }


@pytest.mark.parametrize("seed", range(150))
def test_a_degenerate_table_has_those_of_brute_force(seed):
    assert listed(tied_tables(seed)) == general_games.extreme_equilibria(tied_tables(seed))


@pytest.mark.parametrize("tree", SMALL_TREES)
def test_a_tree_has_the_payoffs_of_its_normal_form(tree):
    tables, found = (tree.matrix(0), tree.matrix(1)), bg.extreme_equilibria(bg.TreeGame(tree.efg))
    pairs = general_games.extreme_equilibria(tables)
    assert {one.payoffs for one in found} == {earnings(tables, *pair)[0] for pair in pairs}


def test_equilibria_that_play_alike_are_listed_once():
    # Each of two hands plays matching pennies, and the normal form has two ways to mix evenly.
    pennies, even = [[(2, 0), (0, 1)], [(0, 1), (2, 0)]], Fraction(1, 2)
    game = bg.BlockGame.from_blocks([["a", "b"]] * 2, [[even, 0], [0, even]], [[pennies] * 2] * 2)
    assert len(bg.extreme_equilibria(bg.normal_form(game))) == 4
    [found] = bg.extreme_equilibria(game)
    assert found.strategies[0] == {hand: {0: even, 1: even} for hand in "ab"}


def test_the_stated_sizes_are_the_limits():
    with pytest.raises(bg.TooLargeError, match="is 27 by 64") as refusal:
        bg.extreme_equilibria(bg.examples.kuhn())
    stated = [tuple(map(int, size)) for size in re.findall(r"(\d+) by (\d+)", str(refusal.value))]
    for rows, columns in stated[1:]:
        # Each player's last action is his best by far, so there are few vertices.
        tables = np.indices((rows, columns + 1))
        assert len(bg.extreme_equilibria(table_game(tables[:, :, :-1]))) == 1
        with pytest.raises(bg.TooLargeError):
            bg.extreme_equilibria(table_game(tables))


def test_too_many_equilibria_are_refused(monkeypatch):
    monkeypatch.setattr(extreme, "MOST_EQUILIBRIA", 8)
    with pytest.raises(bg.TooLargeError, match="more than 8 extreme equilibria"):
        bg.extreme_equilibria(np.zeros((3, 3)))


def test_the_table_has_a_row_for_each_played_action(tmp_path):
    bg.extreme_equilibria(BATTLE).write_csv(tmp_path / "all.csv")
    lines = (tmp_path / "all.csv").read_text().splitlines()
    assert (len(lines), lines[-1]) == (9, "Column,column,1,3/5,0.6,6/5,3,3")


@pytest.mark.peers
@pytest.mark.parametrize("seed", range(120))
def test_gambit_lists_the_same(seed):
    import pygambit

    tables = tied_tables(seed, most=7) if seed % 4 else random_tables(3 + seed % 7, seed)
    game = pygambit.Game.from_arrays(*tables)
    assert listed(tables) == {
        tuple(tuple(Fraction(profile[s]) for s in own.strategies) for own in game.players)
        for profile in pygambit.nash.enummixed_solve(game, rational=True).equilibria
    }


@pytest.mark.peers
@pytest.mark.parametrize("tree", SMALL_TREES)
def test_gambit_finds_the_same_payoffs_in_a_tree(tree, tmp_path):
    import pygambit

    bg.write_efg(bg.TreeGame(tree.efg), path := tmp_path / "tree.efg", exact=True)
    game = pygambit.read_efg(str(path))
    assert {one.payoffs for one in bg.extreme_equilibria(bg.TreeGame(tree.efg))} == {
        tuple(Fraction(profile.payoff(own)) for own in game.players)
        for profile in pygambit.nash.enummixed_solve(game, rational=True).equilibria
    }
