"""Every way to define a game takes a pair of payoffs."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import blockgames as bg

FIRST, SECOND = [[3, 0], [5, 1]], [[4, 6], [-1, 2]]
CELLS = [[(3, 4), (0, 6)], [(5, -1), (1, 2)]]
RAKE = Fraction(9, 10)


def raked(won):
    return min(won, RAKE * won), min(-won, -RAKE * won)


def constant(won):
    return won, 7 - won


def betting(pay):
    def rules(play, won):
        if play.choose(0, ["check", "bet"]) == "check":
            return pay(won)
        return pay(3 * won if play.choose(1, ["fold", "call"]) == "call" else 1)

    return rules


def as_function(pay):
    def rules(play):
        pile = play.shuffle(range(6))
        return betting(pay)(play, 1 if pile.deal(to=0) > pile.deal(to=1) else -1)

    return bg.FunctionGame(rules)


def as_betting(pay):
    return bg.BettingGame(range(6), betting(pay))


def as_blocks(pay):
    def payoff(hand, action, other, reply):
        won = 1 if hand > other else -1
        return pay(won if action == "check" else 3 * won if reply == "call" else 1)

    return bg.BlockGame(range(6), 1, ["check", "bet"], payoff, second_actions=["fold", "call"])


def as_showdown(pay):
    def settings(hand):
        return {"as dealt": tuple(hand), "turned": tuple(hand)[::-1]}

    return bg.ShowdownGame(range(6), 2, settings, list(map(pay, [-1, 0, 1])))


def as_matrix(pay):
    return bg.MatrixGame([list(map(pay, row)) for row in [[3, -1], [-2, 1]]])


KINDS = [as_function, as_betting, as_blocks, as_showdown, as_matrix]


@pytest.mark.parametrize(
    ("given", "second"),
    [
        (CELLS, None),
        (tuple(CELLS), None),
        ([[("3", 4.0), (0, "6")], [(Fraction(5), -1), np.array([1, 2])]], None),
        (pd.DataFrame(CELLS), None),
        (FIRST, SECOND),
        (np.array(FIRST), np.array(SECOND)),
        (pd.DataFrame(FIRST), pd.DataFrame(SECOND)),
    ],
)
def test_a_matrix_takes_pairs_or_a_second_matrix(given, second):
    game = bg.MatrixGame(given, second_payoffs=second)
    assert np.array_equal([game.payoffs, game.second_payoffs], [FIRST, SECOND])
    assert game.total is None
    assert bg.MatrixGame(game.payoffs, second_payoffs=game.second_payoffs) == game


@pytest.mark.parametrize(
    "given",
    [np.array(CELLS), np.array(CELLS).tolist(), list(np.array(CELLS)), tuple(map(tuple, CELLS))],
)
def test_pairs_that_could_be_two_matrices_get_a_notice(given):
    with pytest.warns(bg.Notice, match="two rows of pairs.* second_payoffs="):
        assert bg.MatrixGame(given) == bg.MatrixGame(CELLS)


@pytest.mark.parametrize(
    ("given", "options", "cause"),
    [
        ([[(1, 2), 3]], {}, r"one payoff is \(1, 2\) and another is 3"),
        ([[(1, 2, 3)]], {}, "row 0, column 0: .* as if for 3 players"),
        ([[(1, "x")]], {}, "row 0, column 0: 'x' is not a number"),
        (FIRST, {"second_payoffs": [[1, 2]]}, "same shape"),
        (np.zeros((2, 3, 3)), {}, "a cell has 3 entries.* second_payoffs="),
        (
            pd.DataFrame(FIRST),
            {"second_payoffs": pd.DataFrame(SECOND)[::-1]},
            "same rows and columns",
        ),
        (CELLS, {"total": 7}, "do not all add up to the total 7"),
        ([[(1, 2)]], {"total": 7}, "do not all add up to the total 7"),
    ],
)
def test_faulty_pairs_are_refused(given, options, cause):
    with pytest.raises(bg.InputError, match=cause):
        bg.MatrixGame(given, **options)


@pytest.mark.parametrize("kind", KINDS)
def test_pairs_with_a_constant_sum_are_solved(kind, tmp_path):
    solution, value = bg.solve(kind(constant)), bg.solve(kind(int)).value
    assert (solution.value, solution.game.total) == (value, 7)
    found = bg.equilibrium(solution.game)
    assert found.payoffs == (value, 7 - value)
    for result in solution, found:
        result.save(tmp_path / "saved.json")
        assert bg.verify(tmp_path / "saved.json").certificate == result.certificate
        assert bg.load(tmp_path / "saved.json") == result


@pytest.mark.parametrize("kind", KINDS)
def test_other_pairs_are_sent_to_equilibrium(kind):
    for question in bg.solve, bg.dominance:
        with pytest.raises(bg.InputError, match=r"not constant-sum: .* adds up to .* equilibrium"):
            question(kind(raked))


@pytest.mark.parametrize("kind", KINDS)
def test_an_equilibrium_is_saved_and_its_game_exported(kind, tmp_path):
    found = bg.equilibrium(kind(raked))
    found.save(tmp_path / "saved.json")
    verdict = bg.verify(tmp_path / "saved.json")
    assert (verdict.method, verdict.certificate) == ("enumeration", found.certificate)
    assert bg.load(tmp_path / "saved.json") == found
    bg.write_efg(found.game, tmp_path / "game.efg")
    again = bg.equilibrium(bg.read_game(tmp_path / "game.efg"))
    assert [again.guarantee(p) for p in (0, 1)] == [found.guarantee(p) for p in (0, 1)]


def test_one_game_has_one_equilibrium_however_it_is_written():
    games = [kind(raked) for kind in (as_function, as_betting, as_blocks)]
    games.append(bg.normal_form(games[-1]))
    assert len({bg.equilibrium(game).payoffs for game in games}) == 1
