"""Every round starts from the rules, with a new game."""

import subprocess
import sys

import numpy as np
import pytest

import baselines
import blockgames as bg
from command import PROGRAM, peak_megabytes


@pytest.mark.parametrize(
    ("pairs", "commission", "bar"), [(16, "0", 2000), (16, "4%", 400), (32, "0", 60), (64, "0", 10)]
)
def test_solve(baseline, benchmark, faster, pairs, commission, bar):
    benchmark(lambda: bg.solve(bg.PaiKau(pairs, commission=commission)))
    faster(baseline, bar=bar)


@pytest.mark.parametrize(("commission", "bar"), [("0", 1000), ("5%", 400)])
def test_solve_paigow(baseline, benchmark, faster, commission, bar):
    benchmark(lambda: bg.solve(bg.PaiGow(commission=commission)))
    faster(baseline, bar=bar)


def test_evaluate_ways(timed, benchmark, faster):
    game = bg.PaiGow()
    own, opposing = game.way("jb-easy"), game.way("foxwoods")
    seconds, _ = timed(lambda: bg.solve(bg.PaiGow()), rounds=15)
    benchmark(lambda: game.evaluate(own, against=opposing))
    faster(seconds, bar=10)


def test_flat_stakes(benchmark, note):
    rules = "--win .29 --loss .3 --commission 5% --bank 100 --target 200 --deals 10000 --stake 1"
    benchmark(lambda: subprocess.check_output([PROGRAM, "bankroll", *rules.split()]))
    note(f"{benchmark.stats['median']:.2f} s for the whole command")


def test_raw_matrix(timed, benchmark, faster):
    seconds, expected = timed(lambda: baselines.raw_matrix(16), rounds=3)
    assert np.array_equal(benchmark(lambda: bg.PaiKau().matrix()), expected)
    faster(seconds, bar=20)


def test_dominance(timed, benchmark, faster):
    seconds, expected = timed(lambda: baselines.dominance(16), rounds=3)
    reduction = benchmark(lambda: bg.PaiKau().reduce())
    assert [reduction.player, reduction.banker] == expected
    faster(seconds, bar=20)


@pytest.mark.parametrize("game", ["paikau", "paigow"])
def test_whole_command(timed, benchmark, note, game):
    # The two alternate, so that a change in the machine's load falls on both.
    imports = []

    def import_numpy():
        imports.append(
            timed(lambda: subprocess.check_call([sys.executable, "-c", "import numpy"]))[0]
        )

    benchmark.pedantic(
        lambda: subprocess.check_output([PROGRAM, game, "solve"]), setup=import_numpy, rounds=15
    )
    ours, numpy_alone = benchmark.stats["median"], np.median(imports)
    ratio = ours / numpy_alone
    note(
        f"{ours * 1e3:.0f} ms against {numpy_alone * 1e3:.0f} ms: {ratio:.1f} times as long (bar 4)"
    )
    assert ratio < 4


@pytest.mark.parametrize(
    ("game", "options", "bar"),
    [
        ("paikau", "", 150),
        ("paikau", "--pairs=32", 200),
        ("paikau", "--pairs=64", 1000),
        ("paigow", "", 150),
    ],
)
def test_memory(note, game, options, bar):
    megabytes = peak_megabytes(f"{game} solve {options}")
    note(f"{megabytes:.0f} MB (bar {bar})")
    assert megabytes < bar
