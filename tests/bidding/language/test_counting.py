"""Counts, sums, extremes, partly fixed shapes and the prelude's tricks, against real hands."""

import random
from fractions import Fraction
from math import comb, prod

import pytest

from blockgames import bidding
from real_hands import lengths, random_deal

CHANCE = random.Random(22)
HANDS = [hand for _ in range(1000) for hand in random_deal(CHANCE)]
QUICK = {"AK": 2, "AKQ": 2, "AQ": 1.5, "A": 1, "KQ": 1, "K": 0.5}
PLAYING = {"AKQJ": 3, "AKQ": 3, "AKJ": 2.5, "AQJ": 2.5, "AK": 2, "KQJ": 2, "AQ": 1.5, "KQ": 1.5}
PLAYING |= {"AJ": 1, "A": 1, "KJ": 1, "QJ": 1, "K": 0.5, "Q": 0.5}


def among(cards, suit):
    return "".join(card for card in suit if card in cards)


def quick(suit):
    return 0 if suit == "K" else QUICK.get(among("AKQ", suit), 0)


def playing(suit):
    return quick(suit) if len(suit) < 3 else PLAYING.get(among("AKQJ", suit), 0) + len(suit) - 3


def stops(suit):
    return any(card in suit and len(suit) > guards for guards, card in enumerate("AKQJ"))


def points(suit):
    return sum("JQKA".find(card) + 1 for card in suit)


NUMBERS = {
    "quick_tricks": lambda suits: sum(map(quick, suits)),
    "playing_tricks": lambda suits: sum(map(playing, suits)),
    "keycards(H)": lambda suits: "".join(suits).count("A") + ("K" in suits[1]),
    "count(s in suits: stopper(s))": lambda suits: sum(map(stops, suits)),
    "count(4+ S, 4+ H, 12+ hcp)": lambda s: (
        (len(s[0]) > 3) + (len(s[1]) > 3) + (points("".join(s)) > 11)
    ),
    "count(n in 1..4: aces >= n)": lambda suits: "".join(suits).count("A"),
    "sum(s in majors: hcp(s) + s)": lambda suits: sum(points(s) + len(s) for s in suits[:2]),
    "sum(minors)": lambda suits: len(suits[2] + suits[3]),
    "max(majors) - min(D, C)": lambda s: max(map(len, s[:2])) - min(map(len, s[2:])),
    "max(s in suits: hcp(s))": lambda suits: max(map(points, suits)),
    "min(hcp, 12) + 1.5 * aces": lambda s: (
        min(points("".join(s)), 12) + 1.5 * "".join(s).count("A")
    ),
}


@pytest.mark.parametrize("number", NUMBERS)
def test_a_number_has_the_value_that_the_cards_give(number):
    by_value = {}
    for hand in HANDS:
        by_value.setdefault(Fraction(NUMBERS[number](hand.suits)), []).append(hand)
    assert len(by_value) > 3
    for value, hands in by_value.items():
        own = bidding.hands(f"{number} + 20 = {float(value + 20):g}")
        assert all(hand in own for hand in hands)


def test_halves_have_two_spellings():
    assert bidding.hands("2½+ quick_tricks") == bidding.hands("quick_tricks > 2")
    assert bidding.hands("1.5-2.5 quick_tricks") == bidding.hands("1½..2½ quick_tricks")


@pytest.mark.parametrize(
    ("written", "shapes"),
    [
        ("5(431)", {"5431", "5413", "5341", "5314", "5143", "5134"}),
        ("(54)22", {"5422", "4522"}),
        ("(54)(31)", {"5431", "4531", "5413", "4513"}),
        ("shape(4=4=(41))", {"4441", "4414"}),
        ("shape(44(50), 3(55)0)", {"4450", "4405", "3550"}),
    ],
)
def test_brackets_let_some_suits_change_places(written, shapes):
    own = bidding.hands(written)
    assert own.count == sum(prod(comb(13, int(n)) for n in shape) for shape in shapes)
    assert all((hand in own) == ("".join(map(str, lengths(hand))) in shapes) for hand in HANDS)


def test_a_system_may_keep_the_new_names_for_itself():
    system = bidding.System("""
        let count(s) = s + 1
        let sum = hcp
        let alternative = 5+ S
        let keycards = aces
        let with = S
        let north = 1 alternative_king
        let alternative_king = kings(H)
        table opening:
          use remove when alternative, count(S) = 6, sum >= 12, 1+ keycards, 4+ playing_tricks
        table remove:
          1S 5 with, north
    """)
    assert bidding.System(
        "let alternative = C\ntable opening:\n1C 5 alternative alternative"
    ).rules()
    assert system.bid("AKQ72.K5.T98.J63").call == "1S"
