import random
import warnings

import pytest

import blockgames as bg
from blockgames import bidding, duplicate
from blockgames.bridge import read_pbn

DEAL = "N:T62.KQ3.4.KJT983 Q.T98765.Q62.542 KJ73.J.AKJT5.Q76 A9854.A42.9873.A"
HANDS = "md|3SKJ73HJDAKJT5CQ76,SA9854HA42D9873CA,ST62HKQ3D4CKJT983,|"
CALLS = "mb|1N|mb|p|mb|3N|mb|p|mb|p|mb|p|"
BOARD = f"pn|s,w,n,e|st||{HANDS}rh||ah|Board 5|sv|n|{CALLS}pg||mc|10|"
MATCH = "vg|Cup, final,Segment 1,I,5,6,Reds,0,Blues,0|\nrs|{}|\npn|s,w,n,e,S,W,N,E|pg||\n"


@pytest.mark.parametrize(
    "text",
    [
        BOARD,
        BOARD.lower(),
        BOARD.replace("|mb", "|\r\nmb").removesuffix("|"),
        BOARD.replace("T", "10"),
        BOARD.replace("83,|", "83,SQHT98765DQ62C542|"),
        BOARD.replace(CALLS, "mb|1NT!|an|15-17|mb|p3nppp|"),
        BOARD.replace("pg||", "nt|a bar | in\nthe comment|pg||"),
        "qx|o1|" + BOARD,
    ],
)
def test_a_single_board(read, text):
    [record] = read(text, "board.txt", strict=True)
    assert (str(record.deal), record.auction.contract, record.score) == (DEAL, "3N by N", 630)
    assert [record.tags[tag] for tag in ("board", "north", "east")] == ["5", "n", "e"]


def test_boards_one_after_another(read):
    other = BOARD.replace("Board 5", "Board 6").replace("s,w,n", "s,w,x").replace("mc|10", "mc|8")
    records = read(f"{BOARD}\n{other}\n", "boards.lin")
    assert [(r.line, r.tags["north"], r.score) for r in records] == [(1, "n", 630), (2, "x", -100)]


def test_a_match(read):
    text = MATCH.format("3NN+1,4SWxx-2,,PASS") + f"qx|o5|{HANDS}sv|n|{CALLS}mc|10|"
    records = read(text, "match.lin", strict=True)
    found = [(r.tags["board"], r.tags["room"], r.tags["north"], r.score) for r in records]
    assert found == [("5", "Open", "n", 630), ("5", "Closed", "N", 600), ("6", "Closed", "N", 0)]
    assert [str(record.deal) for record in records] == [DEAL, DEAL, "None"]
    assert (records[0].tags["event"], records[0].tags["hometeam"]) == ("Cup, final", "Reds")


@pytest.mark.parametrize(
    ("listed", "notice", "scores"),
    [
        ("3NN=,PASS", "other tricks than the play, and the list counts", [600, 0]),
        ("4SN=,PASS", "another contract than the list .* set aside", [0]),
        ("3N,PASS", "'3N' is not a result.* own result is used", [630, 0]),
    ],
)
def test_a_list_of_results_that_disagrees(read, listed, notice, scores):
    with pytest.warns(bg.Notice, match=notice):
        records = read(MATCH.format(listed) + f"qx|o5|{HANDS}sv|n|{CALLS}mc|10|", "match.lin")
    assert [record.score for record in records] == scores


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("mb|3N", "mb|1C", "1C is not legal"),
        ("mb|3N", "mb|8N", "'8' is not a call"),
        ("SKJ73", "SKJ7", "12 cards"),
        ("md|3", "md|7", "'7' is not a seat"),
        ("sv|n", "sv|q", "vulnerable is"),
        ("mc|10", "mc|14", "not declarer's tricks"),
        ("mc|10|", "pc|sA|" * 52, "do not fit the deal"),
    ],
)
def test_a_faulty_board_is_set_aside(read, old, new, cause):
    with pytest.warns(bg.Notice, match=f"line 2: .*{cause}.* set aside"):
        assert len(read(f"{BOARD}\n{BOARD.replace(old, new)}", "boards.lin")) == 1


