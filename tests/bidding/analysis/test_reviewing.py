import pytest

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Board, write_pbn

NORTH, SOUTH = "AQ72.K5.KJ84.K63", "KJ853.Q42.T9.A72"


@pytest.fixture
def review(tmp_path):
    def review(calls, deal=f"N:{NORTH} - {SOUTH} -", system="tiny", **options):
        text = f'[North "Us"][Vulnerable "-"]\n[Deal "{deal}"]\n[Auction "N"]\n{calls}\n'
        (tmp_path / "table.pbn").write_text(text)
        return bidding.review(system, tmp_path / "table.pbn", **options or {"player": " us"})

    return review


def test_a_system_never_leaves_itself(tmp_path):
    played = bidding.bid_deals("sayc", bidding.deal(count=15, seed=2), dealer="E", vulnerable="NS")
    write_pbn(tmp_path / "own.pbn", (Board(one.deal, one.auction) for one in played))
    found = bidding.review("sayc", tmp_path / "own.pbn")
    assert (found.auctions, found.departures) == (30, ())
    assert found.calls_agreed == sum(len(one.auction) for one in played)


def test_a_call_that_shows_another_hand(review):
    found = review("1NT Pass 2D Pass 7C AP")
    [departure] = found.departures
    assert (str(departure.auction), departure.call, departure.bid.call) == ("1N Pass", "2D", "2H")
    assert ([rule.condition for rule in departure.shows], found.calls_agreed) == (["5+ H"], 1)


def test_a_call_that_the_system_lacks_and_an_auction_that_it_lacks(review):
    assert review("1NT Pass 7C AP").departures[0].shows == ()
    assert "no table" in review("1NT 2C 2H AP").departures[0].bid.off_system


def test_an_unknown_hand_is_held_only_to_the_calls_that_exist(review):
    found = review("1NT Pass 2D Pass 3C", deal="?")
    assert (found.calls_unjudged, found.departures[0].call) == (2, "3C")


def test_an_unfinished_rule_is_held_to_its_draft(review):
    system = bidding.System("table opening:\n 1C 12+ hcp unfinished\n 1D 0-5 hcp unfinished")
    assert review("1C", system=system).calls_unjudged == 1
    assert review("1D", system=system).departures[0].call == "1D"


def test_sides_and_players(review):
    assert review("1NT 7C", side="e-w").departures[0].call == "7C"
    for options in [{"side": "N"}, {"player": "Them"}, {"player": "Us", "side": "EW"}]:
        with pytest.raises(bg.InputError, match="side"):
            review("1NT", **options)
    with pytest.raises(bg.InputError, match="no record has an auction"):
        review("")
