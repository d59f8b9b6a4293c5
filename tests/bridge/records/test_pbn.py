import pytest

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction, Board, pbn_text, read_pbn

DEAL = "N:AQ72.K5.T984.J63 KJ3.QT98.AK2.T98 T98.AJ7.QJ3.AKQ7 654.6432.765.542"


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
        ('[Auction "N"]\n1H P 2H * X', "line 1: calls follow a"),
        ('[Auction "N"]\n1H P\n\n2H X', "line 4: '2H' follows an empty line"),
        ('[ScoreTable "A;B"]\n1 2\n\n3 4', "line 4: '3' follows an empty line"),
        ('[Contract "4S"]\n[Declarer "N"]\n[Result "NS 9 EW 3"]', "do not add up"),
        ('[ScoreTable "A;B"]\n1 2\n3', "do not all have 2 cells"),
    ],
)
def test_bad_files(read, text, message):
    with pytest.raises(bg.InputError, match=message):
        read(text, strict=True)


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


def board(number, *tags, deal=DEAL):
    return "\n".join([f'[Board "{number}"]\n[Vulnerable "None"]\n[Deal "{deal}"]', *tags]) + "\n\n"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ('[Auction "N"]\n1S 2D XS', "line 8: 'XS' is not a call"),
        ('[Auction "N"]\n1S 1H', "line 8: 1H is not legal"),
        ('[Auction "N"]\n1S { P', "line 9: .* not closed"),
        ('[Auction "Q"]\n1S', "line 8: 'Q' is not a seat"),
        ('[Contract "4S"][Declarer "N"]\n[Result "14"]', "line 9: '14' is not declarer's tricks"),
        ('[Contract "4S]', "line 8: .* not a tag"),
        ('[Score "NS 420 EW 420"]', "line 8: the two sides' scores .* disagree"),
        ('[Score "a top"]', "line 8: 'a top' is not a score"),
    ],
)
def test_a_faulty_record_costs_only_itself(read, fault, cause):
    text = board(1) + board(2, fault) + board(3)
    with pytest.warns(bg.Notice, match=f"boards.pbn: {cause}.*; the record is set aside"):
        assert [record.tags["board"] for record in read(text)] == ["1", "3"]
    with pytest.raises(bg.InputError, match=f"boards.pbn: {cause}"):
        read(text, strict=True)


def test_a_file_with_nothing_sound_is_refused(read):
    with pytest.raises(bg.InputError, match=r"line 3: .* 12 cards, not 13; with 1 other fault"):
        read(board(1, deal=DEAL[:-1]) + board(2, deal=DEAL[:-1]))


def test_many_faults_give_few_notices(read):
    with pytest.warns(bg.Notice) as notices:
        read(board(1) + board(2, deal="N:x") * 500)
    assert len(notices) == 11
    assert "490 more faults" in str(notices[-1].message)


@pytest.mark.parametrize("tag", ['[Event "Club]', "[Site Here]", '[DoubleDummyTricks "9"]', "]"])
def test_a_fault_in_a_tag_that_nothing_needs_costs_nothing(read, tag):
    with pytest.warns(bg.Notice, match="line 4: "):
        assert str(read(board(1, tag))[0].deal) == DEAL


@pytest.mark.parametrize("value", ['The "Big" Match', "C:\\"])
def test_quotes_and_backslashes_that_are_not_escaped(read, value):
    assert read(f'[Event "{value}"]\n\x1a')[0].tags == {"event": value}


def test_a_comment_that_was_left_open_hides_no_board(read):
    with pytest.warns(bg.Notice, match="line 4: '{ open' is not closed"):
        assert len(read(board(1, "{ open") + board(2, "{ closed }"))) == 2


@pytest.mark.parametrize(
    ("calls", "plain"),
    [
        ("1N P 2D* P 2H!* AP", "1N P 2D P 2H P P P"),
        ("1D P 1S P\n1NT - - -", "1D P 1S P 1N"),
        ("1S AP - -", "1S P P P"),
        ("1S P P P P", "1S P P P"),
        ("1S P P P AP", "1S P P P"),
        ("AP", "P P P P"),
        ("1S D R AP", "1S X XX P P P"),
        ("1S AP\n\nWell bid.", "1S P P P"),
    ],
)
def test_real_spellings_of_an_auction(read, calls, plain):
    assert read(f'[Auction "N"]\n{calls}')[0].auction == Auction(plain)


