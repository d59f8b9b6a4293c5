import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import blockgames as bg
from blockgames.cli import main
from next_steps import without_next_step

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def full_solution():
    return bg.solve(bg.PaiKau())


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and checks its exit status and its next step."""
    monkeypatch.chdir(tmp_path)

    def run(command, status=0, notice=None, *, whole=False):
        arguments = command.split() if isinstance(command, str) else list(map(str, command))
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        if status == 2:
            assert result.stdout == ""
            return result.stderr
        assert notice in result.stderr if notice else not result.stderr
        if "--json" in arguments:
            return json.loads(result.stdout)
        report = without_next_step(arguments, result.stdout, is_needed=status == 0)
        return result.stdout if whole else report

    return run


@pytest.fixture
def corpus():
    """The folder of other people's files."""
    if "BLOCKGAMES_CORPUS" not in os.environ:
        pytest.skip("BLOCKGAMES_CORPUS is not set")
    return Path(os.environ["BLOCKGAMES_CORPUS"])


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Opens a file offline, and checks afterwards that it asked for and raised nothing."""
    contexts, faults = [], []

    def open_page(path, **device):
        contexts.append(browser.new_context(offline=True, **device))
        page, address = contexts[-1].new_page(), path.as_uri()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
