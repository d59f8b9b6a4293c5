"""Truscott's figures come from separate programs; the others are checked by playing the cards."""

import csv
import random
from fractions import Fraction
from pathlib import Path

import pytest

import blockgames as bg
import card_play
from blockgames import endings
from blockgames.endings.sweeps import distinct_dummies

HALF, ONE_DEAL = Fraction(1, 2), Fraction(1, 1680)


@pytest.fixture(scope="module")
def real():
    return endings.Ending().solve()


@pytest.fixture(scope="module")
def block():
    return endings.Ending().solve("block")


def test_truscotts_values(real, block):
    assert endings.Ending().double_dummy() == Fraction(3049, 1680)
    assert block.value == block.lower == block.upper == Fraction(1013, 560)
    assert real.value == real.lower == real.upper == Fraction(1481, 840)
    assert endings.Ending("K53").solve("block").value == Fraction(709, 420)


def test_the_block_model_is_an_ordinary_block_game(tmp_path):
    game = endings.Ending().block_game()
    assert tuple(map(len, game.hands)) == (84, 84)
    # On the queen, South's king takes two tricks and his nine three.
    assert [3 - won for won in game.block("QJ4", "KT9").payoffs[0][::2]] == [2, 3]
    bg.solve(game).save(tmp_path / "block.json")
    assert bg.load(tmp_path / "block.json").value == 3 - Fraction(1013, 560)


def test_in_the_block_model_either_honour_will_do(block):
    leads = block.leads("qj4")
    assert [(lead.card, lead.outer) for lead in leads] == [
        ("Q", (0, 1)),
        ("J", (0, 1)),
        ("4", (0, 0)),
    ]
    assert all(lead.inner == lead.outer for lead in leads)
    assert leads[0].tricks == leads[1].tricks == Fraction(33, 20)


def test_in_the_real_game_the_queen_is_optimal_and_the_jack_never(real):
    queen, jack, four = real.leads("QJ4")
    assert (queen.outer, jack.outer, four.outer) == ((0, 1), (0, 0), (0, 1))
    assert (queen.inner, jack.inner, four.inner) == ((HALF, 1), (0, 0), (0, HALF))
    assert queen.tricks == four.tricks == Fraction(33, 20)


def test_souths_answers_to_the_queen(real):
    played = {d.holding: d.cards for d in real.answers("QJ4") if d.played == "Q"}
    assert len(played) == 20
    assert [played[hand] for hand in ("KT9", "KT8", "KT7")] == [{"K": 1}, {"8": 1}, {"7": 1}]


def test_what_policies_cost(real, block):
    assert real.cost({"QJ4": "QJ"}) == (HALF * ONE_DEAL,) * 2
    assert block.cost({"QJ4": "QJ"}) == (0, 0)
    assert block.cost({"4 J Q": {"q": "2/3", 4: "1/3"}}) == (ONE_DEAL / 3,) * 2


@pytest.mark.slow
def test_what_always_leading_one_card_costs(real):
    assert real.cost({"QJ4": "Q"}) == (0, 0)
    assert real.cost({"QJ4": "J"}) == (ONE_DEAL, ONE_DEAL)
    assert real.cost({"QJ4": "4"}) == (0, HALF * ONE_DEAL)


def test_both_bounds_hold_with_all_twelve_cards(real):
    weights = dict.fromkeys(card_play.deals("A53", "2"), 1)
    assert card_play.Strategies(real).bounds(weights) == (real.lower, real.upper)


@pytest.mark.parametrize(
    ("dummy", "gone"),
    [("KT2", "A")]
    + [
        pytest.param(*pair, marks=pytest.mark.slow)
        for pair in [("AJ8", "2"), ("432", "9"), ("Q96", "K"), ("J75", "6")]
    ],
)
def test_other_endings_with_random_weights(dummy, gone):
    chance = random.Random(dummy)
    weights = {deal: chance.randint(1, 9) for deal in card_play.deals(dummy, gone)}
    # A tenth of the deals keeps this quick, and those that share East's hand keep it hard.
    easts = chance.sample(sorted({deal[0] for deal in weights}), 9)
    weights = {deal: weight for deal, weight in weights.items() if deal[0] in easts}
    ending = endings.Ending(dummy, gone, weights=lambda *hands: weights.get((*hands, dummy), 0))
    solution = ending.solve()
    assert card_play.Strategies(solution).bounds(weights) == (solution.lower, solution.upper)
    face_up = sum(weight * card_play.double_dummy(deal) for deal, weight in weights.items())
    assert ending.double_dummy() == Fraction(face_up, sum(weights.values()))
    assert solution.lower <= ending.solve("block").value


