"""`bid compare --table`."""

from pathlib import Path

import pytest

from blockgames import bidding

# East has 15 points, and the tags say that he takes nine tricks in notrump.
TABLE = """\
[Board "2"]
[Dealer "E"]
[Vulnerable "EW"]
[Deal "E:{}"]
[DoubleDummyTricks "33333333339876A9876A"]
[Auction "E"]
{}

"""
HANDS = "AQ72.K5.KQ84.J63 KJ3.QT98.AT2.T98 T98.AJ7.J93.AKQ7 654.6432.765.542"
OTHER_HANDS = HANDS.replace("AQ72", "AQ73").replace("KJ3", "KJ2")
SYSTEM = """\
table opening:
  1N 15+ hcp -> answer
table answer:
  2N any -> choice
table choice:
  3N 17+ hcp
  pass else
"""
COMMAND = "bid compare ours.bids --table a.pbn -j 1"


@pytest.fixture(autouse=True)
def files(run):
    Path("ours.bids").write_text(SYSTEM)
    Path("a.pbn").write_text(TABLE.format(HANDS, "1N P 3N AP") + TABLE.format(HANDS, "1N X AP"))
    Path("b.pbn").write_text(TABLE.format(OTHER_HANDS, "1N AP"))


def test_the_report(run):
    # 150 against a vulnerable 600 is 10 IMPs, and the board in the second file is a tie.
    text = run(f"{COMMAND} --table b.pbn")
    assert text.startswith("ours.bids loses 5.00 IMPs a board to the table.\nThe 95% interval")
    for line in (
        "Left out 1 record: contested (1).",
        "It bid game or slam on 0 of the table's 1 game.",
        "-10 IMPs on 1 board (1 lost): Pass",
        "  ours.bids, line 7: pass else",
        "  -10 on 1 board came after 2N (ours.bids, line 4)",
        "  Worst, at -10: board 2 (a.pbn, line 1), where East held AQ72.K5.KQ84.J63",
        "    Table:  1N 3N; 3N by E takes 9 tricks, +600",
        "0 IMPs came from 1 other rule; --all lists every rule.",
    ):
        assert line in text.splitlines()
    assert "0 IMPs on 1 board (0 lost): 2N" in run(f"{COMMAND} --table b.pbn --all")


@pytest.mark.parametrize(
    ("bid", "calls", "verb"), [("1N", "3N AP", "loses"), ("3N", "1N AP", "gains")]
)
def test_an_interval_on_one_side_of_zero_is_given_in_words(bid, calls, verb, run):
    Path("ours.bids").write_text(f"table opening:\n  {bid} any")
    Path("a.pbn").write_text(TABLE.format(HANDS, calls))
    Path("b.pbn").write_text(TABLE.format(OTHER_HANDS, calls).replace('"EW"', '"None"'))
    # The swings are 10 and 6. On one degree of freedom, half of t's mass lies within 1.
    text = run(f"{COMMAND} --table b.pbn --confidence 50%")
    assert f"With 50% confidence, it {verb} between 6.00 and 10.00." in text
    assert "It was off-system on 2 boards" in text


def test_an_off_system_pass_is_named(run):
    Path("ours.bids").write_text("table opening:\n  1N any")
    text = run(COMMAND)
    assert "an off-system pass after 1N\n  ours.bids, line 2: 1N any" in text
    assert "Off-system: the system has no table after 1N Pass" in text


def test_json_and_files(run):
    found = run(f"{COMMAND} --table b.pbn --json -o out.csv -o out.pbn")
    assert (found["imps"]["value"], found["left_out"]) == (pytest.approx(-5), {"contested": 1})
    assert found["reached"]["game"] == {"ours": 0, "table": 1}
    worst = found["by_rule"][0]
    board = found["boards"][worst["boards"][0]]
    assert (worst["line"]["line"], worst["by_last_bid"][0]["calls"]) == (7, ["2N"])
    assert (board["side"], board["table"]["score"], board["decision"]["seat"]) == ("EW", -600, "E")
    assert sorted(path.name for path in Path().glob("out*")) == ["out.csv", "out.pbn"]
    assert len(bidding.compare_with_table("ours.bids", "out.pbn").boards) == 4


def test_contested_tables(run):
    text = run(f"{COMMAND} --contested --opponents silent")
    assert "it sat for one of them, against Silent." in text
    assert "Contested at the table" in text
    assert "Left out" not in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "missing argument 'B', or else --table FILE"),
        ("--table a.pbn b.pbn", "each file needs its own --table"),
        ("--table a.pbn --pbn b.pbn", "--pbn does not go with --table"),
        ("--table a.pbn --seed 1", "--seed is for random deals"),
        ("--table a.pbn --par-boards 50", "--par-boards is for two systems"),
        ("--table a.pbn --opponents tiny", "--opponents needs --contested"),
        ("--table a.pbn -o a.pbn", "would replace a file that the command reads"),
        ("--table none.pbn", "none.pbn: cannot be read"),
        ("--table a.pbn --side NS", "no table can be compared: other players (1), contested (1)"),
        ("tiny --side NS", "--side goes only with --table"),
        ("tiny --player Ann", "--player goes only with --table"),
        ("tiny --contested", "--contested goes only with --table"),
    ],
)
def test_bad_requests(arguments, message, run):
    assert message in run(f"bid compare ours.bids -j 1 {arguments}", status=2)
