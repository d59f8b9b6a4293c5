from fractions import Fraction
from pathlib import Path

import pytest

CASES = Path(__file__).parent.parent / "data" / "cases"


def test_solve_gives_the_value_to_player_1(run):
    answer = run(["solve", CASES / "order.nfg", "--json", "--ranges"])
    assert (answer["value"], answer["unique"]) == ("4/7", True)
    assert answer["strategies"][0] == {"row": {"1": "4/7", "2": "3/7"}}
    assert answer["ranges"][0]["row"]["1"] == ["4/7", "4/7"]


def test_solve_marks_what_is_never_reached(run):
    output = run(["solve", CASES / "off_path.efg"])
    assert "late (never reached)" in output
    assert "B never moves." in output


def test_a_game_goes_from_an_example_to_a_file_to_a_verified_solution(run):
    assert run("example odds-evens --cards 9 --hand 4 -o game.efg --json")["value"] == "43/84"
    assert "Value to A: 43/84" in run("solve game.efg -o saved.json -o ways.csv")
    assert run("verify saved.json --json")["method"] == "enumeration"
    Path("saved.json").write_text(Path("saved.json").read_text().replace('"1"}', '"0.99"}', 1))
    assert "NOT VALID" in run("verify saved.json", status=1)


def test_examples_print_both_arrays(run):
    answer = run("example mod3 --json")
    assert (answer["probabilities"][4][4], answer["blocks"][0][0]) == ("9/70", None)
    assert answer["blocks"][4][4] == [["1", "-1", "0"], ["-1", "0", "1"], ["0", "1", "-1"]]
    output = run("example odds-evens")
    assert all(part in output for part in ["Blocks", "times 70", "18/35", "is unique"])


def test_a_long_strategy_is_cut_unless_all_is_asked_for(run):
    run("paikau solve --pairs 5 -o five.efg")
    assert "and 25 more information sets" in run("solve five.efg")
    assert "more information sets" not in run("solve five.efg --all")


def test_notices_go_to_standard_error_and_into_the_json(run):
    Path("game.csv").write_text("0,1\n5,3")
    assert run("solve game.csv --json", notice="Notice: game.csv: the first row")["notices"]
    assert run("solve game.csv --labels columns --json")["value"] == "3"


def test_names_cannot_command_the_terminal(run):
    Path("game.csv").write_text(",l,r\n[red]up\x1b[2J,5,3\ndown,3,5")
    assert r"[red]up\x1b[2J" in run("solve game.csv")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", CASES / "absent_minded.efg"], "line 5, column 1: imperfect recall"),
        (["solve", CASES / "order.nfg", "--labels", "rows"], "CSV files only"),
        (["solve", "game.csv", "-o", "game.csv"], "would replace a file"),
        (["example", "odds-evens", "--cards", "5"], "cannot give hands of 3 and 3"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, cause):
    [line] = run(arguments, status=2).splitlines()
    assert cause in line


def test_a_time_limit_ends_with_bounds_that_are_no_solution(run):
    command = ["solve", CASES / "order.nfg", "--time-limit", "0"]
    answer = run([*command, "--json"])
    assert (answer["certified"], "value" in answer) == (False, False)
    assert (
        Fraction(answer["bounds"]["lower"]) < Fraction(4, 7) < Fraction(answer["bounds"]["upper"])
    )
    assert sum(map(Fraction, answer["strategies"][0]["row"].values())) == 1
    assert "NOT SOLVED" in (output := run(command))
    assert "Certified" not in output
    assert run([*command[:-1], "60", "--json"])["value"] == "4/7"


@pytest.mark.parametrize("command", ["paikau solve --pairs 6", "paigow solve"])
def test_bounds_are_never_saved_as_a_solution(run, command):
    assert "Did not write saved.json" in run(f"{command} --time-limit 0 -o saved.json", status=1)
    assert not Path("saved.json").exists()


@pytest.mark.parametrize("limit", ["-1", "nan", "soon"])
def test_a_time_limit_is_a_number_of_seconds(run, limit):
    assert limit in run(["solve", CASES / "order.nfg", "--time-limit", limit], status=2)


@pytest.mark.parametrize(
    ("example", "value"),
    [
        ("kuhn --cards 3", "-1/18"),
        ("liars-dice --faces 4", "1/16"),
        ("goofspiel --cards 3", "0"),
        ("von-neumann --hands 9", "1/9"),
        ("le-her", "11327/22100"),
        ("chemin-de-fer", "-679568/53094899"),
    ],
)
def test_an_example_is_solved_saved_and_verified(example, value, run):
    answer = run(f"example {example} --json -o saved.json")
    assert (answer["value"], answer["refined"]) == (value, True)
    assert run("verify saved.json --json")["method"] == "enumeration"


def test_the_report_says_whether_it_refined_and_what_it_assumed(run):
    report = run("example leduc --ranks 2 --all -o game.efg -o plot.svg")
    assert "Refined:" in report
    assert "* Only a mistake leads here" in report
    assert "A after check, bet" in Path("plot.svg").read_text()
    assert "Not refined:" in run("solve game.efg --no-refine")
    assert run("example river --ranks 2 --no-refine --json")["refined"] is False
    assert "Refined:" in run(["solve", CASES / "order.nfg", "--refine"])
