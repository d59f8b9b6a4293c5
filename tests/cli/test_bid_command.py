from itertools import islice
from pathlib import Path

import pytest
from click.testing import CliRunner

from blockgames import InputError, bidding
from blockgames.cli import main

HAND = "AQ72.K5.KJ84.K63"
DEAL = "N:AQ72.K5.KJ84.K63 KJ3.QT9.A52.T984 T98.AJ876.QT3.A7 654.432.976.QJ52"


def test_call(run):
    found = run(f"bid call tiny {HAND} --json")
    assert (found["call"], found["rule"]["line"]["line"]) == ("1N", 9)
    assert run(f"bid call tiny {HAND} --auction 1S --json")["call"] is None
    assert run("bid call tiny -.AKQ852.KJ84.K63 --json")["call"] == "1H"


def test_auction(run):
    [board] = run(["bid", "auction", "tiny", DEAL, "--opponents", "silent", "--json"])["boards"]
    assert (board["auction"], board["is_off_system"]) == (
        ["1N", "Pass", "2D", "Pass", "2H", "Pass"],
        True,
    )
    assert "East is off-system" in run(f"bid auction tiny {DEAL}")


def test_review(run):
    Path("club.pbn").write_text(f'[Board "7"]\n[Deal "{DEAL}"]\n[Auction "N"]\n1NT Pass 2C AP\n')
    text = run("bid review tiny club.pbn --side NS", notice="1 record lacks Dealer or Vulnerable")
    assert "Board 7, line 1: after 1N Pass, South called 2C with T98.AJ876.QT3.A7" in text
    assert "the system calls 2D" in text
    found = run("bid review tiny club.pbn --side NS --json", notice="the board's number")
    [departure] = found["departures"]
    assert (found["auctions"], found["calls_agreed"]) == (1, 1)
    assert (departure["seat"], departure["call"], departure["bid"]["call"]) == ("S", "2C", "2D")


def test_compare(run):
    # North has every spade, so 7S makes 1,510 and 4S 510. The difference of 1,000 is 14 IMPs.
    hands = " ".join("." * suit + "AKQJT98765432" + "." * (3 - suit) for suit in range(4))
    Path("one.pbn").write_text(f'[Dealer "N"]\n[Vulnerable "None"]\n[Deal "N:{hands}"]\n')
    for level in (4, 7):
        Path(f"{level}.bids").write_text(f"table opening:\n  {level}S any\n")
    command = "bid compare 4.bids 7.bids --pbn one.pbn --jobs 1"
    found = run(f"{command} --json")
    [board] = found["boards"]
    assert (board["first"]["score"], board["second"]["score"], board["par"]) == (510, 1510, 1510)
    assert (found["imps"]["value"], found["par_distance"]) == (-14, [14, 0])
    assert (found["boards_off_system"], found["imps_in_system"]) == ([1, 1], None)
    text = run(command)
    assert "1: 4S by N v 7S by N" in text.partition("Where A lost most")[2]
    assert "do not show that either is better" in text


def test_count(run):
    assert run("bid count 15-17 hcp, shape(4333, 4432, 5332) --json")["hands"] == 30_897_212_184
    assert run("bid count 6-10 hcp, 6 H, good(H) --system tiny --json")["hands"] == 3_692_333_970


def test_check_fails_only_on_a_fault(run):
    assert run("bid check tiny --json", status=1)["faults"] == 8
    assert run("bid check tiny --depth 1 --json")["findings"]


def test_deal_writes_what_it_prints(run):
    printed = run("bid deal tiny 1N P --count 3 --seed 1")
    run("bid deal tiny 1N P --count 3 --seed 1 -o deals.pbn")
    assert Path("deals.pbn").read_text() == printed.replace("% Seed 1\n", "")
    assert printed.count("1NT Pass *") == 3


@pytest.mark.parametrize(
    "text",
    [
        f"hand\tdealer\tvul\tauction\texpected\n{HAND}\tN\tNone\t-\t1N\n{HAND}\tE\tAll\t1S P\t2S\n",
        f"\ufeffOur cases\r\nExpected;Auction;Hand\r\n\r\n"
        f"1nt;;{HAND}\r\n2♠;1S-Pass;{HAND.lower()}\r\n",
        f'hand,auction,expected,note\n{HAND},,1N,"flat, 16"\n{HAND},"1S, P",2S\n',
    ],
)
def test_cases(run, text):
    Path("cases.tsv").write_bytes(text.encode())
    found = run("bid test tiny cases.tsv --json", status=1)
    assert (found["passed"], found["total"], found["misses"][0]["call"]) == (1, 2, "2D")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"hand\tcall\n{HAND}\t1N\n", "no row names"),
        (f"hand\tauction\texpected\n{HAND}\t1S\t1H\n", "line 2: 1H is not legal"),
        (f"hand\tauction\texpected\n{HAND}\t1S\t\n", "line 2: '' is not a call"),
        ("hand\tauction\texpected\n", "no cases"),
    ],
)
def test_bad_cases(run, text, message):
    Path("cases.tsv").write_text(text)
    assert message in run("bid test tiny cases.tsv", status=2)


