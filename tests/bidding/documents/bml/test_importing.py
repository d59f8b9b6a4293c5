import warnings
from pathlib import Path
from textwrap import dedent

import pytest

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction


@pytest.fixture
def imported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def imported(text, notice=None):
        Path("notes.bml").write_text(dedent(text).lstrip("\n"), "utf-8")
        if notice:
            with pytest.warns(bg.Notice, match=notice):
                return bidding.import_bml("notes.bml")
        with warnings.catch_warnings(action="error"):
            return bidding.import_bml("notes.bml")

    return imported


def meanings(found, auction="", **board):
    return {rule.call: rule.meaning for rule in found.system.rules(Auction(auction, **board))}


def listed(found):
    lines = bidding.check(found.system, depth=1).unfinished_rules
    assert len(lines) == found.unfinished
    return [line.text for line in lines]


def test_prefixes_children_and_the_opponents(imported):
    found = imported("""
        1N-2C;
        2D none
          3HS Smolen

        1N-(D)-
        R run

        (1N)-P-(P)---
        D balance
    """)
    assert meanings(found, "P P P 1N P 2C P 2D P") == {"3H": "Smolen", "3S": "Smolen"}
    assert meanings(found, "1N X") == {"XX": "run"}
    assert meanings(found, "P 1N P P") == {"X": "balance"}
    assert meanings(found, "1N 2D") == {}


@pytest.mark.parametrize(
    ("sequence", "auction", "calls"),
    [
        ("1H-2X", "1H P", "2C 2D 2S"),
        ("1C-(1Y)-2X", "1C 1S", "2D 2H"),
        ("1C-(1Y)-2Z", "1C 1D", "2H 2S"),
        ("1M-3M", "1S P", "3S"),
        ("1m-2om", "1D P", "2C"),
        ("1S-2red", "1S P", "2D 2H"),
        ("1M-3D/oM/4N", "1S P", "3D 3H 4N"),
        ("1S-(D)-2steps", "1S X", "2C"),
        ("1H-1DS", "1H P", "1S"),
    ],
)
def test_words_that_stand_for_several_calls(imported, sequence, auction, calls):
    found = meanings(imported(f"{sequence} text"), auction)
    assert list(found) == calls.split()


def test_a_variable_leaves_out_the_calls_of_the_rows_above(imported):
    found = imported("2C strong\n2X weak\n  2N asks")
    assert meanings(found)["2C"] == "strong"
    assert (meanings(found, "2C P"), meanings(found, "2D P")) == ({}, {"2N": "asks"})


def test_a_later_bid_is_not_taken_for_their_opening(imported):
    found = imported("(1X)-\nP nothing\nD takeout")
    assert "X" in meanings(found, "1H")
    assert meanings(found, "1C P 1H") == {}


def test_the_narrowest_seats_and_vulnerability_win(imported):
    found = imported("""
        1N usual
          2C usual

        #SEAT 34

        #VUL Y0

        1N late
          2C late
    """)
    for passes in range(4):
        for sides in "None", "NS", "EW", "All":
            wanted = "late" if passes > 1 and sides in ("NS", "All") else "usual"
            for calls, call in ("", "1N"), ("1N P", "2C"):
                auction = Auction("P " * passes + calls, dealer="NWSE"[passes], vulnerable=sides)
                rules = found.system.rules(auction)
                assert [rule.meaning for rule in rules if rule.call == call] == [wanted]


def test_a_meaning_that_holds_on_no_board_is_kept(imported):
    found = imported("1N never\n\n#SEAT 12\n1N early\n\n#SEAT 34\n1N late\n\n(P)-P = second")
    assert listed(found)[-2:] == ['unfinished "1N = never"', 'unfinished "(P)-P = second"']


def test_written_passes_give_the_seat(imported):
    found = imported("P-(P)-1H light")
    assert ["1H" in meanings(found, "P " * passes) for passes in range(4)] == [0, 0, 1, 0]


def test_pasted_rows_share_a_table(imported):
    found = imported(r"""
        #CUT answers
        2N asks
          3\M \W
        #ENDCUT

        2H weak
          #PASTE answers \M=C \W=bad
        2S weak
          #PASTE answers \M=C \W=bad
        2D weak
          #PASTE answers \M=D \W=good
    """)
    assert meanings(found, "2S P 2N P") == {"3C": "bad"}
    assert meanings(found, "2D P 2N P") == {"3D": "good"}
    assert found.tables == 5
    assert "# Also after 2S.\ntable after_2H:" in found.text


def test_includes_nest_and_are_sought_beside_the_root(imported):
    Path("parts").mkdir()
    Path("parts/a.bml").write_text("1C one\n#INCLUDE parts\\b.bml")
    Path("parts/b.bml").write_text("1D two")
    assert meanings(imported("#INCLUDE parts/a.bml")) == {"1C": "one", "1D": "two", "Pass": ""}


def test_any_text_survives(imported):
    found = imported(r"""
        #+TITLE: "Ours" {x}

        * Openings
        // To do

        Our favourite is 1NT, and
        we open it often.

        1C P 1H P

        1C = say "{s}" \n # \
             and more
    """)
    assert found.system.name == '"Ours" {x}'
    assert meanings(found) == {"1C": 'say "{s}" \\n # \\\nand more', "Pass": ""}
    for comment in "* Openings", "To do", "we open it often.", "1C P 1H P":
        assert f"\n# {comment}\n" in found.text


