import pytest

import blockgames as bg
from blockgames.bridge import Auction, Board, Deal, Hand, pbn_text

DEAL = "N:AQ72.K5.T984.J63 KJ3.QT98.AK2.T98 T98.AJ7.QJ3.AKQ7 654.6432.765.542"


@pytest.mark.parametrize(
    "text",
    [
        "AQT72..T9843.J63",
        " aq1072.-.109843.j63 ",
        "27TQA — 3489T 36J",
        "SAQT72 DT9843 CJ63",
        "♣J63 ♦ 10 9 8 4 3 ♥— ♠\ufe0fAQ1072",
        "S:AQT72, H:-, D:T9843, C:J63",
    ],
)
def test_hands_as_people_write_them(text):
    hand = Hand(text)
    assert (str(hand), hand.hcp, hand.suits[1]) == ("AQT72..T9843.J63", 7, "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AQ72.K5.T984.J6", "12 cards"),
        ("AQ72.K5.T984", "not a hand"),
        ("AQxx.Kx.T984.J63", "spades: 'X'"),
        ("AQ72.KK.T984.J63", "hearts: the K is there twice"),
        ("SAQ72 SK5 DT984 CJ63", "not a hand"),
    ],
)
def test_bad_hands(text, message):
    with pytest.raises(bg.InputError, match=message):
        Hand(text)


def test_a_deal_starts_at_its_seat_and_has_each_card_once():
    north, east, south, west = DEAL[2:].split()
    assert str(Deal.parse(f"w:{west} {north} {east} {south}")) == DEAL
    with pytest.raises(bg.InputError, match="clubs: the J is there twice"):
        Deal.parse(DEAL[:-1] + "J")


@pytest.mark.parametrize("text", ["1N P 2C X XX", "1nt-pass-2♣!-dbl-rdbl", "1N (P), 2c (x); xx"])
def test_auctions_as_people_write_them(text):
    assert Auction(text).calls == ("1N", "Pass", "2C", "X", "XX")


@pytest.mark.parametrize(
    "calls",
    ["1S 1H", "1S 1S", "X", "1S P X", "1S X X", "1S XX", "1S X P XX", "P P P P P", "1C P P P 2C"],
)
def test_illegal_calls(calls):
    Auction(calls.split()[:-1])
    with pytest.raises(bg.InputError, match="not legal"):
        Auction(calls)


@pytest.mark.parametrize(
    ("calls", "contract"),
    [
        ("P P P", None),
        ("P P P P", "Pass"),
        ("1H 1S 2S P 4S P P X P P P", "4SX by W"),
        ("1N X P P XX P P P", "1NXX by E"),
        ("1C X 1H P P P", "1H by W"),
    ],
)
def test_the_first_to_name_the_strain_declares(calls, contract):
    assert Auction(calls, dealer="east").contract == contract


def test_pbn():
    auction = Auction("P P 1N P 3N P P P", vulnerable="both")
    assert "".join(pbn_text([Board(Deal.parse(DEAL), auction)])).splitlines()[2:] == [
        '[Board "1"]',
        '[Dealer "N"]',
        '[Vulnerable "All"]',
        f'[Deal "{DEAL}"]',
        '[Declarer "S"]',
        '[Contract "3NT"]',
        '[Auction "N"]',
        "Pass Pass 1NT Pass",
        "3NT Pass Pass Pass",
    ]


def test_a_hand_goes_to_its_bits_and_back() -> None:
    assert Hand("...AKQJT98765432").bits == 0x1FFF
    assert Hand.from_bits(0x1FFF << 48) == Hand("AKQJT98765432...")


@pytest.mark.parametrize("bits", [0, 0xFFF, 0x3FFE, -0x1FFF, 0x1FFF << 64])
def test_other_bits_are_no_hand(bits: int) -> None:
    with pytest.raises(bg.InputError, match="not the bits of 13 cards"):
        Hand.from_bits(bits)


def test_an_auction_goes_to_its_numbers_and_back() -> None:
    auction = Auction("P 1C X XX 7N", dealer="E", vulnerable="NS")
    assert list(auction.numbers) == [0, 3, 1, 2, 37]
    assert auction.before(0).with_numbers(auction.numbers) == auction


@pytest.mark.parametrize(
    ("numbers", "message"), [([4, 3], "1C is not legal after 1D"), ([38], "0 to 37, not 38")]
)
def test_other_numbers_are_no_auction(numbers: list[int], message: str) -> None:
    with pytest.raises(bg.InputError, match=message):
        Auction().with_numbers(bytes(numbers))
