from pathlib import Path

import pytest

import blockgames as bg
from blockgames import es

DATA = Path(__file__).parents[2] / "data"
SHAPES = 'shapes = ["1+ 1 any", "0 0 any"]'


def parts(family):
    return family.a, family.b, family.winner, family.shapes, family.states, family.accept


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "mine.toml").write_bytes(text.encode())
        return es.read_family(tmp_path / "mine.toml")

    return read


@pytest.mark.parametrize("family", es.families().values(), ids=es.families())
def test_a_saved_family_reads_back(family, tmp_path):
    family.save(tmp_path / "saved.toml")
    assert parts(es.read_family(tmp_path / "saved.toml")) == parts(family)


@pytest.mark.parametrize("name", ["shapes-v1.toml", "automaton-v1.toml"])
def test_version_1_files_still_open(name):
    assert es.prove(es.read_family(DATA / name)).holds


@pytest.mark.parametrize(
    "text",
    [
        f'a = "3+"\nb = 3\n{SHAPES}',
        f'\ufeff# Mine\r\n\r\nA = "3+1k"\r\nB = "3"\r\n{SHAPES.upper()}\r\n',
        "a = '3+'\nb = 3\nshapes = ['1+, 1, 0+', '0;0;any ',]",
        'a = "3+"\nb = 3\nshapes = ["1+\t1  any", "0 0 any"]',
    ],
)
def test_other_spellings_read_alike(read, text):
    assert parts(read(text)) == parts(es.families()["b3"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "which sizes"),
        ("a = 3+", "not valid TOML.*line 1"),
        ("a = " + "[" * 5000, "not valid TOML"),
        (f"version = 2\na = 3\nb = 3\n{SHAPES}", "version 2"),
        (f"a = 3\nA = 4\nb = 3\n{SHAPES}", "twice"),
        (f"a = 3\nb = 3\nwiner = 2\n{SHAPES}", "unknown key 'winer'"),
        (f"a = 3\nb = 3\nwinner = true\n{SHAPES}", "winner must be 1 or 2"),
        (f"a = 1\nb = 3\n{SHAPES}", "a must be at least 2"),
        (f"a = 3\nb = '3+'\n{SHAPES}", "one value of b"),
        (f"a = 4\nb = 4\n{SHAPES}", "shape 1: .* has 3 gaps"),
        ("a = 3\nb = 3\nshapes = ['1 1 1', '1 x 1']", "shape 2: 'x' is not a pattern"),
        ("a = 3\nb = 3\nshapes = ['1 1 1000']", "at most 999"),
        ("a = 3\nb = 3\nshapes = [[1, 1, 1]]", "text in quotes"),
        ("a = 3\nb = 3\nshapes = '1 1 1'", "must be a list"),
        ("a = 3\nb = 3", "either shapes"),
        ("a = 3\nb = 3\naccept = '0'\n[states]\n0 = '0 0 0'", "each of EE"),
        ("a = 3\nb = 3\naccept = '0'\n[states]\n0 = '0 0 0 1'", "no state '1'"),
        ("a = 3\nb = 3\n[states]\n0 = '0 0 0 0'\naccept = '0'", r"before \[states\]"),
    ],
)
def test_bad_files_name_the_cause(read, text, message):
    with pytest.raises(bg.InputError, match=f"mine.toml: .*{message}"):
        read(text)


def test_a_runaway_automaton_is_refused():
    family = es.Family(a="2+", b=2, shapes=[f"0+{step}k 0" for step in (97, 101, 103)])
    with pytest.raises(bg.TooLargeError, match="states"):
        es.prove(family)


@pytest.mark.parametrize("a", ["1+999k", "0+999k", "1000", "999+999k"])
def test_the_largest_sizes_read_back(a, tmp_path):
    family = es.Family(a=a, b=2, shapes=["0 0"])
    family.save(tmp_path / "saved.toml")
    assert parts(es.read_family(tmp_path / "saved.toml")) == parts(family)
