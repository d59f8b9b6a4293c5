from fractions import Fraction
from pathlib import Path

import pytest

BATTLE = ",Opera,Football\nOpera,(3,2),(0,0)\nFootball,(0,0),(2,3)\n"
ENTRY = """EFG 2 R "Entry" { "Entrant" "Incumbent" }
p "" 1 1 "start" { "out" "in" } 0  t "" 1 "" { 0 2 }
p "" 2 1 "entered" { "fight" "share" } 0  t "" 2 "" { -1 -1 }  t "" 3 "" { 1 1 }
"""


@pytest.fixture(autouse=True)
def files(run):
    Path("battle.csv").write_text(BATTLE)
    Path("entry.efg").write_text(ENTRY)


def test_an_equilibrium_is_reported_saved_and_verified(run):
    output = run("equilibrium entry.efg -o saved.json -o ways.csv -o again.efg")
    assert "Payoff to Incumbent: 1\n" in output
    assert "may have other equilibria" in output
    assert run("verify saved.json --json")["payoffs"] == ["1", "1"]
    assert "the payoffs are 1 and 1" in run("verify saved.json")
    assert "Incumbent,entered,share,1,1,yes" in Path("ways.csv").read_text()
    assert run("equilibrium again.efg --json")["certificate"]["best_replies"] == ["1", "1"]


def test_all_lists_the_extreme_equilibria(run):
    listed = run("equilibrium battle.csv --all --json -o all.csv")["equilibria"]
    assert [one["payoffs"] for one in listed] == [["3", "2"], ["2", "3"], ["6/5", "6/5"]]
    assert listed[2]["strategies"][0] == {"row": {"Opera": "3/5", "Football": "2/5"}}
    assert len(Path("all.csv").read_text().splitlines()) == 9
    output = run("equilibrium entry.efg --all")
    assert "3 extreme equilibria, in 2 components." in output
    assert "fight (1/2), share (1/2)" in output
    assert "only one equilibrium" in run("equilibrium battle.csv --all -o all.json", status=2)


@pytest.mark.parametrize("file", ["battle.csv", "entry.efg"])
def test_solve_points_to_equilibrium_and_writes_nothing(file, run):
    refusal = run(f"solve {file} -o game.efg", status=2)
    assert refusal.startswith(f"Error: {file}: the game is not constant-sum")
    assert "use equilibrium" in refusal
    assert not Path("game.efg").exists()


def test_three_players_are_refused_by_name(run):
    Path("three.nfg").write_text('NFG 1 R "" { "Ann" "Bo" "Cy" } { 1 1 1 } 1 2 3')
    assert '3 players, and must have 2: "Ann", "Bo", "Cy"' in run("equilibrium three.nfg", status=2)


@pytest.mark.parametrize("game", ["paikau", "paigow"])
def test_each_seat_gets_more_than_it_can_guarantee(game, run):
    found = run(f"{game} equilibrium --commission 4% --json")
    sure = [
        run(f"{game} solve --commission 4% --seat {seat} --json")["value"]
        for seat in ("player", "banker")
    ]
    assert found["guarantees"] == sure
    payoffs, margins = (list(map(Fraction, found[key])) for key in ("payoffs", "above_guarantees"))
    assert [p - Fraction(g) for p, g in zip(payoffs, sure, strict=True)] == margins
    assert min(margins) > 0
    decided = Fraction(found["win"]) + Fraction(found["loss"])
    assert Fraction(found["cut"]) == -sum(payoffs) == decided / 25


def test_the_report_on_macau(run):
    output = run("paikau equilibrium --commission 4%")
    assert "player       -1.57712%   -1.57789%" in output
    assert "(2.24861% of the bet)" in output
    assert "may have other equilibria" in output
    assert "zero-sum" in run("paikau equilibrium --pairs 5")


@pytest.mark.parametrize("seat", ["player", "banker"])
@pytest.mark.parametrize("game", ["paikau", "paigow"])
def test_advice_mixes_as_the_equilibrium_does(game, seat, run):
    mixed = run(f"{game} equilibrium --commission 4% --json")["mixed"][seat]
    hand, shares = next(iter(mixed.items()))
    advice = run(f"{game} advise {hand} --commission 4% --seat {seat} --equilibrium --json")
    played = [way for way in advice["settings"] if way["probability"] != "0"]
    assert sorted(way["probability"] for way in played) == sorted(set(shares.values()) - {"0"})
    assert {way["gain"] for way in played} == {advice["settings"][0]["gain"]}


def test_advice_has_one_opponent(run):
    assert "not both" in run("paigow advise 12 H8 9 GJ --equilibrium --against foxwoods", status=2)
