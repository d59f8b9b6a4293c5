"""Expected fractions and counts come from two separate reference programs, in C++ and numpy."""

from fractions import Fraction

import numpy as np
import psutil
import pytest

import baselines
import blockgames as bg
import expert
from blockgames.engine.results import file_format
from blockgames.games.showdown import base


@pytest.mark.parametrize(
    ("pairs", "commission", "value"),
    [
        (4, 0, "-41/105"),
        (5, 0, "-7/75"),
        (6, 0, "-4328/86625"),
        (7, 0, "-30721/840840"),
        (8, 0, "-631/25025"),
        (10, 0, "-248583841/18032605500"),
        (12, 0, "-4574755067/553776566805"),
        (16, 0, "-743210227/160785363375"),
        (32, 0, "-1457532113/1411454956240"),
        (5, "4%", "-401717/3898125"),
        (16, "4%", "-5724156246829/362771784375000"),
    ],
)
def test_values(pairs, commission, value):
    solution = bg.solve(bg.PaiKau(pairs=pairs, commission=commission))
    assert solution.value == Fraction(value)


def test_the_strategies_as_users_read_them_guarantee_the_value():
    solution, value = bg.solve(bg.PaiKau(8)), Fraction(-631, 25025)
    first, second = ({hand: dict(own[hand]) for hand in own} for own in solution.strategies)
    assert solution.best_reply(first).guarantee == value
    assert solution.best_reply(second, player=1).guarantee == -value


def test_the_value_at_24_pairs():
    solution = bg.solve(bg.PaiKau(24))
    assert len(solution.strategies[0]) == 16_974
    assert float(solution.value) == pytest.approx(-0.001907421985390, abs=1e-15)


def test_the_value_agrees_with_a_plain_linear_program():
    assert float(bg.solve(bg.PaiKau(9)).value) == pytest.approx(baselines.solve(9), abs=1e-10)


def test_a_game_that_is_narrowed_agrees_with_the_experts_numpy():
    assert float(bg.solve(bg.PaiKau(13)).value) == pytest.approx(expert.solve(13), abs=1e-12)


def test_without_commission_the_banker_wins_what_the_player_loses(full_solution):
    assert bg.solve(bg.PaiKau(seat="banker")).value == -full_solution.value


@pytest.mark.parametrize("commission", [Fraction(1, 10**70 + 7), 1 / 21, "99.9%"])
def test_awkward_commissions_stay_exact(commission, tmp_path):
    bg.solve(bg.PaiKau(8, commission=commission)).save(tmp_path / "solution.json")
    assert bg.verify(tmp_path / "solution.json").valid


@pytest.mark.parametrize(
    ("pairs", "sharp", "counts"),
    [
        (5, False, [(0, 40, 5), (30, 10, 5), (34, 6, 5), (36, 4, 5)]),
        (16, False, [(0, 1800, 1820), (1681, 1098, 841), (2225, 691, 704), (2236, 686, 698)]),
        (16, True, [(0, 1800, 1820), (1681, 1098, 841), (2402, 671, 547), (2417, 667, 536)]),
    ],
)
@pytest.mark.parametrize("seat", ["player", "banker"])
def test_reductions(pairs, sharp, counts, seat):
    assert bg.PaiKau(pairs, seat=seat).reduce(sharp=sharp) == bg.tiles.Reduction(*counts)


def test_dominance_agrees_with_numpy():
    reduction = bg.PaiKau(9).reduce()
    assert [reduction.player, reduction.banker] == baselines.dominance(9)


def test_the_matrix_agrees_with_numpy():
    matrix = bg.PaiKau(8).matrix()
    assert (matrix.dtype, matrix.flags.owndata) == (np.int16, True)
    assert np.array_equal(matrix, baselines.raw_matrix(8))


@pytest.mark.parametrize("commission", [0, "4%", "4.321%"])
def test_the_matrix_and_its_unit_give_the_value(commission):
    game = bg.PaiKau(6, commission=commission, seat="banker")
    solution = bg.solve(game)
    own, other = (
        np.array([strategy[hand][s] for hand, ways in game.settings().items() for s in ways])
        for strategy in solution.strategies
    )
    assert own @ game.matrix().astype(object) @ other * game.matrix_unit == solution.value


def test_a_block_worked_by_hand():
    # 16+3 makes 9, 11+10 makes 1, and so on. Against 8 8 / 9 1 the low duo always wins, and the
    # high duo never does. Against 9 8 / 8 1, which is 9 and 7, the low duo never wins, and only
    # 16+3 beats 8+1, by its higher tile.
    block = bg.PaiKau(commission="4%").block("3 10 11 16", [8, 1, 9, 8])
    assert block.hands == ((16, 11, 10, 3), (9, 8, 8, 1))
    assert [str(column) for column in block.columns] == ["8 1 / 9 8", "8 8 / 9 1"]
    assert dict(zip(map(str, block.rows), block.payoffs, strict=True)) == {
        "16 11 / 10 3": (-1, 0),
        "16 10 / 11 3": (-1, 0),
        "16 3 / 11 10": (0, 0),
    }
    assert (block.deals, block.probability) == (16 * 4, Fraction(64, 736_281_000))


