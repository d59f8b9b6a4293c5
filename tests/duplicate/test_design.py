from collections import Counter

import numpy as np
import pytest

import blockgames as bg
from blockgames import duplicate
from real_hands import is_near


# From a separate program.
@pytest.mark.parametrize(
    ("tables", "switches", "rank", "mean"),
    [
        (7, 0, 12, 2 / 7),
        (7, 1, 13, 0.311903),
        (7, 2, 13, 0.330076),
        (9, 1, 17, 0.237155),
        (9, 2, 17, 0.241547),
        (13, 1, 25, 0.162195),
        (13, 2, 25, 0.160783),
        (13, 3, 25, 0.163088),
    ],
)
def test_mitchells(tables, switches, rank, mean):
    design = duplicate.Design(duplicate.mitchell(tables, switches=switches))
    assert (design.rank, design.is_connected) == (rank, switches > 0)
    assert design.variance_summary[1] == pytest.approx(mean, abs=1e-6)
    assert (design.variance("NS 1", "EW 1") is None) == (switches == 0)


@pytest.mark.parametrize(
    ("switches", "ends"), [(1, (0.306475, 0.334350)), (2, (0.297491, 0.360163))]
)
def test_the_best_and_worst_comparisons(switches, ends):
    design = duplicate.Design(duplicate.mitchell(7, switches=switches))
    assert design.variance_summary[::2] == pytest.approx(ends, abs=1e-6)


@pytest.mark.parametrize("tables", [2, 4, 6, 10, 12])
def test_a_balanced_howell(tables):
    design = duplicate.Design(duplicate.howell(tables), boards=3)
    assert design.variance_summary == pytest.approx([1 / (tables - 1) / 3] * 3)


@pytest.mark.parametrize("make", [duplicate.howell, duplicate.mitchell])
@pytest.mark.parametrize("tables", range(3, 11))
def test_nobody_meets_a_deal_or_an_opponent_twice(make, tables):
    games = list(make(tables).games())
    assert max(Counter((deal, pair) for deal, *pairs in games for pair in pairs).values()) == 1
    assert len({frozenset(pairs) for _, *pairs in games}) == len(games)


def test_swapping_seats():
    assert duplicate.Design(duplicate.round_robin(2)).variance(1, 2) == pytest.approx(1 / 2)
    assert duplicate.Design(duplicate.round_robin(6)).variance(2, 5) == pytest.approx(1 / 6)


def test_the_deals_needed_give_the_stated_power():
    design, chance = duplicate.Design(duplicate.round_robin(2)), np.random.default_rng(1)
    deals, runs, shown = design.deals_needed(1, 2), 600, 0
    # The textbook size of a one-sample t test with an effect of 1/√2 and power 0.8.
    assert deals == 18
    for _ in range(runs):
        games = [
            (d, a, b, b - a + 2 * chance.normal())
            for d in range(deals)
            for a, b in [(0, 1), (1, 0)]
        ]
        shown += duplicate.fit(games).test.p < 0.05
    assert is_near(shown, runs, 0.8)


@pytest.mark.parametrize(
    "call",
    [
        lambda: duplicate.mitchell(7, switches=8),
        lambda: duplicate.mitchell(8, rounds=8),
        lambda: duplicate.howell(10**6),
        lambda: duplicate.Design(duplicate.howell(4)).deals_needed(0, 1),
        lambda: duplicate.Design(duplicate.Schedule([(1, "a", "b")])).deals_needed(1, 1),
    ],
)
def test_bad_input(call):
    with pytest.raises(bg.InputError):
        call()
