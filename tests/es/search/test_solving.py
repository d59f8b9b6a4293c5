"""The table of winners, counts and lengths in tests/data comes from a separate program."""

import csv
import subprocess
import sys
from functools import cache
from pathlib import Path

import psutil
import pytest

import blockgames as bg
import real_sequences
from blockgames import _native, es


def reference():
    with (Path(__file__).parents[2] / "data" / "es_boards.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def boards(slow_above, column):
    return [
        pytest.param(
            row,
            id=f"{row['a']}-{row['b']}",
            marks=[pytest.mark.slow] * (int(row["positions"]) > slow_above),
        )
        for row in reference()
        if row[column]
    ]


@pytest.mark.parametrize("row", boards(5 * 10**8, "misere_winner"))
def test_winners_and_counts(row):
    a, b = int(row["a"]), int(row["b"])
    result = es.solve(es.Game(a, b))
    expected = (row["misere_winner"], row["positions"], row["misere_p_positions"])
    assert (result.winner, result.positions, result.p_positions) == tuple(map(int, expected))
    if row["normal_winner"]:
        assert es.solve(es.Game(b, a, normal=True)).winner == int(row["normal_winner"])


@pytest.mark.parametrize("row", boards(10**6, "misere_length"))
def test_misere_lengths(row):
    assert es.Analysis(es.Game(int(row["a"]), int(row["b"]))).length() == int(row["misere_length"])


@pytest.mark.parametrize("row", boards(10**6, "normal_length"))
def test_normal_lengths(row):
    game = es.Game(int(row["b"]), int(row["a"]), normal=True)
    assert es.Analysis(game).length() == int(row["normal_length"])


@pytest.mark.parametrize("game", [es.Game(24, 10), es.Game(10, 24), es.Game(25, 11, normal=True)])
def test_the_second_player_can_win(game):
    assert es.solve(game) == es.SearchResult(game, 2, 28_048_800, 2_565_681)


def test_threads_and_instructions_do_not_change_the_count():
    board = _native.Staircases(13, 11)
    counts = {board.census(n, None, portable) for n in (1, 2) for portable in (False, True)}
    assert counts == {board.plain_census()}


@pytest.mark.parametrize("normal", [False, True])
@pytest.mark.parametrize(
    ("a", "b"),
    [(2, 2), (6, 2), (2, 5), (3, 3), (5, 3), (3, 5), pytest.param(4, 4, marks=pytest.mark.slow)],
)
def test_analysis_agrees_with_play_on_real_permutations(a, b, normal):
    game = es.Game(a, b, normal=normal)
    analysis, lost = es.Analysis(game), set()
    for permutation in real_sequences.in_play(game):
        board = es.Position(permutation).board
        wins, length = real_sequences.best_play(permutation, game)
        assert (analysis.mover_wins(board), analysis.length(board)) == (wins, length)
        after = {
            real_sequences.cells(longer)[-1]: real_sequences.best_play(longer, game)
            for longer in real_sequences.extensions(permutation)
        }
        assert set(analysis.winning_moves(board)) == {c for c in after if not after[c][0]}
        assert after[analysis.best_move(board)] == (not wins, length - 1)
        lost |= set() if wins else {board}
    assert sorted(b.rows for b in analysis.p_positions()) == sorted(b.rows for b in lost)


def test_grundy_values_are_least_excluded():
    game = es.Game(5, 7)

    @cache
    def value(board):
        children = {value(board.after(cell)) for cell in game.moves(board)}
        found = min(set(range(len(children) + 1)) - children)
        assert analysis.grundy(board) == found
        return found

    analysis = es.Analysis(game)
    assert (
        value(es.Board()) == analysis.grundy() == es.Analysis(es.Game(6, 8, normal=True)).grundy()
    )
    assert value.cache_info().currsize == analysis.result.positions


def test_p_positions_are_exported_past_one_batch(tmp_path):
    analysis = es.Analysis(es.Game(10, 12))
    analysis.write_csv(tmp_path / "p.csv")
    header, *rows = (tmp_path / "p.csv").read_text().split()
    assert header.split(",") == [f"row{n}" for n in range(1, 12)]
    assert len(set(rows)) == len(rows) == analysis.result.p_positions > 20_000
    assert not any(analysis.mover_wins(es.Board(map(int, row.split(",")))) for row in rows[::50])


@pytest.mark.parametrize("sides", [(27, 27), (40, 40), (10**6, 10**6)])
def test_a_board_too_large_is_refused_with_the_estimate(sides):
    with pytest.raises(bg.TooLargeError, match=r"needs about .* GB"):
        es.solve(es.Game(*sides), progress=pytest.fail)


def test_a_thin_board_that_would_take_hours_is_refused():
    with pytest.raises(bg.TooLargeError, match="searched up to"):
        es.solve(es.Game(10**5, 4), progress=pytest.fail)


def test_lengths_that_would_not_fit_are_refused_before_the_search(monkeypatch):
    # The table of positions fits in this, whatever the machine really has.
    memory = psutil.virtual_memory()._replace(available=2 * 10**9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    with pytest.raises(bg.TooLargeError, match="finding the lengths"):
        es.Analysis(es.Game(19, 19), lengths=True, progress=pytest.fail)


def test_a_search_can_be_stopped():
    def stop(progress):
        if progress.total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        es.solve(es.Game(20, 20), progress=stop)


@pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit")
def test_a_limit_on_the_process_counts_as_memory():
    command = 'ulimit -v 4000000; "$0" -m blockgames es solve 18 18 --length'
    done = subprocess.run(["sh", "-c", command, sys.executable], capture_output=True, text=True)
    assert done.returncode == 2
    assert "needs about 9.3 GB" in done.stderr
