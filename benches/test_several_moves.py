"""Games from a function, and games with betting, each as a first call in a new process."""

import statistics
import subprocess
import sys
from pathlib import Path

import pytest

from betting_games import weighted_river
from first_calls import median_solve
from whole_programs import highs_simplex

TIMED = """
import io, time, blockgames as bg, ladder
from blockgames import examples
started = time.perf_counter()
{job}
print(time.perf_counter() - started)
"""


def median_seconds(job):
    command, tests = (
        [sys.executable, "-c", TIMED.format(job=job)],
        Path(__file__).parents[1] / "tests",
    )
    return statistics.median(float(subprocess.check_output(command, cwd=tests)) for _ in range(5))


def test_building_liars_dice(note):
    ours = median_seconds("examples.liars_dice(faces=6).form")
    written = median_seconds("ladder.write_efg('dice-6', io.StringIO())")
    note(f"{ours:.2f} s against writing it, {written:.2f} s: {written / ours:.2f} times (bar 1)")
    assert ours < written


@pytest.fixture(scope="module")
def highs():
    return highs_simplex(weighted_river(6).form)


@pytest.mark.parametrize(
    "river", ["betting_games.weighted_river", "bg.examples.river"], ids=["weighted", "even"]
)
@pytest.mark.parametrize(("ranks", "bar"), [(6, 30), (13, 1)])
def test_river(river, ranks, bar, highs, note):
    ours = median_solve(f"{river}({ranks})", rounds=3, from_rules=True)
    seconds, value = highs
    if ranks == 6 and "weighted" in river:
        assert value == pytest.approx(float(ours.value), abs=1e-6)
    ratio, megabytes = seconds / ours.seconds, 1000 * ours.gigabytes
    note(
        f"{ours.seconds:.2f} s and {megabytes:.0f} MB against HiGHS on river-6, {seconds:.3g} s: "
        f"{ratio:.1f} times (bars {bar} and 500 MB)"
    )
    assert ratio >= bar
    assert megabytes < 500
