"""The baseline is Python's own csv module, reading the same file into a list."""

import csv

import numpy as np
import pytest

from command import peak_megabytes

PLAYERS = 2_000


def write_results(path, rows, tables):
    chance = np.random.default_rng(0)
    first = chance.integers(PLAYERS, size=rows)
    second = (first + chance.integers(1, PLAYERS, size=rows)) % PLAYERS
    scores = 10 * chance.integers(-150, 150, size=rows)
    table = np.c_[np.arange(rows) // tables, first, second, scores]
    np.savetxt(path, table, "%d,Pair %d,Pair %d,%d", header="deal,first,second,score", comments="")


@pytest.mark.parametrize("tables", [10, 1_000])
def test_a_million_results(timed, note, tmp_path, tables):
    path, seconds = tmp_path / "results.csv", {}
    for rows in (250_000, 1_000_000):
        write_results(path, rows, tables)
        seconds[rows], megabytes = timed(lambda: peak_megabytes(f"duplicate fit {path}"))
    with path.open() as file:
        reading, _ = timed(lambda: list(csv.reader(file)))
    whole, growth = seconds[1_000_000], seconds[1_000_000] / seconds[250_000]
    note(f"{whole:.1f} s, {whole / reading:.0f} times reading it, {megabytes:.0f} MB (bar 1,000)")
    note(f"{growth:.1f} times as long as a quarter of the rows (bar 4.5)")
    assert megabytes < 1_000
    assert growth < 4.5
