import pickle
import random
from fractions import Fraction

import pytest

import blockgames as bg
from random_games import RandomTree, ratio_range

HEAD = 'EFG 2 R "" { "A" "B" }\n'


@pytest.mark.parametrize("seed", range(150))
def test_the_solution_is_an_equilibrium_of_the_brute_force_normal_form(seed, tmp_path):
    tree = RandomTree(seed)
    solution, matrix = bg.solve(bg.TreeGame(tree.efg)), tree.matrix()
    first, second = (tree.mixture(p, solution.strategies[p]) for p in (0, 1))
    assert sum(first) == sum(second) == 1
    assert min(first @ matrix) == solution.value == max(matrix @ second)

    reduced = bg.normal_form(solution.game)
    assert {frozenset(row) for row in reduced.payoffs} == {frozenset(row) for row in matrix}
    assert bg.solve(reduced).value == solution.value

    solution.save(tmp_path / "saved.json")
    assert bg.verify(tmp_path / "saved.json").certificate == solution.certificate
    assert bg.load(tmp_path / "saved.json") == solution


@pytest.mark.parametrize("seed", range(80))
@pytest.mark.parametrize("player", [0, 1])
def test_ranges_and_uniqueness_agree_with_the_normal_form(seed, player):
    tree = RandomTree(seed)
    solution = bg.solve(bg.TreeGame(tree.efg))
    matrix, value = (
        (-tree.matrix().T, -solution.value) if player else (tree.matrix(), solution.value)
    )
    unique = True
    for (moves, _), (number, count) in tree.sets[player].items():
        for action in range(count):
            plays = tree.follows(player, [*moves, (number, action)])
            expected = ratio_range(matrix, value, plays, tree.follows(player, moves))
            unique &= expected is None or expected[1] - expected[0] < 1e-7
            found = solution.probability_range(f"s{number}", action, player=player)
            assert found == pytest.approx(expected or (int(count == 1), 1), abs=1e-7)
    assert solution.is_unique(player=player) == unique


@pytest.mark.parametrize("seed", range(40))
def test_best_replies_and_unreached_sets_agree_with_brute_force(seed):
    tree, rng = RandomTree(seed), random.Random(seed)
    solution, matrix = bg.solve(bg.TreeGame(tree.efg)), tree.matrix()
    given = {}
    for where, actions in solution.strategies[1].items():
        weights = [rng.randint(1, 3) for _ in actions]
        given[where] = {a: Fraction(n, sum(weights)) for a, n in zip(actions, weights, strict=True)}
    best = max(matrix @ tree.mixture(1, given))
    reply = solution.best_reply(given, player="B")
    assert (reply.guarantee, reply.concedes) == (tree.total - best, best - solution.value)
    assert bg.expected_payoff(solution.game, reply.strategy, given) == best

    mixtures = [tree.mixture(p, solution.strategies[p]) for p in (0, 1)]
    played = [
        moves
        for chance, _, moves in tree.leaves
        if chance and all(mixtures[p] @ tree.follows(p, moves[p]) for p in (0, 1))
    ]
    for p in (0, 1):
        reached = {f"s{number}" for moves in played for number, _ in moves[p]}
        assert solution.unreached[p] == set(solution.strategies[p]) - reached


def test_action_values_are_conditional_on_the_information_set():
    # A always bets with the high card, and bluffs with the low one a third of the time.
    game = bg.TreeGame(
        HEAD
        + """c "" 1 "" { "high" 1/2 "low" 1/2 } 0
        p "" 1 1 "high" { "bet" } 0  p "" 2 1 "bet" { "call" "fold" } 0
            t "" 1 "" { 2 8 }  t "" 2 "" { 1 9 }
        p "" 1 2 "low" { "bet" "fold" } 0  p "" 2 1 0
            t "" 3 "" { -2 12 }  t "" 2  t "" 4 "" { -1 11 }"""
    )
    solution = pickle.loads(pickle.dumps(bg.solve(game)))
    assert solution.strategies[0]["low"] == {"bet": Fraction(1, 3), "fold": Fraction(2, 3)}
    assert solution.action_values("high") == {"bet": Fraction(5, 3)}
    assert solution.action_values("bet", player="B") == {"call": 9, "fold": 9}


@pytest.mark.parametrize(
    ("kind", "depth"), [("forced", 100_000), ("chance", 100_000), ("centipede", 10_000)]
)
def test_a_deep_tree(kind, depth):
    step = {
        "forced": lambda at: f'p "" {at % 2 + 1} {at} "" {{ "on" }} 1 "" {{ 1 -1 }}',
        "chance": lambda at: 'c "" 1 "" { "on" 1 } 1 "" { 1 -1 }',
        # Stopping costs whoever stops, so play runs to the end.
        "centipede": lambda at: (
            f'p "" {at % 2 + 1} {at} "" {{ "stop" "on" }} 1 "" {{ 1 -1 }} '
            + ('t "" 2 "" { 1e6 -1e6 }' if at % 2 else 't "" 3 "" { -1e6 1e6 }')
        ),
    }[kind]
    game = bg.TreeGame(HEAD + "\n".join(map(step, range(depth))) + ' t "" 0')
    assert bg.solve(game).value == depth


