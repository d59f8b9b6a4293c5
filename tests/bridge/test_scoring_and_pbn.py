from itertools import product

import pytest

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Board, Contract, imps, read_pbn
from blockgames.bridge.pbn import pbn_text

DEAL = "N:AQ72.K5.T984.J63 KJ3.QT98.AK2.T98 T98.AJ7.QJ3.AKQ7 654.6432.765.542"


# From the scoring table of the Laws of Duplicate Bridge.
@pytest.mark.parametrize(
    ("contract", "tricks", "scores"),
    [
        ("1C", 7, (70, 70)),
        ("3NT", 10, (430, 630)),
        ("2HX", 8, (470, 670)),
        ("1NTXX", 8, (760, 1160)),
        ("6D", 12, (920, 1370)),
        ("7NTXX", 13, (2280, 2980)),
        ("4S", 8, (-100, -200)),
        ("4SX", 6, (-800, -1100)),
        ("7CXX", 0, (-7000, -7600)),
    ],
)
def test_scores(contract, tricks, scores):
    assert tuple(Contract(contract, "S").score(tricks, sides) for sides in ("EW", "NS")) == scores
    assert Contract(contract.lower(), "west").score(tricks, "All") == -scores[1]


def test_imps():
    differences = [0, 10, 20, -40, -50, 420, 430, 3990, 4000, 9000]
    assert list(map(imps, differences)) == [0, 0, 1, -1, -2, 9, 10, 23, 24, 24]


def test_every_score_agrees_with_endplay():
    types = pytest.importorskip("endplay.types")
    sides = {"None": types.Vul.none, "NS": types.Vul.ns, "EW": types.Vul.ew, "All": types.Vul.both}
    for level, strain, risk, seat, tricks in product(
        range(1, 8), ["C", "D", "H", "S", "NT"], ["", "X", "XX"], "NE", range(14)
    ):
        theirs = types.Contract(f"{level}{strain}{seat}{risk}")
        theirs.result = tricks - 6 - level
        for name, vulnerable in sides.items():
            expected = theirs.score(vulnerable) * (1 if seat == "N" else -1)
            assert Contract(f"{level}{strain}{risk}", seat).score(tricks, name) == expected


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "boards.pbn").write_bytes(text.encode())
        return read_pbn(tmp_path / "boards.pbn")

    return read


def test_what_we_write_is_read_back(read):
    played = bidding.bid_deals(
        "tiny", bidding.deal(count=30, seed=1), opponents="silent", dealer="W", vulnerable="EW"
    )
    boards = [Board(one.deal, one.auction) for one in played]
    assert [Board(r.deal, r.auction) for r in read("".join(pbn_text(boards)))] == boards


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_comments_annotations_and_tags_that_carry_over(read, line_end):
    text = f"""% PBN 2.1
[Event "The \\"Club\\" {{night}}; late"]
[Board "2"] ; a comment
{{A comment

[Board "99"]}}
[Dealer "E"][Vulnerable "Both"]
[Deal "{DEAL}"]
[Auction "E"]
pass 1NT! =1= Pass $2 3NT?
X AP
[Note "1:15-17"]
[Note "2:slow"]
[Result "8"]

[Event "#"]
[Board "2"]
[Contract "2Hx"]
[Declarer "W"]
[Result "3"]
[Board "3"]
[Deal "?"]
[Declarer "E"]
[Score "110"]"""
    first, second, third = read(text.replace("\n", line_end))
    assert first.tags["event"] == second.tags["event"] == 'The "Club" {night}; late'
    assert (str(first.contract), first.score) == ("3NX by S", -200)
    assert (str(second.deal), second.score, second.line) == (DEAL, 1400, 17)
    assert (third.deal, third.score) == (None, -110)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("deal,first", "not PBN"),
        ('[Board "1"]\n{ never closed', "line 2: .* not closed"),
        ("[Board 1]", "line 1: .* not a tag"),
        (f'\n[Deal "{DEAL[:-1]}"]', "line 2: .* 12 cards"),
        ('[Auction "N"]\n1S 1H', "line 1: 1H is not legal"),
        ('[Contract "8S"]\n[Declarer "N"]', "line 1: .* not a contract"),
        ('[Contract "4S"]\n[Declarer "N"]\n[Result "-1"]', "line 3: .* tricks"),
        ('[Auction "N"]\n1H P 2H* X', "line 1: calls follow a"),
        ('[Auction "N"]\n1H P\n\n2H X', "line 4: '2H' follows an empty line"),
        ('[ScoreTable "A;B"]\n1 2\n\n3 4', "line 4: '3' follows an empty line"),
        ('[Contract "4S"]\n[Declarer "N"]\n[Result "NS 9 EW 3"]', "do not add up"),
        ('[ScoreTable "A;B"]\n1 2\n3', "do not all have 2 cells"),
    ],
)
def test_bad_files(read, text, message):
    with pytest.raises(bg.InputError, match=message):
        read(text)


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "boards", "auctions"),
    [("bridgebots_sample", 3, 3), ("endplay_example1", 2, 2), ("endplay_example2", 299, 279)],
)
def test_real_files(corpus, name, boards, auctions):
    records = read_pbn(corpus / "pbn" / f"{name}.pbn")
    assert (len(records), sum(len(r.auction) > 0 for r in records)) == (boards, auctions)
    for record in records:
        assert record.deal
        assert record.auction.contract in (None, str(record.contract or "Pass"))
        if record.contract and record.tricks is not None:
            assert record.contract.score(record.tricks, record.auction.vulnerable) == record.score