def test_equal_duos_go_to_the_banker():
    hand = (4, 3, 2, 1)
    for seat, payoff in [("player", -1), ("banker", Fraction(24, 25))]:
        block = bg.PaiKau(commission=0.04, seat=seat).block(hand, hand)
        assert [block.payoffs[at][at] for at in range(3)] == [payoff] * 3
        assert block.deals == 16


def test_games_with_the_same_rules_are_equal():
    games = {bg.PaiKau(commission=c, seat="Player") for c in (0.04, "4%", "1/25", Fraction(1, 25))}
    assert list(map(repr, games)) == ["PaiKau(pairs=16, commission='1/25', seat='player')"]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"pairs": 3}, "need at least 4 pairs, not 3"),
        ({"pairs": -1}, "need at least 4 pairs, not -1"),
        ({"pairs": 4.5}, "whole number"),
        ({"pairs": 10**9}, "at most 128 pairs"),
        ({"commission": 1}, "less than 1"),
        ({"commission": "4"}, "write 4%"),
        ({"commission": "-1%"}, "at least 0"),
        ({"commission": "some"}, "commission: 'some' is not a number"),
        ({"seat": "dealer"}, "'player' or 'banker'"),
    ],
)
def test_bad_rules_are_refused(rules, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        bg.PaiKau(**rules)
    assert isinstance(refusal.value, bg.Error)


def test_work_too_large_for_the_machine_is_refused_with_the_estimate(monkeypatch):
    small = psutil.virtual_memory()._replace(available=10**9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: small)
    with pytest.raises(bg.TooLargeError, match=r"needs about 6\.4 GB of memory, and 1\.0 GB"):
        bg.solve(bg.PaiKau(128))
    with pytest.raises(bg.TooLargeError, match="138,632 by 138,632 matrix"):
        bg.PaiKau(32).matrix()
    with pytest.raises(bg.TooLargeError, match="test of dominance needs about"):
        bg.PaiKau(80).reduce()
    with pytest.raises(bg.TooLargeError, match=r"needs about 1\.3 GB"):
        bg.solve(bg.PaiKau(64, commission=Fraction(1, 10**100)))


def test_a_block_needs_only_its_two_hands():
    game = bg.PaiKau(128, commission="4%")
    block = game.block("128 128 9 1", "127 12 9 7")
    assert "labels" not in vars(game)
    # Each kind can be either of its two tiles, but the pair has no choice and the 9s are shared.
    assert block.deals == 2 * 2 * 2**3
    assert block.hands == (game.read_hand("1 9 128 128"), (127, 12, 9, 7))
    payoffs = dict(zip(map(str, block.rows), block.payoffs, strict=True))
    # The pair wins and the 0 loses. Split, they make 9 and 7, and take the tie by the higher tile.
    assert payoffs["128 128 / 9 1"] == (0, 0, 0)
    assert set(payoffs["128 1 / 128 9"]) == {Fraction(24, 25)}
    with pytest.raises(bg.InputError, match="tile 2 is held 4 times"):
        game.block("2 2 1 1", "2 2 1 1")


def test_a_solution_too_large_to_open_is_refused_before_solving(run, monkeypatch, tmp_path):
    path = tmp_path / "ten.json"
    bg.solve(bg.PaiKau(10)).save(path)
    size = path.stat().st_size
    path.unlink()
    monkeypatch.setattr(file_format, "MOST_BYTES", size - 1)
    with pytest.raises(bg.TooLargeError, match="a saved one has at most"):
        bg.solve(bg.PaiKau(10)).save(path)
    monkeypatch.setattr(file_format, "MOST_BYTES", size * 9 // 10)
    monkeypatch.setattr(bg, "solve", None)
    assert "a .csv file can hold" in run(f"paikau solve --pairs 10 -o {path}", status=2)
    assert "leaves" in run(f"paikau solve --pairs 16 -o {tmp_path}/tree.efg", status=2)
    assert list(tmp_path.iterdir()) == []


def test_a_test_of_dominance_that_takes_hours_says_so_first(monkeypatch):
    monkeypatch.setattr(base, "_COMPARISONS_AN_HOUR", 3_000**2)
    with pytest.warns(bg.Notice, match="6,400 settings against each other may take 4 hours"):
        bg.PaiKau().reduce()
