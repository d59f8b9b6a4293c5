"""Each hand is a plain example of one agreement."""

import pytest

from blockgames import bidding


@pytest.fixture(scope="module")
def sayc():
    return bidding.System.load("sayc")


@pytest.mark.parametrize(
    ("hand", "auction", "call"),
    [
        ("AQ72.K5.KJ84.K63", "", "1N"),
        ("AQ872.KJ954.K8.3", "", "1S"),
        ("KQ7.A53.Q842.Q96", "", "1D"),
        ("KQJ852.94.T63.72", "", "2S"),
        ("4.93.KQJT742.T86", "", "3D"),
        ("AKQJ4.AK3.AQ54.2", "", "2C"),
        ("KJ85.Q942.A63.72", "1N P", "2C"),
        ("J98652.94.T63.72", "1N P", "2H"),
        ("AQ72.K5.KJ84.K63", "1N P 2C P", "2S"),
        ("AQ7.K53.KJ84.K63", "1N P 2D P", "2H"),
        ("K85.Q942.K63.972", "1S P", "2S"),
        ("KJ85.A94.AQ63.72", "1S P", "2N"),
        ("AQ962.KJ4.K873.2", "1S P 2N P", "3C"),
        ("AQ7.K53.KJ84.K63", "1N P 4C P", "4H"),
        ("K985.A94.Q763.72", "1S P 3S P 4N P", "5D"),
        ("AQJ83.K94.T63.72", "1D", "1S"),
        ("KJ85.AQ94.3.KJ72", "1D", "X"),
        ("KQJ85.AJT94.3.72", "1D", "2D"),
        ("3.72.KQJ85.AJT94", "1S", "2N"),
        ("85.KQ94.A63.J972", "1D 1S", "X"),
        ("3.AQ94.KQ853.KJ7", "1D 1S P P", "X"),
        ("J9852.94.T63.872", "1D X P", "1S"),
    ],
)
def test_textbook_calls(sayc, hand, auction, call):
    assert sayc.bid(hand, auction).call == call


@pytest.mark.parametrize(
    ("hand", "auction", "call"),
    [
        ("AT6.AKQJT.T3.AQ9", "P 2S X P 3H P", "4H"),
        ("AKJT4.AKT63.3.K9", "1S P 2H P", "4N"),
        (".AQ.KJ83.KQ98764", "1D P 2C P 2N P", "4C"),
        ("832.J.KQ9632.A53", "1H P 2D P 2H P", "3D"),
        ("84.AKQT5.A.AKJT9", "2S 3S P 4C P", "5C"),
        ("AQ3.AQJT.8.KJT75", "1C 1H X P", "2N"),
        ("AKT97.9.AKQ8.874", "2H 2S P 2N P", "3N"),
    ],
)
def test_hands_with_which_it_once_stopped_too_soon(sayc, hand, auction, call):
    assert sayc.bid(hand, auction).call == call


@pytest.mark.parametrize(
    ("hand", "auction", "call"),
    [
        ("A.KQJ7.AQ762.AKJ", "2C P 2D P 3D P 3N P", "Pass"),
        ("AK2.KQ4.AQ76.K82", "2N P 3C P 3D P 4D P", "4N"),
    ],
)
def test_a_strong_hand_does_not_settle_for_five_of_a_minor(sayc, hand, auction, call):
    assert sayc.bid(hand, auction).call == call


def test_a_rule_is_given_with_the_conditions_that_lead_to_it(sayc):
    assert sayc.bid("AQ872.KJ954.K8.3").rule.condition == "opening_values, 5+ S, longest(S)"
    assert sayc.bid("AQ8.KJ9.K843.432", "P").rule.condition.startswith("opening_values")


def test_no_fault_through_responders_second_call(sayc):
    check = bidding.check(sayc)
    assert check.auctions_checked > 1000
    assert {finding.kind for finding in check.findings} <= {"overlap", "conflict"}


@pytest.mark.slow
def test_no_fault_against_itself(sayc):
    assert not bidding.check(sayc, opponents=sayc, depth=2).faults


def test_contested_deals_are_bid_to_the_end(sayc):
    played = bidding.bid_deals(sayc, bidding.deal(count=200, seed=1))
    assert not any(one.is_off_system for one in played)
    assert sum(one.auction.contract[0] in "67" for one in played) < 20


def test_the_notrump_range_can_be_changed():
    weak = bidding.System("include sayc\nlet notrump_range = 12-14 hcp")
    assert bidding.explain(weak, "1N").shown["N"].ranges["hcp"] == (12, 14)


@pytest.mark.corpus
def test_agreement_with_saycbridges_cases(sayc, corpus):
    cases = bidding.run_cases(sayc, corpus / "sayc_cases.tsv")
    assert len(cases) == 716
    assert sum(case.passed for case in cases) >= 0.85 * len(cases)
