"""Bridge words. Each phrase is read back into the language, and must hold for the whole set."""

import random
import re

import pytest

from blockgames import bidding

SUITS = {"spade": "S", "heart": "H", "diamond": "D", "club": "C"}
NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
SUIT = "(?:spade|heart|diamond|club)s?"
AMOUNT = r"(?:at most )?[-+\d½]+(?:(?:;| or) [-+\d½]+)*"
PLAIN = {
    "balanced": "balanced",
    "unbalanced": "unbalanced",
    "balanced or nearly so": "semibalanced",
    "no singleton or void": "min(suits) >= 2",
    "a singleton or void": "min(suits) <= 1",
    "a singleton but no void": "min(suits) = 1",
    "no void": "min(suits) >= 1",
    "a void": "min(suits) = 0",
    "three-suited": "nth_longest(3) = 4",
    "not 4-3-3-3": "not shape(4333)",
    "two suits of five cards or more": "nth_longest(2) >= 5",
    "two suits of four cards or more": "nth_longest(2) >= 4",
    "no second suit of five cards": "nth_longest(2) < 5",
    "no second suit of four cards": "nth_longest(2) < 4",
    "any hand": "any",
    "nothing more shown": "any",
    "nothing definite": "any",
    "no better call": "any",
}


def suits_in(text):
    named = [SUITS[name.rstrip("s")] for name in re.findall(SUIT, text)]
    if "outside" in text:
        return [suit for suit in "SHDC" if suit not in named]
    return named or list("SH" if "major" in text else "DC" if "minor" in text else "SHDC")


def amount(text, number):
    if text.startswith("at most"):
        return f"{number} <= {text.split()[-1]}"
    ranges = re.split("; | or ", text)
    return " or ".join(
        f"{own} {number}" if re.search("[-+]", own) else f"{number} = {own}" for own in ranges
    )


def number_of(unit):
    """What a unit such as `of the top four spades` counts."""
    suit = suits_in(unit)[0]
    if top := re.search(r"top (\w+)", unit):
        n = NUMBERS[top[1]]
        longest = f"count(n in 1..{n}: some(s in suits: longest(s), top{n}(s) >= n))"
        return longest if "longest" in unit else f"top{n}({suit})"
    for pattern, number in [
        ("points with length", "points"),
        ("points in support of .*", f"support_points({suit})"),
        ("HCP in .*", f"hcp({suit})"),
        ("HCP", "hcp"),
        ("keycards? for .*", f"keycards({suit})"),
        ("suits? stopped", "count(s in suits: stopper(s))"),
        (SUIT, suit),
    ]:
        if re.fullmatch(pattern, unit):
            return number
    return unit.rstrip("s").replace(" ", "_") + "s"


def of_each_suit(phrase):
    for pattern, test in [
        ("stoppers? in", "stopper({s})"),
        ("controls? in", "(top2({s}) >= 1 or {s} <= 1)"),
        ("ace or king of", "top2({s}) >= 1"),
        ("AKQ of", "top3({s}) = 3"),
        *((f"{SUIT} {card}", f"{card}s({{s}}) = 1") for card in ("ace", "king", "queen")),
    ]:
        if re.search(pattern, phrase):
            sign = "not " * phrase.startswith("no")
            return ", ".join(sign + test.format(s=suit) for suit in suits_in(phrase))
    return None


def of_shape(phrase):
    suits = suits_in(phrase)
    if card := re.match(r"(no|an?) (\w+)-card( or longer)?", phrase):
        relation = "=" if card[1] != "no" and not card[3] else ">="
        return (
            "not " * (card[1] == "no")
            + f"some(s in {' '.join(suits)}: s {relation} {NUMBERS[card[2]]})"
        )
    if pair := re.match(r"not (\d)-(\d) or longer", phrase):
        return f"not (max({', '.join(suits)}) >= {pair[1]}, min({', '.join(suits)}) >= {pair[2]})"
    if re.match(r"\d+([-=]\d+){3}", phrase):
        return f"shape({', '.join(re.split('; | or ', phrase))})"
    if phrase.startswith(("more", "at least as")):
        return f"{suits[0]} {'>' if phrase[0] == 'm' else '>='} {suits[1]}"
    if phrase.startswith("no suit longer"):
        return f"longest({suits[0]})"
    return f"{suits[0]} > nth_longest(2)" if phrase.endswith("longest") else None


def read(phrase):
    phrase = re.sub(r" \(.*\)", "", phrase)
    if phrase in PLAIN or phrase.startswith(("usually", "seldom")):
        return PLAIN.get(phrase, "any")
    if phrase.endswith("if balanced"):
        return f"unbalanced or {amount(re.match(AMOUNT, phrase)[0], 'hcp')}"
    if condition := of_shape(phrase) or of_each_suit(phrase):
        return condition
    if none := re.fullmatch("(?:no|none) (.*)", phrase):
        return f"{number_of(none[1])} = 0"
    counted = re.fullmatch(f"({AMOUNT}) (.*)", phrase)
    assert counted, phrase
    return amount(counted[1], number_of(counted[2]))


