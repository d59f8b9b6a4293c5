import sys
from fractions import Fraction
from pathlib import Path

import pytest

BET = "bankroll --win 29% --push 0.41 --loss 0.3"
VISIT = "--bank 1000 --target 2000"


def test_several_visits_multiply(run):
    answer = run(f"{BET} {VISIT} --visit 1000 2000 unlimited --visit 100 200 1 --stake 100 --json")
    assert answer["flat"] == pytest.approx(0.416048639618**2 * 0.29)
    assert answer["visits"][2]["flat"] == pytest.approx(
        {"chance": 0.29, "ruin": 0.3, "unfinished": 0.41, "expected_deals": 1}
    )


def test_the_chances_may_come_from_a_solved_game(run):
    answer = run(f"bankroll --game paigow --seat banker {VISIT} --stakes 100,200,300 --json")
    solved = run("paigow solve --seat banker --json")
    assert (answer["win"], answer["commission"]) == (solved["win"], "1/20")


@pytest.mark.parametrize(
    ("options", "assumed", "chance"),
    [
        # The chances are from iterating the Markov chain of the 420 banks.
        ("", "play as paigow solve finds", "0.278415"),
        ("--way best-reply", "plays best-reply, and the banker foxwoods", "0.335431"),
        ("--against foxwoods", "plays best-reply, and the banker foxwoods", "0.335431"),
    ],
)
def test_it_says_whose_play_it_assumed(run, options, assumed, chance):
    text = run(f"bankroll --game paigow {options} {VISIT} --stake 100")
    assert assumed in text
    assert chance in text


def test_a_way_may_be_a_function(run):
    Path("mine.py").write_text("way = lambda hand: hand.undominated[0]")
    ways = "mine.py:way --against best-low --seat banker --commission 4% --json"
    answer = run(f"bankroll --game paigow {VISIT} --stake 100 --way {ways}")
    counted = run(f"paigow evaluate {ways.replace('mine.py:way', 'best-high')}")
    assert Fraction(answer["win"]) * counted["deals"] == counted["win"]
    assert (answer["way"], answer["commission"]) == ("mine.py:way", "1/25")


@pytest.mark.parametrize(("name", "start"), [("chance.png", b"\x89PNG"), ("chance.SVG", b"<?xml")])
def test_a_plot_is_written(run, name, start):
    run(f"{BET} {VISIT} --deals 20 --stake 100 --stakes 100,200,...,500 --plot {name}")
    assert Path(name).read_bytes().startswith(start)


@pytest.mark.parametrize("name", ["chance.doc", "absent/chance.png"])
def test_a_bad_plot_is_refused_before_the_work(run, monkeypatch, name):
    monkeypatch.delattr("blockgames.Wager.outlook")
    assert name in run(f"{BET} {VISIT} --stake 100 --plot {name}", status=2)


def test_chances_too_small_for_a_float_are_said_to_be(run):
    # The gambler's ruin formula gives about 1e-589, and 1e-177 for each of the two visits.
    assert "Flat 100   below 1e-300" in run(f"{BET} --bank 1000 --target 4000000 --stake 100")
    twice = f"{BET} {'--visit 10 12000 unlimited ' * 2} --stake 1"
    assert run(twice).count("below") == 1
    assert "every target is below 1e-300" in run(twice)
    answer = run(f"{twice} --json")
    assert answer["flat"] == answer["floor"] == 1e-300
    assert run(f"{twice} --visit 10 20 5 --json")["flat"] == 0


def test_stakes_that_could_be_one_sum_get_a_notice(run):
    run(f"{BET} {VISIT} --stakes 2,500", notice="read as two stakes; for one, write 2500")
    run(f"{BET} {VISIT} --stakes 25,50,100")


def test_rounded_chances_are_taken_back(run):
    answer = run(f"bankroll --win 33.33% --push 33.33% --loss 33.33% {VISIT} --stake 100 --json")
    assert (answer["push"], answer["flat"]) == ("1667/5000", pytest.approx(0.5))


def test_without_matplotlib_the_message_names_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "[plot]" in run(f"{BET} {VISIT} --stake 100 --plot chance.png", status=2)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"bankroll {VISIT} --stake 100", "either --game, or --win and --loss"),
        (f"{BET} --game paikau {VISIT} --stake 100", "either --game"),
        (f"{BET} --bank 1000 --stake 100", "--bank and --target"),
        (f"{BET} --visit 1 2 3 --deals 5 --stake 1", "--deals goes with --bank"),
        (f"{BET} {VISIT}", "--stake, --stakes or both"),
        (f"bankroll --win .29 --loss .3 --push 0.4 {VISIT} --stake 100", "that of a push is 0.41"),
        (f"{BET} {VISIT} --stakes 25,50,...,510", "do not step up to 510"),
        (f"{BET} {VISIT} --stakes 25,50,...", "'...' is not a number"),
        (f"{BET} {VISIT} --stakes 500,1,000", "rising order"),
        (f"{BET} --bank 1,000 --target 2000 --stake 100", "thousands"),
        (f"{BET} {VISIT} --stake 100 --deals 1.5", "whole number"),
        (f"{BET} {VISIT} --stake 100 --plot chance.doc", ".png, .svg or .pdf"),
        (f"{BET} {VISIT} --stake 100 --stake 200", "--stake only once"),
        (f"{BET} {VISIT} {VISIT} --stake 100", "for several visits use --visit"),
        (f"{BET} {VISIT} --stake 100 --seat player", "--seat goes with --game"),
        (f"bankroll --game paikau {VISIT} --stake 100 --way foxwoods", "go with --game paigow"),
    ],
)
def test_bad_input_gets_one_line(run, command, cause):
    [line] = run(command, status=2).splitlines()
    assert cause in line
