import shutil
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import blockgames as bg
from blockgames import es

SIDES = range(2, 8)
EXPECTED = tuple(es.solve(es.Game(a, b)) for b in SIDES for a in SIDES)
BOARDS = 21


class Counting(ThreadPoolExecutor):
    jobs = 0

    def submit(self, *arguments):
        self.jobs += 1
        return super().submit(*arguments)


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
