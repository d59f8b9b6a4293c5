"""Games that are not constant-sum, beside our own zero-sum solve and pygambit's exact Lemke."""

import subprocess
import sys
from statistics import median

import pygambit
import pytest

import blockgames as bg
import ladder
from first_calls import equilibrium_seconds, first_solve
from general_games import raked, random_tables, table_game

GAMBIT_ON_A_FILE = """
import sys, time, pygambit
game = pygambit.read_efg(sys.argv[1])
print(flush=True)
started = time.perf_counter()
pygambit.nash.lcp_solve(game, rational=True)
print(time.perf_counter() - started)
"""
SECONDS_FOR_GAMBIT = 60


@pytest.mark.parametrize("kind", ["PaiKau", "PaiGow"])
def test_both_seats_pay(kind, note):
    runs = [
        (
            equilibrium_seconds("given(commission='4%')", f"bg.{kind}"),
            first_solve(kind, commission="4%").seconds,
        )
        for _ in range(9)
    ]
    ours, zero_sum = map(median, zip(*runs, strict=True))
    note(f"{ours * 1e3:.1f} ms, {ours / zero_sum:.1f} times the zero-sum solve (bar 5)")
    assert ours <= 5 * zero_sum


def test_random_tables(timed, note):
    """Lemke's paths differ hugely in length, so the bar is for each of ten tables."""
    runs = []
    for seed in range(10):
        game = pygambit.Game.from_arrays(*random_tables(100, seed))
        theirs, _ = timed(lambda game=game: pygambit.nash.lcp_solve(game, stop_after=1))
        given = f"general_games.random_tables(100, {seed})"
        runs.append(
            (
                median(
                    equilibrium_seconds("general_games.table_game(given)", given) for _ in range(3)
                ),
                theirs,
            )
        )
    ours, theirs = map(median, zip(*runs, strict=True))
    ratios = sorted(theirs / ours for ours, theirs in runs)
    note(
        f"{ours * 1e3:.0f} ms against {theirs:.2g} s: {median(ratios):.0f} times, "
        f"from {ratios[0]:.1f} to {ratios[-1]:.0f} (bar 1)"
    )
    assert ratios[0] >= 1


def test_leduc_with_a_rake(tmp_path, note):
    (path := tmp_path / "leduc.efg").write_text(raked(ladder.efg("leduc-3")))
    ours = median(equilibrium_seconds(f"bg.read_game({str(path)!r})") for _ in range(5))
    command = [sys.executable, "-c", GAMBIT_ON_A_FILE, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as gambit:
        assert gambit.stdout.readline()
        try:
            theirs, over = float(gambit.communicate(timeout=SECONDS_FOR_GAMBIT)[0]), ""
        except subprocess.TimeoutExpired:
            theirs, over = SECONDS_FOR_GAMBIT, "over "
            gambit.kill()
    ratio = f"{over}{theirs / ours:,.0f} times"
    note(f"{ours * 1e3:.0f} ms against {over}{theirs:.3g} s: {ratio} (bar 1)")
    assert ours <= theirs


def test_all_of_a_table(timed, note):
    tables = random_tables(10, seed=0)
    game = pygambit.Game.from_arrays(*tables)
    theirs, listed = timed(lambda: pygambit.nash.enummixed_solve(game))
    ours, found = timed(lambda: bg.extreme_equilibria(table_game(tables)))
    assert len(found) == len(listed.equilibria)
    note(f"{ours * 1e3:.0f} ms against {theirs:.3g} s: {theirs / ours:,.0f} times")
