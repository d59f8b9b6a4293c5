import pytest

import blockgames as bg

GAME = bg.PaiGow(seat="banker")


def holds(sampled, exact):
    """Whether a figure is within about four standard errors."""
    return abs(sampled.value - exact) < sampled.high - sampled.low


def test_one_player_agrees_with_the_exact_figures():
    settings = GAME.settings()

    def at_random(hand):
        shares = ["1/5", "3/10", "1/2"] if len(settings[hand]) == 3 else ["1/4", "3/4"]
        return dict(zip(settings[hand], shares, strict=True))

    way = GAME.way(at_random)
    exact = GAME.evaluate(way, against="best-high")
    result = GAME.table(way, against="best-high", players=1, rounds=400_000)
    assert holds(result.edge, exact.edge)
    assert holds(result.variance, exact.variance)
    margin = 1.96 * exact.standard_deviation / 400_000**0.5
    assert result.edge.high - result.edge.value == pytest.approx(margin, rel=0.01)


def test_a_full_table_costs_the_banker_less_commission_but_no_other_edge():
    free, rules = bg.PaiGow(seat="banker", commission=0), {"players": 7, "rounds": 200_000}
    without = free.table(**rules).edge
    assert holds(without, free.evaluate("foxwoods", against="foxwoods").edge)
    # The same seed deals the same rounds, so the difference is the commission on net wins.
    paid = GAME.table(**rules).edge.value - without.value
    alone = GAME.evaluate("foxwoods", against="foxwoods")
    assert 0 < paid < 0.8 * alone.win / alone.deals / 20


def test_a_seed_fixes_the_result():
    first, again, other = (
        GAME.table("best-low", against="best-low", rounds=1000, seed=s) for s in (1, 1, 2)
    )
    assert first == again
    assert first.edge != other.edge


@pytest.mark.parametrize("rules", [{"players": 8}, {"players": 0}, {"rounds": 10}, {"seed": -1}])
def test_a_table_that_cannot_be_dealt_is_refused(rules):
    with pytest.raises(bg.InputError, match=next(iter(rules))):
        GAME.table(**rules)
