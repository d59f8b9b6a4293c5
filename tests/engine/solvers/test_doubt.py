"""Solving among the hands in doubt, checked by best replies over every action of the whole game."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import blockgames as bg
from blockgames.engine.solvers import admission, allowed, doubt
from blockgames.engine.solvers.equilibrium import find_equilibrium
from blockgames.engine.solvers.replies import profile_of


def check_in_the_whole_game(form, profile):
    assert profile.known_replies is None
    whole = profile_of(form, profile.plans, tuple(plan.played for plan in profile.plans))
    assert whole.lower == whole.upper == profile.lower == profile.upper


@pytest.fixture
def widths(monkeypatch):
    """The number of variables in each linear program, as they are solved."""
    estimate, widths = allowed.estimate_optimum, []

    def measured(program, near, _progress):
        widths.append(len(program.objective))
        return estimate(program, near)

    monkeypatch.setattr(allowed, "estimate_optimum", measured)
    return widths


def first_actions(form):
    return tuple(1.0 * np.isin(np.arange(own.sequences), own.starts()) for own in form.spaces)


@pytest.mark.parametrize("seat", ["player", "banker"])
@pytest.mark.parametrize("commission", [0, "3.75%", "1/3", "99%", "0.04" + "1" * 60])
@pytest.mark.parametrize("pairs", [13, 19])
def test_the_certificate_holds_for_every_action(pairs, commission, seat):
    form = bg.PaiKau(pairs, commission=commission, seat=seat).form
    check_in_the_whole_game(form, find_equilibrium(form, None))


@given(st.integers(0, 10**6), st.integers(1, 3), st.booleans(), st.sampled_from([0, 400]))
def test_any_small_showdown_may_be_narrowed(seed, places, guesses_badly, cheap):
    chance = np.random.default_rng(seed)

    def settings(_hand):
        return dict(enumerate(chance.integers(0, 9, (chance.integers(1, 4), places)).tolist()))

    deck = dict(enumerate(chance.integers(1, 4, 7).tolist()))
    form = bg.ShowdownGame(deck, 2, settings, chance.integers(-9, 9, places + 1).tolist()).form
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(doubt, "_FEWEST_HANDS", 1)
        patch.setattr(doubt, "_LEAST_RADIUS", 1)
        patch.setattr(doubt, "_CHEAP_PROGRAM", cheap)
        profile = find_equilibrium(form, None, first_actions(form) if guesses_badly else None)
    check_in_the_whole_game(form, profile)


def test_after_a_useless_guess_the_programs_stay_small(widths):
    form = bg.PaiKau(24).form
    profile = find_equilibrium(form, None, first_actions(form))
    check_in_the_whole_game(form, profile)
    assert max(widths) < 1_000


def test_actions_that_are_not_played_are_dropped(widths, monkeypatch):
    monkeypatch.setattr(admission, "_MOST_SETTLINGS", 0)
    form = bg.PaiKau(9).form
    assert find_equilibrium(form, None, first_actions(form)).lower == bg.solve(bg.PaiKau(9)).value
    assert widths[-1] < max(widths) / 2


def test_a_plan_holds_long_numbers_only_where_it_mixes():
    solution = bg.solve(bg.PaiKau(20, commission="4%"))
    for strategy in solution.strategies:
        plan, mixed = strategy.plan, strategy.mixed()
        assert len(plan.pure) == len(strategy) - len(mixed)
        assert len(plan.numerators) == sum(p > 0 for own in mixed.values() for p in own.values())
    hand, shares = next(iter(solution.strategies[0].mixed().items()))
    values = pickle.loads(pickle.dumps(solution)).action_values(hand)
    assert {values[setting] for setting, share in shares.items() if share} == {max(values.values())}
    assert {way.setting: way.gain for way in solution.advise(hand)} == values
