"""Every job starts from the rules. A solve is timed as the first call of a new process."""

import json
import subprocess
import sys
from fractions import Fraction
from statistics import median

import numpy as np
import pytest

import baselines
import blockgames as bg
from command import PROGRAM, peak_megabytes
from first_calls import expert_seconds, first_solve


def seconds_to_solve(rounds, kind="PaiKau", **rules):
    return median(first_solve(kind, **rules).seconds for _ in range(rounds))


def test_against_the_expert(note):
    # The two alternate, so that a change in the machine's load falls on both.
    turns = [(seconds_to_solve(5), expert_seconds()) for _ in range(7)]
    ours, expert = map(median, zip(*turns, strict=True))
    note(f"{ours * 1e3:.1f} ms against {expert:.2f} s: {expert / ours:.0f} times (bar 100)")
    assert expert / ours >= 100


def test_against_the_naive_program(naive, note):
    ours = seconds_to_solve(9)
    note(f"{ours * 1e3:.1f} ms against {naive:.0f} s: {naive / ours:,.0f} times")


@pytest.mark.parametrize(
    ("kind", "rules", "bar"),
    [
        ("PaiKau", {"commission": "4%"}, 0.02),
        ("PaiKau", {"pairs": 32}, 0.2),
        ("PaiGow", {}, 0.02),
        ("PaiGow", {"commission": "5%"}, 0.02),
    ],
    ids=["16 pairs, 4%", "32 pairs", "Pai Gow", "Pai Gow, 5%"],
)
def test_units(unit, note, kind, rules, bar):
    ours = seconds_to_solve(9, kind, **rules)
    note(f"{ours * 1e3:.1f} ms: {ours / unit:.2g} units of {unit:.2f} s (bar {bar})")
    assert ours / unit <= bar


def test_commission_at_64_pairs(unit, note):
    turns = [[first_solve(pairs=64, commission=c).seconds for c in ("0", "4%")] for _ in range(5)]
    without, with_it = map(median, zip(*turns, strict=True))
    note(f"without: {without:.2f} s, {without / unit:.2g} units (bar 2)")
    note(f"with 4%: {with_it:.2f} s, {with_it / without:.2f} times as long (bar 2)")
    assert without / unit <= 2
    assert with_it / without <= 2


@pytest.mark.parametrize(
    ("pairs", "value", "bar"),
    [
        (96, "-167741258202229/1548815453029152000", 12),
        (128, "-1156118031557/19117639112880000", 70),
    ],
    ids=["96 pairs", "128 pairs"],
)
def test_largest(unit, note, pairs, value, bar):
    ours = first_solve(pairs=pairs)
    note(f"{ours.seconds:.1f} s: {ours.seconds / unit:.1f} units (bar {bar})")
    note(f"{ours.gigabytes:.1f} GB (bar 8)")
    assert ours.value == Fraction(value)
    assert ours.seconds / unit <= bar
    assert ours.gigabytes <= 8


def test_evaluate_ways(timed, benchmark, faster):
    game = bg.PaiGow()
    own, opposing = game.way("jb-easy"), game.way("foxwoods")
    seconds, _ = timed(lambda: bg.solve(bg.PaiGow()), rounds=15)
    benchmark(lambda: game.evaluate(own, against=opposing))
    faster(seconds, bar=10)


@pytest.mark.parametrize("seat", ["player", "banker"])
@pytest.mark.parametrize(("rules", "least"), [(10, 0.8), (20, 0.9)])
def test_card(timed, unit, note, seat, rules, least):
    command = [PROGRAM, "paigow", "card", f"--rules={rules}", f"--seat={seat}", "--json"]
    seconds, printed = timed(lambda: subprocess.check_output(command), rounds=3)
    closes = float(Fraction(json.loads(printed)["closes"]))
    note(f"{seconds:.1f} s: {seconds / unit:.1f} units of {unit:.2f} s (bar 8)")
    note(f"closes {closes:.1%} of the gap (bar {least:.0%})")
    assert seconds / unit <= 8
    assert closes >= least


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


@pytest.mark.parametrize(("game", "bar"), [("paikau", 1.8), ("paigow", 2.2)])
def test_whole_command(timed, benchmark, note, game, bar):
    # The two alternate, so that a change in the machine's load falls on both.
    imports = []

    def import_numpy():
        imports.append(
            timed(lambda: subprocess.check_call([sys.executable, "-c", "import numpy"]))[0]
        )

    benchmark.pedantic(
        lambda: subprocess.check_output([PROGRAM, game, "solve"]), setup=import_numpy, rounds=31
    )
    ours, numpy_alone = benchmark.stats["median"], np.median(imports)
    ratio = ours / numpy_alone
    times = f"{ours * 1e3:.0f} ms against {numpy_alone * 1e3:.0f} ms"
    note(f"{times}: {ratio:.2f} times as long (bar {bar})")
    assert ratio <= bar


@pytest.mark.parametrize(
    ("game", "options", "bar"),
    [
        ("paikau", "", 150),
        ("paikau", "--pairs=32", 200),
        ("paikau", "--pairs=64", 600),
        ("paigow", "", 150),
    ],
)
def test_memory(note, game, options, bar):
    megabytes = peak_megabytes(f"{game} solve {options}")
    note(f"{megabytes:.0f} MB (bar {bar})")
    assert megabytes < bar
