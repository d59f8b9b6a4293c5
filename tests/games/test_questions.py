"""The general questions, asked of a game that is too large to write out."""

from collections import Counter
from fractions import Fraction

import pytest

import blockgames as bg


def test_a_mixing_hand_of_full_pai_kau_has_one_optimal_mix(full_solution):
    share = Fraction(11937, 12229)
    assert full_solution.probability_range("16 9 7 1", "16 1 / 9 7") == (share, share)
    assert full_solution.probability_range("16 11 10 3", ((16, 11), (10, 3))) == (0, 0)


def test_an_optimal_strategy_concedes_nothing_and_a_naive_one_does(full_solution):
    settings = full_solution.game.settings()
    assert full_solution.best_reply(full_solution.strategies[1], player="banker").concedes == 0
    reply = full_solution.best_reply(lambda hand: settings[hand][0])
    assert reply.guarantee == full_solution.value - reply.concedes < full_solution.value


def test_dominance_on_the_fast_operator_equals_dominance_on_the_tree(tmp_path):
    bg.write_efg(bg.PaiKau(6), tmp_path / "six.efg")
    fast, plain = bg.dominance(bg.PaiKau(6)), bg.dominance(bg.read_game(tmp_path / "six.efg"))
    assert [{str(h): tuple(map(str, ways)) for h, ways in own.items()} for own in fast] == [*plain]
    assert Counter(map(len, fast[0].values()))[1] > 0


def test_questions_past_their_limits_are_refused(tmp_path):
    with pytest.raises(bg.TooLargeError, match="1,000,000 cells"):
        bg.normal_form(bg.PaiKau())
    with pytest.raises(bg.TooLargeError, match="leaves"):
        bg.write_efg(bg.PaiKau(), tmp_path / "full.efg")
    twice = 'EFG 2 R "" { "A" "B" } p "" 1 1 "" { "a" } 0 p "" 1 2 "" { "a" } 0 t "" 0'
    with pytest.raises(bg.InputError, match="moves at most once"):
        bg.dominance(bg.TreeGame(twice))
