import warnings
from fractions import Fraction
from pathlib import Path

import pytest

import blockgames as bg

CASES = Path(__file__).parent.parent / "data" / "cases"
AWKWARD_NAMES = ['say "hi"', "end\\", " two  spaces ", "é", "e", "天", "{", ""]

GAMES = {
    "mod3": bg.examples.mod3,
    "odds-evens": lambda: bg.examples.odds_evens(52, 6),
    "paikau": lambda: bg.PaiKau(5, commission="4%", seat="banker"),
    "seen": lambda: bg.BlockGame(
        [*"aabb"], 1, [*"xy"], lambda h, a, g, b: (h == g) == (a == b), replies=[*"xy"]
    ),
    "names": lambda: bg.MatrixGame([[n, 0.1 + 0.2 - n] for n in range(8)], rows=AWKWARD_NAMES),
    "syntax": lambda: bg.read_game(CASES / "syntax.efg"),
    "inner": lambda: bg.read_game(CASES / "inner_outcomes.efg"),
}


@pytest.fixture(params=GAMES)
def written(request, tmp_path):
    game = GAMES[request.param]()
    bg.write_efg(game, tmp_path / "game.efg")
    return tmp_path / "game.efg", bg.solve(game)


def test_what_is_written_reads_back_with_the_same_value(written):
    path, solution = written
    assert path.read_bytes().isascii()
    assert bg.solve(bg.read_game(path)).value == solution.value


def test_fractions_that_openspiel_cannot_read_are_rounded_with_a_notice(tmp_path):
    path, game = tmp_path / "game.efg", bg.examples.odds_evens(52, 13)
    with pytest.warns(bg.Notice, match="rounded to 50 places"):
        bg.write_efg(game, path)
    assert 0 < abs(bg.solve(bg.read_game(path)).value - bg.solve(game).value) < Fraction(1, 10**45)
    bg.write_efg(game, path, exact=True)
    assert bg.solve(bg.read_game(path)).value == bg.solve(game).value


@pytest.mark.peers
def test_gambit_loads_it_and_agrees_on_the_payoff_of_our_strategies(written):
    import pygambit

    path, _ = written
    solution, game = bg.solve(bg.read_game(path)), pygambit.read_efg(str(path))
    profile = game.mixed_behavior_profile(rational=True)
    for player, strategy in zip(game.players, solution.strategies, strict=True):
        for infoset in player.infosets:
            for action in infoset.actions:
                profile[action] = strategy[infoset.label][action.label]
    assert profile.payoff(next(iter(game.players))) == solution.value


@pytest.mark.peers
def test_openspiel_loads_it_and_agrees_on_uniform_play(written):
    with warnings.catch_warnings(action="ignore"):
        import pyspiel

    path, solution = written
    game = pyspiel.load_efg_game(path.read_text())
    policy = pyspiel.UniformRandomPolicy(game)
    found = pyspiel.expected_returns(game.new_initial_state(), [policy] * 2, -1, True)
    uniform = [
        {at: [Fraction(1, len(d))] * len(d) for at, d in s.items()} for s in solution.strategies
    ]
    assert found[0] == pytest.approx(float(bg.expected_payoff(solution.game, *uniform)))


@pytest.mark.peers
def test_both_load_a_game_that_had_to_be_rounded(tmp_path):
    with warnings.catch_warnings(action="ignore"):
        import pygambit
        import pyspiel

        bg.write_efg(bg.examples.odds_evens(52, 13), tmp_path / "game.efg")
    assert pygambit.read_efg(str(tmp_path / "game.efg")).is_const_sum
    assert pyspiel.load_efg_game((tmp_path / "game.efg").read_text()).utility_sum() == 1
