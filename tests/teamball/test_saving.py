import json
import subprocess
import sys
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import blockgames as bg
from blockgames import teamball
from blockgames.teamball.whole import enumeration
from blockgames.teamball.whole.lineups import Lineup

STORED = Path(__file__).parents[1] / "data" / "teamball-v1.json"


def majority(a, b):
    return Fraction(1, 2) if a == b else int(a > b)


@pytest.mark.parametrize("method", ["enumeration", "operator"])
@pytest.mark.parametrize("rule", [teamball.Power(1), teamball.Power(4), majority])
@pytest.mark.parametrize(("sectors", "players", "empty"), [(5, (9, 8), False), (3, (6, 5), True)])
def test_a_certified_solution_is_saved_and_verified(
    sectors, players, empty, rule, method, tmp_path, monkeypatch
):
    if method == "operator":
        monkeypatch.setattr(enumeration, "MOST_SECTORS_WALKED", 0)
    solution = teamball.solve(sectors=sectors, players=players, rule=rule, empty=empty)
    solution.save(path := tmp_path / "teams.json")
    verdict, loaded = bg.verify(path), bg.load(path)
    assert (verdict.valid, verdict.method, verdict.value) == (True, method, solution.value)
    assert (
        tuple(dict(own.played())["formation"] for own in loaded.strategies) == solution.strategies
    )

    first, second = solution.strategies
    worth = loaded.action_values("formation", player="B")
    for b in list(worth)[::7]:
        assert worth[b] == 1 - sum(p * teamball.chance(a, b, rule=rule) for a, p in first.items())
    assert bg.expected_payoff(loaded.game, dict(first), dict(second)) == solution.value

    document = json.loads(path.read_text())
    document["strategies"][0]["formation"] = {
        str(next(iter(loaded.strategies[0]["formation"]))): "1"
    }
    path.write_text(json.dumps(document))
    assert "the strategy of A guarantees only" in bg.verify(path).fault


def test_the_plain_walk_agrees_with_the_resistances_even_where_the_ball_is_trapped():
    rates = [Fraction(0), Fraction(1, 3), Fraction(1)]
    pitch = enumeration.Pitch(5, 0, [[rate] for rate in rates])
    for a in product(range(3), repeat=5):
        expected = teamball.chance(a, [0] * 5, rule=lambda own, _: rates[int(own)])
        assert pitch.chance(Lineup(a), Lineup([0] * 5)) == expected


def test_a_stored_solution_opens_in_a_program_that_has_not_imported_teamball():
    code = f"import blockgames as bg; print(bg.load({str(STORED)!r}).value)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "63/110"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": (5, 4), "rule": teamball.Power(1.5)}, "this one is numerical"),
        ({"strength": (5, 4)}, "no list of formations"),
    ],
)
def test_other_solutions_are_not_saved(options, cause, tmp_path):
    with pytest.raises(bg.InputError, match=cause):
        teamball.solve(sectors=3, **options).save(tmp_path / "teams.json")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"power": "1/2"}, "should be a whole number"),
        ({"players": [60, 60]}, "the limit is 500,000"),
        ({"players": [11]}, "is a pair"),
        ({"sectors": 5}, "is not one of its actions"),
        ({"chances": [["1/2"]]}, "no entry for 0 against 1 players"),
        ({"chances": [["3/2"]]}, "not between 0 and 1"),
        ({"chances": ["1/2"]}, "should be a list"),
    ],
)
def test_damaged_rules(change, cause, tmp_path):
    document = json.loads(STORED.read_text())
    document["game"] |= change
    (path := tmp_path / "damaged.json").write_text(json.dumps(document))
    with pytest.raises(bg.InputError, match=cause):
        bg.verify(path)


def test_the_command_saves(run):
    assert "teams.json" in run("teamball solve --players 11 10 --output teams.json")
    assert run("verify teams.json --json")["value"] == "4/7"
