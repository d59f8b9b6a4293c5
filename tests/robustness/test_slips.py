"""Slips that newcomers make. Each gets a notice or an error that names it, and no silent answer."""

from fractions import Fraction
from pathlib import Path

import pytest

import blockgames as bg
from blockgames import bidding, duplicate

HAND = "AQ72.K5.KJ84.K63"


def test_a_hand_of_one_card_is_compared_with_the_card():
    with pytest.warns(bg.Notice, match=r"\('K',\) is not 'K'"):
        bg.BlockGame(["K", "Q"], 1, [0], lambda hand, *_: hand == "K")
    solution = bg.solve(bg.examples.kuhn())
    with pytest.warns(bg.Notice, match=r"\(3,\) is not 3"):
        solution.best_reply(lambda known: [1, 0] if known != 3 else [0, 1])
    game = bg.BlockGame(["K", "Q"], 1, [0], lambda hand, *_: hand == ("K",) and hand != ("Q",))
    assert bg.solve(game).value == Fraction(1, 2)


@pytest.mark.parametrize(
    ("results", "doubt"),
    [({1: 0.3, 0: 0.6}, "add up to 0.9"), ([(1, 0.3), (0, 0.7)], "for chances, give a dict")],
)
def test_chances_that_would_be_read_otherwise(results, doubt):
    with pytest.warns(bg.Notice, match=doubt):
        bg.FunctionGame(lambda play: play.chance(results, to="A") == 1)


def test_something_else_is_given_for_a_game():
    def rules(play):
        return 0

    with pytest.raises(bg.InputError, match="give it to FunctionGame"):
        bg.solve(rules)
    with pytest.raises(bg.InputError, match="call it to make one"):
        bg.solve(bg.PaiKau)
    with pytest.raises(bg.InputError, match=r"give its \.game"):
        bg.normal_form(bg.solve([[1]]))
    with pytest.raises(bg.InputError, match="if floats were rounded"):
        bg.solve([[(1 / 3, 2 / 3), (0.5, 0.5)]])


@pytest.mark.parametrize(
    ("game", "payoffs"),
    [
        ([[(3, 3), (0, 5)], [(5, 0), (1, 1)]], (Fraction(3, 2), 4)),
        (bg.MatrixGame([[3, 0], [5, 1]], total=10), (Fraction(3, 2), Fraction(17, 2))),
    ],
)
def test_either_player_has_an_expected_payoff(game, payoffs):
    assert tuple(bg.expected_payoff(game, [1, 0], [0.5, 0.5], player=p) for p in (0, 1)) == payoffs


def test_a_strategy_prints_and_one_action_is_a_strategy():
    game = bg.MatrixGame([[1, -1], [-1, 1]], rows=["H", "T"], columns=["h", "t"])
    assert str(bg.solve(game).best_reply("H").strategy) == "column: t"
    assert str(bg.solve(bg.PaiKau(5)).strategies[0]).endswith("\nand 25 more")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (",C,D\nC,3/3,1/4\nD,4/1,2/2\n", "'3/3' were read as fractions"),
        (",C,C,D,D\nC,3,3,0,5\nD,5,0,1,1\n", "the columns come in twos"),
    ],
)
def test_pairs_that_pass_for_single_payoffs(run, text, doubt):
    Path("game.csv").write_text(text)
    run("solve game.csv", notice=doubt)


def test_a_dash_is_a_minus_sign(run):
    Path("one.csv").write_text("3,–2\n–2,1\n", "utf-8")
    Path("two.csv").write_text("(3,–3),(–2,2)\n(–2,2),(1,–1)\n", "utf-8")
    assert {run(f"solve {name}.csv --json")["value"] for name in ("one", "two")} == {"-1/8"}


def test_a_table_is_plotted_with_a_bar_for_each_action(run):
    Path("game.csv").write_text(",Left,Right,Never\nUp,3,-2,9\nDown,-2,1,9\n")
    run("solve game.csv -o game.svg")
    assert all(words in Path("game.svg").read_text() for words in ("Never", "37.5%", "62.5%"))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve kuhn", "blockgames example lists"),
        ("solve game.py", "write_efg"),
        ("verify game.csv", "save one as .json"),
        ("paigow advise Tien Day Yun Gor", "did you mean Teen?"),
        ("paigow evaluate foxwoods --banking 50", "write 50%"),
        ("bankroll --win 29 --loss 30 --bank 1 --target 2 --stake 1", "write 29%"),
        ("bankroll --game paikau --bank 10 --deals 5 --stake 1", "a target out of reach"),
        ("paigow-poker evaluate ours.way --ranks 4", "are for the tiles"),
        ("paigow rules ours.way", "The later lines were not read"),
        ("duplicate design howell --players 13", "which takes --tables"),
        ("duplicate fit results.csv", "line 3: 60/40 is an adjusted score"),
        (f"bid call notes.bml {HAND}", "bid import"),
        ("bid count 12-14", "as in 12-14 hcp"),
        ("bid explain tiny 1N --auction 1N", "give the auction once"),
    ],
)
def test_an_error_names_the_way_out(run, command, cause):
    for name in "game.py", "game.csv", "notes.bml":
        Path(name).write_text("1,2\n")
    Path("ours.way").write_text("Play it by ear.\n" * 4)
    Path("results.csv").write_text("deal,first,second,score\n1,A,B,50\n1,C,D,60/40\n")
    assert cause in run(command, status=2)