def test_other_text_is_not_lin(read):
    with pytest.raises(bg.InputError, match="not LIN"):
        read("nt|only a comment|", "notes.lin")


def test_tricks_from_the_play_agree_with_endplay(read):
    from endplay.types import Deal, Denom, Player

    chance = random.Random(1)
    for deal in bidding.deal(count=25, seed=1):
        strain = chance.choice("CDHSN")
        position, cards, won = Deal(str(deal), first=Player.east, trump=Denom.find(strain)), [], 0
        for _ in range(52):
            position.play(card := chance.choice(position.legal_moves()))
            cards.append(f"pc|{card.suit.name[0]}{card.rank.abbr}|")
            won += len(cards) % 4 == 0 and position.first in (Player.north, Player.south)
        hands = ",".join("S{}H{}D{}C{}".format(*hand.suits) for hand in (*deal[2:], *deal[:2]))
        [record] = read(f"md|3{hands}|mb|1{strain}ppp|{''.join(cards)}", "board.lin")
        assert (record.deal, record.tricks) == (deal, won)


@pytest.mark.corpus
def test_a_real_segment_adds_up_to_the_carry_over_in_the_next(corpus):
    with warnings.catch_warnings(action="ignore", category=bg.Notice):
        results = duplicate.read_results(corpus / "lin/vugraph_1.lin", teams=True)
    skills = duplicate.fit(results, scale="imps").skills
    assert ",Home,36,Away,43|" in (corpus / "lin/vugraph_2.lin").read_text("utf-8")
    assert 16 * (skills["Home"] - skills["Away"]) == pytest.approx(36 - 43)


@pytest.mark.corpus
def test_real_play_gives_the_results_that_the_file_lists(corpus, read):
    text = (corpus / "lin/vugraph_2.lin").read_text("utf-8")
    listed = read_pbn(corpus / "lin/vugraph_2.lin", strict=True)
    played = read(text.replace("rs|", "nt|"), "match.lin")
    assert [(r.contract, r.tricks) for r in played] == [(r.contract, r.tricks) for r in listed]
    assert len(listed) == 32


OPEN_ROOM = f"qx|o5|{HANDS}sv|n|{CALLS}mc|10|"


@pytest.mark.parametrize(
    ("text", "notice", "scores"),
    [
        (MATCH.replace("5,6", "7,8") + OPEN_ROOM, "its list of results is not used", [630]),
        (MATCH + "qx|o5|mb|p|" + OPEN_ROOM, "shown again, and counts once", [630, 0]),
    ],
    ids=["other boards", "restarted"],
)
def test_no_table_counts_twice(read, text, notice, scores):
    with pytest.warns(bg.Notice, match=notice):
        assert [record.score for record in read(text.format("3NN+1,PASS"), "match.lin")] == scores


def test_commas_in_a_team_and_players_after_the_table(read):
    table = OPEN_ROOM.replace("qx|o5|", "qx|o5|pn|a,b,c,d|")
    [record] = read(MATCH.replace("Blues", "Blues, B").format("3NN+1") + table, "match.lin")
    assert (record.tags["visitteam"], record.tags["north"]) == ("Blues, B", "c")


def test_the_heading_and_the_vulnerability_may_come_before_the_deal(read):
    boards = (f"ah|Board {n}|sv|{side}|{HANDS}{CALLS}mc|9|" for n, side in enumerate("on", 1))
    records = read("".join(boards), "boards.lin")
    assert [(record.tags["board"], record.score) for record in records] == [("1", 400), ("2", 600)]


def test_an_empty_deal_is_no_board(read):
    with pytest.raises(bg.InputError, match="there is no board"):
        read("st||md||rh||pg||", "empty.lin")
