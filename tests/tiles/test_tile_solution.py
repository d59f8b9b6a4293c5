import csv
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

import blockgames as bg
from baselines import duo_score


@pytest.mark.parametrize("seat", ["player", "banker"])
def test_chances_and_advice_agree_with_dealing_every_physical_hand(seat):
    solution = bg.solve(bg.PaiKau(5, commission="4%", seat=seat))
    mine, theirs = map(dict, solution.strategies)
    deck = [(tile, copy) for tile in range(5, 0, -1) for copy in "ab"]
    payoffs = [-1, 0, Fraction(24, 25)]
    chances, gains, deals = Counter(), Counter(), Counter()
    for own in combinations(deck, 4):
        for other in combinations([tile for tile in deck if tile not in own], 4):
            hand, other_hand = (tuple(tile for tile, _ in held) for held in (own, other))
            deals[hand] += 1
            for (a, p), (b, q) in product(mine[hand].items(), theirs[other_hand].items()):
                duels = [(duo_score(*x), duo_score(*y)) for x, y in zip(a, b, strict=True)]
                won = sum(x > y or (x == y and seat == "banker") for x, y in duels)
                chances[won] += p * q
                gains[hand, a] += q * payoffs[won]

    loss, push, win = (chances[won] / deals.total() for won in range(3))
    assert solution.chances == bg.tiles.Chances(win, push, loss)
    for hand in mine:
        advice = solution.advise(hand)
        assert {a.setting: a.gain for a in advice} == {
            setting: gains[hand, setting] / deals[hand] for setting in mine[hand]
        }
        assert sum(a.probability for a in advice if a.gain == advice[0].gain) == 1


def test_the_full_game_mixes_in_seven_hands_a_side(full_solution):
    assert [len(strategy.mixed()) for strategy in full_solution.strategies] == [7, 7]
    assert full_solution.chances.win - full_solution.chances.loss == full_solution.value


@pytest.mark.parametrize(
    "hand", ["16 11 10 3", "3,10, 11,16", "(16, 03, 11, 10)", [3, "16", 10, 11]]
)
def test_a_hand_may_be_written_in_any_order(full_solution, hand):
    assert full_solution.advise(hand) == full_solution.advise((16, 11, 10, 3))


def test_the_csv_holds_both_strategies_exactly(full_solution, tmp_path):
    full_solution.write_csv(tmp_path / "ways.csv")
    with (tmp_path / "ways.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    written = {
        (r["seat"], r["hand"], f"{r['high']} / {r['low']}"): Fraction(r["probability"])
        for r in rows
    }
    assert written == {
        (seat, str(hand), str(setting)): share
        for seat, strategy in zip(["player", "banker"], full_solution.strategies, strict=True)
        for hand, distribution in strategy.items()
        for setting, share in distribution.items()
        if share
    }
    assert all(abs(float(r["decimal"]) - Fraction(r["probability"])) < 1e-14 for r in rows)
