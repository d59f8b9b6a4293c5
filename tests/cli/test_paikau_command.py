import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import blockgames as bg


def test_solve_reports_the_value_the_chances_and_the_mixes(run):
    output = run("paikau solve")
    assert "Value to the player: -743210227/160785363375 (-0.46224% of the bet)" in output
    assert "Certified" in output
    assert "7 for the player, 7 for the banker" in output
    assert "11937/12229" in output


@pytest.mark.parametrize("commission", ["0.04", "4%", "1/25"])
def test_solve_as_json(run, commission):
    answer = run(f"paikau solve --pairs 5 --commission {commission} --json")
    assert answer["value"] == "-401717/3898125"
    win, push, loss = (Fraction(answer[key]) for key in ("win", "push", "loss"))
    assert (win + push + loss, win * 24 / 25 - loss) == (1, Fraction(answer["value"]))


def test_solve_writes_files_that_verify(run):
    run("paikau solve --pairs 6 --seat BANKER -o six.json -o six.CSV")
    assert Path("six.CSV").read_text().startswith("seat,hand,high,low,probability,decimal\nbanker,")
    assert "plain enumeration" in run("verify six.json")
    verdict = run("verify six.json --json")
    assert (verdict["valid"], verdict["value"]) == (True, "4328/86625")

    Path("six.json").write_text(Path("six.json").read_text().replace('"1"}', '"1/2"}', 1))
    assert "add up to 1/2, not 1" in run("verify six.json", status=1)
    assert run("verify six.json --json", status=1)["valid"] is False


def test_reduce(run):
    tables = run("paikau reduce --pairs 5 --json")
    counts = [tables[key] for key in ("raw", "inferiority", "player", "banker")]
    assert counts == [[0, 40, 5], [30, 10, 5], [34, 6, 5], [36, 4, 5]]
    assert "2,402" in run("paikau reduce --sharp")


def test_advise(run, full_solution):
    settings = run("paikau advise 16 11 10 3 --json")["settings"]
    assert [
        ((tuple(s["high"]), tuple(s["low"])), Fraction(s["gain"]), Fraction(s["probability"]))
        for s in settings
    ] == [(a.setting, a.gain, a.probability) for a in full_solution.advise("16 11 10 3")]
    assert "97.6% (11937/12229)" in run("paikau advise 1,7,9,16")


@pytest.mark.parametrize(
    "hands", ["16,11,10,3 9,8,8,1", "16 11 10 3 9 8 8 1", "16 11 10 3 / 9 8 8 1"]
)
def test_block(run, hands):
    block = run(f"paikau block {hands} --json")
    assert (block["deals"], block["payoffs"]) == (64, [["-1", "0"], ["-1", "0"], ["0", "0"]])
    assert "64 of 736,281,000 deals" in run(f"paikau block {hands}")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("paikau solve --pairs 3", "at least 4 pairs"),
        ("paikau solve --commission 100%", "less than 1"),
        ("paikau solve --commission -0.1", "at least 0"),
        ("paikau solve --seat house", "'player' or 'banker'"),
        ("paikau solve --pairs 4 --output nowhere/out.json", "cannot be written"),
        ("paikau solve --output ways.xlsx", ".json, .csv or .efg"),
        ("paikau advise 3 3 3 1", "tile 3 is held 3 times, and the deck has 2"),
        ("paikau advise 17 3 2 1", "no tile 17"),
        ("paikau advise 3 2 1", "4 tiles, not 3"),
        ("paikau block 1,1,2,3 1,4,5,6", "tile 1 is held 3 times"),
        ("paikau block 1,2,3 4,5,6,7,8", "4 tiles, not 3"),
        ("paikau block 1 2 3 / 4 5 6 7 8", "4 tiles, not 3"),
        ("paikau block 1 2 3 4", "8 tiles, not 4"),
        ("verify absent.json", "absent.json: cannot be read"),
    ],
)
def test_bad_input_gets_one_line(run, command, cause):
    [line] = run(command, status=2).splitlines()
    assert cause in line


def test_the_module_runs_as_a_program():
    command = [sys.executable, "-m", "blockgames", "--version"]
    assert subprocess.check_output(command, text=True) == f"blockgames {bg.__version__}\n"
