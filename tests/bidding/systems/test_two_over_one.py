"""Each hand is a plain example of one agreement."""

import warnings

import pytest

from blockgames import bidding
from blockgames.errors import Notice


@pytest.fixture(scope="module")
def two_over_one():
    return bidding.System.load("two_over_one")


@pytest.mark.parametrize(
    ("hand", "auction", "call"),
    [
        ("AQ72.K5.KJ84.K63", "", "1N"),
        ("AQ872.KJ95.K8.32", "", "1S"),
        ("KQJ852.94.T63.72", "", "2S"),
        ("K5.A94.AQJ63.J72", "1S P", "2D"),
        ("K5.AQJ63.A94.J72", "1S P", "2H"),
        ("K5.A94.J72.AQJ63", "1D P", "2C"),
        ("85.K94.AQJ63.J72", "1S P", "1N"),
        ("85.K94.QJ632.Q72", "1S P", "1N"),
        ("K85.A942.KJ63.72", "1S P", "1N"),
        ("K85.Q942.K63.972", "1S P", "2S"),
        ("KJ85.A94.QJ63.72", "1S P", "3S"),
        ("KJ85.A94.AQ63.72", "1S P", "2N"),
        ("KJ5.Q94.KJ6.Q972", "1D P", "2N"),
        ("AQ872.KJ95.K8.32", "1S P 2D P", "2H"),
        ("AQ872.KJ5.K8.732", "1S P 2H P", "3H"),
        ("AQ8732.K5.K8.J32", "1S P 2D P", "2S"),
        ("KQ872.K95.K8.J32", "1S P 1N P", "Pass"),
        ("AQ872.KJ95.K8.32", "1S P 1N P", "2H"),
        ("QJ9852.94.J63.72", "1C P", "2S"),
        ("Q9852.K4.K63.972", "2C P", "2S"),
        ("Q985.K42.K63.972", "2C P", "2D"),
        # Few points, but too much shape to pass.
        ("A985..JT9632.J72", "1S P", "2S"),
        ("4.KJ853.Q652.973", "1S P", "1N"),
        # A misfit is no reason to bid on.
        ("4.AKJ85.Q94.KJ72", "1H P 1S P 2C P 2S P", "Pass"),
        (".AKJT6.QT9.A9864", "1H P 2S P", "Pass"),
        # A fit is.
        ("A8.A763.K9.J6532", "1C P 2H X", "4H"),
        ("KJ63.Q9742.4.872", "1C P 1H P 1S P", "2S"),
        ("9.T64.JT94.T9754", "2C P 2D P 3D P", "5D"),
        # Points alone do not take a hand without an ace to slam.
        ("KJ.KQJT943.6.K54", "1D P 1H P 3C P", "3H"),
        ("KQ953.QJ.K6.KQJ9", "1S P 2D P 3C P 4D P", "5D"),
        # From a 2C opener, one keycard or four is four.
        ("KQJ52.K4.Q63.972", "2C P 2S P 3S P 4N P 5C P", "6S"),
        # One call from each of its conventions.
        ("KJ85.A942.KJ63.2", "1S P", "4C"),
        ("A4.K83.KQ852.972", "1D P", "2D"),
        ("K85.A942.KJ63.72", "P P 1S P", "2C"),
        ("AQ852.K94.Q63.J2", "1C P 1S P 1N P", "2D"),
        ("AQ852.KJ94.Q3.72", "1N P 2C P 2D P", "3H"),
        ("KQJ852.94.A63.72", "1N P", "4H"),
        ("KQ85.A94.J763.72", "1S P 3S P 4N P", "5S"),
        ("AKJ963.KQ4.72.AQ", "1S P 3S P", "4C"),
        ("74.85.KJT963.Q82", "1N 2S", "2N"),
        ("K85.74.AQ632.K92", "1D P 1S 2C", "X"),
    ],
)
def test_textbook_calls(two_over_one, hand, auction, call):
    assert two_over_one.bid(hand, auction).call == call


@pytest.mark.parametrize("auction", ["1S P 2D P 2S P", "1S P 2C P 2H P 2S P", "1H P 2C P 2N P"])
def test_nobody_passes_below_game_after_a_two_over_one(two_over_one, auction):
    calls = {following.call for following in bidding.explain(two_over_one, auction).next_calls}
    assert calls
    assert not calls & {"Pass", None}


@pytest.mark.slow
def test_no_fault_and_no_table_is_called_unused(run):
    printed = run("bid check two_over_one")
    assert printed.startswith("Found no fault.\n")
    assert "nothing leads to" not in printed


@pytest.mark.slow
def test_no_fault_against_itself(two_over_one):
    assert not bidding.check(two_over_one, opponents=two_over_one, depth=2).faults


def test_the_help_and_the_hints_name_it(run):
    assert "two_over_one" in run("bid --help")
    assert "two_over_one" in run("bid check 2/1", status=2)
    assert "did you mean two_over_one" in run("bid check two-over-one", status=2)


@pytest.mark.corpus
@pytest.mark.slow
def test_it_loses_little_to_the_experts(two_over_one, corpus):
    files = sorted((corpus / "experts").glob("*.pbn"))
    assert files
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Notice)  # A faulty record is set aside.
        found = bidding.compare_with_table(two_over_one, files)
    assert found.imps.value > -0.2
