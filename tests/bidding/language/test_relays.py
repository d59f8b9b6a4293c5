"""Loops over numbers, and steps that the hand decides."""

import pytest

import blockgames as bg
from blockgames import bidding

OPENING = "table opening:\n 1C any -> ask\ntable ask:\n 1D any -> answers\ntable answers:\n"
HANDS = bidding.hands("any").sample(300, seed=1)


def controls(hand):
    return 2 * str(hand).count("A") + str(hand).count("K")


@pytest.mark.parametrize(
    "row",
    [
        "step {controls + 1} any",
        "step {n + 1} for n in 0..12: controls = n",
        "step {n + 1} for n in 0-5 12 11 10 9 8 7 6: controls = n",
        "step {n} for n in 1..(partner.hcp.max): controls + 1 = n",
    ],
)
def test_a_relay_is_one_line(row):
    system, steps = bidding.System(OPENING + row), [f"{n}{s}" for n in "1234" for s in "CDHSN"][2:]
    bids = system.bid_many(HANDS, "1C P 1D P")
    assert [bid.call for bid in bids] == [steps[controls(hand)] for hand in HANDS]
    assert bidding.explain(system, "1C P 1D P 2C").shown["N"] == bidding.hands("3 controls")
    assert str(*system.describe("2C", "1C P 1D P")).endswith("3 controls")


def test_partner_reads_the_step_back():
    answer = (
        "step {aces + 1} any -> place\ntable place:\n 7N aces + partner.aces.min = 4\npass else"
    )
    system = bidding.System(OPENING + answer)
    assert system.bid("AQ72.A5.T984.J63", "1C P 1D P 1N P").call == "7N"
    assert system.bid("AQ72.A5.T984.J63", "1C P 1D P 1S P").call == "Pass"
    assert system.bid("AQ72.A5.T984.J63", "1C P 1D P").rule.condition == "aces + 1 = 3"


def test_a_hand_whose_steps_are_none_falls_through_and_is_a_gap():
    [gap] = bidding.check(bidding.System(OPENING + "step {controls} any"), depth=3).faults
    assert (gap.kind, gap.count) == ("gap", bidding.hands("0 controls").count)


LATE = "table opening:\n 1C any -> t0\n" + "".join(
    f"table t{n}:\n step 1 any -> t{n + 1}\n" for n in range(8)
)


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("table t8:\n pass hcp * aces > 3", "only one side"),
        ("table t8:\n pass me.hcp.min * aces * kings > 3", "only one side"),
        ("table t8:\n pass for n in 3..me.hcp.min: hcp * aces > n", "only one side"),
        ("table t8:\n pass nth_longest(5) = 1", "1, 2, 3 or 4"),
        ("table t8:\n pass any -> u(3)\ntable u(s):\n 7{s} any", "must be a suit"),
        ("table t8:\n use u(balanced)\ntable u(n):\n step {n} any", "must be a number"),
        ("table t8:\n pass partner.last(7N), stopper(majors)", "a number or a suit"),
        ("table t8:\n pass for n in 1..hcp: any", "does not depend on the hand"),
        ("table t8:\n pass any\ntable unused:\n pass hcp * aces > 3", "only one side"),
    ],
)
def test_an_error_in_a_table_that_is_not_reached_is_a_notice_and_a_fault(rest, cause):
    with pytest.warns(bg.Notice, match=cause):
        system = bidding.System(LATE + rest)
    assert system.bid(HANDS[0]).call == "1C"
    [fault] = bidding.check(system, depth=1).faults
    assert fault.kind == "error"
    assert cause in fault.message


def test_an_error_that_only_an_auction_brings_out_is_a_fault_too():
    system = bidding.System(OPENING + "pass nth_longest(partner.hcp.max) = 1")
    assert [fault.kind for fault in bidding.check(system).faults] == ["error"]
