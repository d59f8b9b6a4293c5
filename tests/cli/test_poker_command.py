from fractions import Fraction
from pathlib import Path

import pytest

import blockgames as bg

SIX = bg.PaiGowPoker(ranks=6)
HAND = "As Ah Ks Kh Qd Tc 9c"


@pytest.fixture
def poker(run):
    return lambda command, **expected: run(f"paigow-poker {command} --ranks 6", **expected)


def test_a_solution_is_saved_verified_and_played(poker, run):
    found = poker("solve --json -o six.json -o six.csv")
    assert found["value"] == "-5646086181127/87197441760000"
    assert sum(Fraction(found[key]) for key in ("win", "push", "loss")) == 1
    assert (found["hands"], found["classes"]) == (480_700, 23_659)
    assert all(found["mixed"].values())
    assert "Checked with the game's own payoff operator" in run("verify six.json")
    assert poker("evaluate best-reply --against six.json --json")["value"] == found["value"]
    assert "plays six.json" in poker(f"advise {HAND} --against six.json")
    assert poker("audit six.json --solution six.json --json")["concedes"] == "0"
    assert "that solution is for seat player, and not for banker" in poker(
        "audit foxwoods --solution six.json --seat banker", status=2
    )


def test_the_report_of_a_solution_is_cut_short(run):
    short, whole = (run(f"paigow-poker solve --ranks 4{more}") for more in ("", " --all"))
    assert "Certified" in short
    assert ("--all lists" in short, "--all lists" in whole) == (True, False)
    assert len(short) < len(whole)


def test_a_time_limit_prints_bounds_and_no_strategies(poker):
    assert "NOT SOLVED" in poker("solve --time-limit 0 -o six.json", status=1)
    assert poker("solve --time-limit 0 --json")["strategies"] == []
    assert not Path("six.json").exists()


def test_evaluate(poker):
    found = poker("evaluate low-first --against low-first --json")
    assert [found[key] for key in ("win", "push", "loss")] == [4438441756, 5705092828, 5154262216]
    assert "4,438,441,756" in poker("evaluate Low_First --against low-first")
    assert "depends on the seat" in poker("evaluate foxwoods --against equilibrium")
    assert "needs a way to reply to" in poker("evaluate foxwoods --against best-reply", status=2)


def test_a_users_function(poker):
    Path("my.py").write_text(
        "def best_low(hand):\n    return hand.settings[0].low\n"
        "def top(hand):\n    return hand.ranks[:2]\n"
        "def broken(hand):\n    return hand.suits\n"
    )
    assert poker("evaluate my.py:best_low --against low-first --json")["win"] == 4438441756
    assert "is a foul" in poker("evaluate my.py:top", status=2)
    assert "my.py, line 6, holding T T T 9 9 9 9" in poker("evaluate my.py:broken", status=2)


def test_advice_marks_the_best_the_house_and_yours(poker):
    found = poker("advise As Ks Kh Qd 9c / Ah 10♣ --json")
    gains = [Fraction(setting["gain"]) for setting in found["settings"]]
    assert gains == sorted(gains, reverse=True)
    assert gains[0] == SIX.advise(HAND)[0].gain
    assert (found["house_way"]["low"], found["yours"]["low"]) == (["Ks", "Kh"], ["Ah", "Tc"])
    text = poker("advise As Ks Kh Qd 9c / Ah 10♣")
    assert all(word in text for word in ("best", "yours", "The foxwoods house way sets"))


@pytest.mark.parametrize(
    ("cards", "message"),
    [("Ks Kh Qd Tc 9c / As Ah", "is a foul"), ("As As Ks Kh Qd Tc 9c", "As is held 2 times")],
)
def test_bad_cards(poker, cards, message):
    assert message in poker(f"advise {cards}", status=2)


def test_audit(poker):
    found = poker("audit high-first --top 2 --json")
    assert (
        Fraction(found["concedes"]) == Fraction(found["value"]) - Fraction(found["equilibrium"]) > 0
    )
    assert len(found["leaks"]) == 2
    text = poker("audit high-first")
    assert found["leaks"][0]["kind"] in text
    assert " ".join(found["leaks"][0]["examples"][0]["better"]["high"]) in text


def test_the_chart_is_a_way(poker):
    found = poker("chart --json -o chart.html")
    assert found["chart"]["edge"] == poker("evaluate chart --json")["edge"]
    assert found["chart"]["edge"] in Path("chart.html").read_text("utf-8")
    assert "Two pairs" in poker("chart")
