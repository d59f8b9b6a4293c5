import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest

import blockgames as bg
from blockgames import engine
from outside_games import BLOTTO_SOURCE, Bare, Blotto, matrix_form


class Table(Bare, engine.Savable):
    kind = "test table"

    def __init__(self, matrix):
        super().__init__(matrix_form(matrix))
        self.matrix = matrix

    def describe(self):
        return {"matrix": self.matrix}

    @classmethod
    def from_description(cls, description):
        return cls(engine.member(description, "matrix", list))


class EnumeratedTable(Table, engine.Enumerable):
    kind = "test table, enumerated"

    def enumerate_guarantees(self, strategies, progress):
        x = strategies[0].distribution("move", range(len(self.matrix)))
        y = strategies[1].distribution("move", range(len(self.matrix[0])))
        columns = zip(*self.matrix, strict=True)
        return bg.Certificate(
            lower=min(sum(map(Fraction.__mul__, x, column)) for column in columns),
            upper=max(sum(map(Fraction.__mul__, y, row)) for row in self.matrix),
        )


@pytest.mark.parametrize(
    ("kind", "method"), [(Table, "operator"), (EnumeratedTable, "enumeration")]
)
def test_a_users_game_is_saved_loaded_and_verified(kind, method, tmp_path):
    path, solution = tmp_path / "own.json", bg.solve(kind([[3, -1], [-2, 4]]))
    solution.save(path)
    assert type(bg.load(path).game) is kind
    assert bg.load(path) == solution
    assert (bg.verify(path).valid, bg.verify(path).method) == (True, method)

    path.write_text(path.read_text().replace("[3, -1]", "[2, -1]"))
    assert "guarantees only 2/5" in bg.verify(path).fault
    with pytest.raises(bg.CertificateError):
        bg.load(path)


def test_the_command_opens_a_kind_only_once_it_is_installed(tmp_path):
    bg.solve(Blotto(5, 4, 3)).save(tmp_path / "blotto.json")
    (tmp_path / "blotto.py").write_text(BLOTTO_SOURCE)

    def verify():
        command = [sys.executable, "-m", "blockgames", "verify", "blotto.json"]
        path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
        environment = os.environ | {"PYTHONPATH": path}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    # The module can be imported, and has the name of the kind, but a file cannot ask for that.
    assert "import its module first" in verify().stderr
    (record := tmp_path / "blotto-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Name: blotto\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[blockgames.kinds]\nblotto = blotot\n")
    assert "the entry point of the kind 'blotto' is broken" in verify().stderr.splitlines()[0]
    (record / "entry_points.txt").write_text("[blockgames.kinds]\nblotto = blotto\n")
    printed = verify().stdout
    assert "Valid" in printed
    assert "offers no plain enumeration" in printed


@pytest.mark.parametrize("taken", ["paikau", "test table"])
def test_a_kind_belongs_to_one_class(taken):
    with pytest.raises(bg.InputError, match=f"the kind '{taken}' belongs to"):

        class Another(Table):
            kind = taken


def test_a_class_may_be_defined_again(tmp_path):
    for _ in range(2):

        class InANotebook(Table):
            kind = "test notebook"

    bg.solve(InANotebook([[1]])).save(tmp_path / "again.json")
    assert type(bg.load(tmp_path / "again.json").game) is InANotebook


def test_a_subclass_saves_as_its_base_only_if_it_is_the_same_game(tmp_path):
    class Pennies(bg.MatrixGame):
        def __init__(self):
            super().__init__([[1, -1], [-1, 1]])

    class Reversed(Table):
        def sequence_form(self):
            return matrix_form(self.matrix[::-1])

    bg.solve(Pennies()).save(tmp_path / "pennies.json")
    assert json.loads((tmp_path / "pennies.json").read_text())["game"]["kind"] == "matrix"
    assert bg.verify(tmp_path / "pennies.json")
    with pytest.raises(bg.InputError, match=r"loaded as a Table.*a kind of its own"):
        bg.solve(Reversed([[3, -1], [-2, 4]])).save(tmp_path / "reversed.json")


@pytest.mark.parametrize(
    ("description", "cause"),
    [
        ({"rate": Fraction(1, 2)}, "only JSON data"),
        ({"kind": "x"}, "without the key"),
        ([], "a dict"),
    ],
)
def test_a_description_must_be_plain_data(description, cause, tmp_path):
    game = Table([[1]])
    game.describe = lambda: description
    with pytest.raises(bg.InputError, match=cause):
        bg.solve(game).save(tmp_path / "odd.json")


@pytest.mark.parametrize(
    ("description", "cause"),
    [({}, '"matrix" is missing'), ({"matrix": [[2]]}, "describe must give all its rules")],
)
def test_a_file_that_would_not_open_is_not_written(description, cause, tmp_path):
    game = Table([[1]])
    game.describe = lambda: description
    with pytest.raises(bg.InputError, match=cause):
        bg.solve(game).save(tmp_path / "lossy.json")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("saved", ["3/2", "1.5"])
def test_a_fraction_is_read_back(saved):
    assert engine.member({"rate": saved}, "rate", Fraction) == Fraction(3, 2)
    with pytest.raises(bg.InputError, match="as a Fraction"):
        engine.member({"rate": saved}, "rate", float)
