import random
from collections import Counter

import pytest

import blockgames as bg
from blockgames import bidding
from real_hands import is_balanced, is_near, lengths, random_deal

TINY = bidding.System.load("tiny")

FLAWED = bidding.System("""\
table opening:
  2C    22+ hcp  game forcing         -> strong
  1N    15-17 hcp, balanced           -> answers(3)
  2N    16 hcp, shape(4333)
  1S    12+ hcp, 5+ S  forcing        -> answers(4)
  3S    12+ hcp, seat = 5
  pass  else
table answers(n):
  1H    5+ H
  use shared(n)
  pass  0-9 hcp
table shared(n):
  2S    n+ S, 10+ hcp
  3S    3 S, 10+ hcp
  4S    10+ hcp
table strong:
  2D    0-18 hcp                      -> rebids
table rebids:
  2N    balanced
  pass  else
""")


def found(check, kind):
    return [finding for finding in check.findings if finding.kind == kind]


def test_the_frequencies_of_tinys_openings():
    # From the same rules, written out by hand in a separate program.
    assert {n.call: n.count for n in bidding.explain(TINY, "").next_calls} == {
        "2C": 2_690_418_908,
        "1N": 30_897_212_184,
        "1S": 35_144_970_879,
        "1H": 33_638_923_605,
        "1D": 57_699_274_224,
        "1C": 61_022_836_200,
        "2H": 3_692_333_970,
        "Pass": 410_227_589_630,
    }


def test_tinys_deliberate_gap():
    [gap] = [f for f in found(bidding.check(TINY), "gap") if str(f.auction) == "1S Pass"]
    assert gap.count == 30_244_030_251 == bidding.hands("13+ hcp, S > H, S > D, S > C").count
    assert gap.line.text == "table answers(fit)"
    [played] = bidding.bid_deals(TINY, [gap.deal], opponents="silent")
    assert (played.auction, played.deal.south, played.is_off_system) == (
        gap.auction,
        gap.hand,
        True,
    )


def test_every_gap_met_in_play_was_found():
    gaps = {str(f.auction).replace("Pass ", "") for f in found(bidding.check(TINY), "gap")}
    played = bidding.bid_deals(TINY, bidding.deal(count=20_000, seed=1), opponents="silent")
    stuck = {one.auction for one in played if one.is_off_system and TINY.rules(one.auction)}
    assert {str(auction).replace("Pass ", "") for auction in stuck} == gaps


def test_each_kind_of_fault():
    check = bidding.check(FLAWED)
    lines = {
        kind: {f.line.line for f in found(check, kind)}
        for kind in ("dead", "illegal", "passed_force")
    }
    # Line 14 is dead over one notrump and alive over one spade, and line 6 never applies.
    assert lines == {"dead": {4}, "illegal": {9}, "passed_force": {11, 20}}
    [dead] = found(check, "dead")
    assert (dead.rival.line, dead.count) == (3, bidding.hands("16 hcp, shape(4333)").count)
    counts = [finding.count for finding in check.findings]
    assert counts == sorted(counts, reverse=True)
    for finding in found(check, "passed_force"):
        assert FLAWED.bid(finding.hand, finding.auction).call == "Pass"


def test_a_gap_that_no_deal_can_reach_is_not_one():
    assert bidding.explain(FLAWED, "2C P").next_calls[-1].call is None
    assert not found(bidding.check(FLAWED), "gap")


def test_overlaps_are_counted_exactly():
    overlaps = {(f.line.line, f.rival.line): f for f in found(bidding.check(FLAWED), "overlap")}
    assert overlaps[5, 3].count == bidding.hands("15-17 hcp, balanced, 5 S").count
    assert not overlaps[5, 3].is_fault
    assert not any(line in (7, 20) for line, _ in overlaps)


def test_the_depth_limits_the_check():
    assert {f.line.line for f in found(bidding.check(FLAWED, depth=2), "passed_force")} == {11}


@pytest.mark.parametrize("guard", ["vulnerable, not they.vulnerable", "seat = 4", "lho.ever(pass)"])
def test_every_seat_and_vulnerability_is_checked(guard):
    system = bidding.System(
        f"table opening:\n1C 12+ hcp -> a\npass else\ntable a:\n1D not ({guard})"
    )
    assert found(bidding.check(system), "gap")


def after_one_spade(*rows, head="table answers:"):
    return bidding.System(
        "\n".join(["table opening:", "1S 5+ S -> answers", "pass else", head, *rows])
    )


def test_gaps_of_equal_size_are_told_apart():
    system = after_one_spade("pass vulnerable, 1+ H", "pass not vulnerable, 1+ D")
    gaps = [f for f in found(bidding.check(system), "gap") if len(f.auction) == 2]
    assert {lengths(gap.hand).index(0) for gap in gaps} == {1, 2}


def test_a_redouble_meant_for_an_expected_double_is_no_fault():
    rows = "XX 10+ hcp", "pass else"
    assert bidding.check(after_one_spade(*rows)).faults
    assert not bidding.check(after_one_spade(*rows, head="table answers after (pass | X):")).faults


