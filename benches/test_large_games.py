"""Standard games, from a game in memory to the certified fraction, in a new process."""

import shutil
from functools import cache

import pytest

import blockgames as bg
import ladder
import misleading_games
from command import peak_megabytes
from first_calls import median_solve
from whole_programs import highs_simplex, soplex_exactly


@pytest.fixture(scope="module")
def file_of(tmp_path_factory):
    @cache
    def file_of(name):
        (path := tmp_path_factory.mktemp("ladder") / f"{name}.efg").write_text(ladder.efg(name))
        return path

    return file_of


@pytest.fixture(scope="module")
def highs(file_of):
    return cache(lambda name: highs_simplex(bg.read_game(file_of(name)).form))


@pytest.fixture
def beats(note):
    def beats(ours, seconds, peer, *, bar):
        ratio = seconds / ours.seconds
        note(f"{ours.seconds:.2f} s against {peer}, {seconds:.3g} s: {ratio:.1f} times (bar {bar})")
        assert ratio >= bar

    return beats


@pytest.mark.parametrize(
    ("name", "bar"),
    [("leduc-13", 6), ("leduc-16", 6), ("dice-7", 4), ("goof-6", 4), ("matrix-1000", 8)],
)
def test_tree(name, bar, file_of, highs, beats):
    ours = median_solve(f"bg.read_game({str(file_of(name))!r})")
    seconds, value = highs(name)
    assert value == pytest.approx(float(ours.value), abs=1e-6)
    beats(ours, seconds, "HiGHS", bar=bar)


@pytest.mark.parametrize("ranks", [19, 22, 25])
def test_leduc_beside_13_ranks(ranks, file_of, highs, beats):
    ours = median_solve(f"bg.read_game({str(file_of(f'leduc-{ranks}'))!r})")
    beats(ours, highs("leduc-13")[0], "HiGHS on leduc-13", bar=0.7)


@pytest.mark.parametrize("size", [1000, 1200])
def test_matrix(size, beats):
    ours = median_solve(f"bg.MatrixGame(ladder.matrix_rows({size}))")
    seconds, value = highs_simplex(bg.MatrixGame(ladder.matrix_rows(size)).form)
    assert value == pytest.approx(float(ours.value), abs=1e-6)
    beats(ours, seconds, "HiGHS", bar=8)


@pytest.mark.skipif(not shutil.which("soplex"), reason="needs SoPlex, which conda-forge has")
@pytest.mark.parametrize(
    ("table", "size"), [("win_rates", 100), ("rank_three", 100), ("cosines", 200)]
)
def test_floats(table, size, tmp_path, beats):
    ours = median_solve(f"bg.MatrixGame(misleading_games.{table}({size}))")
    payoffs = bg.MatrixGame(getattr(misleading_games, table)(size)).payoffs
    seconds, value = soplex_exactly(payoffs, tmp_path)
    assert value == ours.value
    beats(ours, seconds, "SoPlex", bar=1)


@pytest.mark.parametrize(
    "game",
    ["bg.examples.odds_evens(80, 30)", "bg.TreeGame(misleading_games.stopping_game(600)[0])"],
    ids=["odds and evens", "stopping"],
)
def test_spread_weights(game, unit, note):
    seconds = median_solve(game).seconds
    note(f"{seconds:.2f} s: {seconds / unit:.2f} units (bar 1)")
    assert seconds <= unit


def test_memory_of_dice_7(file_of, note):
    megabytes = peak_megabytes(f"solve {file_of('dice-7')}")
    note(f"the whole command peaks at {megabytes:.0f} MB (bar 400)")
    assert megabytes < 400
