import csv
import os
import warnings
from fractions import Fraction
from pathlib import Path

import pytest

import blockgames as bg
from blockgames.gamefiles import reading

CASES = Path(__file__).parent.parent / "data" / "cases"
CORPUS = os.environ.get("BLOCKGAMES_CORPUS")


def listed_in(folder):
    with (folder / "values.tsv").open(newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    return [pytest.param(folder / name, expected, id=name) for name, expected, *_ in rows]


def check(path, expected, tmp_path):
    if expected.startswith("refuse: "):
        with pytest.raises(bg.InputError, match=r"line \d+, column \d+") as refusal:
            bg.solve(bg.read_game(path))
        assert all(word in str(refusal.value) for word in expected.split()[1:])
        return
    with warnings.catch_warnings(record=True, action="always") as notices:
        solution = bg.solve(bg.read_game(path))
    assert solution.value == Fraction(expected)
    assert len(notices) == path.stem.endswith("_raw")
    assert all(sum(shares.values()) == 1 for s in solution.strategies for shares in s.values())
    solution.save(tmp_path / "saved.json")
    assert bg.verify(tmp_path / "saved.json")
    bg.write_efg(solution.game, tmp_path / "again.efg")
    assert bg.solve(bg.read_game(tmp_path / "again.efg")).value == solution.value


@pytest.mark.parametrize(("path", "expected"), listed_in(CASES))
def test_files_that_broke_other_solvers(path, expected, tmp_path):
    check(path, expected, tmp_path)


@pytest.mark.corpus
@pytest.mark.parametrize(("path", "expected"), listed_in(Path(CORPUS, "games")) if CORPUS else [])
def test_gambits_and_openspiels_own_files(path, expected, tmp_path):
    check(path, expected, tmp_path)


@pytest.mark.corpus
def test_their_files_with_a_varying_sum_have_an_equilibrium(corpus, tmp_path):
    listed = [case.values for case in listed_in(corpus / "games")]
    paths = [path for path, expected in listed if "constant-sum" in expected]
    assert paths
    for path in paths:
        bg.equilibrium(bg.read_game(path)).save(tmp_path / "saved.json")
        assert bg.verify(tmp_path / "saved.json")


def test_a_set_that_play_avoids_is_marked_and_played_sensibly():
    solution = bg.solve(bg.read_game(CASES / "off_path.efg"))
    assert solution.unreached == ({"late"}, set())
    assert solution.strategies[0]["late"] == {"bad": 0, "good": 1}
    assert solution.probability_range("late", "good") == (0, 1)
    assert solution.is_unique()


@pytest.mark.parametrize("strategies", ["{ 2 3 }", '{ { "1" "2" } { "1" "2" "3" } } "a comment"'])
@pytest.mark.parametrize(
    "body",
    [
        "5 -5  -3 3  -2 2  4 -4  1 -1  0 0",
        "5,-5, -3,3, -2,2, 4,-4, 1,-1, 0,0",
        '{ { "" 1,-1 } { "" 5 -5 } { "" -3 3 } { "" -2 2 } { "" 4 -4 } } 2 3 4 5 1 0',
    ],
)
def test_every_style_of_nfg_and_windows_line_ends(strategies, body, tmp_path):
    text = f'\ufeffNFG 1 D "" {{ "R" "C" }}\r\n{strategies}\r\n{body}'
    (tmp_path / "game.txt").write_bytes(text.encode())
    assert bg.read_game(tmp_path / "game.txt").payoffs == ((5, -2, 1), (-3, 4, 0))


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("{ 1 1 } 1 -1 2", "too many payoffs"),
        ("{ 1 0 }", "at least one strategy"),
        ("{ 1 1 1 }", "each of the 2 players"),
        ("{ 99999999999 99999999999 }", "more than 10000000 cells"),
        ('{ 1 2 } { { "" 1 -1 } } 1 2', "no outcome 2"),
        ('{ 1 2 } { { "" 1 -1 } } 1', "too few outcome numbers"),
        ("{ 1 1 } 1e1001 0", "exponent"),
        pytest.param(
            f'{{ 99 99 }} {{ {{ "" {"9" * 90_000} 0 }} }}' + " 1" * 99**2, "250 MB", id="repeated"
        ),
    ],
)
def test_a_faulty_nfg_is_refused(rest, cause, tmp_path):
    (tmp_path / "game.nfg").write_text('NFG 1 R "" { "R" "C" } ' + rest)
    with pytest.raises(bg.InputError, match=rf"game.nfg: line 1, column \d+: .*{cause}"):
        bg.read_game(tmp_path / "game.nfg")


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "vast.efg").open("wb") as file:
        file.truncate(reading.MOST_BYTES + 1)
    with pytest.raises(bg.TooLargeError, match="larger than 250 MB"):
        bg.read_game(tmp_path / "vast.efg")
