"""The conventions for contested auctions and preempts, each switched on over sayc by one line."""

from functools import cache

import pytest

from blockgames import bidding

CALLS = {
    "lebensohl": [
        ("74.85.KJT963.Q82", "1N 2S", "2N"),
        ("AQ5.KJ4.Q83.KJ72", "1N 2S 2N P", "3C"),
        ("74.85.KJT963.Q82", "1N 2S 2N P 3C P", "3D"),
        ("74.85.Q82.KJT963", "1N 2S 2N P 3C P", "Pass"),
        ("KJ4.Q85.A963.J82", "1N 2S", "2N"),
        ("KJ4.Q85.A963.J82", "1N 2S 2N P 3C P", "3N"),
        ("74.KQ5.A963.Q982", "1N 2S", "3N"),
        ("85.AJ4.KQJ83.KQ2", "1N 2S 3N P", "4D"),
        ("74.KQ85.A963.Q98", "1N 2S", "3S"),
        ("KJ4.Q852.A963.J8", "1N 2S 2N P 3C P", "3S"),
        ("74.AQJ85.K63.J82", "1N 2S", "3H"),
        ("KJ852.74.Q63.982", "1N 2H", "2S"),
        ("852.74.QT963.982", "2S X P", "2N"),
        ("852.74.KQT63.A82", "2S X P", "3D"),
        ("7.KQ85.AJ42.KJ73", "2S X P 2N P", "3C"),
        ("852.74.QT963.982", "2S X P 2N P 3C P", "3D"),
    ],
    "support_doubles": [
        ("K85.74.AQ632.K92", "1D P 1S 2C", "X"),
        ("K852.74.AQ63.K92", "1D P 1S 2C", "2S"),
        ("K8.742.AQ632.K92", "1D P 1S 2C", "Pass"),
        ("K85.74.AQ632.K92", "1D P 1S X", "XX"),
        ("K85.A74.AQ632.92", "1D P 1H 2S", "Pass"),
        ("A8.74.AKJ63.KQT9", "1D P 1S 2C", "2N"),
        ("QJ742.K85.74.J82", "1D P 1S 2C X P", "2S"),
        ("AQ742.K85.74.Q82", "1D P 1S 2C X P", "3S"),
        ("AQ742.KQ5.K4.982", "1D P 1S 2C X P", "4S"),
        ("AQ74.K85.J4.KJ82", "1D P 1S 2C X P", "3N"),
        ("QJ74.K85.J742.82", "1D P 1S 2C X P", "2D"),
    ],
    "multi": [
        ("KQJ852.94.T63.72", "", "2D"),
        ("94.KQJ852.T63.72", "", "2D"),
        ("94.T63.KQJ852.72", "", "Pass"),
        ("KQT85.4.QJ963.72", "", "2S"),
        ("A74.K8.Q963.J852", "2D P", "2H"),
        ("7.KJ84.AQ63.J852", "2D P", "2S"),
        ("K74.Q852.A9632.8", "2D P", "3H"),
        ("AQ4.K8.AQ63.K852", "2D P", "2N"),
        ("94.KQJ852.T63.72", "2D P 2H P", "Pass"),
        ("KQJ852.94.T63.72", "2D P 2H P", "2S"),
        ("KQJ852.94.T63.72", "2D X 2H X", "2S"),
        ("KQJ852.94.T63.72", "2D P 2H 3C", "Pass"),
        ("KQJ852.94.T63.72", "2D P 2N P", "3S"),
        ("94.KQJ852.K63.72", "2D P 2N P", "3C"),
        ("AQ4.K8.AQ63.K852", "2D P 2N P 3C P", "4H"),
        ("K74.Q852.A9632.8", "2D 3C", "3H"),
        ("4.KJ852.Q74.K963", "2S P", "3C"),
        ("KQT85.4.QJ963.72", "2S P 3C P", "3D"),
    ],
}
CHOICES = [*CALLS, " ".join(CALLS)]


@cache
def sayc_with(names):
    lines = [f"include conventions.{name}" for name in names.split()]
    return bidding.System("\n".join(["include sayc", *lines]))


@pytest.mark.parametrize(
    ("name", "hand", "auction", "call"),
    [(name, *case) for name, cases in CALLS.items() for case in cases],
)
def test_textbook_calls(name, hand, auction, call):
    assert sayc_with(name).bid(hand, auction).call == call
    assert sayc_with(CHOICES[-1]).bid(hand, auction).call == call


def test_deals_are_bid_to_the_end():
    played = bidding.bid_deals(sayc_with(CHOICES[-1]), bidding.deal(count=300, seed=1))
    assert not any(one.is_off_system for one in played)


@pytest.mark.slow
@pytest.mark.parametrize("names", CHOICES)
def test_no_fault(names):
    assert not bidding.check(sayc_with(names)).faults
    assert not bidding.check(sayc_with(names), opponents="sayc", depth=2).faults
