import random
from dataclasses import astuple
from fractions import Fraction
from functools import cache

import pytest

import blockgames as bg

EVEN, TAXED = (bg.Wager(win=0.29, loss=0.30, commission=c) for c in (0, "4%"))
DOUBLING = {"bank": 1000, "target": 2000}


def by_recursion(wager, bank, target, stakes, deals):
    """The outlook in exact fractions. Of equally good stakes, the least is played."""

    @cache
    def outlook(money, left):
        if money >= target or money < min(stakes) or not left:
            return (
                money >= target,
                money < min(min(stakes), target),
                min(stakes) <= money < target,
                0,
            )
        options = [
            [
                wager.win * won + wager.push * pushed + wager.loss * lost
                for won, pushed, lost in zip(
                    *(
                        outlook(money + gain * stake, left - 1)
                        for gain in (1 - wager.commission, 0, -1)
                    ),
                    strict=True,
                )
            ]
            for stake in sorted(stakes)
            if stake <= money
        ]
        *chances, length = max(options, key=lambda option: option[0])
        return *chances, length + 1

    return [float(part) for part in outlook(bank, deals)]


def test_the_reference_figures():
    # From a separate program; the first is also the gambler's ruin formula.
    assert EVEN.outlook(**DOUBLING, stakes=100).chance == pytest.approx(0.416048639618, abs=1e-12)
    flat, best = (TAXED.outlook(**DOUBLING, stakes=s, deals=500) for s in (100, range(25, 501, 25)))
    assert (flat.chance, best.chance) == pytest.approx((0.288151263491, 0.456614101404), abs=1e-12)


@pytest.mark.parametrize("seed", range(60))
def test_small_visits_agree_with_exact_recursion(seed):
    rng = random.Random(seed)
    win = Fraction(rng.randint(0, 6), 10)
    loss = rng.choice([1 - win, Fraction(3, 10), Fraction(0) if win else Fraction(1)])
    wager = bg.Wager(win=win, loss=loss, commission=rng.choice([0, "5%", "1/3"]))
    visit = {
        "bank": Fraction(rng.randint(2, 25), 3),
        "target": rng.randint(6, 13),
        "stakes": rng.sample([1, 2, Fraction(5, 2), 4, 30], rng.choice([1, 1, 3])),
        "deals": rng.randint(0, 9),
    }
    assert astuple(wager.outlook(**visit)) == pytest.approx(
        by_recursion(wager, **visit), rel=1e-12, abs=0
    )


@pytest.mark.parametrize(
    ("wager", "target", "deals"),
    [
        (EVEN, 2000, None),
        (bg.Wager(win=0.1, loss=0.5), 60, None),
        (bg.Wager(win=0.1, loss=0.5), 60, 5000),
    ],
)
def test_tiny_chances_keep_their_digits(wager, target, deals):
    odds = wager.loss / wager.win
    chance = (odds**10 - 1) / (odds**target - 1)
    outlook = wager.outlook(bank=10, target=target, stakes=1, deals=deals)
    assert chance < 1e-29
    assert outlook.chance == pytest.approx(float(chance), rel=1e-10, abs=0)
    assert outlook.expected_deals == pytest.approx(
        float((10 - target * chance) / (wager.loss - wager.win))
    )


def test_a_run_of_wins_is_the_only_way_when_deals_are_few():
    for stakes in (1, [Fraction(1, 2), 1]):
        outlook = EVEN.outlook(bank=10, target=70, stakes=stakes, deals=60)
        assert outlook.chance == pytest.approx(0.29**60, rel=1e-12, abs=0)


@pytest.mark.parametrize("stakes", [100, [50, 100, 250]])
def test_unlimited_play_is_the_limit_of_long_play(stakes):
    unlimited, long = (TAXED.outlook(**DOUBLING, stakes=stakes, deals=d) for d in (None, 6000))
    assert astuple(unlimited)[:3] == pytest.approx(astuple(long)[:3], abs=1e-11)


def test_bold_play_is_best_in_an_unfair_game():
    # Dubins and Savage: from a quarter of the target, that is two wins running.
    outlook = EVEN.outlook(bank=8, target=32, stakes=range(1, 17))
    assert outlook.chance == pytest.approx((29 / 59) ** 2, rel=1e-12)


def test_flat_stakes_take_any_commission():
    wager = bg.Wager(win=0.29, loss=0.3, commission=1 / 21)
    outlook = wager.outlook(bank=100, target=200, stakes=1, deals=10_000)
    assert sum(astuple(outlook)[:3]) == pytest.approx(1, abs=1e-11)


def test_a_wager_from_a_solution_has_its_value(full_solution):
    wager = bg.Wager.from_solution(full_solution)
    assert wager.win - wager.loss == full_solution.value


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bank": 0}, "the bank must be more than 0"),
        ({"stakes": []}, "there must be a stake"),
        ({"deals": -1}, "deals must be at least 0"),
        ({"deals": 10**9}, "too many"),
        ({"deals": 10**9, "stakes": [1, 2]}, "too many"),
        ({"target": 10**12}, "different banks"),
        ({"stakes": range(1, 10**12)}, "at most 10,000 stakes"),
    ],
)
def test_a_bad_question_is_refused(change, cause):
    with pytest.raises(bg.InputError, match=cause):
        EVEN.outlook(**{**DOUBLING, "stakes": 100, **change})


@pytest.mark.parametrize(("win", "loss"), [(29, 30), (0, 0), (-0.1, 0.5)])
def test_chances_that_are_none_are_refused(win, loss):
    with pytest.raises(bg.InputError, match="their sum"):
        bg.Wager(win=win, loss=loss)


@pytest.mark.parametrize("deals", [None, 5000])
@pytest.mark.parametrize("stakes", [1, [Fraction(1, 2), 1]])
@pytest.mark.parametrize("target", [450, 470, 2000])
def test_a_chance_too_small_for_a_float_is_the_floor(target, stakes, deals):
    # By the gambler's ruin formula these are at most 5 ** (10 - target), which is below 1e-307.
    wager = bg.Wager(win=0.1, loss=0.5)
    assert wager.outlook(bank=10, target=target, stakes=stakes, deals=deals).chance == 1e-300


def test_only_an_ending_that_cannot_happen_has_chance_0():
    far = EVEN.outlook(bank=2000, target=5000, stakes=1, deals=1000)
    assert (far.chance, far.ruin) == (0, 0)
    # Each of these needs 1,000 wins or losses running, or 1,000 pushes.
    near = EVEN.outlook(bank=1000, target=2000, stakes=1, deals=1000)
    assert (near.chance, near.ruin) == (1e-300, 1e-300)
    assert EVEN.outlook(bank=1, target=2, stakes=1, deals=1000).unfinished == 1e-300


def test_rounding_does_not_take_a_chance_above_1():
    outlook = bg.Wager(win=0.31, loss=0.29).outlook(bank=1000, target=200_000, stakes=1)
    assert outlook.chance == 1
    assert outlook.ruin == pytest.approx((29 / 31) ** 1000, rel=1e-9, abs=0)


def test_the_best_staking_over_many_banks_takes_few_rounds():
    # Small stakes gain nothing from a multiple of the large one: the gambler's ruin formula holds.
    rounds = []
    outlook = EVEN.outlook(bank=10_000, target=20_000, stakes=[1, 500], progress=rounds.append)
    assert outlook.chance == pytest.approx(1 / (1 + (30 / 29) ** 20), rel=1e-11)
    assert len(rounds) < 15
