import pickle
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import blockgames as bg


def random_rules(seed, sees_action):
    """A small game's arguments. Payoffs take few values, so that ties are common."""
    rng = random.Random(seed)
    table = cache(lambda *_: rng.choice([-1, 0, 0, 1, Fraction(1, 2)]))
    some = cache(lambda *_: rng.sample("xyz", rng.randint(1, 2)))
    rules = {
        "deck": list(rng.choice(["aabb", "aaab", "aaabb", "abc"])),
        "hand_size": rng.choice([(1, 1), (1, 2), (2, 1), (1, 0)]),
        "actions": some,
        "payoff": table,
    }
    if sees_action:
        return {**rules, "replies": some}
    return {**rules, "second_actions": lambda hand: some(hand, None)}


def physical_deals(deck, hand_size):
    return [
        (tuple(deck[at] for at in own), tuple(deck[at] for at in other))
        for own in combinations(range(len(deck)), hand_size[0])
        for other in combinations(sorted({*range(len(deck))} - {*own}), hand_size[1])
    ]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("sees_action", [False, True])
def test_the_solution_is_an_equilibrium_over_physical_deals(seed, sees_action, tmp_path):
    rules = random_rules(seed, sees_action)
    game, deals = bg.BlockGame(**rules), physical_deals(rules["deck"], rules["hand_size"])
    solution = bg.solve(game)
    mine, theirs = solution.strategies

    def payoff(first, second):
        total = sum(
            p * q * rules["payoff"](own, a, other, b)
            for own, other in deals
            for a, p in first[own].items()
            for b, q in second[(other, a) if sees_action else other].items()
        )
        return Fraction(total, len(deals))

    def pure(strategy):
        for choices in product(*strategy.values()):
            yield {where: {action: 1} for where, action in zip(strategy, choices, strict=True)}

    assert max(payoff(first, theirs) for first in pure(mine)) == solution.value
    assert min(payoff(mine, second) for second in pure(theirs)) == solution.value
    assert bg.solve(bg.normal_form(game)).value == solution.value

    for player, sharp in product((0, 1), (False, True)):
        for where, kept in bg.dominance(game, sharp=sharp)[player].items():
            for action in solution.strategies[player][where].keys() - set(kept):
                assert solution.probability_range(where, action, player=player) == (0, 0)

    chances = Counter(deals)
    for where in theirs:
        hand, seen = where if sees_action else (where, None)
        weighted = [
            (chances[own, hand] * p, own, a)
            for own in mine
            for a, p in mine[own].items()
            if seen in (a, None) and chances[own, hand] * p
        ]
        assert (where in solution.unreached[1]) == (not weighted)
        if weighted:
            reach = sum(weight for weight, _, _ in weighted)
            assert solution.action_values(where, player=1) == {
                b: -sum(w * rules["payoff"](own, a, hand, b) for w, own, a in weighted) / reach
                for b in theirs[where]
            }

    solution.save(tmp_path / "saved.json")
    assert bg.verify(tmp_path / "saved.json").certificate == solution.certificate
    assert bg.load(tmp_path / "saved.json") == solution
    bg.write_efg(game, tmp_path / "game.efg")
    assert bg.solve(bg.read_game(tmp_path / "game.efg")).value == solution.value


def test_cowans_arrays_give_the_same_game():
    game = bg.examples.mod3()
    blocks = [
        [game.block(h, g).payoffs if p else None for g, p in zip(game.hands[1], row, strict=True)]
        for h, row in zip(game.hands[0], game.probabilities, strict=True)
    ]
    solution = bg.solve(bg.BlockGame.from_blocks(game.hands, game.probabilities, blocks))
    assert list(solution.strategies[0][3, 2, 1].values()) == [Fraction(n, 54) for n in (22, 25, 7)]


def test_seeing_the_action_changes_the_value():
    arrays = ([["h"], ["g", "never"]], [[1, 0]], [[np.eye(2), None]])
    assert bg.solve(bg.BlockGame.from_blocks(*arrays)).value == Fraction(1, 2)
    assert bg.solve(bg.BlockGame.from_blocks(*arrays)).unreached[1] == {"never"}
    solution = bg.solve(bg.BlockGame.from_blocks(*arrays, sees_action=True))
    assert solution.value == 0
    assert solution.strategies[1]["g", 0] == {0: 0, 1: 1}


