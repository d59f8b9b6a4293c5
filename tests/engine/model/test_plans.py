from fractions import Fraction

import numpy as np
import pytest

import blockgames as bg

ROCK_PAPER_SCISSORS = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]


@pytest.mark.parametrize(
    "thirds", [[1 / 3] * 3, np.full(3, 1 / 3), np.full(3, 1 / 3, np.float32), [0.333333] * 3]
)
def test_floats_that_add_up_within_rounding_are_normalised(thirds):
    assert bg.solve(ROCK_PAPER_SCISSORS).best_reply(thirds).concedes == 0


def test_floats_that_add_up_exactly_are_kept_and_a_rounding_error_below_zero_is_zero():
    solution = bg.solve(ROCK_PAPER_SCISSORS)
    assert solution.best_reply([0.1, 0.3, 0.6]).concedes == Fraction(3, 10)
    assert solution.best_reply([-1e-17, 0.5, 0.5]).concedes == Fraction(1, 2)


@pytest.mark.parametrize(
    "shares", [[0.333] * 3, ["0.3333333333333333"] * 3, [-0.001, 0.5, 0.501], [0.0] * 3]
)
def test_other_sums_are_refused(shares):
    with pytest.raises(bg.InputError, match=r"add up to|negative"):
        bg.solve(ROCK_PAPER_SCISSORS).best_reply(shares)


def test_a_learned_strategy_of_thousands_of_sets_keeps_short_fractions():
    solution, rng = bg.solve(bg.examples.liars_dice(5)), np.random.default_rng(0)
    first, second = (
        {at: rng.dirichlet(np.ones(len(shares))) for at, shares in strategy.items()}
        for strategy in solution.strategies
    )
    exact = bg.expected_payoff(solution.game, first, second)
    assert exact.denominator.bit_length() < 2_000

    def value(dice, bids):
        """The same game in floats, straight from its rules."""
        strategy, total = (first, second)[mover := len(bids) % 2], 0
        actions = solution.strategies[mover][dice[mover], *bids]
        for action, share in zip(actions, strategy[dice[mover], *bids], strict=True):
            if action == "liar":
                count, face = map(int, bids[-1].split("x"))
                is_true = sum(die in (face, 5) for die in dice) >= count
                total += share * (1 if is_true == mover else -1)
            else:
                total += share * value(dice, (*bids, action))
        return total

    rolls = [(a, b) for a in range(1, 6) for b in range(1, 6)]
    assert exact == pytest.approx(np.mean([value(dice, ()) for dice in rolls]), abs=1e-12)
