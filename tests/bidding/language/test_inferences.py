"""What a rule can know of the hands that partner and the opponents have shown."""

import random

import pytest

from blockgames import bidding

CLUB = bidding.System("""
    table opening:
      1C  16+ hcp  artificial forcing -> answers
      2C  11-15 hcp, 6+ C
      pass else
    table answers after (any):
      1D  0-7 hcp  artificial
      1S  8+ hcp, 5+ S
      pass else
    table later after (any):
      pass any
""")
NATURAL = bidding.System("table opening:\n 1C 12-21 hcp, 3+ C\n pass else")
HAND = "AQ72.K5.T984.J63"


def holds(condition, auction, opponents, language=2):
    text = f"language {language}\ntable opening:\n pass any\ntable defence:\n 7N {condition}"
    system = bidding.System(text + "\n pass else")
    return system.bid(HAND, auction, opponents=opponents).call == "7N"


@pytest.mark.parametrize(
    ("condition", "against_club", "against_natural", "against_nothing"),
    [
        ("rho.artificial", True, False, False),
        ("rho.hcp.min = 16", True, False, False),
        ("rho.hcp.max = 21", False, True, False),
        ("rho.hcp.min = 0, lho.hcp.max = 37", False, False, True),
        ("rho.shows(3+ C)", False, True, False),
        ("they.shows(hcp >= 12)", True, True, False),
        ("they.suit is C", False, True, True),
        ("C in unbid", True, False, False),
    ],
)
def test_a_defence_tells_a_strong_club_from_clubs(
    condition, against_club, against_natural, against_nothing
):
    found = [holds(condition, "1C", opponents) for opponents in (CLUB, NATURAL, None)]
    assert found == [against_club, against_natural, against_nothing]


def test_each_opponent_has_his_own_limits():
    assert holds("lho.hcp.min = 16, rho.hcp.max = 7, rho.artificial", "1C P 1D", CLUB)
    assert holds("rho.S.min = 5, not rho.artificial, lho.artificial", "1C P 1S", CLUB)
    assert holds("lho.hcp.max = 15, rho.hcp.min = 16", "P P 1C", CLUB)


def test_a_call_that_their_system_lacks_is_natural():
    assert holds("they.suit is H, rho.hcp.min = 0", "1H", CLUB)


def test_in_language_1_their_bids_still_name_their_suits():
    assert holds("they.suit is C, rho.artificial", "1C", CLUB, language=1)


def test_every_analysis_reads_the_opponents(tmp_path):
    text = "table opening:\n pass any\ntable defence:\n X if (1C): rho.artificial\n pass else"
    ours, strong = bidding.System(text + "\ntable later after (any):\n pass any"), "16+ hcp"
    [played] = bidding.bid_deals(ours, bidding.deal(east=strong, seed=1), opponents=CLUB)
    assert played.auction.calls[:3] == ("Pass", "1C", "X")
    assert bidding.explain(ours, "P 1C X", opponents=CLUB).meanings[2].hands
    assert not bidding.explain(ours, "P 1C X", opponents=NATURAL).meanings[2].hands
    checks = (bidding.check(ours, opponents=theirs, depth=1) for theirs in (CLUB, NATURAL))
    assert [found.rules_checked for found in checks] == [3, 2]
    (tmp_path / "cases.csv").write_text(f"hand,auction,expected\n{HAND},1C,X\n")
    assert bidding.run_cases(ours, tmp_path / "cases.csv", opponents=CLUB)[0].passed
    assert not bidding.run_cases(ours, tmp_path / "cases.csv")[0].passed


PARTS = ["stopper({s})", "top3({s}) >= 2", "{n}+ {s}", "{s} <= {n}", "aces = {m}", "losers <= {p}"]
PARTS += ["hcp >= {p}", "hcp <= {p}", "hcp({s}) >= {n}", "balanced", "points <= {p}"]
NUMBERS = "hcp", "S", "C", "aces", "support_points(H)", "losers", "max(majors)"


@pytest.mark.parametrize("seed", [*range(8), *range(9, 13)])
def test_partners_limits_are_those_of_his_whole_set(seed):
    """The bidder finds limits from a hull and a few hands. Here each is found by counting."""
    chance = random.Random(seed)

    def condition():
        def part():
            numbers = {
                "n": chance.randint(2, 5),
                "m": chance.randint(0, 3),
                "p": chance.randint(6, 14),
            }
            return chance.choice(PARTS).format(s=chance.choice("SHDC"), **numbers)

        return f"({part()}, {part()} or {part()})"

    a, b, c, d, e, f = (condition() for _ in range(6))
    shown = f"not {a}, {b} or {c}, not {d}, {e} or {f}"
    text = f"""
        table opening:\n 2C {a}\n 1C {b} -> relay\n 1C {c} -> relay
        table relay:\n 1D any -> rebid
        table rebid:\n 2C {d}\n 1H {e} or {f} -> read
        table read:
    """
    rows = [
        f'pass for n in 0..40: partner.{end}({x}) = n "{{n}}"'
        for x in NUMBERS
        for end in ("min", "max")
    ]
    rows += [f'pass partner.shows({part}) "{part}"' for part in ("stopper(S)", "1+ aces")]
    read = [r.meaning for r in bidding.System(text + "\n".join(rows[:-2])).rules("1C P 1D P 1H P")]
    hands = bidding.hands(shown)
    assert hands.count
    for number, least, most in zip(NUMBERS, read[::2], read[1::2], strict=True):
        assert hands & bidding.hands(f"{least}..{most} {number}") == hands
        assert all((hands & bidding.hands(f"{number} = {end}")).count for end in (least, most))
    for part, row in zip(("stopper(S)", "1+ aces"), rows[-2:], strict=True):
        is_shown = bool(bidding.System(text + row).rules("1C P 1D P 1H P"))
        assert is_shown == (hands & bidding.hands(part) == hands)
