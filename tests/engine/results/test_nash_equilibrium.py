import json
from fractions import Fraction
from pathlib import Path

import pytest

import blockgames as bg
from blockgames.engine.results import walk

DATA = Path(__file__).parents[2] / "data"
# The inspector mixes so that cheating does not pay, and the worker so that inspecting does not.
INSPECTION = bg.MatrixGame(
    [[(-1, -4), (-1, 0)], [(-5, 2), (0, 0)]], rows=["inspect", "trust"], columns=["cheat", "work"]
)


@pytest.fixture
def edited(tmp_path):
    def edited(**changes):
        bg.equilibrium(INSPECTION).save(path := tmp_path / "saved.json")
        path.write_text(json.dumps(json.loads(path.read_text()) | changes))
        return path

    return edited


def test_what_an_equilibrium_says():
    found = bg.equilibrium(INSPECTION)
    assert found.payoffs == found.certificate.best_replies == (-1, 0)
    assert found.strategies[0]["row"]["inspect"] == Fraction(1, 3)
    assert found.strategies[1]["column"]["cheat"] == Fraction(1, 5)
    assert found.action_values("row") == {"inspect": -1, "trust": -1}
    assert found.action_values("column", player="Column") == {"cheat": 0, "work": 0}
    assert repr(found) == "<Equilibrium of <MatrixGame: 2 by 2>: payoffs -1 and 0, certified>"
    assert "Column expects 0" in found._repr_html_()


def test_a_guarantee_can_be_less_than_the_equilibrium_pays():
    found = bg.equilibrium([[(3, 2), (0, 0)], [(0, 0), (2, 4)]])
    assert [found.guarantee(0), found.guarantee("Column")] == [Fraction(6, 5), Fraction(4, 3)]


def test_the_second_players_actions_are_valued_by_his_own_payoffs():
    def rules(play):
        if play.choose(0, ["stay out", "enter"]) == "stay out":
            return 2, 5
        return (-1, -3) if play.choose(1, ["fight", "share"]) == "fight" else (1, 2)

    found = bg.equilibrium(bg.FunctionGame(rules))
    [where] = found.unreached[1]
    assert found.action_values(where, player=1) == {"fight": -3, "share": 2}


@pytest.mark.parametrize(("leaves", "method"), [(100, "enumeration"), (0, "operator")])
@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"payoffs": ["-1", "1"]}, "the payoffs are -1 and 0, not -1 and 1"),
        ({"strategies": [{"row": {"trust": "1"}}, {"column": {"work": "1"}}]}, "Column gains 2"),
        ({"strategies": [{"row": {"trust": "1"}}, {"column": {"cheat": "1"}}]}, "Row gains 4"),
    ],
)
def test_a_false_claim_is_found(changes, fault, leaves, method, edited, monkeypatch):
    monkeypatch.setattr(walk, "MOST_LEAVES", leaves)
    verdict = bg.verify(path := edited(**changes))
    assert (verdict.valid, verdict.method) == (False, method)
    assert fault in verdict.fault
    with pytest.raises(bg.CertificateError, match=fault):
        bg.load(path)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"payoffs": ["1"]}, "should hold two strings"),
        ({"version": 2}, "format version 2"),
        ({"format": "blockgames-solution", "value": "-1"}, "not constant-sum"),
    ],
)
def test_a_faulty_file_is_refused(changes, cause, edited):
    with pytest.raises(bg.InputError, match=cause):
        bg.verify(edited(**changes))


@pytest.mark.parametrize(
    ("name", "payoffs"),
    [
        ("equilibrium-matrix", ("-1", "0")),
        ("equilibrium-function", ("1", "2")),
        ("equilibrium-paikau", ("-401717/3898125", "305089/3819375")),
    ],
)
def test_version_1_still_opens(name, payoffs):
    path = DATA / f"{name}-v1.json"
    assert bg.load(path).payoffs == bg.verify(path).payoffs == tuple(map(Fraction, payoffs))