@pytest.mark.parametrize("calls", ["- 1H P 2H AP", '- 1H P =1=\n[Note "1:slow"]\n2H P P P *'])
def test_dashes_and_notes_among_the_calls(read, calls):
    [record] = read(f'[Auction "N"]\n{calls}')
    assert record.auction.contract == "2H by E"


@pytest.mark.parametrize("result", ["10", "NS 3", "ew 10", "NS 3 EW 10"])
def test_a_result_may_name_a_side(read, result):
    [record] = read(f'[Vulnerable "-"][Contract "4S"][Declarer "W"][Result "{result}"]')
    assert (record.tricks, record.score) == (10, -420)


def test_dealer_and_vulnerability_come_from_the_same_deal_or_else_the_number(read):
    north, east, south, west = DEAL[2:].split()
    records = read(
        f'[Board "4"][Dealer "S"][Vulnerable "NS"][Deal "{DEAL}"]\n\n'
        f'[Board "4"][Deal "E:{east} {south} {west} {north}"]\n\n'
        f'[Board "4"][Dealer "?"][Deal "N:{east} {south} {west} {north}"]'
    )
    boards = [(record.auction.dealer, record.auction.vulnerable) for record in records]
    assert boards == [("S", "NS"), ("S", "NS"), ("W", "All")]


def test_unknown_hands(read):
    north, east, south, west = DEAL[2:].split()
    two, three = read(f'[Deal "S:{south} - {north} -"]\n\n[Deal "N:{north} {east} - {west}"]')
    assert (two.deal, {seat: str(hand) for seat, hand in two.hands.items()}) == (
        None,
        {"N": north, "S": south},
    )
    assert str(three.deal) == DEAL


@pytest.mark.parametrize(
    ("text", "tricks"),
    [
        ('[DoubleDummyTricks "a4FFFFFFFFFFFFFFFFF1"]', {"NN": 10, "NS": 4, "WC": 1}),
        ('[DoubleDummyTricks "911111A1111111111111"]', {"NN": 9, "SS": 10}),
        ('[OptimumResultTable "Result;Declarer;Denomination"]\n5 E NT\n9 w h', {"EN": 5, "WH": 9}),
        (
            '[DoubleDummyTricks "99FFFFFFFFFFFFFFFFFF"]\n'
            '[OptimumResultTable "Declarer;Denomination;Result"]\nN NT 8',
            {"NS": 9},
        ),
    ],
    ids=["packed", "only what makes", "listed", "at odds"],
)
def test_double_dummy_tags(read, text, tricks):
    [record] = read(text)
    assert {"".join(key): count for key, count in record.double_dummy.items()} == tricks
