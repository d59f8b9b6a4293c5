"""The examples in the README and the docs print what they show. `...` stands for any text."""

import doctest
import importlib
import json
import re
import shlex
import sys
from operator import attrgetter
from pathlib import Path

import pytest

import blockgames as bg
from doc_pages import ROOT, blocks, imported

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))]
WITH_EXAMPLES = [
    path for path in sorted(ROOT.glob("python/**/*.py")) if b">>> " in path.read_bytes()
]
MAIN_FUNCTIONS = """
solve equilibrium extreme_equilibria expected_payoff dominance normal_form read_game write_efg load
verify MatrixGame BlockGame FunctionGame BettingGame ShowdownGame PaiKau PaiGow PaiGowPoker Wager
Solution.best_reply Solution.action_values Solution.probability_range endings.Ending es.solve
es.prove teamball.solve teamball.chance duplicate.fit duplicate.Design bidding.System bidding.check
bidding.explain bidding.deal bidding.hands
"""


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for source in blocks(page, "python"):  # Each begins with its file's name, as a comment.
        module = source.split()[1].removesuffix(".py")
        monkeypatch.setitem(sys.modules, module, imported(module, source))
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pages_with("console")
def test_command_examples(page, run):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, shown = example.split("\n", 1)
        program, *arguments = shlex.split(command)
        if program == "cat":
            Path(*arguments).write_text(shown, "utf-8")
        else:
            printed = run(
                arguments,
                status=int(bool(re.match(r"Found [\d.]+ fault", shown))),
                whole="\nNext, " in shown,
            )
            if "--json" in arguments:
                printed = json.dumps(printed) + "\n"
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pages_with("bids")
def test_systems(page):
    for text in blocks(page, "bids"):
        assert bg.bidding.System(text).rules()


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: "/".join(path.parts[-2:]))
def test_docstring_examples(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = ".".join(path.relative_to(ROOT / "python").with_suffix("").parts)
    module = importlib.import_module(name.removesuffix(".__init__"))
    failed, tried = doctest.testmod(module, globs={"bg": bg}, optionflags=doctest.ELLIPSIS)
    assert tried > failed == 0


@pytest.mark.parametrize("name", MAIN_FUNCTIONS.split())
def test_a_main_function_has_an_example(name):
    assert ">>> " in attrgetter(name)(bg).__doc__


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_example_escapes_under_another_language(page):
    languages = set(re.findall("^```(.*)", page.read_text("utf-8"), re.MULTILINE)[::2])
    assert languages <= {"bids", "console", "pycon", "python", "sh", "toml", "{eval-rst}"}


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\((docs/[^)#]*\.md)", (ROOT / "README.md").read_text("utf-8"))
    assert {ROOT / name for name in linked} == set(PAGES[1:])