@pytest.mark.parametrize(("calls", "kept"), [("1D ^I 1C AP", "1D"), ("P ^S 1D AP", "Pass")])
def test_an_irregular_auction_is_legal_pbn(read, calls, kept):
    text = board(1, '[Contract "1C"][Declarer "E"][Result "7"]', f'[Auction "N"]\n{calls}')
    with pytest.warns(bg.Notice, match="only as far as its insufficient bid"):
        [record] = read(text, strict=True)
    assert (str(record.deal), str(record.auction), record.score) == (DEAL, kept, -70)


def test_an_auction_that_contradicts_the_dealer(read):
    with pytest.warns(bg.Notice, match="does not begin with the Dealer"):
        assert read('[Dealer "S"]\n[Auction "W"]\n1S')[0].auction.dealer == "W"


def test_values_are_inherited_as_pbn_4_8_says(read):
    records = read(
        '[Site "#"][Event "##Spring"][North "One"]\n\n[Site "Hall"]\n\n'
        '[North "#"][Event "Summer"]\n\n[South "#1"]'
    )
    assert [record.tags for record in records] == [
        {"event": "Spring", "north": "One"},
        {"event": "Spring", "site": "Hall"},
        {"event": "Summer", "north": "One"},
        {"event": "Summer", "south": "#1"},
    ]


@pytest.mark.parametrize("again", ['[Result "9"]', '[Board "7"]', f'[Deal "W{DEAL[1:]}"]'])
def test_the_first_of_a_repeated_tag_counts(read, again):
    with pytest.warns(bg.Notice, match="line 5: a tag is given again"):
        [record] = read(board(1, '[Result "10"]', again, '[Contract "4S"][Declarer "N"]'))
    assert (record.tags["board"], str(record.deal), record.score) == ("1", DEAL, 420)


def test_records_with_no_empty_line_between(read):
    rooms = [f'[Event "A"][Board "{n}"][Score "NS {n}{room}0"]' for n in (1, 2) for room in (1, 2)]
    assert [record.score for record in read("\n".join(rooms))] == [110, 120, 210, 220]
    assert len(read(f'[Deal "{DEAL}"]\n[Deal "W{DEAL[1:]}"]')) == 2


def test_a_second_room_that_omits_the_board(read):
    result = '[Contract "4S"][Declarer "N"][Result "10"]'
    with pytest.warns(bg.Notice, match="line 3: the record has no Board or Deal"):
        _, second = read(f'[Board "1"][Vulnerable "NS"][Deal "{DEAL}"]\n\n{result}')
    assert (second.tags["board"], str(second.deal), second.score) == ("1", DEAL, 620)


@pytest.mark.parametrize(
    "sign", ['[Vulnerable "All"]', '[Room "Open"]', '[Auction "E"]\nP', '[Date "2"]']
)
def test_a_record_of_some_other_board_takes_no_deal(read, sign):
    first = board(1, '[Room "Open"][Date "1"]', '[Auction "N"]\nP')
    assert read(f'{first}[Score "NS 50"]{sign}')[1].deal is None


@pytest.mark.parametrize(
    ("tags", "score"),
    [
        ('[Score "110"][Declarer "E"]', -110),
        ('[Score "NS 0 EW 110"]', -110),
        ('[Score "-110"][Contract "2S"][Declarer "E"][Result "8"]', -110),
        ('[Contract "4S"][Declarer "N"][Result "^NS 10"]', 420),
        ('[Contract "4S"][Declarer "N"][Result "1"]\n[Play "E"]\nD5 DJ DQ D2\nDA - + D3', None),
        ('[Contract "Passed out"]', 0),
    ],
)
def test_scores(read, tags, score):
    assert read(board(1, tags))[0].score == score


