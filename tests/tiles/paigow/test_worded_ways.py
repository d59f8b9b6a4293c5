"""Each rule is checked against a plain function, on every hand."""

import re
from itertools import permutations
from pathlib import Path

import pytest

import blockgames as bg

GAME = bg.PaiGow()
STORED = Path(__file__).parents[2] / "data" / "rules-v1.way"
HANDS = {hand: hand.settings for hand in GAME.settings()}
SCORES = {duo: GAME.score(duo) for duo in {d for own in HANDS.values() for s in own for d in s}}
TEEN_OR_DAY = "12 2"


@pytest.fixture
def read(tmp_path):
    def read(*lines, name="my.way", encoding="utf-8", end="\n"):
        (tmp_path / name).write_bytes(end.join(lines).encode(encoding))
        return GAME.way(tmp_path / name)

    return read


@pytest.mark.parametrize(
    ("name", "split", "fingerprint"),
    [
        ("foxwoods", False, "c7d0f559ecfaec53"),
        ("foxwoods", True, "c4e400b6f71d5c8f"),
        ("jb-easy", False, "ae0b3e2c92f4bc16"),
        ("jb-easy", True, "ce2d955564a8d700"),
        ("best-low", False, "27dada1c932ce238"),
        ("best-low", True, "6a4f5303fe5ad1f0"),
        ("best-high", False, "9c8a7599d2da0bd3"),
        ("best-high", True, "fe62fc3395f00f1c"),
    ],
)
def test_the_built_in_ways_set_every_hand_as_the_release_did(name, split, fingerprint):
    way = bg.PaiGow(split_gee_joon=split).way(name)
    assert way.fingerprint.startswith(fingerprint)
    assert all(rule.hands for rule in way.rules)
    assert sum(rule.chance for rule in way.rules) == 1


def test_a_file_of_version_1_keeps_its_meaning():
    assert GAME.way(STORED).fingerprint.startswith("108ac21bbd4af37e")


def ranks(setting):
    return SCORES[setting.high], SCORES[setting.low]


def low_first(setting):
    return ranks(setting)[::-1]


def points(setting):
    return setting.low.points, setting.high.points


def total(setting):
    return sum(points(setting))


def has(tiles, *wanted):
    orders = permutations(tiles, len(wanted))
    return any(all(t in w.split() for t, w in zip(o, wanted, strict=True)) for o in orders)


def best_low(own):
    return max(own, key=low_first)


def best_high(own):
    return max(own, key=ranks)


def high_if(test):
    return lambda hand, own: [best_high(own)] if test(hand, best_high(own), own) else []


def split_of(codes, test):
    def fitting(hand, own):
        kept = best_high(own)
        is_one = kept.high.points == 12 > kept.low.points and kept.high[0] in codes.split()
        return [s for s in own if is_one and s != kept and test(kept.low, s)]

    return fitting


def best_of_kind(*kinds):
    def fitting(hand, own):
        found = [(SCORES[duo], low_first(s), s) for s in own for duo in s if duo.kind in kinds]
        return [max(found)[-1]] if found else []

    return fitting


def where(test):
    return lambda hand, own: [s for s in own if test(hand, s, own)]


def either(test):
    return where(lambda _, s, own: test(s.high, s.low) or test(s.low, s.high))


