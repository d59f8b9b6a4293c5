import numpy as np
import pytest

import blockgames as bg
from blockgames.engine.solvers.guess import guess_plans
from outside_games import Bare, Blotto, kuhn_form


@pytest.mark.parametrize(
    "game", [bg.PaiKau(8), bg.examples.mod3(), Bare(kuhn_form()), Blotto(7, 5, 3)], ids=repr
)
def test_every_method_gives_plans(game):
    for space, plan in zip(game.form.spaces, guess_plans(game.form, None), strict=True):
        reached = np.where(space.parents() < 0, 1, plan[space.parents()])
        assert plan.min() >= 0
        assert np.add.reduceat(plan, space.starts()[:-1]) == pytest.approx(reached)


def test_generated_plans_are_nearly_optimal_and_play_few_actions():
    game = Blotto(9, 7, 4)
    first, second = guess_plans(game.form, None)
    value = bg.solve(game).value
    assert game.form.float_payoffs(0, second).max() == pytest.approx(value)
    assert game.form.float_payoffs(1, first).max() == pytest.approx(-value)
    assert np.count_nonzero(first) < len(first) / 4


def test_no_weight_of_a_deep_game_is_rounded_to_nothing():
    depth = 2_000
    space = bg.engine.Space(range(0, 2 * depth + 1, 2), [None, *range(0, 2 * depth - 2, 2)])
    assert space.even_plan().all()
