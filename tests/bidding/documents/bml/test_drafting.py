"""A draft never says more than its text, and is finished only if it says as much."""

from math import comb

import pytest

from blockgames import bidding
from blockgames.bidding.documents.bml.conversion.profiles import hands_in, meeting


@pytest.fixture
def rule_for(tmp_path):
    def rule_for(text, call="2H"):
        path = tmp_path / "notes.bml"
        path.write_text(f"{call} = {text}".replace("\n", "\n" + " " * (len(call) + 3)), "utf-8")
        return bidding.import_bml(path).system.rules()[0]

    return rule_for


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("15--17", "15-17 hcp"),
        ("15 to 17 HCP, Balanced.", "15-17 hcp, balanced"),
        ("any hand with at least 16 hcp", "16+ hcp"),
        ("at most 7 HCP and 2--3!s", "0-7 hcp, 2-3 S"),
        ("6+ suit, 5–9", "6+ H, 5-9 hcp"),
        ("5=#, 4+m", "5 H, 4+ D or 4+ C"),
        ("6+♥ or 6+♠, 5-9 hcp", "(6+ H or 6+ S) and 5-9 hcp"),
        ("12-14 or 18+ hcp, 5+ card club suit", "12-14 hcp or 18+ hcp, 5+ C"),
        ("no 4-card major", "S < 4, H < 4"),
        ("at least 5-4 in the majors", "S >= 4, H >= 4, S + H >= 9"),
        ("3514", "3 S, 5 H, 1 D"),
        ("33(43)", "3 S, 3 H, 3-4 D"),
        ("(4441)", "shape(4441)"),
        ("5!h(332)", "5 H, balanced"),
        ("not balanced, 5+ diamonds", "unbalanced, 5+ D"),
    ],
)
def test_plain_text_is_finished(rule_for, text, condition):
    rule = rule_for(text)
    assert not rule.unfinished
    assert bidding.hands(rule.condition) == bidding.hands(condition)


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("5+!s or 4=!h and 15+", "5+ S or (4 H, 15+ hcp)"),
        ("5+!s or 5+!h, 4+!c", "5+ S or (5+ H, 4+ C)"),
        ("5+!h/4+!s", "5+ H or 4+ S"),
        ("12-14 bal; 18+ hcp", "(12-14 hcp, balanced) or 18+ hcp"),
        ("Landy, 4+!s, 4+!h", "4+ S, 4+ H"),
        ("INV, 6+!c", "6+ C"),
        ("GF, 5+!c", "5+ C"),
        ("5!s", "5+ S"),
        ("4333", "shape(4333)"),
        ("at most 3-card major", "0-3 S or 0-3 H"),
        ("8+ hcp, 4+M not needed", "8+ hcp"),
        ("8+ hcp, asks for a 4-card major", "8+ hcp"),
        ("5-5 minors", "5+ D, 5+ C"),
        ("13+ points", "13+ points"),
        ("9+ hcp, usually 5+!h", "9+ hcp"),
        ("9+ hcp, 5+!h usually", "9+ hcp"),
        ("9+ hcp, denies 4+!h or 4+!s", "9+ hcp"),
        ("15-17, balanced\nMay have 6+m", "15-17 hcp"),
        ("Transfer, 8+ hcp, 5+ cards", "8+ hcp"),
    ],
)
def test_what_is_partly_read_is_a_draft(rule_for, text, condition):
    rule = rule_for(text)
    assert rule.unfinished
    assert bidding.hands(rule.condition) == bidding.hands(condition)


@pytest.mark.parametrize(
    "text",
    [
        "15-17 if vul",
        "15-17, vulnerable",
        "15-17 (14-16 in third)",
        "15-17, good 14",
        "15-17, good 14 hcp",
        "(14)15-17",
        "5+!h, may be 4",
        "5+!h, or any game force",
        "5+!h, usually 8+ hcp, or strong",
        "weak 6+!c, constructive 4+!d, or invitational 3=!s",
        "4414, 4405 or 4305",
        "18+ hcp, 5+!c or balanced",
        "12-14 balanced\nstrong",
        "asks for 4+!s",
        "no 4+!s",
        "not 5+!h, 4+!s",
        "shows 10-11 tricks",
        "puppet to 3!c",
        "transfer, 2!s",
        "5-4",
        "4-6",
        "6+",
        "17-15 hcp",
        "5/6+ suit",
        "!7+ suit",
        "RKCB 0314",
        "Stayman, 4+M not promised",
        "15-17 hcp, 5-card major: no",
        "4+!h, not always",
        "4+!h, usually",
        "4+!h, (usually)",
        "Asking: 4+M",
        "losers: 7-9",
        "23-24 bal, any GF",
        "8+ hcp, (or weak)",
        "as after 1!c-4+!s",
        "Multi: 6+!h, strong balanced",
    ],
)
def test_what_could_be_misread_has_no_draft(rule_for, text):
    rule = rule_for(text)
    assert (rule.condition, rule.unfinished) == ("any", True)


@pytest.mark.parametrize(
    ("text", "forcing"),
    [
        ("F1, 4+!s", "round"),
        ("Stayman, game forcing", "game"),
        ("non-forcing", None),
        ("not forcing", None),
        ("semi-forcing", None),
        ("forcing to 3C", None),
        ("weak or GF", None),
        ("asks for a forcing reply", None),
    ],
)
def test_forces(rule_for, text, forcing):
    assert rule_for(text).forcing == forcing


@pytest.mark.parametrize(
    ("call", "condition", "unfinished"), [("3C", "7-9 hcp", True), ("3H", "7-9 hcp, 4+ H", False)]
)
def test_cards_are_in_the_suit_bid_only_if_there_is_no_other(tmp_path, call, condition, unfinished):
    path = tmp_path / "notes.bml"
    path.write_text(f"1H = 5+!h\n  {call} = 7-9 hcp, 4+ cards")
    [rule] = bidding.import_bml(path).system.rules("1H P")
    assert (rule.condition.replace("♥", "H"), rule.unfinished) == (condition, unfinished)


def test_a_variable_is_its_suit_in_the_text_and_in_the_draft(rule_for):
    rule = rule_for("5+M, 0-1oM", call="1M")
    assert (rule.call, rule.meaning, rule.condition) == ("1H", "5+♥, 0-1oM", "5+ H, 0-1 S")
    assert rule_for("6+x, A x", call="2x").meaning == "6+♣, A x"


def test_a_mark_is_an_alert_unless_it_makes_a_suit(rule_for):
    rules = map(rule_for, ["!strong", "!S/T", "!s support", "!cs"])
    assert [(rule.alert, rule.meaning) for rule in rules] == [
        (True, "strong"),
        (True, "S/T"),
        (False, "♠ support"),
        (False, "♣s"),
    ]


def test_profiles_count_hands_exactly():
    assert hands_in(meeting([])) == comb(52, 13)
    both = "13+ points or 7+ C", "not balanced, 0-17 hcp"
    assert hands_in(meeting(both)) == bidding.hands(", ".join(both)).count