def test_quiz():
    first, second, _ = (
        q for q, _ in zip(bidding.questions("tiny", seed=4), range(3), strict=False)
    )
    typed = f"8C\n{first.rule.call}\n7N\nquit\n"
    result = CliRunner().invoke(main, "bid quiz tiny --seed 4", input=typed)
    for part in ["not a call", "Right.", f"No. {second.rule.call}:", "no 7N here", "1 of 2 right"]:
        assert part in result.output


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"call syac {HAND}", "did you mean sayc"),
        (f"call tiny {HAND} --auction 1S-1H", "not legal"),
        (f"call tiny {HAND} --auction P-P-P-P", "is over"),
        (f"call tiny {HAND} --aution 1S", "did you mean '--auction'?"),
        (f"call tiny {HAND} --vul some", "None, NS, EW or All"),
        ("count 15-17", "the condition, line 1, column 6"),
        ("deal --north 40+hcp", "no deal is possible"),
        ("deal tiny 1N -o deals.txt", "must end in .pbn"),
        ("check tiny --depth 0", "at least 1"),
        ("quiz tiny --auction 1S-P-2S-P", "no calls"),
    ],
)
def test_bad_input(run, command, message):
    assert message in run(f"bid {command}", status=2)


def test_import_keeps_a_system_that_was_finished_by_hand(run):
    Path("notes.bml").write_text("1N = 15-17 hcp\n  2C = Stayman")
    command, ours = "bid import notes.bml -o ours.bids", Path("ours.bids")
    for _ in range(2):
        run(command)
    drafted = ours.read_text("utf-8")
    for number in (1, 2):
        ours.write_text(f"{drafted}# Change {number}", "utf-8")
        run(command, notice=f"kept as ours.before-{number}.bids")
    kept = [path.read_text("utf-8") for path in sorted(Path().glob("*.bids"))]
    assert kept == [f"{drafted}# Change 1", f"{drafted}# Change 2", drafted]


def test_calls_are_told_in_words_and_the_source_comes_on_request(run):
    assert run(f"bid call tiny {HAND}") == "North calls 1N: 15-17 HCP, balanced\n"
    assert "line 9: 1N 15-17 hcp, balanced" in run(f"bid call tiny {HAND} --source")
    assert run(f"bid call tiny {HAND} --json")["senses"][0]["words"] == "15-17 HCP, balanced"
    assert "hcp" not in run("bid explain tiny 1S")
    assert "but not 1N: 15-17 hcp" in run("bid explain tiny 1S --source")


def test_review_puts_the_commonest_rule_first(run):
    auctions = ["1NT Pass 2C AP", "1C AP", "1D AP"]
    tags = f'[Dealer "N"]\n[Vulnerable "None"]\n[Deal "{DEAL}"]\n[Auction "N"]'
    Path("club.pbn").write_text("\n".join(f"{tags}\n{calls}\n" for calls in auctions))
    text = run("bid review tiny club.pbn --side NS")
    assert text.split("\n\n")[1].startswith("2 times, the system calls 1N: 15-17 HCP, balanced\n")
    groups = run("bid review tiny club.pbn --side NS --json")["by_rule"]
    assert [group["departures"] for group in groups] == [[1, 2], [0]]


def test_a_quiz_on_the_systems_own_rules():
    system = bidding.System("include tiny\nextend table opening:\n 3S 7 S, 5-9 hcp")
    asked = islice(bidding.questions(system, opponents="silent", own_only=True, seed=1), 3)
    assert {question.rule.call for question in asked} == {"3S"}
    weak = bidding.System("include sayc\nlet notrump_range = 12-14 hcp")
    assert next(bidding.questions(weak, own_only=True, seed=1)).rule.call == "1N"
    with pytest.raises(InputError, match="no rules of its own"):
        next(bidding.questions(bidding.System("include tiny"), own_only=True))


def test_practice_boards(run):
    south = ["--south", "A5.KQT74.862.J93", "--north", "hcp + south.hcp >= 31"]
    found = run(["bid", "deal", *south, "--rotate", "-n", 2, "-o", "a.lin", "--json"])
    assert [board["vulnerable"] for board in found["boards"]] == ["None", "NS"]
    assert Path("a.lin").read_text().count("SA5HKQT74D862CJ93,") == 2
    assert "--vul cannot" in run("bid deal --rotate --vul NS", status=2)
