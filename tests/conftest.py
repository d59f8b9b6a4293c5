import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import blockgames as bg
from blockgames.cli import main

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def full_solution():
    return bg.solve(bg.PaiKau())


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(command, status=0, notice=None):
        arguments = command.split() if isinstance(command, str) else list(map(str, command))
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        if status == 2:
            assert result.stdout == ""
            return result.stderr
        assert notice in result.stderr if notice else not result.stderr
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return run


@pytest.fixture
def corpus():
    """The folder of other people's files."""
    if "BLOCKGAMES_CORPUS" not in os.environ:
        pytest.skip("BLOCKGAMES_CORPUS is not set")
    return Path(os.environ["BLOCKGAMES_CORPUS"])