def test_an_end_position_is_set_aside(read):
    with pytest.warns(bg.Notice, match="line 1: this is an end position"):
        assert read('[Deal "N:A.K.. K.A.. Q.Q.. J.J.."]\n[Contract "NT"]') == []


HEADER = r'[ScoreTable "PairId_NS\2R;Names_NS\12L;PairId_EW\2R;Declarer\1;Score_NS\5R;Names_EW"]'


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        (' 1 "Van Elm"     2 N   420 Oak', ["1", "Van Elm", "2", "N", "420", "Oak"]),
        (" 1 Van Elm       2 N   420 De Oak", ["1", "Van Elm", "2", "N", "420", "De Oak"]),
        (" 1 Elm           2       0 Oak", ["1", "Elm", "2", "0", "Oak"]),
        (" 1 Elm           2 N   420", ["1", "Elm", "2", "N", "420"]),
        (" 1 Van Elm       2       0 Oak", ["1", "Van Elm", "2", "0", "Oak"]),
    ],
    ids=["quoted", "spaces in names", "an empty cell", "cut short", "both at once"],
)
def test_rows_of_a_table(read, row, cells):
    [record] = read(f"{HEADER}\n{row}\n 3 Ash 4 S 50 Fir")
    rows = [list(found.values()) for _, found in record.tables["scoretable"]]
    assert rows == [cells, ["3", "Ash", "4", "S", "50", "Fir"]]


def test_rows_that_are_too_long_and_too_short_do_not_shift_the_others(read):
    with pytest.warns(bg.Notice, match="line [24]: .* the row is set aside"):
        [record] = read('[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n1 2\n3 4 50\n5 6 7 90')
    assert [line for line, _ in record.tables["scoretable"]] == [3]


@pytest.mark.corpus
@pytest.mark.parametrize("year", [2003, 2007])
def test_a_championship_with_slips_in_it_keeps_every_sound_record(corpus, read, year):
    text = (corpus / "experts" / f"bermuda_bowl_{year}.pbn").read_text("utf-8")
    records = text.split("\n\n")[:300]
    clean = read("\n\n".join(records), strict=True)
    slips = [("Pass", "Pas"), ('[Result "', '[Result "2'), (".", ""), ('Contract "', "Contract ")]
    for at in range(0, len(records), 7):
        records[at] = records[at].replace(*slips[at % 4], 1)
    with pytest.warns(bg.Notice, match="set aside"):
        kept = {record.line: record for record in read("\n\n".join(records))}
    assert all(kept[record.line] == record for at, record in enumerate(clean) if at % 7)


def test_rows_may_all_wrap(read):
    [record] = read('[ScoreTable "A;B;C;D"]\n1 2\n3 4\n5 6\n7 8')
    assert ["".join(row.values()) for _, row in record.tables["scoretable"]] == ["1234", "5678"]


@pytest.mark.parametrize("rows", ["3 4\n5 6", '3 4 "Elm\n'], ids=["short", "open quote"])
def test_a_bad_row_costs_only_itself(read, rows):
    with pytest.warns(bg.Notice, match="the row is set aside"):
        [record] = read(f'[ScoreTable "A;B;C;D"]\n1 2 3 4\n{rows.strip()}\n5 6 7 8')
    assert ["".join(row.values()) for _, row in record.tables["scoretable"]] == ["1234", "5678"]


def test_a_file_that_scores_for_north_south_without_saying_so(read):
    text = '[Board "1"][Contract "4S"][Declarer "E"][Result "10"][Score "-420"]\n\n'
    with pytest.warns(bg.Notice, match="line 3: the score is taken as North-South's"):
        records = read(text + '[Board "2"][Declarer "E"][Score "-450"]')
    assert [record.score for record in records] == [-420, -450]


def test_another_round_of_a_match_has_other_deals(read):
    first = board(1, '[Round "1"][Room "Open"]')
    assert read(first + '[Board "1"][Round "2"][Room "Open"]')[1].deal is None
    with pytest.warns(bg.Notice, match="the same board in another round"):
        assert read(first + '[Board "1"][Round "2"]')[1].deal