@pytest.mark.parametrize(
    ("command", "doubt"),
    [
        ("bankroll --win .4 --loss .5 --bank 100 --target 50 --stake 1", "includes the bank"),
        ("bankroll --win .4 --loss .5 --bank 10 --target 50 --stake 20", "cannot cover"),
        ("duplicate design howell --tables 4 --difference 5% --sd 28", "read as 0.05 and sd as 28"),
        (f"bid call tiny {HAND} --auction 1NT-2C", "write 1N P 2C P"),
        ("bid explain tiny --auction 1S-2S", "write 1S P 2S P"),
    ],
)
def test_a_doubtful_command_gets_a_notice(run, command, doubt):
    run(command, notice=doubt)


def test_what_is_plain_gets_no_notice(run):
    Path("dice.csv").write_text("5/36,6/36\n10/36,1/36\n")
    assert run("solve dice.csv --json")["value"] == "11/72"
    for calls in "1S-X", "1S-(2C)", "1S-P-2S-P":
        assert run(f"bid explain tiny {calls} --json")["auction"][0] == "1S"


def test_a_ranking_shows_ties_and_a_mistyped_name(run):
    rows = ["1,A,B,100", "1,B,A,100", "2,A,C,50", "2,C,A,-50", "3,B,C,50", "3,C,B,-50"]
    Path("results.csv").write_text("\n".join(["deal,first,second,score", *rows]))
    even = run("duplicate fit results.csv")
    assert " share the lead" in even.partition("\n")[0]
    assert (even.count("\n1=  "), even.count("\n3  "), "Games" in even) == (2, 1, False)
    Path("results.csv").write_text("\n".join(["deal,first,second,score", *rows, "1,Ax,C,0"]))
    assert "Games" in run("duplicate fit results.csv")


def test_a_repeated_row_is_named():
    games = [(7, "Ann", "Bo", 1), (7, "Bo", "Ann", 2), (8, "Bo", "Cy", 1), (8, "Bo", "Ann", 0)]
    with pytest.warns(bg.Notice, match="player Bo has deal 8 twice"):
        duplicate.fit(games)


@pytest.mark.filterwarnings("ignore::blockgames.Notice")
def test_the_movement_of_a_club_file_is_judged():
    path = Path(__file__).parents[1] / "data" / "club.xml"
    assert list(duplicate.read_schedule(path).games()) == list(duplicate.read_results(path).games())


def test_a_misspelt_name_would_change_nothing():
    with pytest.warns(bg.Notice, match="nothing uses nt_range; did you mean notrump_range"):
        bidding.System("include sayc\nlet nt_range = 12-14 hcp  # nt_range")
    bidding.System("include sayc\nlet nt_range = 12-14 hcp\nlet notrump_range = nt_range")


def test_a_call_says_what_casts_doubt_on_it(run):
    weak = ["bid", "call", "tiny", "872.75.9842.J632", "--auction", "1N P 2D P"]
    assert "would have called Pass, not 1N" in run(weak)
    assert "would have" not in run([*weak[:3], HAND, *weak[4:]])
    Path("draft.bids").write_text('table opening:\n  1S any "odd" unfinished\n  1N 15+ hcp\n')
    assert "these come first: 1S" in run(f"bid call draft.bids {HAND}")


def test_spaces_round_a_dash_in_notes(tmp_path):
    def imported(text):
        (path := tmp_path / "notes.bml").write_text(f"1H = 12+ hcp, 5+ hearts\n{text}\n")
        return bidding.System(bidding.import_bml(path).text)

    raised = imported("1H - 2H = 6-9 hcp, 3+ hearts").bid("872.K75.A842.632", "1H P")
    assert raised.call == "2H"
    assert "1S" in [rule.call for rule in imported("1S - 2H is not allowed").rules()]
