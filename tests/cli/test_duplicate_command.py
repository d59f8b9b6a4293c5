from pathlib import Path
from xml.etree import ElementTree

import pytest

SKILLS = {"a": 375, "b": -225, "c": -75, "d": -75}
ROWS = ["1,a,b,1000", "1,c,d,400", "2,a,c,-200", "2,d,b,-500", "3,a,d,700", "3,b,c,100"]
HEADER = "deal,first,second,score"
CLEAN = "\n".join([HEADER, *ROWS]) + "\n"


@pytest.fixture
def fit(run):
    def fit(text, options="", name="results.csv", **expected):
        Path(name).write_bytes(text.encode())
        return run(f"duplicate fit {name} --json {options}", **expected)

    return fit


@pytest.mark.parametrize(
    ("text", "options", "notice"),
    [
        (CLEAN, "", None),
        (
            "\ufeffClub night\r\n\r\n"
            + CLEAN.replace(",", ";").replace("\n", "\r\n").replace("deal", "DEAL"),
            "",
            None,
        ),
        (
            CLEAN.replace(",", "\t").replace("\t-", "\t\N{MINUS SIGN}").replace("\t7", "\t+7"),
            "",
            None,
        ),
        (CLEAN.replace(",", ";").replace("1000", "1.000,0"), "", None),
        ("\n".join([HEADER, *ROWS[:2], "", HEADER, *ROWS[2:]]), "", None),
        (
            CLEAN.replace(HEADER, "Board,NS,EW,Points"),
            "--deal board --first ns --second ew --score POINTS",
            None,
        ),
        (CLEAN.replace("score", "score,ew").replace(",-", ",,"), "--second-score ew", None),
        (CLEAN.replace("score", "score,second_score").replace(",-", ",0,"), "", None),
        (CLEAN.replace("score", "score,E/W").replace(",-", ",,"), "", "read as East-West's"),
        (CLEAN.replace("score", "score,them") + "4,a,b,0,50\n", "", "'them' is not used"),
        (f"# {CLEAN}", "", None),
        (f"# {HEADER}\n# Session 2, Tuesday, March 3, 2019\n{CLEAN}", "", None),
        (CLEAN.replace("score", "score,EW %") + "4,a,b,0,100\n", "", None),
        (CLEAN.replace("score", "score,EW") + "4,a,b,0,50\n5,a,b,20,30", "", "'ew' is not used"),
        (CLEAN.replace("3,a", "3,a."), "", "'a.' is taken for 'a'"),
        (CLEAN + CLEAN, "", "twice in the same seat"),
        (CLEAN + "4,a,b,PASS\n", "", None),
        (CLEAN + "3,e,,\n2,Bye,e,\n", "", "sit-outs left out: 2, the first at line 8"),
        (CLEAN.replace("3,a", "03,A"), "", "'A' is taken for 'a'"),
        (CLEAN + "4,a,b,AVE+\n", "--skip-unscored", "left out line 8: 'AVE+' is not a number"),
    ],
)
def test_files_as_clubs_save_them(fit, text, options, notice):
    assert fit(text, options, notice=notice)["skills"] == pytest.approx(SKILLS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CLEAN + "4,a,b,60%/40%\n4,c,d,\n",
            "line 8: '60%/40%' is not a number of points; line 9: the score is missing",
        ),
        (CLEAN + "4,a,b,60%\n", "line 8: '60%'"),
        (CLEAN + "4,a,,50\n", "line 8: there is a score, but a player is missing"),
        (CLEAN + "4,a,b,1,100\n", "line 8: there are more cells"),
        (CLEAN + ",a,b,50\n", "line 8: the deal is missing"),
        (CLEAN + "4,#REF!,b,50\n", "line 8: a player is missing"),
        (CLEAN + "4,a,a,50\n", "line 8: a is in both seats"),
        (CLEAN.replace("deal", "board"), "line 1 has board, first, second, score"),
        (HEADER, "no games"),
        (f"{HEADER}\n1,a,b,420\n1,c,d,170", "no two players can be compared"),
        (CLEAN + "# 4,a,b,50\n", "a comment or a game"),
        (f"{HEADER},note\n1,a,b,1,430\n", "1,430 may be one score"),
        (f"{HEADER}\n1,a,b,5\n2,a,b,7", "no two players can be compared"),
    ],
)
def test_bad_files(fit, text, message):
    assert message in fit(text, status=2)


def test_pbn_with_score_tables_and_pairs_numbered_by_direction(fit):
    table = '[ScoreTable "PairId_NS\\2R;PairId_EW;Contract;Declarer;Result;Score_NS;Score_EW"]'
    text = f"""[Board "1"]\n[Vulnerable "NS"]\n{table}
1 1 4S N 10 "620" -
2 2 4S N 9 - "100"

[Board "2"]\n[Vulnerable "-"]\n{table}
1 2 3N E 9 - -
2 1 Pass - - - -
"""
    assert "--by-direction" in fit(text, name="club.pbn", status=2)
    found = fit(text, "--by-direction", name="club.pbn")
    assert found["skills"] == pytest.approx({"NS 1": 80, "NS 2": -80, "EW 1": -280, "EW 2": 280})
    assert len(found["groups"]) == 2