MEANINGS = {
    "play the only way": lambda hand, _: [] if hand.undominated[1:] else hand.undominated,
    "play the middle way": lambda hand, _: hand.undominated[1:-1],
    "keep two pairs": where(lambda h, s, _: s.low.points == 12),
    "keep 4s and Teens": either(lambda a, _: a.points == 12 and has(a, "H4 L4 12")),
    "keep any pair with 9": where(lambda h, s, _: s.high.points == 12 and "9" in s.low),
    "keep 6s without 6 or 7": either(
        lambda a, b: a.points == 12 and has(a, "H6 L6") and not has(b, "H6 L6 H7 L7")
    ),
    "split 8s to make 7-9 or better": split_of(
        "H8 L8", lambda _, s: s.low.points >= 7 and s.high.points >= 9
    ),
    "keep 8s with a pair": either(lambda a, b: a.points == b.points == 12 and has(a, "H8 L8")),
    "split 8s to make 8/8": split_of("H8 L8", lambda _, s: points(s) == (8, 8)),
    "split 2s and 12s to make Gong": split_of(TEEN_OR_DAY, lambda _, s: 10 in points(s)),
    "split 6s with 6": split_of("H6 L6", lambda rest, _: has(rest, "H6 L6")),
    "split 9s with any two of 2, 10 and 12": split_of(
        "9", lambda rest, _: has(rest, *["2 H10 L10 12"] * 2)
    ),
    "play Gong": best_of_kind("Gong"),
    "play Wong or High Nine": best_of_kind("High Nine", "Wong"),
    "play 5-7 or 6-7": where(lambda h, s, _: points(s) in ((5, 7), (6, 7))),
    "play 2-2 or Gong/3 or better": where(
        lambda h, s, _: points(s) == (2, 2) or (s.low.points >= 3 and s.high.points >= 10)
    ),
    "play H4+5 with 4": either(lambda a, b: a == ("H4", "5") and has(b, "H4 L4")),
    "play H10+(7 or 9) / L10+H6": either(
        lambda a, b: has(a, "H10", "H7 L7 9") and has(b, "L10", "H6")
    ),
    "holding 9 but no 8 and no pair, best high": high_if(
        lambda h, s, _: "9" in h and not has(h, "H8 L8") and len({*h}) == 4
    ),
    "best high unless with 9 and 11": high_if(lambda h, s, _: not has(h, "9", "11")),
    "best high if the high is 9 or below 5": high_if(lambda h, s, _: not 5 <= s.high.points != 9),
    "best high with 9, 11 and (2 or 12)": high_if(lambda h, s, _: has(h, "9", "11", TEEN_OR_DAY)),
    "best high with 9 and (4, 5 or GJ)": high_if(lambda h, s, _: has(h, "9", "H4 L4 5 GJ")),
    "best high with 8 and 8": high_if(lambda h, s, _: has(h, "H8 L8", "H8 L8")),
    "best high without a pair": high_if(lambda h, s, _: len({*h}) == 4),
    "best high with Day in the low": high_if(lambda h, s, _: "2" in s.low),
    "best high if the low is 2 or less": high_if(lambda h, s, _: s.low.points <= 2),
    "best high if the high is above 8": high_if(lambda h, s, _: s.high.points > 8),
    "best high if the high is not 3-6": high_if(lambda h, s, _: not 3 <= s.high.points <= 6),
    "best high if the low is Chong 3 or better": high_if(
        lambda h, s, _: SCORES[s.low] >= GAME.score("H6 H7")
    ),
    "best high if the best low is below Chong 3 and the best high is 7, Gong or pair": high_if(
        lambda h, s, own: SCORES[best_low(own).low] < GAME.score("H6 H7")
        and s.high.points in (7, 10, 12)
    ),
    "best high if the low loses 1": high_if(
        lambda h, s, own: best_low(own).low.points - s.low.points == 1
    ),
    "best high unless the total is 6 or 10 to 12 and the high is at most 8": high_if(
        lambda h, s, own: not (max(map(total, own)) in (6, 10, 11, 12) and s.high.points <= 8)
    ),
    "best high for the most points with GJ": lambda hand, own: [
        max(own, key=lambda s: (total(s), ranks(s)))
    ] * ("GJ" in hand),
}  # fmt: skip
# Of two settings that rank alike, either may be the one that passes these.
WITH_A_PLACE = "best high with Day in the low"


