from pathlib import Path

import pytest

from blockgames.teamball.divisible import mixed


def test_whole_players(run):
    answer = run("teamball solve --sectors 5 --players 11 10 --json")
    assert (answer["value"], answer["gap"], answer["certified"]) == ("4/7", "0", True)
    assert answer["pure"]["B"] == [[1, 2, 3, 3, 1]]
    assert answer["strategies"]["B"] == [{"formation": [1, 2, 3, 3, 1], "probability": "1"}]


def test_irrational_rules_are_labelled(run):
    assert "Numerical" in run("teamball solve --players 11 10 --power 1.5")
    assert "(numerical)" in run("teamball chance 3-5-3 4-4-2 --difference 0.5")
    answer = run("teamball solve --players 11 10 --difference 1 --json")
    assert not answer["certified"]
    assert answer["value"] == pytest.approx(0.7310585786)  # Odds of e, from one more in midfield.
    assert run("teamball chance 3-5-3 2-5-3 --json")["value"] == "6/11"


def test_a_search_is_not_called_a_proof(run):
    assert "no proof" in run("teamball solve --sectors 5 --strength 11 10")
    assert "is proved" in run("teamball solve --sectors 3 --strength 11 10")
    answer = run("teamball solve --sectors 5 --strength 11 10 --json")
    assert (answer["value"], answer["certified"]) == ("1331/2331", False)
    assert (answer["saddle_point"]["holds"], answer["saddle_point"]["proved"]) == (True, False)


def test_a_deviation_can_be_checked_with_the_chance_command(run):
    answer = run("teamball solve --sectors 3 --strength 1 1 --power 2 --json")
    saddle = answer["saddle_point"]
    deviation = saddle["deviations"][0]
    a, b = ",".join(deviation["formation"]), ",".join(saddle["formations"]["B"])
    assert run(f"teamball chance {a} {b} --power 2 --json")["value"] == deviation["chance"]
    assert answer["lower"] <= 0.5 <= answer["upper"]


def test_a_gap_that_stays_open_is_reported(run, monkeypatch):
    monkeypatch.setattr(mixed, "_MOST_ROUNDS", 2)
    assert "did not close" in run("teamball solve --sectors 3 --strength 1 1 --power 2")


def test_region(run):
    [limits] = run("teamball region --sectors 3 --output region.svg --json")["limits"]
    assert limits == {"sectors": 3, "power": pytest.approx(1.6471, abs=1e-4), "ratio": "inf"}
    assert "<svg" in Path("region.svg").read_text("utf-8")


@pytest.mark.parametrize(
    "command", ["chance 0-0-0 4-4-2", "solve --players 11 10", "solve --strength 1 1 --power 0.5"]
)
def test_plots(run, command):
    assert "Wrote pitch.png" in run(f"teamball {command} --output pitch.png")
    assert Path("pitch.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve", "either --players or --strength"),
        ("solve --players 11 10 --strength 1 1", "either --players or --strength"),
        ("solve --players 11 10 --sectors 6", "must be odd"),
        ("solve --players 11 10 --power 2 --difference 1", "not both"),
        ("solve --players 11 10 --power x", "'x' is not a number"),
        ("solve --players 11 10 --output pitch.txt", "must end in .png"),
        ("solve --players 50 50 --sectors 9", "the limit is 500,000"),
        ("solve --strength 1,5 1", "decimal mark"),
        ("chance 4-4-2 4-4-1-1", "B's has 4"),
        ("region --sectors 99", "at most 25"),
    ],
)
def test_bad_input(run, command, cause):
    assert cause in run(f"teamball {command}", status=2)
