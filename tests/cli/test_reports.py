"""Reports begin with the answer in words, and end with a command that can be pasted."""

import shlex
from pathlib import Path

import pytest

import blockgames as bg

DILEMMA = ",Cooperate,Defect\nCooperate,(3,3),(0,5)\nDefect,(5,0),(1,1)\n"


def next_step(run, command):
    return shlex.split(run(command, whole=True).rpartition(": blockgames ")[2])


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        # The values are -7/75, 7/75 and -1/18, as the pages give them.
        ("paikau solve --pairs 5", "With best play the player loses 9.33333% of each bet"),
        ("paikau solve --pairs 5 --seat banker", "With best play the banker wins 9.33333%"),
        ("example kuhn", "With best play A loses 0.0555556 a game"),
        ("example mod3", "The game is fair"),
        ("paigow evaluate jb-easy", "House edge against the player: 1.8643%"),
        (
            "paigow advise 12 2 H10 L10 --against foxwoods",
            "Set it as 12 H10 / 2 L10.\nAgainst this opponent 12 L10 / 2 H10 is as good.",
        ),
        ("truscott --model block", "Lead the queen or the jack from QJ4.\nNever lead the four."),
        ("truscott --model block --dummy AQT --holding ♠K♠J♠4", "Lead any card from KJ4"),
        (
            "equilibrium dilemma.csv",
            "In this equilibrium Row expects 1, and Column 1.\nRow plays D",
        ),
    ],
)
def test_the_answer_comes_first(run, command, answer):
    Path("dilemma.csv").write_text(DILEMMA)
    assert run(command).startswith(answer)


@pytest.mark.parametrize("command", ["solve", "equilibrium --commission 4%"])
def test_a_few_hands_that_mix_are_shown_and_all_on_request(run, command):
    mixed = run(f"paikau {command} --json")["mixed"]
    hands = [f"{seat}   {hand} " for seat in mixed for hand in mixed[seat]]
    brief, whole = run(f"paikau {command}"), run(f"paikau {command} --all")
    assert sum(hand in brief for hand in hands) == 6
    assert f"and {len(hands) - 6} more hands; --all lists them" in brief
    assert all(hand in whole for hand in hands)
    assert "--all" not in whole


def test_the_reason_for_the_higher_duo_is_the_first_rule_that_decides():
    game = bg.PaiKau(pairs=12)
    for setting in (one for own in game.settings().values() for one in own):
        (a, b), (c, d) = setting
        if (a, b) == (c, d):
            reason = "Both duos"
        elif a == b:
            reason = "the higher pair" if c == d else "a pair beats"
        elif (a + b) % 10 == (c + d) % 10:
            reason = f"both sums end in {(a + b) % 10}, so the higher tiles"
        else:
            reason = f"its sum is {(a + b) % 10}, and that of {c} {d} is {(c + d) % 10}"
        assert reason in game.why_higher(setting)


def test_the_next_step_is_on_the_same_game(run):
    rules = ["--seat", "banker", "--commission", "4%", "--seen", "Teen Day", "--split-gee-joon"]
    solved = run(["paigow", "solve", *rules, "--json"])
    advised = run([*next_step(run, ["paigow", "solve", *rules]), "--json"])
    assert advised["game"] == solved["game"]
    assert " ".join(advised["hand"]) in solved["mixed"]["banker"]


def test_the_next_step_keeps_a_name_as_text_and_replaces_no_file(run):
    Path(name := "it's $HOME; a game.csv").write_text("1,0\n0,1\n")
    Path("solution.json").write_text("mine")
    again = next_step(run, ["solve", name, "--ranges", "--no-refine", "-o", "game.efg"])
    assert again == ["solve", name, "--ranges", "--no-refine", "--output", "solution-2.json"]
    assert run(next_step(run, again)).startswith("Valid")
    assert Path("solution.json").read_text() == "mine"


@pytest.mark.parametrize(
    "command",
    [
        "bankroll --win .4 --loss .5 --visit 10 20 5 --visit 10 30 9 --stake 1",
        "bid explain tiny 1N P 2D P P",
        "bid explain tiny 1N P 2D P",
        "solve ./-game.csv",
        "example kuhn --time-limit 0",
        "paikau advise 2 2 1 1 --pairs 4 --seat banker",
        "teamball chance 0,0,0 1,1,1 --output pitch.svg",
        "teamball solve --players 6 5 --power 2",
        "es show 4 4 2 -1.5 --normal",
        "es table 2-3 3 --cards 4",
    ],
)
def test_the_next_step_runs(run, command):
    Path("-game.csv").write_text("1,0\n0,1\n")
    words = next_step(run, command)
    assert run(words, status=int(words[:2] == ["bid", "check"]))
