"""Practice deals: known hands, conditions across hands, numbered boards and LIN."""

import random
from collections import Counter
from itertools import islice

import pytest
from scipy import stats

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction, Board, Hand, read_pbn, write_lin
from real_hands import RANKS, is_near, lengths, random_deal

SOUTH = Hand("A5.KQT74.862.J93")


def are_alike(ours, theirs):
    counts = Counter(ours), Counter(theirs)
    common = [key for key in counts[0] if counts[0][key] + counts[1][key] >= 20]
    assert len(common) > 3
    return stats.chi2_contingency([[own[key] for key in common] for own in counts]).pvalue > 0.001


def test_a_known_hand_leaves_the_other_cards_to_chance():
    deals = bidding.deal(south=str(SOUTH), count=6000, seed=1)
    assert {deal.south for deal in deals} == {SOUTH}
    # The chance that the eight missing hearts give North three.
    three = stats.hypergeom(39, 8, 13).pmf(3)
    assert is_near(sum(lengths(deal.north)[1] == 3 for deal in deals), 6000, three)


@pytest.mark.parametrize("condition", ["hcp + south.hcp >= 24", "hcp + south.hcp >= 24, 5 D"])
def test_opposite_a_known_hand_deals_are_as_shuffled_ones(condition):
    chance = random.Random(2)
    rest = [(s, rank) for s in range(4) for rank in RANKS if rank not in SOUTH.suits[s]]
    drawn = (chance.sample(rest, 13) for _ in range(10**6))
    hands = (
        Hand(".".join("".join(r for s, r in own if s == n) for n in range(4))) for own in drawn
    )
    fitting = (h for h in hands if h.hcp >= 14 and ("5 D" not in condition or lengths(h)[2] == 5))
    shuffled = [(hand.hcp, lengths(hand)[0]) for hand in islice(fitting, 800)]
    deals = bidding.deal(south=SOUTH, north=condition, count=4000, seed=1)
    assert are_alike([(deal.north.hcp, lengths(deal.north)[0]) for deal in deals], shuffled)


def test_across_two_unknown_hands_deals_are_as_shuffled_ones():
    chance = random.Random(3)
    every = (random_deal(chance) for _ in range(10**6))
    fitting = (d for d in every if d.north.hcp + d.south.hcp >= 24 and lengths(d.south)[0] >= 4)
    shuffled = list(islice(fitting, 1200))
    deals = bidding.deal(south="hcp + north.hcp >= 24, 4+ S", count=5000, seed=1)
    assert min(deal.north.hcp + deal.south.hcp for deal in deals) == 24
    for seat in range(4):
        assert are_alike([deal[seat].hcp for deal in deals], [deal[seat].hcp for deal in shuffled])


def test_any_number_or_condition_can_be_another_seats():
    condition = "some(s in majors: s + north.s >= 9), not east.shape(4333, 4432, 5332), "
    condition += "west.aces(minors) = 2"
    for deal in bidding.deal(south=condition, count=200, seed=1):
        assert max(lengths(deal.south)[s] + lengths(deal.north)[s] for s in (0, 1)) >= 9
        assert deal.east not in bidding.hands("balanced")
        assert deal.west.suits[2][0] == deal.west.suits[3][0] == "A"


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        ({"south": "A5.KQT74.862.J9"}, "South: .* has 12 cards"),
        ({"south": "Ax.KQTxx.xxx.Jxx"}, "South: .*not a card"),
        ({"south": SOUTH, "north": "A2.A32.AKQJ.AKQ2"}, "spades: the A is there twice"),
        ({"south": SOUTH, "north": "9+ H"}, "cannot share the hearts"),
        ({"south": SOUTH, "north": "south.hcp > 10"}, "no hand meets what is asked of North"),
        ({"north": SOUTH, "system": "tiny", "auction": "1N"}, "does not call 1N as dealer"),
    ],
)
def test_what_cannot_be_dealt_is_refused(seats, message):
    with pytest.raises(bg.InputError, match=message):
        bidding.deal(**seats)


def test_rotated_boards_have_the_dealers_and_vulnerabilities_of_the_laws():
    boards = bidding.rotated_boards(south=SOUTH, count=18, seed=1)
    assert "".join(board.auction.dealer for board in boards) == "NESW" * 4 + "NE"
    sides = "None NS EW All NS EW All None EW All None NS All None NS EW None NS"
    assert [board.auction.vulnerable for board in boards] == sides.split()
    assert len({board.deal for board in boards}) == 18


@pytest.mark.parametrize(("south", "openers"), [(None, "NSSN"), ("8+ hcp", "NNNN")])
def test_on_a_rotated_board_the_system_bids_the_auction(south, openers):
    boards = bidding.rotated_boards("sayc", "1N P", south=south, count=4, seed=1)
    for (deal, auction, _), opener in zip(boards, openers, strict=True):
        assert auction.seat_of(auction.calls.index("1N")) == opener
        board = {"dealer": auction.dealer, "vulnerable": auction.vulnerable}
        [played] = bidding.bid_deals("sayc", [deal], **board)
        assert played.auction.before(len(auction)) == auction


def test_a_rotated_auction_begins_with_its_opening_bid():
    with pytest.raises(bg.InputError, match="begin with the opening bid"):
        bidding.rotated_boards("tiny", "P P 1S", count=4)


def test_endplay_and_our_own_reader_read_the_lin(tmp_path):
    lin = pytest.importorskip("endplay.parsers.lin")
    boards = bidding.rotated_boards(count=16, seed=1)
    for calls in "P", "P 1N P", "1S X XX P P P", "P P P P":
        boards.append(Board(boards[0].deal, Auction(calls, dealer="W", vulnerable="EW")))
    write_lin(tmp_path / "boards.lin", boards)
    with (tmp_path / "boards.lin").open() as file:
        theirs = lin.load(file)
    ours = read_pbn(tmp_path / "boards.lin")
    sides = {"none": "None", "ns": "NS", "ew": "EW", "both": "All"}
    for number, (board, peer, own) in enumerate(zip(boards, theirs, ours, strict=True), 1):
        assert (peer.board_num, peer.deal.to_pbn()) == (number, str(board.deal))
        assert (peer.dealer.abbr, sides[peer.vul.name]) == (
            board.auction.dealer,
            board.auction.vulnerable,
        )
        assert len(peer.auction) == len(board.auction)
        assert (own.auction, tuple(own.hands.values())) == (board.auction, board.deal)