def test_replies_may_depend_on_the_action_seen():
    game = bg.BlockGame(
        ["K", "Q"], 1, ["bet", "check"], lambda *_: 1,
        replies=lambda _hand, seen: ["call", "fold"] if seen == "bet" else ["show"],
    )  # fmt: skip
    block = game.block("K", ["Q"])
    assert block.columns == ("call", "fold", "show")
    assert block.payoffs == ((1, 1, None), (None, None, 1))


def test_a_hand_is_never_mistaken_for_another():
    game = bg.BlockGame(dict.fromkeys(range(1, 13), 2), 2, ["x"], lambda *_: 0)
    for given in ["12", {1: 2, 2: 0}]:
        with pytest.raises(bg.InputError, match="there is no hand"):
            game.block(given, (3, 4))


def test_labels_come_back_from_a_file_as_they_were(tmp_path):
    labels = [1, "one", 2.5, Fraction(1, 3), (1, ("a", None)), bg.Hand("xy"), np.int64(7)]
    solution = bg.solve(bg.MatrixGame(np.eye(8), rows=[*labels, frozenset()]))
    solution.save(tmp_path / "saved.json")
    assert bg.load(tmp_path / "saved.json").game.rows == (*labels, "frozenset()")


def test_a_game_made_with_lambdas_can_be_sent_to_another_process():
    solution = bg.solve(bg.examples.odds_evens())
    assert solution.is_unique()
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_names_stay_text_in_a_spreadsheet_and_a_page(tmp_path):
    solution = bg.solve(bg.MatrixGame(np.eye(3), rows=["=1+1", "<b>", -2]))
    solution.write_csv(tmp_path / "ways.csv")
    lines = (tmp_path / "ways.csv").read_text().splitlines()
    assert [line.split(",")[2] for line in lines[1:4]] == ["'=1+1", "<b>", "-2"]
    assert "&lt;b&gt;" in solution._repr_html_()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"deck": {"a": -1}}, "copies of a must be at least 0"),
        ({"deck": 5}, "a deck maps"),
        ({"deck": "J Q K"}, "not a text"),
        ({"replies": lambda *_: "show"}, "should be a list, not 'show'"),
        ({"deck": [1, "1", 2]}, "both called 1"),
        ({"hand_size": 3}, "deck of 4 cannot give hands of 3 and 3"),
        ({"actions": lambda hand: []}, "a has no action"),
        ({"actions": [[1]]}, "hashable"),
        (
            {"payoff": lambda *_: None},
            "the payoff of x with a against x with a: None is not a number",
        ),
        ({"replies": "x", "second_actions": "x"}, "not both"),
        ({"players": "AB"}, "two different names"),
        ({"deck": range(52), "hand_size": 13}, "pairs of hands"),
        ({"actions": range(5000)}, "payoffs, over"),
    ],
)
def test_bad_rules_are_refused(change, cause):
    rules = {"deck": [*"aabb"], "hand_size": 1, "actions": [*"xy"], "payoff": lambda *_: 0}
    with pytest.raises(bg.InputError, match=cause):
        bg.BlockGame(**{**rules, **change})


@pytest.mark.parametrize(
    ("probabilities", "blocks", "cause"),
    [
        ([[0.5, 0.4]], [[[[1]], [[1]]]], "add up to 9/10"),
        ([[1 / 3, 1 / 3 + 1 / 3]], [[[[1]], [[1]]]], "write fractions"),
        ([[1]], [[[[1]], [[1]]]], "chances of h should have 2 entries"),
        ([[0.5, 0.5]], [[[[1]], None]], "block of h and g should be a list"),
        ([[0.5, 0.5]], [[[[1]], [[1], [2]]]], "block of h and f should have 2 entries"),
        ([[0.5, 0.5]], [[[[1], [1, 2]], [[1], [2]]]], "block of h and f: row 1 should have 1"),
    ],
)
def test_arrays_of_the_wrong_shape_are_refused(probabilities, blocks, cause):
    with pytest.raises(bg.InputError, match=cause):
        bg.BlockGame.from_blocks([["h"], ["f", "g"]], probabilities, blocks)