def test_notes_that_partner_cannot_see_and_forces_with_no_answer():
    check = bidding.check(
        after_one_spade("2C 5+ C", "2C 13+ hcp forcing", "2D 5+ D forcing", "pass else")
    )
    assert [(f.line.line, f.rival.line) for f in found(check, "conflict")] == [(6, 5)]
    assert [(f.kind, f.line.line) for f in check.faults] == [("unanswered_force", 7)]


def test_what_was_not_checked_is_said():
    check = bidding.check(after_one_spade("2S if (X): any", "pass else", "table defens:", "X any"))
    assert [line.line for line in check.unchecked_rules] == [5, 8]
    assert [line.text for line in check.unused_tables] == ["table defens"]
    assert bidding.check(TINY, opponents=TINY).auctions_cut_short
    with pytest.raises(bg.InputError, match="did you mean openings"):
        bidding.check(bidding.System("table openings:\npass any"))


def test_opponents_can_compete():
    opponents = bidding.System("table opening:\npass else\ntable defence:\nX 15+ hcp\npass else")
    gaps = found(bidding.check(TINY, opponents=opponents, depth=2), "gap")
    [gap] = [finding for finding in gaps if str(finding.auction) == "1S X"]
    assert gap.deal.east.hcp >= 15


def opening(hand):
    """Tiny's openings, by the cards."""
    spades, hearts, diamonds, clubs = shape = lengths(hand)
    if hand.hcp >= 22 or (15 <= hand.hcp <= 17 and is_balanced(hand)):
        return "2C" if hand.hcp >= 22 else "1N"
    if hand.hcp >= 12 and max(spades, hearts) == max(shape) >= 5:
        return "1S" if spades >= hearts else "1H"
    if hand.hcp >= 12:
        return "1D" if diamonds >= max(4, clubs) else "1C"
    is_good = sum(card in "AKQ" for card in hand.suits[1]) >= 2
    return "2H" if 6 <= hand.hcp <= 10 and hearts == 6 and is_good else "Pass"


def test_calls_and_frequencies_agree_with_shuffled_hands():
    chance = random.Random(3)
    hands = [random_deal(chance).north for _ in range(5000)]
    calls = [bid.call for bid in TINY.bid_many(hands)]
    assert calls == list(map(opening, hands))
    for call in bidding.explain(TINY, "").next_calls:
        assert is_near(Counter(calls)[call.call], len(hands), call.share)


def test_a_call_denies_the_earlier_ones():
    explained = bidding.explain(TINY, "1D P")
    assert [rule.call for rule in explained.meanings[0].denies] == ["2C", "1N", "1S", "1H"]
    assert explained.shown["N"].ranges["hcp"] == (12, 21)
    assert explained.shown["E"] is None


def test_deals_fit_their_auction():
    deals = bidding.deal(TINY, "1N P 2D P", count=200, seed=1, east="6+ C")
    assert all(lengths(deal.east)[3] >= 6 for deal in deals)
    played = bidding.bid_deals(TINY, deals, opponents="silent")
    assert {str(one.auction.before(5)) for one in played} == {"1N Pass 2D Pass 2H"}
    with pytest.raises(bg.InputError, match="no hand calls 3N after 1N Pass"):
        bidding.deal(TINY, "1N P 3N")


@pytest.mark.parametrize("dealer", "NESW")
def test_each_side_bids_its_own_system(dealer):
    deals = bidding.deal(count=50, seed=2)
    for one in bidding.bid_deals("silent", deals, opponents=TINY, dealer=dealer):
        bidders = {
            one.auction.seat_of(at) for at, call in enumerate(one.auction.calls) if call != "Pass"
        }
        assert bidders <= {"E", "W"}
        if dealer == "W":
            assert one.auction.calls[0] == opening(one.deal.west)


DRAFTED = bidding.System("""\
table opening:
  1C    12+ hcp  "clubs, or strong"  unfinished  -> answers
  1N    15-17 hcp, balanced
  pass  0-10 hcp
table answers:
  1D    any  "a relay"  unfinished  -> rebids
table rebids:
  1H    0-5 hcp  unfinished  -> ends
table ends:
  pass  else
""")


def test_an_unfinished_rule_bids_no_hand_and_takes_none():
    assert DRAFTED.bid("AQ72.K5.KJ84.K63").call == "1N"
    assert DRAFTED.bid("A.K5.KJ84.K76532").off_system.endswith("some are unfinished")


def test_an_unfinished_call_shows_its_draft_and_leads_on():
    shown = bidding.explain(DRAFTED, "1C P 1D P 1H P").shown
    assert shown["N"] == bidding.hands("12+ hcp")  # The second draft contradicts the first.
    assert DRAFTED.bid("A.K5.KJ84.K76532", "1C P 1D P 1H P").call == "Pass"


def test_drafts_are_listed_and_are_no_gap():
    check = bidding.check(DRAFTED, depth=2)
    assert [line.line for line in check.unfinished_rules] == [2, 6, 8]
    assert {(f.kind, f.count) for f in check.faults} == {("gap", bidding.hands("11 hcp").count)}