@pytest.mark.parametrize("rule", MEANINGS)
def test_a_rule_means_what_it_says(read, rule):
    way, taken = read(rule, "best low"), 0
    for at, (hand, own) in enumerate(HANDS.items()):
        fitting = MEANINGS[rule](hand, own)
        is_tied = len({*map(ranks, own)}) < len(own) and rule == WITH_A_PLACE
        if is_tied:
            continue
        [played] = (setting for setting, share in way.at_index(at).items() if share)
        assert (way.rule_for(hand).number == 1) == bool(fitting), hand
        assert ranks(played) == ranks(best_low(fitting or own)), hand
        taken += bool(fitting)
    assert taken


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "split 8s to make 7-9 or better",
            "1 Split 8s to make at least 7-9 whenever possible",
            "2.Split 8s, to make 7-9 or better if possible",
            "3. Split 8\u2019s to make 7\u20139 or higher.",
            "\u2022\tSPLIT EIGHTS TO MAKE 9/7 OR BETTER;",
            "(b) Always split a pair of 8 to make 7 - 9 or more  # or 8-8",
        ],
        [
            "best high if the best low is 2 or less",
            "If the best low hand is at most 2 points, then play the best high hand.",
            "best high when best low is below three",
            "best high unless the best low is 3 or more",
            "1.1 - Maximize the high hand if the best low is 0 or less than 3",
        ],
        [
            "play 7-9 with H8, H10, 11 and 7",
            "With high-8, high 10, Foo and any 7, play 7/9.",
            "play 7-9 with Yun Mooy hatchet (H7 or L7)",
            "play 7-9 with 人, 梅, 11, 7",
        ],
        [
            "split 8s with 9 and 11",
            "iv. When holding both 9 and 11, split the 8 pair",
            "\uf0b7\tSplit 8s with 9 and 11",
            "A1. Split 8s, but with 9 and 11",
        ],
        ["best high if the low is 3 or more", "best high if the low is worth no less than 3"],
        ["play Teen+Day", "play 12+2 together"],
        [
            "keep 4s, 5s and GJ",
            "never split the following pairs (4, 5, GJ)",
            "Never split 4, 5 or Gee-Joon",
            "do not split fours, fives, gee",
        ],
    ],
    ids=lambda spellings: spellings[0],
)
def test_a_rule_may_be_worded_in_several_ways(read, spellings):
    first, *others = (read(rule, "best low") for rule in spellings)
    assert all(way == first and way.rules[0].hands == first.rules[0].hands for way in others)