def test_a_paragraph_may_start_with_a_call(imported):
    found = imported("1NT is rare, and\nwe like it.\n\n1N 12-14", notice="line 1: .* kept as prose")
    assert meanings(found)["1N"] == "12-14"


def test_what_is_no_call_is_kept_and_listed(imported):
    notes = """
        1H = 12+ hcp
            new = natural
                3N = to play
            1D = too low
            (2C) = majors
                X = values
                    2D = waiting
    """
    found = imported(notes, notice=r"notes.bml, line [24]: the call (cannot be read|is illegal)")
    assert meanings(found, "1H 2C X P") == {"2D": "waiting"}
    texts = ["new = natural", "new-3N = to play", "1D = too low", "(2C) = majors"]
    assert listed(found)[-5:-1] == [f'unfinished "{text}"' for text in texts]
    assert (found.finished, found.undrafted, found.reminders) == (1, 3, 4)


def test_a_second_meaning_leaves_both_unfinished(imported):
    found = imported("1N 15-17\n\n1N 12-14", notice="line 3: the call already has a meaning")
    assert found.finished == 0
    assert 'unfinished "1N = 12-14"' in listed(found)


@pytest.mark.parametrize("step", [1, -1])
def test_the_order_of_rows_is_no_priority(imported, step):
    rows = ["1C 12+ hcp", "1H 12+ hcp, 5+!h", "1S 12+ hcp, 5+!s", "1N 15-17 hcp, balanced"]
    found = imported("\n".join(rows[::step]))
    hands = ["AQ72.K5.KJ84.K63", "AQ732.KQJ84.K.63", "AQ7.KQJ84.J3.632", "AQ72.K5.QJ84.J63"]
    assert [bid.call for bid in found.system.bid_many(hands)] == ["1N", "1S", "1H", "1C"]
    assert found.yielding == 3


def test_a_rule_that_no_hand_could_reach_is_unfinished_and_can_be_walked(imported):
    found = imported("""
        1C 0-11 hcp
          1D 5+!c
          1H 5+!c
            1S 15+ hcp
              1N reached
    """)
    assert found.finished == 1
    assert meanings(found, "1C P 1H P 1S P") == {"1N": "reached"}


def test_the_command(run):
    Path("notes.bml").write_text("1N 15-17, 2+!s\n  2C Stayman", "utf-8")
    printed = run("bid import notes.bml")
    assert bidding.System(printed).rules()[0].meaning == "15-17, 2+♠"
    assert "The system has 2 tables." in run("bid import notes.bml -o ours.bids")
    assert "Unfinished rules, which bid no hand: 2" in run("bid check ours.bids")
    answer = run("bid import notes.bml --json")
    assert answer["text"] == Path("ours.bids").read_text("utf-8")
    assert (answer["finished"], answer["unfinished"]) == (1, 2)
    assert "must end in .bids" in run("bid import notes.bml -o notes.bml", status=2)
    assert "cannot be read" in run("bid import missing.bml", status=2)


@pytest.mark.parametrize(
    "rows",
    [
        "1C = strong\n  [1D](#neg) = weak",
        "[1C](#1C-(1H)) = strong\n  [1D = weak](https://example.org/#a b)",
        "[1C](#a)-[1D](#b) weak",
    ],
)
def test_calls_may_be_links(imported, rows):
    found = imported(f"[1N openings](#notrump) come later.\n\n{rows}")
    assert (meanings(found, "1C P"), "1N" in meanings(found)) == ({"1D": "weak"}, False)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("** 1H--1S\n\n2C = next", None),
        ("** 1!h – 1!s\n2C = next", None),
        ("** [1H](#a)-(P)-1S-\n\nSome prose.\n\n2C = next", None),
        ("** 1H 1S\n\n2C = next", None),
        ("** After 1H:1S\n\n2C = next", "going on from the auction"),
        ("** 1H-1S rebids\n\n2C = next", "going on from the auction"),
        ("** 1H-1S\n\n*** Minors\n\n2C = next", "going on from the auction"),
        ("** 1H-1S\n\n1N = flat\n\nAlso:\n\n2C = next", "going on from the auction"),
        ("** 1H--1S\n\n1S = spades\n  2C = next", "going on from the auction"),
        ("** 1H--1S+\n\n1S = spades\n  2C = next", "going on from the auction"),
        ("** 1H\n\n1S = spades\n  2C = next", "going on from the auction"),
        ("** 1H--1S\n\n1H-1S-\n2C = next", None),
        ("** 1H--1S\n\n1H = hearts\n  1S = spades\n    2C = next", None),
    ],
)
def test_a_table_continues_the_auction_in_its_heading(imported, text, notice):
    found = imported(text, notice)
    assert meanings(found, "1H P 1S P")["2C"] == "next"
    assert {*meanings(found)} == {"1H", "Pass"}


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("** 2H--2S\n\n2C = strong", "does not fit it and starts anew"),
        ("** 1H--1S\n\n** Strong hands\n\n2C = strong", None),
        ("** 1N and higher\n\n2C = strong", None),
        ("* 1C\n\n1C = clubs\n\n2C = strong", None),
        ("* 1M\n\n1H = hearts\n\n2C = strong", None),
        ("* 1H-1S openings\n\n1H = hearts\n\n2C = strong", None),
        ("** 2C\n\n2C = strong", None),
    ],
)
def test_a_table_that_does_not_belong_to_a_heading_opens(imported, text, notice):
    assert meanings(imported(text, notice))["2C"] == "strong"
