from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

import blockgames as bg
import ladder
from misleading_games import stopping_game
from random_games import RandomTree

BLUNDER = """EFG 2 R "" { "A" "B" }
p "" 1 1 "A" { "out" "blunder" } 0  t "" 1 "" { 0 0 }
p "" 2 1 "B" { "gift" "punish" } 0  t "" 2 "" { 5 -5 }  t "" 3 "" { -10 10 }"""


def even(strategy):
    return {at: [Fraction(1, len(shares))] * len(shares) for at, shares in strategy.items()}


def winnings(solution):
    """What each strategy wins against an opponent who picks evenly."""
    (first, second), game = solution.strategies, solution.game
    lost = bg.expected_payoff(game, even(first), second)
    return bg.expected_payoff(game, first, even(second)), -lost


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("kuhn-3", (1 / 6, 1 / 6)),
        ("leduc-3", (0.62207982, 0.87085487)),
        ("dice-4", (0.55208333, 0.58785342)),
    ],
)
def test_the_winnings_are_those_that_a_separate_program_found_in_floats(name, expected):
    solution = bg.solve(bg.TreeGame(ladder.efg(name)))
    assert solution.refined
    assert winnings(solution) == pytest.approx(expected, abs=6e-9)


@pytest.mark.parametrize("seed", range(60))
def test_no_optimal_mixture_of_pure_strategies_wins_more(seed):
    tree = RandomTree(seed)
    solution = bg.solve(bg.TreeGame(tree.efg), refine=True)
    matrix, value = tree.matrix().astype(float), float(solution.value)
    for player, (own, least) in enumerate([(matrix, value), (-matrix.T, -value)]):
        rows, columns = own.shape
        limits = np.full(columns, 1e-10 - least)
        best = linprog(-own.mean(axis=1), -own.T, limits, np.ones((1, rows)), [1])
        assert winnings(solution)[player] == pytest.approx(-best.fun, abs=1e-6)


def test_a_blunder_is_punished_and_its_values_say_what_they_assume():
    solution = bg.solve(bg.TreeGame(BLUNDER))
    assert solution.strategies[1]["B"] == {"gift": 0, "punish": 1}
    values = solution.action_values("B", player="B")
    assert values == {"gift": -5, "punish": 10}
    assert "mistake" in values.assumption
    assert values.assumption in repr(values)
    assert solution.action_values("A").assumption is None


def test_a_set_that_chance_never_leads_to_has_no_values():
    efg = 'EFG 2 R "" {"A" "B"} c "" 1 "" {"a" 1 "b" 0} 0 t "" 0 p "" 1 1 "x" {"y"} 0 t "" 0'
    with pytest.raises(bg.InputError, match="no deal and no play leads to x"):
        bg.solve(bg.TreeGame(efg)).action_values("x")


@pytest.mark.parametrize("ranks", [2, 3, 5])
def test_leduc_never_folds_a_pair_even_when_it_is_loaded(ranks, tmp_path):
    bg.solve(bg.examples.leduc(ranks)).save(path := tmp_path / "leduc.json")
    with_a_pair = [
        shares.get("fold", 0)
        for strategy in bg.load(path).strategies
        for (card, *rest), shares in strategy.items()
        if card in rest
    ]
    assert set(with_a_pair) == {0}


@pytest.mark.parametrize(("ranks", "refined"), [(3, True), (5, False)])
def test_the_river_never_folds_the_best_hand(ranks, refined):
    solution = bg.solve(bg.examples.river(ranks))
    assert solution.refined == refined
    best = solution.game.hands[0][-1]
    sets = [s[at] for s in solution.strategies for at in s if at[0] == best]
    assert {shares.get("fold", 0) for shares in sets} == {0}


@pytest.mark.parametrize("hands", [9, 20, 100, 450])
def test_von_neumanns_caller_has_a_threshold(hands):
    caller = bg.solve(bg.examples.von_neumann(hands)).strategies[1]
    calls = [caller[hand, "bet"]["call"] for hand in range(1, hands + 1)]
    assert calls == sorted(calls)
    assert len(caller.mixed()) <= 1
    assert sum(calls) / hands == pytest.approx(4 / 9, abs=1.5 / hands)  # As in the continuous game.


def test_it_is_the_default_where_a_move_is_seen_and_the_game_is_small():
    replied = bg.BlockGame(range(3), 1, [1, 2], lambda h, a, g, b: a * b, replies=[1, -1])
    seen = [replied, bg.TreeGame(BLUNDER), bg.examples.goofspiel(3)]
    unseen = [[[1, 0], [0, 2]], bg.TreeGame(ladder.efg("matrix-5")), bg.examples.mod3()]
    for game in [*seen, *unseen, bg.PaiKau(5)]:
        assert bg.solve(game).refined is any(game is one for one in seen)
        assert bg.solve(game, refine=True).refined is True
        assert bg.solve(game, refine=False).refined is False
    # A player has two sequences for each hand, and one more.
    assert [bg.solve(bg.examples.von_neumann(n)).refined for n in (1_499, 1_500)] == [True, False]
    assert not bg.solve(bg.TreeGame(stopping_game(1_002)[0])).refined
    with pytest.raises(bg.InputError, match="refine is True, False or None"):
        bg.solve(replied, refine="no")


def test_a_matrix_loses_its_weakly_dominated_row():
    for rows in [[0, 0], [0, 1]], [[0, 1], [0, 0]]:
        assert bg.solve(rows, refine=True).strategies[0]["row"][rows.index([0, 1])] == 1


def test_when_time_runs_out_in_refining_the_solution_is_kept(monkeypatch):
    def wait(progress):
        if progress.stage == "refining":
            monkeypatch.setattr("blockgames.engine.solvers.headway.monotonic", lambda: 1e18)

    solution = bg.solve(bg.examples.kuhn(), progress=wait, time_limit=1_000)
    assert (solution.value, solution.refined) == (Fraction(-1, 18), False)
