"""Names that are imported on demand, each tried in a process that has imported nothing else."""

import subprocess
import sys

import pytest

import blockgames as bg


def output(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()


@pytest.mark.parametrize("package", [bg, bg.tiles], ids=lambda package: package.__name__)
def test_every_exported_name_is_found_and_listed(package):
    code = f"import {package.__name__} as p; assert set(p.__all__) <= set(dir(p))"
    output(f"{code}; from {package.__name__} import *")
    with pytest.raises(AttributeError, match="no attribute 'nothing'"):
        package.nothing  # noqa: B018


def test_the_main_job_loads_little():
    code = "import sys, blockgames as bg; bg.solve(bg.PaiKau()).strategies[0].mixed()"
    loaded = output(f"{code}; print(*sys.modules)").split()
    heavy = ("flint", "numpy.ma", "numpy.random", "scipy", "blockgames.tiles.paigow")
    assert [name for name in heavy if name in loaded] == []


def test_every_kind_of_ours_is_known_or_reserved():
    code = """
import blockgames as bg
from blockgames.engine.results import kinds
known = {kind: own.__module__ for kind, own in kinds._KINDS.items()} | kinds._RESERVED
from blockgames import *
assert known == {kind: own.__module__ for kind, own in kinds._KINDS.items()}
"""
    output(code)


def test_a_kind_is_ours_before_its_class_is_imported(tmp_path):
    bg.solve(bg.PaiGow()).save(path := tmp_path / "paigow.json")
    code = f"""
import blockgames as bg
try:
    type("Mine", (bg.engine.Savable,), dict(kind="paigow"))
except bg.InputError as error:
    print(error, bg.load({str(path)!r}).game.title)
"""
    assert output(code).startswith("the kind 'paigow' belongs to blockgames.tiles.paigow.game Pai")
