import shutil
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from math import comb
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import Mock

import psutil
import pytest

import blockgames as bg
from blockgames import _native, es

SIDES = range(2, 8)
EXPECTED = tuple(es.solve(es.Game(a, b)) for b in SIDES for a in SIDES)
BOARDS = 21


class Counting(ThreadPoolExecutor):
    jobs = 0

    def submit(self, work, boards):
        self.jobs += len(boards)
        return super().submit(work, boards)


def test_processes_give_the_same_table():
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert es.survey(SIDES, SIDES, executor=executor).results == EXPECTED


@pytest.mark.parametrize("cut_off", ["", '["6x6", {"winner": 2, "p_posi'])
def test_an_interrupted_table_resumes_without_solving_a_board_twice(tmp_path, cut_off):
    def stop(progress):
        if progress.done == 9:
            raise KeyboardInterrupt

    path = tmp_path / "boards"
    with pytest.raises(KeyboardInterrupt):
        es.survey(SIDES, SIDES, checkpoint=path, progress=stop)
    path.write_text(path.read_text() + cut_off)
    for jobs in (BOARDS - 9, 0):
        with Counting() as executor:
            assert es.survey(SIDES, SIDES, checkpoint=path, executor=executor).results == EXPECTED
        assert executor.jobs == jobs


def test_a_version_1_checkpoint_still_opens(tmp_path):
    path = shutil.copy(Path(__file__).parents[2] / "data" / "boards-v1.checkpoint", tmp_path)
    with Counting() as executor:
        (result,) = es.survey([25], [11], normal=True, checkpoint=path, executor=executor).results
    assert (executor.jobs, result.winner, result.p_positions) == (0, 2, 2_565_681)


def test_another_file_is_never_taken_for_a_checkpoint(tmp_path):
    path = tmp_path / "notes"
    path.write_text("my notes")
    with pytest.raises(bg.InputError, match="not a checkpoint"):
        es.survey([3], [3], checkpoint=path)
    assert path.read_text() == "my notes"


@pytest.mark.parametrize("winner", [2, 3])
def test_a_damaged_line_is_named(tmp_path, winner):
    path = tmp_path / "boards"
    es.survey([3, 4], [3], checkpoint=path)
    path.write_text(path.read_text().replace('"winner": 1', f'"winner": {winner}', 1))
    with pytest.raises(bg.InputError, match="line 2"):
        es.survey([3], [3], checkpoint=path)


@pytest.mark.parametrize(
    ("a", "message"), [(range(2, 60), "GB"), (range(2, 10**12), "at most"), ([], "empty")]
)
def test_a_bad_range_is_refused_before_any_work(a, message):
    with pytest.raises(bg.InputError, match=message):
        es.survey(a, [40], progress=pytest.fail)


@pytest.mark.parametrize("normal", [False, True])
def test_lengths_are_those_of_each_game_alone(normal, tmp_path):
    for _ in ("solved", "read back"):
        found = es.survey(SIDES, [2, 5], normal=normal, lengths=True, checkpoint=tmp_path / "kept")
        assert found.lengths == tuple(es.Analysis(r.game).length() for r in found.results)
    assert found.results == es.survey(SIDES, [2, 5], normal=normal).results
    assert list(found.to_frame()["length"]) == list(found.lengths)


def test_a_census_has_every_board_up_to_its_size():
    sizes = [(a, b) for b in range(6, 30) for a in range(b, 99) if comb(a + b - 2, a - 1) <= 92_378]
    found = es.census(92_378).results
    assert [(result.game.a, result.game.b) for result in found] == sizes
    for result in found:
        board = _native.Staircases(*result.game.deciding_size)
        assert board.plain_census() == (result.winner == 1, result.p_positions)


def test_a_census_finds_the_first_win_of_player_2():
    found = es.census(28_048_800, 11, normal=True).results
    assert [result.game.a for result in found if result.winner == 2] == [25] == [found[-1].game.a]


@pytest.mark.parametrize(
    ("positions", "b", "message"),
    [(251, None, "no board"), (10**9, 2, "at most"), (10**16, 9, "GB")],
)
def test_a_bad_census_is_refused_before_any_work(positions, b, message):
    with pytest.raises(bg.InputError, match=message):
        es.census(positions, b, progress=pytest.fail)


def test_a_long_thin_table_keeps_its_smaller_boards_before_it_starts_on_the_largest():
    with Counting(1) as executor:
        executor.submit = Mock(wraps=executor.submit)
        es.survey(range(6, 61), 6, executor=executor)
    widest = [call.args[1][-1].a for call in executor.submit.call_args_list]
    assert widest == [7, 13, 22, 37, 60]


def test_boards_of_six_rows_are_not_refused_for_the_memory_of_a_sweep(monkeypatch):
    def stop(_):
        raise KeyboardInterrupt

    memory = psutil.virtual_memory()._replace(available=4 * 10**9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    with pytest.raises(KeyboardInterrupt):
        es.survey(range(7, 302), 7, progress=stop)
