"""Contested auctions and preempts in sayc. Each hand is a plain example of one agreement."""

import pytest

from blockgames import bidding
from blockgames.bridge import Auction

PREEMPTS = [
    ("AKJ9642.8.T75.63", "", "3S"),
    ("6.KQJT8642.93.75", "", "4H"),
    ("74.5.T83.KQJT865", "P P P", "Pass"),
    ("K84.9.QT752.K643", "2S P", "3S"),
    ("K843.9.QT752.643", "2S P", "4S"),
    ("K5.AQ84.AJ63.Q72", "2S P", "2N"),
    ("AKQJ85.4.AQ6.752", "2H P", "2S"),
    ("KQJ752.84.K93.62", "2S P 2N P", "3D"),
    ("AKQ752.84.T93.62", "2S P 2N P", "3N"),
    ("KQJ752.84.T93.62", "2S P 2N P", "3S"),
    ("AQ5.KQ4.K73.AT62", "3D P", "3N"),
    ("Q74.A8.J9632.752", "2S 3H", "3S"),
    ("5.KQT8.AQ63.AJ72", "2S 3H", "X"),
    ("KQJ752.84.K93.62", "2S 3H P P", "Pass"),
]
OVERCALLS = [
    ("84.A63.KQJT72.K5", "1S", "2D"),
    ("Q84.A6.Q8532.KJ5", "1S", "Pass"),
    ("KQT852.7.J93.642", "1D", "2S"),
    ("K74.A852.63.9742", "1D 1S P", "2S"),
    ("K742.8.9653.Q742", "1D 1S P", "3S"),
    ("K74.AQ52.63.K742", "1D 1S P", "2D"),
    ("AQJ85.963.74.Q82", "1D 1S P 2D P", "2S"),
    ("84.KJ52.KT63.Q92", "1D 1S P", "1N"),
    ("84.KQ85.632.AJ74", "1D 1S 2D", "X"),
    ("AQ5.KJ4.KQ83.J72", "2H", "2N"),
    ("AQ5.KJ4.KQ83.K72", "3H", "3N"),
    ("AQJT852.4.AK3.62", "4H", "4S"),
    ("852.74.KQJT6.A93", "1N P 2D", "X"),
]
TAKEOUT_DOUBLES = [
    ("KJ85.7.AQ94.KJ72", "2H", "X"),
    ("853.9642.T74.862", "1H X P", "1S"),
    ("KQ85.74.A963.J82", "1H X P", "2S"),
    ("AQ852.74.KQ3.J82", "1H X P", "4S"),
    ("Q74.KJ85.Q93.T82", "1H X P", "1N"),
    ("74.KQJT85.A93.82", "1H X P", "Pass"),
    ("KJ85.AQ74.63.K82", "1D X P", "2D"),
    ("853.9642.T74.862", "1H X 2H", "Pass"),
    ("KJ85.Q974.63.K82", "1D X 2D", "X"),
    ("KJ85.7.AQ94.KJ72", "1H X P 1S P", "Pass"),
    ("KQ85.74.AKJ4.KJ2", "1H X P 1S P", "2S"),
    ("AQ5.KJ4.AQ83.K72", "1H X P 1S P", "1N"),
    ("K3.A4.AKQJ85.Q72", "1H X P 1S P", "2D"),
    # Over a preempt there is no room to invite.
    ("AT6.AKQJT.T3.AQ9", "P 2S X P 3H P", "4H"),
    ("KQJ8.A7.AK94.AQ2", "3H X 4H P P", "X"),
]
TWO_SUITERS = [
    ("KQJ85.4.63.AJT94", "1H", "2H"),
    ("Q742.963.K85.J62", "1H 2H P", "2S"),
    ("7.9632.KJ85.Q642", "1H 2H P", "2N"),
    ("KQJ85.4.63.AJT94", "1H 2H P 2N P", "3C"),
    ("KQJ85.AJT94.3.72", "1D 2D P 2H P", "Pass"),
    ("AKJ85.AKQ94.3.K2", "1D 2D P 2H P", "4H"),
    ("K852.Q963.J74.62", "1S 2N P", "3D"),
    ("AKJ85.AQJ94.3.72", "3C", "4C"),
    ("K85.AQ63.K742.62", "1S 2N", "3C"),
    ("K85.Q963.Q742.62", "1S 2N", "3S"),
]
BALANCING = [
    ("KJ85.7.Q943.K872", "1H P P", "X"),
    ("K85.AQ4.Q943.Q72", "1H P P", "1N"),
    ("AQJT85.74.AK3.62", "1H P P", "2S"),
    ("KJ85.74.Q943.K82", "1H P 2H P P", "X"),
    ("QJ985.74.A93.862", "1H P 2H P P", "2S"),
    ("85.74.KQ943.AJ82", "1H P 2H P P", "2N"),
    ("KJ85.7.A943.K872", "3H P P", "X"),
]
WE_OPEN = [
    ("KQ85.74.AJ63.Q92", "1H X", "XX"),
    ("K5.Q974.AJ63.J92", "1H X", "2N"),
    ("AQ74.KJ852.K6.93", "1H X XX 1S", "X"),
    ("85.K974.AQ63.Q92", "1H 1S", "3H"),
    ("KQ85.74.AJ63.Q92", "1H 1N", "X"),
    ("74.KQ85.AJ632.K9", "1D 1S X P", "2H"),
    ("7.AQ85.AKJ32.J92", "1D 1S X P", "3H"),
    ("KQJ85.74.A63.Q92", "1D 1S", "Pass"),
    ("KQJ85.74.A63.Q92", "1D 1S P P X P", "Pass"),
    ("Q852.K74.AJ63.K9", "1D 1S P P", "Pass"),
    ("K85.74.AQ632.K92", "1D P 1H 2C", "Pass"),
    ("74.AQJ852.K63.K9", "1H P 2H 2S", "3H"),
    ("74.AQJ85.K63.K92", "1H P 2H 2S", "Pass"),
    ("AQ85.74.KQ6.8732", "1D P 1S 2H P P", "X"),
    ("KJ85.74.AQ63.J92", "1N 2H", "3H"),
]


