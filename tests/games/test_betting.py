from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest

import blockgames as bg
from betting_games import RandomBetting
from blockgames.engine.model.form import dense_block


def check_or_call(play, won):
    if play.choose(0, ["check", "bet"]) == "check":
        return won
    return 2 * won if play.choose(1, ["fold", "call"]) == "call" else 1


@pytest.mark.filterwarnings("ignore:chance.*scaled to 1")
@pytest.mark.parametrize("seed", range(40))
def test_the_sweep_gives_the_game_of_every_deal(seed, tmp_path):
    drawn = RandomBetting(seed)
    swept, written = bg.solve(drawn.by_sweep()), bg.solve(drawn.by_every_deal())
    assert swept.value == written.value
    swept.save(path := tmp_path / "solution.json")
    assert bg.verify(path).method == "enumeration"
    assert bg.verify(path)
    assert bg.load(path) == swept

    # The same strategies must give the same values by the other operator and its chances of sets.
    given = [{at: swept.strategies[p][at] for at in written.strategies[p]} for p in (0, 1)]
    assert bg.expected_payoff(written.game, *given) == swept.value
    for player in (0, 1):
        ours, theirs = swept.game.form, written.game.form
        for at, where in enumerate(written.strategies[player]):
            plan = bg.engine.model.plans.read_strategy(theirs, 1 - player, given[1 - player])
            own = np.array([ours.labels[player].find(where)], np.uint32)
            found = ours.reach(player, own, swept.strategies[1 - player].plan)
            assert found == theirs.reach(player, np.array([at], np.uint32), plan)


@pytest.mark.parametrize("seed", range(15))
def test_blocks_floats_and_exact_products_agree(seed):
    form, rng = RandomBetting(seed, heavy=7).by_sweep().form, np.random.default_rng(seed)
    matrix = dense_block(form.operator, form.sequences(0), form.sequences(1))
    for player, own in enumerate([matrix, -matrix.T]):
        weights = rng.integers(-9, 10, own.shape[1])
        exact = own @ weights.astype(object)
        against = bg.engine.Integers(weights.tolist())
        assert form.operator.exact_payoffs(player, form.sequences(player), against).tolist() == [
            *exact
        ]
        floats, expected = form.float_payoffs(player, weights * 1.0), exact.astype(float)
        assert floats == pytest.approx(expected, abs=1e-12 * float(np.abs(own).sum()))
    rows, columns = (form.sequences(p)[::-2][::-1].copy() for p in (0, 1))
    assert (dense_block(form.operator, rows, columns) == matrix[np.ix_(rows, columns)]).all()


def test_one_card_each_is_the_block_game_with_replies():
    def payoff(hand, action, other, reply):
        won = 1 if hand > other else -1
        return won if action == "check" else 1 if reply == "fold" else 2 * won

    blocks = bg.BlockGame(range(7), 1, ["check", "bet"], payoff, replies=["fold", "call"])
    assert bg.solve(bg.BettingGame(range(7), check_or_call)).value == bg.solve(blocks).value


def test_a_hand_is_found_by_its_cards_in_any_order():
    game = bg.BettingGame(combinations(["Ks", "Kh", "Qs", "2d"], 2), check_or_call, strength=max)
    first, second = bg.solve(game).strategies
    assert first["Ks", "2d"] == first["2d Ks"] == first[(("Ks", "2d"),)]
    assert second["Qs Ks", "bet"] == second[("Ks", "Qs"), "bet"] == second["Ks Qs, bet"]
    assert second["Qs Ks, bet"] == second["QsKs", "bet"] == second["Ks Qs, bet"]
    dice = bg.BettingGame(
        product([1, 3], [1, 3]), check_or_call, strength=tuple, card_removal=False
    )
    assert {(1, 3), (3, 1)} <= bg.solve(dice).strategies[0].keys()


@pytest.mark.parametrize("write", [list, frozenset, "".join, " ".join])
def test_two_cards_remove_each_other_however_they_are_written(write):
    pairs = list(combinations(["As", "Ah", "Ks", "Kh", "Qs", "Qh"], 2))

    def strength(hand):
        return [str(hand).count(rank) for rank in "AKQ"]

    plain, written = (
        bg.BettingGame(hands, check_or_call, strength=strength)
        for hands in (pairs, map(write, pairs))
    )
    independent = bg.BettingGame(pairs, check_or_call, strength=strength, card_removal=False)
    assert bg.solve(written).value == bg.solve(plain).value != bg.solve(independent).value


def test_hands_are_ordered_by_strength_and_those_without_weight_are_left_out():
    game = bg.BettingGame({3: "1/2", 1: 0.25, 2: 0}, check_or_call, second_hands={5: 2, 0: 1})
    assert game.hands == ((1, 3), (0, 5))
    checks = dict.fromkeys([1, 3], "check")
    assert bg.expected_payoff(game, checks, lambda _: "fold") == Fraction(1, 3) - Fraction(2, 3)


def test_it_is_written_as_a_tree(tmp_path):
    game = bg.examples.river(2)
    bg.write_efg(game, path := tmp_path / "river.efg")
    assert bg.solve(bg.read_game(path)).value == bg.solve(game).value


def test_only_the_payoff_may_use_the_winner():
    def peeks(play, won):
        return won if won > 0 else check_or_call(play, won)

    with pytest.raises(bg.InputError, match="only the payoff may depend on who has won") as caught:
        bg.BettingGame(range(3), peeks)
    assert "second run" not in str(caught.value)


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        ("JQK", {}, "should be a list"),
        (["J", "Q"], {}, "need strength="),
        ([], {}, "needs a hand"),
        ([1], {}, "every two hands share a card"),
        ({1: -1, 2: 1}, {}, "weight of 1 is negative"),
        ({1: "heavy"}, {}, "is not a number"),
        ([1, 2, 1, 2], {}, "listed twice"),
        (product([7, 8], "sh"), {"strength": lambda card: card[0]}, "one card or several"),
        (["red ace", "red two"], {"strength": len}, "one card or several"),
        (pd.Series({1: 0.3, 2: 0.7}), {}, "list or a table of weights"),
        ([1, 2], {"strength": {1: 0}.get}, "strength of 2 is None"),
        ([(1, 1), (2, 3)], {"strength": sum}, "a card twice"),
        ([(1, 2), (2, 1), (3, 4)], {"strength": sum}, "1 2 and 2 1 have the same cards"),
        ([tuple(range(9))], {"strength": sum}, "at most 8 cards"),
        ([1, 2], {"strength": lambda hand: ["x", 1][hand % 2]}, "cannot be ordered"),
        ([1, 2], {"strength": lambda _: float("nan")}, "have no order"),
        ([1, 2], {"strength": [1, 2]}, "strength must be a function"),
        (product(range(10), repeat=9), {"strength": sum}, "at most 1,000,000 hands"),
    ],
)
def test_bad_hands_are_refused(hands, options, message):
    with pytest.raises(bg.InputError, match=message):
        bg.BettingGame(hands, check_or_call, **options)


def test_a_block_that_outgrows_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr("blockgames.games.betting.form.memory_up_to", lambda _: 100_000)
    with pytest.raises(bg.TooLargeError, match="there is memory for"):
        bg.solve(bg.examples.river(4))
