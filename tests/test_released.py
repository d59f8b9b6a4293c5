"""Whatever a release offered is still offered. Its record in data/released is never rewritten."""

import json
import re
import subprocess
import sys
from itertools import takewhile

import pytest

from release_surface import DATA, bundled_facts, command_line_facts, describe_name, json_facts

RELEASES = sorted((DATA / "released").iterdir())


def recorded(name):
    def rows(release):
        # An empty default is the same to a caller, whichever read-only mapping holds it.
        return json.loads((release / name).read_text("utf-8").replace("mappingproxy({})", "{}"))

    return [
        pytest.param(key, row, id=f"{release.name} {key}")
        for release in RELEASES
        for key, row in rows(release).items()
    ]


def breaks(old, new):
    """The parameters by which a call that fitted the `old` signature may not fit the `new`."""

    def positional(signature):
        return list(takewhile(lambda one: one[0] != "*", (one for one in signature if one != "/")))

    def has(signature, one):
        return one in signature or any(other.startswith(f"{one}=") for other in signature)

    places = positional(new)
    moved = [one for at, one in enumerate(positional(old)) if not has(places[at : at + 1], one)]
    lost = [one for one in old if one not in ("*", "/") and not has(new, one)]
    now_needed = [one for one in new if one.isidentifier() and one not in old]
    return sorted({*moved, *lost, *now_needed})


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        ("a b=1 * c=2", ""),
        ("a=0 b=1 c=2 * d=3", ""),
        ("a b=1", "c=2"),
        ("a * b=1 c=2", "b=1"),
        ("a x=0 b=1 * c=2", "b=1"),
        ("a b=5 * c=2", "b=1"),
        ("a b=1 * c=2 d", "d"),
        ("z b=1 * c=2", "a z"),
    ],
)
def test_a_change_of_signature_is_judged_rightly(new, broken):
    assert breaks(["a", "b=1", "*", "c=2"], new.split()) == broken.split()


@pytest.mark.parametrize(("name", "members"), recorded("names.json"))
def test_names_members_and_signatures(name, members):
    current = describe_name(name)
    assert members.keys() - current.keys() == set()
    for member, signature in members.items():
        if signature is None:
            assert not member or current[member] is None, f"{member} has become a method"
        else:
            assert breaks(signature, current[member]) == [], member


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.parametrize(
    ("name", "facts"), [("command-line.txt", command_line_facts), ("bundled.txt", bundled_facts)]
)
def test_flags_and_bundled_names(release, name, facts):
    current = set(facts())
    lost = set((release / name).read_text("utf-8").splitlines()) - current
    assert {fact for fact in lost if not any(needs_less(now, fact) for now in current)} == set()


def needs_less(now, before):
    """Whether two facts say that a command requires only some of what it did."""
    new, old = (re.fullmatch(r"(.*) needs \[(.*)\]", fact) for fact in (now, before))
    return bool(new and old) and new[1] == old[1] and {*new[2].split()} < {*old[2].split()}


def test_a_command_may_come_to_need_less_but_not_more():
    assert needs_less("bid needs [a]", "bid needs [a b]")
    assert not needs_less("bid needs [a b]", "bid needs [a]")
    assert not needs_less("bid needs [c]", "bid needs [a b]")
    assert not needs_less("es needs [a]", "bid needs [a b]")


@pytest.mark.parametrize(("command", "keys"), recorded("json-keys.json"))
def test_json_keys(command, keys):
    assert set(keys) - set(json_facts(command)) == set()


def test_released_modules_are_attributes_after_one_import():
    paths = sorted({param.values[0].rpartition(".")[0] for param in recorded("names.json")})
    # The release did not load the command with the package either.
    code = "; ".join(["import blockgames", *(path for path in paths if path != "blockgames.cli")])
    subprocess.run([sys.executable, "-c", code], check=True)