@pytest.fixture(scope="module")
def sayc():
    return bidding.System.load("sayc")


@pytest.mark.parametrize(
    ("hand", "auction", "call"),
    [*PREEMPTS, *OVERCALLS, *TAKEOUT_DOUBLES, *TWO_SUITERS, *BALANCING, *WE_OPEN],
)
def test_textbook_calls(sayc, hand, auction, call):
    assert sayc.bid(hand, auction).call == call


@pytest.mark.parametrize(
    ("hand", "auction", "bold"),
    [
        ("QJT9642.83.75.K3", "", "3S"),
        ("KQ8642.83.Q75.63", "", "2S"),
        ("K843.92.QT75.643", "2S P", "4S"),
        ("QJ852.KT963.74.3", "1C P P", "2C"),
    ],
)
def test_a_vulnerable_side_is_more_careful(sayc, hand, auction, bold):
    ours = "EW" if len(auction.split()) % 2 else "NS"
    assert sayc.bid(hand, Auction(auction)).call == bold
    assert sayc.bid(hand, Auction(auction, vulnerable=ours)).call != bold


def test_a_doubled_overcall_is_rescued_from_a_singleton(sayc):
    assert sayc.bid("J9742.T863.5.J84", "1S 2D P P X P P").call == "Pass"
    assert sayc.bid("J97.QT863.5.J842", "1S 2D P P X P P").call == "2H"
    assert sayc.bid("J974.QT86.5.J842", "1S 2D P P X P P").call == "XX"


def test_no_contested_rule_needs_the_mark_of_two_meanings(sayc):
    files = ("contested", "competing", "overcalls", "takeout", "two_suiters", "preempts")
    rows = [row for row in sayc.rulebook.rows if any(name in row.line.file for name in files)]
    assert rows
    assert not [row.line for row in rows if "alternative" in row.flags]