def test_pbn_of_a_team_match(fit):
    boards = [
        f'[Board "{board}"][Room "{room}"][HomeTeam "Us"][VisitTeam "Them"][Score "NS {score}"]\n'
        for board, scores in enumerate([(620, 170), (-50, -50), (100, 140)], 1)
        for room, score in zip(["Open", "Closed"], scores, strict=True)
    ]
    found = fit("\n".join(boards), "--scale imps", name="match.pbn")
    assert found["skills"] == pytest.approx({"Us": (10 + 0 - 1) / 6, "Them": -9 / 6})


def test_pbn_boards_without_deals_go_by_date_and_not_by_round(fit):
    boards = [
        f'[Date "{date}"][Board "1"][Round "{turn}"][Room "{room}"]'
        f'[HomeTeam "Us"][VisitTeam "Them"][Score "NS {10 * date * turn}"]\n'
        for date in (1, 2)
        for turn, room in enumerate(["Open", "Closed"])
    ]
    assert list(fit("\n".join(boards), name="match.pbn")["luck"]) == ["1", "1 (2)"]


def test_names_stay_text_in_what_is_written(run):
    Path("results.csv").write_text(CLEAN.replace(",a,", ",=SUM(A1),").replace(",b,", ",$\\x$,"))
    run("duplicate fit results.csv -o ranking.csv -o ranking.png")
    assert Path("ranking.csv").read_text().split()[1].startswith("'=SUM(A1),1,1,")
    assert "would replace" in run("duplicate fit results.csv -o results.csv", status=2)


def test_control_characters_in_a_name_leave_an_svg_well_formed(run):
    Path("results.csv").write_text(CLEAN.replace(",a,", ",a\x01--\x1b<z,"))
    run("duplicate fit results.csv -o ranking.svg")
    assert ElementTree.parse("ranking.svg").getroot().tag.endswith("svg")


def test_a_written_schedule_is_judged_alike(run):
    made = run("duplicate design mitchell --tables 6 --switches 1 -o moves.csv --json")
    assert run("duplicate design moves.csv --json") == made
    assert made["connected"]
    assert "Not everyone can be compared" in run("duplicate design mitchell --tables 7")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("howell", "needs --tables"),
        ("howell --tables 4 --switches 0", "does not apply"),
        ("swiss", "nor one of"),
        ("round-robin --players 3 --difference 5", "go together"),
    ],
)
def test_bad_designs(run, options, message):
    assert message in run(f"duplicate design {options}", status=2)


DEAL = "N:AQ72.K5.T984.J63 KJ3.QT98.AK2.T98 T98.AJ7.QJ3.AKQ7 654.6432.765.542"
TRAVELLER = '[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n'


def room(board, name, score, more=""):
    tags = f'[Board "{board}"][Room "{name}"][HomeTeam "Us +{board}"][VisitTeam "Them"]'
    return f'{tags}[Score "NS {score}"]\n{more}\n\n'


@pytest.mark.parametrize(
    "fault", [f'[Deal "{DEAL[:-1]}"]', '[Auction "N"]\n1S 1C', '[Contract "9S"][Declarer "N"]']
)
def test_a_fault_that_leaves_the_score_costs_a_fit_nothing(fit, fault):
    text = room(1, "Open", 420, fault) + room(1, "Closed", 20, f'[Deal "{DEAL}"]')
    text += room(2, "Open", 0) + room(2, "Closed", 0)
    found = fit(text, name="match.txt", notice="the rest of the record is used")
    assert found["skills"] == pytest.approx({"Us": 50, "Them": -50})


@pytest.mark.parametrize(
    ("more", "games", "notice"),
    [
        ("5 5 90\n", 4, "line 9: 5 is in both seats"),
        ("5 - 90\n", 4, "line 9: there is a score, but a player is missing"),
        ("5 6 AVE\n", 4, "line 9: 'AVE' is not a number; the game is set aside"),
        ('\n[Board "3"]\n', 4, "line 10: the board names no players"),
        (f'\n[Board "2"]{TRAVELLER}1 3 50\n2 4 90\n', 4, None),
        ("3 5 90\n", 5, "a pair has both seats on a deal"),
        (f'\n[Board "1"][Date "2"]{TRAVELLER}1 3 50\n', 5, "another event or date begins"),
    ],
)
def test_travellers_with_something_odd(fit, more, games, notice):
    text = f'[Board "1"][Date "1"]\n{TRAVELLER}1 2 420\n3 4 170\n\n'
    text += f'[Board "2"]{TRAVELLER}1 3 50\n2 4 90\n'
    assert fit(text + more, name="club.pbn", notice=notice)["games"] == games


def test_a_player_may_have_the_name_of_his_seat(fit):
    table = '[Board "1"][North "{}"][East "{}"][South "{}"][West "{}"][Score "NS {}"]\n\n'
    text = table.format("a", "b", "c", "West", 90) + table.format("b", "a", "West", "c", 50)
    assert fit(text, name="match.pbn")["skills"] == pytest.approx({"a & c": 10, "West & b": -10})


def test_each_round_of_a_match_numbers_its_boards_afresh(fit):
    rooms = (room(1, name, 10 * n, f'[Round "{n}"]') for n in (1, 2) for name in ("Open", "Closed"))
    assert list(fit("".join(rooms), name="match.pbn")["luck"]) == ["1", "1 (2)"]
