"""Expected values come from a separate program that worked in exact fractions."""

from fractions import Fraction

import pytest

import blockgames as bg
import ladder

ODDS_EVENS = {
    1: {(3, 4): "2/3", (5, 6): "3/5", (7, 8): "4/7", (52,): "26/51"},
    2: {
        (5,): "13/20",
        (6,): "3/5",
        (7,): "62/105",
        (8,): "4/7",
        (9,): "95/168",
        (10,): "5/9",
        (52,): "26/51",
    },
    3: {(7, 8): "18/35", (9, 10): "85/168", (11, 12): "83/165", (52,): "10413/20825"},
    4: {
        (9,): "43/84",
        (10,): "85/168",
        (11,): "2333/4620",
        (12,): "83/165",
        (13,): "98/195",
        (14,): "287/572",
        (52,): "10413/20825",
    },
    5: {(11, 12): "463/924", (13, 14): "644/1287", (15, 16): "1502/3003", (52,): "2349061/4698120"},
    6: {
        (13,): "573/1144",
        (14,): "644/1287",
        (15,): "13522/27027",
        (17,): "136173/272272",
        (52,): "2349061/4698120",
    },
}

# Cowan's strategies for 3x3 mod(3), with B's play from 133 corrected.
A = {
    "1 1 2": 2, "1 1 3": 3, "1 2 2": 1, "1 2 3": ["22/54", "25/54", "7/54"],
    "1 3 3": ["19/27", "8/27"], "2 2 3": ["13/27", "14/27"], "2 3 3": 3,
}  # fmt: skip
B = {
    "1 1 2": 1, "1 1 3": ["8/27", "19/27"], "1 2 2": ["14/27", "13/27"],
    "1 2 3": ["7/54", "25/54", "22/54"], "1 3 3": 1, "2 2 3": 3, "2 3 3": 2,
}  # fmt: skip


@pytest.fixture(scope="module")
def mod3():
    return bg.solve(bg.examples.mod3())


@pytest.mark.parametrize(
    ("cards", "hand", "value"),
    [(n, k, value) for k, row in ODDS_EVENS.items() for decks, value in row.items() for n in decks],
)
def test_odds_evens_values(cards, hand, value):
    assert bg.solve(bg.examples.odds_evens(cards, hand)).value == Fraction(value)


@pytest.mark.parametrize(("cards", "rarer"), [(7, "2/3"), (8, "2/3"), (9, "3/4")])
def test_both_players_favour_the_rarer_parity(cards, rarer):
    solution = bg.solve(bg.examples.odds_evens(cards, 3))
    assert solution.is_unique()
    for strategy in solution.strategies:
        assert strategy["EEO"]["O"] == strategy["EOO"]["E"] == Fraction(rarer)


def test_odds_evens_with_five_cards():
    solution = bg.solve(bg.examples.odds_evens(5, 2))
    assert [strategy["E", "O"]["E"] for strategy in solution.strategies] == [Fraction(3, 4)] * 2


def test_odds_evens_with_more_deals_than_machine_words_can_count(tmp_path):
    bg.solve(bg.examples.odds_evens(200, 30)).save(tmp_path / "saved.json")
    assert bg.verify(tmp_path / "saved.json").valid


def test_cowans_corrected_strategies_concede_nothing(mod3):
    assert mod3.value == 0
    assert mod3.is_unique()
    assert mod3.best_reply(A).concedes == mod3.best_reply(B, player="B").concedes == 0


def test_cowans_misprint_concedes_93_in_560(mod3):
    printed = {**B, "1 3 3": 3}
    assert mod3.best_reply(printed, player="B").concedes == Fraction(93, 560)
    assert bg.expected_payoff(mod3.game, A, printed) == Fraction(1, 40)


def test_a_strategy_may_be_a_function(mod3):
    assert mod3.best_reply(max) == mod3.best_reply({h: max(h) for h in mod3.game.hands[0]})


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        ({}, "does not say what to do at 1 1 2"),
        ({**A, "1 1 2": 3}, "at 1 1 2: there is no action 3; the actions are 1, 2"),
        ({**A, "1 1 2": {1: 0.5}}, "add up to 1/2"),
        ({**A, "1 1 2": [2, -1]}, "negative"),
        ({**A, (2, 1, 1): 1}, "gives 1 1 2 twice"),
        ({**A, "1 1 4": 1}, "no hand or set '1 1 4'"),
        ([1, 2], "a mapping, or a function"),
    ],
)
def test_a_faulty_strategy_is_refused(mod3, strategy, cause):
    with pytest.raises(bg.InputError, match=cause):
        mod3.best_reply(strategy)


def test_deals_that_take_too_long_to_count_are_refused():
    with pytest.raises(bg.TooLargeError, match="counts of the deals"):
        bg.examples.odds_evens(1_000_000, 500)


def test_le_her_has_waldegraves_solution():
    solution = bg.solve(bg.examples.le_her())
    receiver, dealer = solution.strategies
    assert solution.value == Fraction(11327, 22100)
    assert receiver.mixed() == {(7,): {"keep": Fraction(5, 8), "swap": Fraction(3, 8)}}
    assert dealer.mixed() == {(8, "keep"): {"keep": Fraction(3, 8), "draw": Fraction(5, 8)}}


def test_chemin_de_fer_has_kemeny_and_snells_solution():
    solution = bg.solve(bg.examples.chemin_de_fer())
    player, banker = solution.strategies
    assert solution.value == Fraction(-679568, 53094899)
    assert (player[5]["draw"], banker[6, "stand"]["draw"]) == (Fraction(9, 11), Fraction(859, 2288))


@pytest.mark.parametrize(
    ("example", "name"),
    [
        (bg.examples.kuhn, "kuhn-7"),
        (bg.examples.leduc, "leduc-4"),
        (bg.examples.liars_dice, "dice-3"),
        (bg.examples.goofspiel, "goof-4"),
        (bg.examples.river, "evenriver-2"),
    ],
)
def test_an_example_is_the_game_of_the_ladder(example, name):
    """A player who picks evenly makes every payoff and every information set count."""
    found = []
    for game in example(int(name.split("-")[1])), bg.TreeGame(ladder.efg(name)):
        solution = bg.solve(game, refine=False)
        evens = [{at: [1 / len(d)] * len(d) for at, d in s.items()} for s in solution.strategies]
        conceded = [solution.best_reply(own, player=p).concedes for p, own in enumerate(evens)]
        found.append((solution.value, conceded, game.form.operator.shape))
    assert found[0] == found[1]


@pytest.mark.parametrize(
    ("example", "size"),
    [("kuhn", 1), ("leduc", 1.5), ("liars_dice", 9), ("goofspiel", 7), ("river", 14)],
)
def test_a_size_out_of_range_is_refused(example, size):
    with pytest.raises(bg.InputError, match="must be"):
        getattr(bg.examples, example)(size)
