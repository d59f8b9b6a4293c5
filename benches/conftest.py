"""Times each job beside its baseline, prints the ratios, and fails a job that misses its bar."""

import statistics
import time

import pytest

import baselines
import blockgames as bg
from first_calls import expert_seconds

_REPORT = pytest.StashKey[list[str]]()


@pytest.fixture(scope="session")
def timed():
    """Gives the median seconds of a function, and its result."""

    def timed(function, rounds=1):
        seconds = []
        for _ in range(rounds):
            started = time.perf_counter()
            result = function()
            seconds.append(time.perf_counter() - started)
        return statistics.median(seconds), result

    return timed


@pytest.fixture(scope="session")
def unit():
    """The seconds that an expert's numpy takes on 16 pairs, in a new process."""
    return statistics.median(expert_seconds() for _ in range(5))


@pytest.fixture(scope="session")
def naive(timed):
    """The seconds that one `linprog` takes on the whole of 16 pairs, once scipy is imported."""
    baselines.solve(4)
    seconds, value = timed(lambda: baselines.solve(16))
    assert value == pytest.approx(float(bg.solve(bg.PaiKau()).value), abs=1e-9)
    return seconds


@pytest.fixture
def note(request):
    """Adds a line to the closing report."""
    lines = request.config.stash.setdefault(_REPORT, [])
    return lambda text: lines.append(f"{request.node.name.removeprefix('test_'):<36}{text}")


@pytest.fixture
def faster(benchmark, note):
    """Requires the benchmarked job's median to be `bar` times faster than a baseline."""

    def faster(baseline, *, bar):
        ours = benchmark.stats["median"]
        ratio = baseline / ours
        benchmark.extra_info.update(baseline=baseline, ratio=ratio, bar=bar)
        note(f"{ours * 1e3:,.1f} ms against {baseline:.3g} s: {ratio:,.1f} times (bar {bar:,})")
        assert ratio >= bar

    return faster


def pytest_terminal_summary(terminalreporter, config):
    terminalreporter.section("bars")
    for line in config.stash.get(_REPORT, []):
        terminalreporter.write_line(line)