def in_the_language(words):
    def case(text):
        # The commas of a list of three do not end a phrase.
        text = re.sub(rf"(?<![-+\d] )\b({SUIT}), (?={SUIT} (or|and) |{SUIT},)", r"\1; ", text)
        text = re.sub(r"(\d), (?=[-=+\d]+(,| or) )", r"\1; ", text)
        return ", ".join(f"({read(phrase)})" for phrase in text.split(", "))

    return " or ".join(f"({case(text)})" for text in words.split("; or "))


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("12-14 hcp, balanced, S < 4, H < 4", "12-14 HCP, balanced, no four-card major"),
        ("6-10 hcp, 6 H, top3(H) >= 2", "6-10 HCP, 6 hearts, 2+ of the top three hearts"),
        ("12-14 hcp or 18-19 hcp, balanced", "12-14 or 18-19 HCP, balanced"),
        ("11-15 hcp, shape(4=4=1=4, 4=4=0=5)", "11-15 HCP, 4=4=0=5 or 4=4=1=4"),
        ("16+ hcp", "16+ HCP"),
        ("keycards(S) = 1 or keycards(S) = 4", "1 or 4 keycards for spades"),
        ("stopper(H), stopper(C)", "stoppers in hearts and clubs"),
        ("count(s in suits: stopper(s)) = 3", "3 suits stopped"),
        ("13+ points, 5+ S", "13+ points with length, 5+ spades"),
        (
            "(6-10 hcp, 6 S or 6 H) or (20-21 hcp, balanced)",
            "6-10 HCP, a six-card major; or 20-21 HCP, balanced",
        ),
        ("(5+ S, 5+ H) or (5+ D, 5+ C)", "5+ spades, 5+ hearts; or 5+ diamonds, 5+ clubs"),
        (
            "(12-14 hcp, balanced) or 18+ hcp or (15+ hcp, 5+ C)",
            "12-14 HCP, balanced; or 15-17 HCP, 5+ clubs; or 18+ HCP",
        ),
        (
            "6-10 hcp, some(s in majors: 6 s, longest(s), top3(s) >= 2)",
            "6-10 HCP, a six-card major, 2+ of the top three in the longest suit",
        ),
        ("any", "any hand"),
        ("38+ hcp", "no hand"),
    ],
)
def test_a_set_in_words(condition, words):
    assert bidding.hands(condition).describe() == words


def test_what_is_given_is_left_out():
    notrump = bidding.hands("15-17 hcp, balanced")
    assert bidding.hands("S < 4, H < 4").describe(notrump) == "no four-card major"
    assert bidding.hands("10+ hcp").describe(notrump) == "nothing more shown"


@pytest.mark.parametrize(
    "auction",
    ["", "1S 2D", "2S P 2N P"]
    + [
        pytest.param(a, marks=pytest.mark.slow)
        for a in ("1H P", "1N", "1D P 1S P", "1C P 1H P 1N P")
    ],
)
def test_every_phrase_holds_for_every_hand_that_makes_the_call(auction):
    sayc = bidding.System.load("sayc")
    for following in bidding.explain(sayc, auction, opponents=sayc).next_calls:
        meaning = bidding.explain(sayc, f"{auction} {following.call}").meanings[-1]
        said = bidding.hands(" or ".join(in_the_language(s.words) for s in meaning.senses))
        assert (said & meaning.hands).count == meaning.hands.count, meaning.senses


@pytest.mark.parametrize("seed", range(3))
def test_every_phrase_holds_for_sets_made_at_random(seed):
    chance = random.Random(seed)
    parts = ["stopper({s})", "top3({s}) >= 2", "{n}+ {s}", "{s} <= {n}", "{n} {s}", "aces = {m}"]
    parts += ["hcp >= {p}", "hcp <= {p}", "balanced", "points >= {p}", "losers <= {n}", "H > {s}"]

    def part():
        numbers = {"n": chance.randint(2, 6), "m": chance.randint(0, 3), "p": chance.randint(5, 18)}
        return chance.choice(parts).format(s=chance.choice("SHDC"), **numbers)

    for _ in range(6):
        hands = bidding.hands(f"{part()}, ({part()}, {part()}) or ({part()}, {part()})")
        if hands.count:
            assert hands & bidding.hands(in_the_language(hands.describe())) == hands, (
                hands.describe()
            )


def test_a_call_with_several_meanings_gets_each():
    system = bidding.System("""
        table opening:
          2D for s in majors: 6-10 hcp, 6 s  "weak"
          2D 20-21 hcp, balanced  "strong"
          2D 22-23 hcp, balanced  "strong"
          2D 17-24 hcp, shape(4441)
    """)
    assert list(map(str, system.describe("2D"))) == [
        "6-10 HCP, a six-card major (weak)",
        "20-23 HCP, balanced (strong)",
        "17-24 HCP, 4-4-4-1",
    ]
    assert system.describe("2H") == ()
