"""From the file to the answer, beside OpenSpiel's sequence-form LP with its default solver."""

import warnings

import pyspiel
import pytest
from open_spiel.python.algorithms import gambit, sequence_form_lp

import blockgames as bg
import ladder


def write_leduc(path):
    path.write_text(gambit.export_gambit(pyspiel.load_game("leduc_poker")))


def write_leduc_13(path):
    path.write_text(ladder.efg("leduc-13"))


def write_eight_pairs(path):
    bg.write_efg(bg.PaiKau(8), path)


def openspiel_value(path):
    return sequence_form_lp.solve_zero_sum_game(pyspiel.load_efg_game(path.read_text()))[0]


@pytest.mark.parametrize(
    ("write", "bar"),
    [(write_leduc, 1), (write_leduc_13, 10), (write_eight_pairs, 10)],
    ids=["leduc", "leduc-13", "8 pairs"],
)
def test_efg(write, bar, tmp_path, timed, benchmark, faster):
    path = tmp_path / "game.efg"
    write(path)
    with warnings.catch_warnings(action="ignore"):
        seconds, value = timed(lambda: openspiel_value(path), rounds=3)
        solution = benchmark(lambda: bg.solve(bg.read_game(path)))
    assert value == pytest.approx(float(solution.value), abs=1e-5)
    faster(seconds, bar=bar)