def test_bounds_that_do_not_meet():
    solution = endings.Ending("KT5").solve()
    assert (solution.value, solution.lower, solution.upper) == (
        None,
        3074 * ONE_DEAL,
        3075 * ONE_DEAL,
    )
    for lead in solution.leads("AQ4"):
        assert lead.inner is None
        assert lead.outer.least <= lead.probability <= lead.outer.most
    assert min(lead.outer.most for lead in solution.leads("AQ4")) < 1


def test_only_the_order_of_the_cards_matters(block):
    assert endings.Ending("k42", "a").solve("block").value == block.value
    assert endings.Ending("a, 10, 3").dummy == "AT3"


def test_conditions_multiply():
    def weigh(east, south, west):
        return (
            (3 if "K" in east else 1)
            * (HALF if "K" in east and "T" in west else 1)
            * ("Q" not in south or "J" not in south)
        )

    by_rules = endings.Ending(weights={"East K": 3, "w:10, e:k": "50%", "south QJ": 0})
    by_function = endings.Ending(weights=weigh)
    assert by_rules.deals == by_function.deals == 1680 - 140
    assert by_rules.block_game() == by_function.block_game()


def test_a_single_deal_is_played_double_dummy():
    ending = endings.Ending(weights=lambda *hands: hands == ("QJ4", "KT9", "876"))
    assert ending.solve().value == ending.solve("block").value == ending.double_dummy() == 3
    assert [lead.inner for lead in ending.solve().leads("QJ4")] == [(0, 1)] * 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: endings.Ending("AA3"), "the A is there twice"),
        (lambda: endings.Ending("T103"), "the T is there twice"),
        (lambda: endings.Ending("Axx"), "'X' in 'Axx' is not a card"),
        (lambda: endings.Ending("A5"), "give 3 cards, not 2"),
        (lambda: endings.Ending("A52"), "both in dummy and gone"),
        (lambda: endings.Ending().solve("exact"), "'real' or 'block'"),
        (lambda: endings.Ending(weights={"K": 1}), "name a seat"),
        (lambda: endings.Ending(weights={"east A": 1}), "the A is in dummy"),
        (lambda: endings.Ending(weights={"east K west K": 1}), "in two hands"),
        (lambda: endings.Ending(weights={"east K": -1}), "negative"),
        (lambda: endings.Ending(weights=lambda *_: 0), "no possible deal"),
        (lambda: endings.Ending(weights={"east K": "1e12"}), "times another"),
        (lambda: endings.Ending(weights={"east K": "1e90"}), "40 digits"),
        (lambda: endings.Ending(weights={"east Q": 0}).solve("block").leads("QJ4"), "never holds"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(bg.InputError, match=message):
        call()


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ({"QJ4": "K"}, "not one of the cards"),
        ({"QJ4": {"Q": 0.3}}, "add up"),
        ("QJ", "maps holdings"),
    ],
)
def test_bad_policies(block, policy, message):
    with pytest.raises(bg.InputError, match=message):
        block.cost(policy)


def swept():
    with (Path(__file__).parents[2] / "docs" / "bridge" / "endings.csv").open() as file:
        return {row.pop("dummy"): [*map(Fraction, row.values())] for row in csv.DictReader(file)}


def test_the_table_of_endings_is_what_the_docs_say():
    assert list(swept()) == distinct_dummies()
    gaps = {dummy: upper - lower for dummy, (_, _, lower, upper) in swept().items()}
    assert (len(gaps), sum(gap == 0 for gap in gaps.values())) == (120, 84)
    assert (min(gaps.values()), max(gaps.values())) == (0, Fraction(1, 32))


@pytest.mark.parametrize(("dummy", "kind"), [("A53", "A65"), ("KQ3", "KQ5"), ("543", "765")])
def test_equal_cards_in_dummy_give_equal_endings(dummy, kind):
    face_up, block, _, _ = swept()[kind]
    ending = endings.Ending(dummy)
    assert (ending.double_dummy(), ending.solve("block").value) == (face_up, block)
