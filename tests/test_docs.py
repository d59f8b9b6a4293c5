"""The examples in the README and the docs print what they show. `...` stands for any text."""

import doctest
import importlib
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

import blockgames as bg
from doc_pages import ROOT, blocks, imported
from write_api import reference

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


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
            printed = run(arguments, status=int(shown.endswith("faults.\n")))
            if "--json" in arguments:
                printed = json.dumps(printed) + "\n"
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pages_with("bids")
def test_systems(page):
    for text in blocks(page, "bids"):
        assert bg.bidding.System(text).rules()


@pytest.mark.parametrize("package", ["", ".bidding", ".duplicate", ".endings", ".es", ".teamball"])
def test_docstring_examples(package):
    failed, tried = doctest.testmod(importlib.import_module(f"blockgames{package}"))
    assert tried > failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_languages(page):
    text = page.read_text("utf-8")
    assert set(re.findall("^```(.*)", text, re.MULTILINE)[::2]) <= {
        "bids",
        "console",
        "pycon",
        "python",
        "sh",
        "toml",
    }
    prose = re.sub("`[^`\n]+`", "code", text)
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        linked = (page.parent / target if target else page).read_bytes()
        titles = re.findall(rb"^#+ (.*)", linked, re.MULTILINE)
        anchors = [
            re.sub(r"[^\w -]", "", t.decode().lower()).replace(" ", "-") for t in titles if heading
        ]
        assert not heading or heading in anchors


def test_the_api_reference_is_up_to_date():
    assert (ROOT / "docs" / "api.md").read_text("utf-8") == reference(), "run make docs"
