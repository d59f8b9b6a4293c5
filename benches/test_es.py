"""Rates are positions a second. The baseline is the plain Rust solver that checks the sweep."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from blockgames import _native, es
from command import peak_megabytes

SQUARE = es.Game(18, 18)


def rate(timed, game, threads):
    seconds, result = timed(lambda: es.solve(game, threads=threads))
    return result.positions / seconds


def test_sweep_one_thread(timed, benchmark, faster, note):
    seconds, (_, p_positions) = timed(_native.Staircases(*SQUARE.deciding_size).plain_census)
    result = benchmark(lambda: es.solve(SQUARE, threads=1))
    assert result.p_positions == p_positions
    note(f"{result.positions / benchmark.stats['median'] / 1e9:.2f} billion positions a second")
    faster(seconds, bar=100)


@pytest.mark.parametrize(
    ("game", "threads", "bar"), [(SQUARE, 2, 1.7), (es.Game(34, 10), 1, 0.25)], ids=["two", "thin"]
)
def test_sweep_against_one_thread(timed, note, game, threads, bar):
    # The two alternate, so that a change in the machine's load falls on both.
    ratios = sorted(rate(timed, game, threads) / rate(timed, SQUARE, 1) for _ in range(31))
    note(f"{ratios[15]:.2f} times the rate (bar {bar})")
    assert ratios[15] >= bar


@pytest.mark.parametrize("threads", [1, 2])
def test_sweep_against_memory_bandwidth(timed, note, threads):
    # Both are far larger than the processor's cache.
    board = _native.Staircases(*es.Game(20, 20).deciding_size)
    parts = np.ones((threads, 2**27 // threads), np.uint64)
    with ThreadPoolExecutor(threads) as pool:
        seconds, _ = timed(lambda: list(pool.map(np.bitwise_or.reduce, parts)), rounds=9)
    streamed = parts.nbytes / seconds / 1e9
    seconds, moved = timed(lambda: board.traffic(threads), rounds=3)
    swept = moved / seconds / 1e9
    note(f"{swept:.1f} GB/s of {streamed:.1f}: {swept / streamed:.0%}, {moved / 1e9:.0f} GB in all")


def test_sweep_memory(timed, note):
    seconds, megabytes = timed(lambda: peak_megabytes("es solve 21 21"))
    bits = 8e6 * megabytes / 137_846_528_820
    note(f"{seconds:.0f} s, {megabytes:,.0f} MB, {bits:.3f} bit a position (bar 0.15)")
    assert bits <= 0.15


def test_thin_boards_in_one_pass(timed, benchmark, faster):
    games = [es.Game(a, 7) for a in range(7, 81)]
    seconds, each = timed(lambda: tuple(es.solve(game, threads=1) for game in games))
    assert benchmark(lambda: es.survey(range(7, 81), 7)).results == each
    faster(seconds, bar=3)


def test_checking_the_counterexample(timed, note, tmp_path):
    path = tmp_path / "strategy.json"
    written, _ = timed(lambda: es.Analysis(es.Game(25, 11, normal=True)).save(path))
    checked, verdict = timed(lambda: es.verify(path))
    assert verdict
    note(
        f"{path.stat().st_size / 1e6:.1f} MB, saved in {written:.1f} s, checked in {checked:.1f} s"
    )


@pytest.mark.parametrize("b", [5, 10_001])
def test_strategy_reply(benchmark, note, b):
    game = es.Game(10_001, b)
    strategy = es.Strategy(game)
    # The most ragged staircase there is, with a row move of thousands of cells on the thin board.
    board = es.Board([9_000, 8_999, 2, 1] if b == 5 else range(9_000, 0, -1))
    benchmark(lambda: strategy.reply(board))
    note(f"{benchmark.stats['median'] * 1e3:.1f} ms")
