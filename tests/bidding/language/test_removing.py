"""Taking included rules out, and calls that are left with two meanings."""

from pathlib import Path

import pytest

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction

BASE = """
table opening:
  1N    15-17 hcp, balanced
  1{s}  for s in suits: 12+ hcp, longest(s)
  use weak when 5-10 hcp
  pass  else
table weak:
  2{s}  for s in S H D: 6 s  "weak two in {s}"
  2N    5+ C, 5+ D  "minors"
  2N    5+ S, 5+ H  "majors"
"""
WEAK_DIAMONDS, WEAK_HEARTS = "J86.72.AKQT32.63", "J86.AKQT32.72.63"


def extended(*rows):
    return bidding.System(BASE + "".join(f"extend table opening:\n{row}\n" for row in rows))


def calls(system):
    return " ".join(rule.call for rule in system.rules())


@pytest.mark.parametrize(
    ("rows", "left"),
    [
        (["remove 2D"], "1N 1S 1H 1D 1C 2S 2H 2N 2N Pass"),
        (["remove 2{s} for s in majors:"], "1N 1S 1H 1D 1C 2D 2N 2N Pass"),
        (['remove 2♦ "Weak two in D"\nremove 1NT'], "1S 1H 1D 1C 2S 2H 2N 2N Pass"),
        (["remove 2N 5+ s,5+ h"], "1N 1S 1H 1D 1C 2S 2H 2D 2N Pass"),
        (["remove 2N 5+ H"], "1N 1S 1H 1D 1C 2S 2H 2D 2N Pass"),
        (["remove pass else"], "1N 1S 1H 1D 1C 2S 2H 2D 2N 2N"),
        (["remove 2D\n2D 18-19 hcp"], "2D 1N 1S 1H 1D 1C 2S 2H 2N 2N Pass"),
        (["remove 2D\nuse weak"], "2S 2H 2D 2N 2N 1N 1S 1H 1D 1C 2S 2H 2N 2N Pass"),
        (["replace 2N with 3C 7 C"], "1N 1S 1H 1D 1C 2S 2H 2D 3C Pass"),
        (["replace 2{s} for s in majors: with 3{s} 6 s"], "1N 1S 1H 1D 1C 3S 3H 2D 2N 2N Pass"),
        (["replace 2N with 3C 7 C", "remove 3C"], "1N 1S 1H 1D 1C 2S 2H 2D Pass"),
        (["replace 1N with 1N 12-14 hcp"] * 2, "1N 1S 1H 1D 1C 2S 2H 2D 2N 2N Pass"),
    ],
)
def test_the_rules_that_are_left(rows, left):
    assert calls(extended(*rows)) == left


def test_a_system_with_a_removal_is_the_one_written_without_the_rule():
    edited = extended("remove 2D\nreplace 1N with 1N 12-14 hcp, balanced")
    written = bidding.System(BASE.replace("S H D", "S H").replace("15-17", "12-14"))
    counts = [
        {n.call: n.count for n in bidding.explain(s, "").next_calls} for s in (edited, written)
    ]
    assert counts[0] == counts[1]
    assert [bid.call for bid in edited.bid_many([WEAK_DIAMONDS, WEAK_HEARTS])] == ["Pass", "2H"]


@pytest.mark.parametrize(
    "row", ["remove 3N", "remove 2C", "remove X", 'remove 2N "clubs"', "remove 1N 15-18 hcp"]
)
def test_a_removal_that_can_mean_no_rule_is_refused(row):
    with pytest.raises(bg.InputError, match="opening has no rule for"):
        extended(row)


def test_a_removal_that_turns_out_to_take_no_rule_is_a_fault():
    text = "table opening:\n cheapest{S} 5+ S\n pass else\nextend table opening:\n remove "
    faults = (bidding.check(bidding.System(text + call)).faults for call in ("2S", "1S"))
    assert [[fault.kind for fault in own] for own in faults] == [["unmatched"], []]


def test_a_removal_may_hold_after_some_calls_only():
    text = "table defence:\n X any\n pass any\nextend table defence:\n remove X if (1N):"
    system = bidding.System(text)
    assert [system.bid(WEAK_HEARTS, theirs).call for theirs in ("1N", "1S")] == ["Pass", "X"]


@pytest.mark.parametrize(
    ("rule", "is_fault"),
    [
        ('2D 11-15 hcp, shape(4=4=1=4)  "short diamonds"', True),
        ("2D 11-15 hcp, shape(4=4=1=4)", True),
        ("2D 20-21 hcp, balanced  forcing", True),
        ("2D 5-10 hcp, 6 S or 6 H  artificial", True),
        ("2D 11 hcp, 6 D", False),
        ('2{s} for s in D: 5-10 hcp, 5 s  "Weak two in {s}"', False),
    ],
)
def test_two_unrelated_meanings_are_a_fault_unless_both_are_declared(rule, is_fault):
    def faults(text):
        found = bidding.check(bidding.System(text), depth=1).faults
        return [
            (f.kind, f.rival.text[:2]) for f in found if f.kind == "ambiguous" and f.line.line == 8
        ]

    text = f"{BASE}extend table opening:\n{rule}"
    assert faults(text) == [("ambiguous", "2D")] * is_fault
    assert faults(text + " alternative") == [("ambiguous", "2D")] * is_fault
    assert not faults(text.replace('in {s}"\n', 'in {s}" alternative\n') + " alternative")
    assert not faults(text + "\nremove 2D")


def test_a_version_2_system_opens_and_has_no_fault():
    system = bidding.System.load(Path(__file__).parents[2] / "data" / "system-v2.bids")
    assert system.bid(WEAK_HEARTS).call == "2D"
    assert system.bid(WEAK_DIAMONDS, Auction("P", dealer="W")).call == "Pass"
    assert system.bid("AK72.KQ5.AJ84.K3", "2D P 2N P").call == "3N"
    found = bidding.check(system)
    assert not found.faults
    assert all(f.line.file.startswith("sayc/") for f in found.findings if f.kind == "idle")


def test_building_a_removal():
    built = bidding.SystemBuilder(language=2).include("tiny").table("opening", extend=True)
    system = built.remove("2C").rule("1N", "12-14 hcp", replacing="1N", alternative=True).build()
    assert [r.condition for r in system.rules() if r.call in ("1N", "2C")] == ["12-14 hcp"]
