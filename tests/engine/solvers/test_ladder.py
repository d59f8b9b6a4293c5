"""Standard games, against values that a separate exact program in C++ certified.

Leduc's is also in OpenSpiel's tests, as -0.085606424078 (Lanctot and others, 2017).
"""

from fractions import Fraction
from pathlib import Path

import pytest

import blockgames as bg
import ladder
from betting_games import weighted_river
from blockgames.engine.solvers.allowed import AllowedActions

TABLE = Path(ladder.__file__).with_name("data") / "ladder_values.tsv"
VALUES = dict(line.split("\t") for line in TABLE.read_text().splitlines()[1:])
LARGE = {"leduc-25", "dice-7", "goof-6", "river-6", "evenriver-6", "matrix-500", "matrix-1000"}
AS_TREES = [name for name in VALUES if "river" not in name or name.endswith("-6")]


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in LARGE)) for name in AS_TREES]
)
def test_the_value_is_the_known_one(name):
    assert bg.solve(bg.TreeGame(ladder.efg(name))).value == Fraction(VALUES[name])


@pytest.mark.parametrize("name", ["leduc-7", "dice-5", "goof-5", "goofr-4", "matrix-210"])
def test_interior_points_need_no_pivots_and_pass_plain_enumeration(name, monkeypatch, tmp_path):
    monkeypatch.delattr(AllowedActions, "_exact_plans")
    solution = bg.solve(bg.TreeGame(ladder.efg(name)))
    solution.save(path := tmp_path / "solution.json")
    assert bg.load(path) == solution
    verdict = bg.verify(path)
    assert (verdict.valid, verdict.method) == (True, "enumeration")


def test_a_small_game_keeps_the_short_fractions_of_a_vertex():
    strategies = bg.solve(bg.TreeGame(ladder.efg("kuhn-3"))).strategies
    assert {p.denominator for own in strategies for at in own.values() for p in at.values()} == {
        1,
        3,
    }


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (not name.endswith("-6")))
        for name in VALUES
        if "river" in name
    ],
)
def test_a_river_has_the_known_value_without_its_tree(name):
    make = bg.examples.river if name.startswith("even") else weighted_river
    assert bg.solve(make(int(name.split("-")[1]))).value == Fraction(VALUES[name])