def test_numbers_that_grow_along_a_deep_path_are_refused():
    step = 'c "" 1 "" { "stop" 1/1000003 "on" 1000002/1000003 } 0 t "" 1 "" { 1 -1 }\n'
    with pytest.raises(bg.TooLargeError, match="exact numbers grow"):
        bg.solve(bg.TreeGame(HEAD + step * 50_000 + 't "" 0'))


def test_repeated_and_empty_names_are_kept_apart():
    game = bg.TreeGame(
        """EFG 2 R "" { "" "" }
        p "" 1 7 "x" { "a" "a" "a #1" } 0  t "" 0  t "" 0
        p "" 1 9 "x" { "" " b  c " } 0 t "" 0 t "" 0"""
    )
    assert game.players == ("#1", "#2")
    assert {where: list(actions) for where, actions in bg.solve(game).strategies[0].items()} == {
        "x #7": ["a #1'", "a #2", "a #1"],
        "x #9": ["#1", "b c"],
    }


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("+1", 1),
        (".5e1", 5),
        ("1e+2", 100),
        ("5.", 5),
        ("-.5", "-1/2"),
        ("25E-2", "1/4"),
        ("-7/12", "-7/12"),
    ],
)
def test_numbers_are_exact(written, value):
    game = bg.TreeGame(HEAD + f't "" 1 {{ {written} 0 }}')
    assert bg.solve(game).value == Fraction(value)


def test_rounded_probabilities_become_the_simplest_fractions_with_a_notice():
    sevenths = '"a" 0.1428571428571428 "b" 0.4285714285714285 "c" 0.4285714285714285 "d" 0'
    game = bg.TreeGame(HEAD + f'c "" 1 "" {{ {sevenths} }} 0 t "" 1 "" {{ 1 -1 }}' + ' t "" 0' * 3)
    assert bg.solve(game).value == Fraction(1, 7)
    assert game.notices[0].startswith("line 2, column 1: chance probabilities miss 1")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "line 2, column 1: expected a node .*the end of the file"),
        ('t "" 0 t "" 0', "column 8: expected the end of the file"),
        ('t "never closed', "column 3: this quote is never closed"),
        ('t "" 1', "outcome 1 has no payoffs"),
        ('t "" 0 "" { 1 -1 }', "outcome 0 means none"),
        ('t "" 1 "" { 1 }', "needs 2 payoffs"),
        ('t "" 1 "" { 1/0 0 }', "'1/0' divides by zero"),
        *[
            (f't "" 1 "" {{ {n} 0 }}', "is not a number")
            for n in ["inf", "1/-2", "1.5/2", ".", "1e", "--1"]
        ],
        ('t "" 1 "" { 1e999999999999999999999 0 }', "exponent"),
        pytest.param(f't "" 1 "" {{ {"9" * 100_001} 0 }}', "100000 digits", id="long"),
        ('p "" 3 1 "" { "a" } 0 t "" 0', "expected player 1 or 2"),
        ('p "" 1 1 0', "information set 1 has no actions"),
        ('p "" 1 1 "" { } 0', "information set 1 has no actions"),
        ('p "" 1 1 "" { "a" "b" } 0 t "" 0', "expected a node"),
        (
            'p "" 1 1 "" { "a" "b" } 0 t "" 1 "" { 1 -1 }\nt "" 1 "" { 2 -2 }',
            "line 3.*other payoffs at line 2",
        ),
        ('c "" 1 "" { "a" 2 "b" -1 } 0', "negative"),
        ('c "" 1 "" { "a" 1 } 0 c "" 1 "" { "b" 1 } 0', "had other actions"),
    ],
)
def test_a_faulty_tree_is_refused_with_the_place_and_the_cause(body, cause):
    with pytest.raises(bg.InputError, match=cause) as refusal:
        bg.TreeGame(HEAD + body)
    assert str(refusal.value).startswith("line ")


@pytest.mark.parametrize("fork", ['p "" 1 1 "" { "a" "b" }', 'c "" 1 "" { "a" 1 "b" 0 }'])
def test_solving_refuses_a_varying_sum_with_both_places(fork):
    game = bg.TreeGame(HEAD + fork + ' 0 t "" 0\nt "" 1 "" { 2 2 }')
    with pytest.raises(bg.InputError, match=r"to 0 at line 2, .* to 4 at line 3, .*equilibrium"):
        bg.solve(game)


@pytest.mark.parametrize("seed", range(20))
def test_damaged_text_is_solved_or_refused(seed):
    rng, text = random.Random(seed), RandomTree(seed).efg
    refusals = []
    for _ in range(40):
        at = rng.randrange(len(text))
        damaged = text[:at] + rng.choice(["", *'"{}/-.,0e9é\\ ']) + text[at + rng.randint(0, 3) :]
        try:
            bg.equilibrium(bg.TreeGame(damaged))
        except bg.InputError as error:
            refusals.append(str(error))
    assert refusals
    assert all(refusal.startswith("line ") for refusal in refusals)