@pytest.mark.parametrize(
    "saving",
    [
        {"end": "\r\n", "encoding": "utf-8-sig"},
        {"end": "\r\n\r\n", "encoding": "utf-16", "name": "MY.WAY"},
        {"end": "  \r", "encoding": "cp1252", "name": "my.way.txt"},
    ],
)
def test_the_same_way_however_it_is_saved(read, saving):
    way = read("Café", *STORED.read_text().split("\n"), **saving)
    assert way == GAME.way(STORED)
    assert way.title == "Café Every kind of rule, as version 1 has them"


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("splitt 8s", '"splitt" is not understood here; did you mean "split"'),
        ("split", "not finished; name the pair"),
        ("split 3s", "no tile is called 3"),
        ("with Teen", "say what to do"),
        ("split GJ with 6-4", 'write "6 and 4" for two tiles'),
        ("play Gong with 12/2", '"2 or 12" for either'),
        ("play H10 9 / L10 L8", r"join the two tiles of a duo with \+"),
        ("play 12/9", "no duo has 12 points"),
        ("play 6/high 7", "name of the top tile"),
        ("play Gong with 4, 5 or 6 and 7", "can be read in two ways; put brackets"),
        ("play Gong with (4 or 5", "close the bracket"),
        ("play Gong with 2, 4, 5, 6, 7", "a hand has 4 tiles, and 5 are named"),
        ("best high if Teen", 'or "with Teen"'),
        ("best high if the low is 7 to 5", "from the smaller to the greater"),
        ("best high if the total is Gong", "takes a plain number"),
        ("best high if the low is 2, otherwise best low", "one rule on each line"),
        ("play High Nine, then Gong, then Wong", "second choice; write one rule on each line"),
        ("play High Nine, Gong or Wong", "list them best first"),
        ("split 2s to make 6-8 or better, and with 9 and 11", "a second case"),
        ("split GJ with (6 and 4), (6 and 5) or (6 and 6)", "a rule for each such group"),
        ("split GJ with (6, 4)", "any one will do"),
        ("play (6 and 4)+5", "any one will do"),
        ("keep 8s without 9 and 11", "for neither tile"),
        ("never split 8s unless the low is 7 or more", "say when to split"),
        ("play Gong with 4 points in the low hand", 'such as "if the low is 4"'),
        ("play the 9 tile", "points belong here"),
        ("play Wong with 8 and any tile but 11", 'such as "without 11"'),
        ("keep any pair but 8s", "an earlier rule"),
        ("keep Teen or Day with a 7, 8 or 9", "a pair or of two different tiles"),
        ("split 7s to make 7-7 or better, 8s to make 8-8", "one rule for each pair"),
        ("best high with 9 and 11, or 2 and 12", "a rule for each case"),
        ("split 8s with 9 and 11 or Teen", "read in two ways"),
        ("split 8s to make 7,9", "a comma alone"),
        ("play Gong if the low is at least 3, at most 5", "a comma alone"),
        ("best high with Teens", "a pair or one tile"),
        ("keep any pair without 8s", "a pair or one tile"),
        ("split 9s with any two tiles", "a count or the Day"),
        ("keep the 2 pair", "the pair of Days"),
        ("6-6 split Gee Joon", "no rule begins with"),
        ("#1 Keep any pair", "would be ignored"),
        ("split 8s with neither 9 nor 11", "without 9 or 11"),
        ("play Teen+7 and 9+11", "put / between"),
        ("play Gong with 9 and the low is 3", 'put "if" in front'),
        ("split 8s to make 7 and 9", 'write "7-9"'),
        ("split GJ with two 6s", "could be a count"),
        ("split 9s with 2 tens", "could be a count"),
        ("keep Teen and Day together", "play Teen\\+Day"),
        ("keep Teen with 9", "a pair or of two different tiles"),
        ("split Teen and Day", "a pair or of two different tiles"),
        ("play a 2 with a 7, 8, or 9", "could be a tile or points"),
        ("play Teen 7", "could be a tile or points"),
        ("play Teen with 7", "play Teen\\+7"),
        ("best high unless the low is 2 with Teen", 'where the "unless" ends'),
        ("best high if the low is 5 or the high is 9", "a rule for each of the two cases"),
        ("best high if the high is above 5 and below 8", "write a range"),
        ("best high if the best low is below high 3", "Chong 3"),
        ("keep 4s. With 9, split 8s", "one rule on each line"),
        ("Pair Rules", "a heading needs # in front"),
        ("play " + "(" * 300, "not finished"),
        ("best low " + "with 9 " * 100, "at most 400 letters"),
    ],
)
def test_a_faulty_rule_gets_its_line_and_a_mend(read, rule, message):
    with pytest.raises(bg.InputError, match=f"my.way: line 3: .*{message}"):
        read("play the only way", "", rule, "best low")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["# nothing"], "there is no rule"),
        (["Ours", "version 2", "best low"], "line 2: this is version '2'"),
        (["Ours", "split GJ with 6-4", "version 1", "best low"], "line 2: a rule stands above"),
        (["Maximize the high hand", "version 1", "best low"], "line 1: a rule stands above"),
        (["keep 4s", "version 1", "best low"], "line 1: a rule stands above"),
        (["Our house way", "best low"], 'line 1: .*a title needs the line "version 1" below it'),
        (["keep 3s", "best low", "keep 1s"], "line 1: no tile.*line 3: no tile"),
        (["play the only way"], 'no rule sets the hand .*, nor 1,900 more; .*"best low"'),
        (["best low"] * 5_001, "at most 5,000 lines"),
    ],
)
def test_a_faulty_file_is_refused(read, lines, message):
    with pytest.raises(bg.InputError, match=message):
        read(*lines)


@pytest.mark.parametrize(
    ("lines", "notice"),
    [
        (["keep any pair", "split 8s"], 'line 2: "split 8s" takes no hand, since line 1 takes all'),
        (["play 9-Gong with 5 and 5"], "line 1: .* takes no hand, since none fits it"),
        (["keep 4s"] * 10, r"line 9: .*\(and 1 more take none\)"),
    ],
)
def test_a_rule_that_takes_no_hand_is_reported(read, lines, notice):
    with pytest.warns(bg.Notice) as notices:
        way = read(*lines, "best low")
    assert re.search(notice, str(notices[-1].message))
    assert way.rules[-2].example is None


def test_an_example_is_set_by_its_rule():
    way = GAME.way(STORED)
    for rule in way.rules:
        hand = rule.example.high + rule.example.low
        assert (way.rule_for(hand), way[hand][rule.example]) == (rule, 1)
