import pickle
import warnings
from fractions import Fraction
from pathlib import Path

import pytest

import blockgames as bg

GAMES = {
    "kuhn_poker": -1 / 18,
    "leduc_poker": -0.085606424078,  # From OpenSpiel's own tests.
    "liars_dice(dice_sides=4)": 1 / 16,
    "goofspiel(num_cards=3,imp_info=True)": 0,
    "matrix_rps": 0,
    "nim(pile_sizes=1;2;3)": -1,
}


@pytest.fixture
def spiel():
    with warnings.catch_warnings(action="ignore"):
        import pyspiel
        from open_spiel.python.algorithms import cfr, exploitability

        pyspiel.cfr, pyspiel.exact = cfr, exploitability
        yield pyspiel


def test_a_saved_solution_opens_without_openspiel():
    solution = bg.load(Path(__file__).parents[1] / "data/openspiel-v1.json")
    assert (solution.game.name, solution.value) == ("kuhn_poker", Fraction(-1, 18))
    assert solution.strategies[1]["2b"] == {"Pass": 0, "Bet": 1}


@pytest.mark.peers
@pytest.mark.parametrize("name", GAMES)
def test_openspiel_cannot_exploit_our_solution(name, spiel):
    game = bg.from_openspiel(name)
    solution = bg.solve(game)
    assert solution.value == pytest.approx(GAMES[name], abs=1e-12)
    policy = game.to_policy(solution.strategies)
    assert spiel.exact.exploitability(game.openspiel, policy) == pytest.approx(0, abs=1e-12)
    assert bg.expected_payoff(game, *game.from_policy(policy)) == pytest.approx(GAMES[name])


@pytest.mark.peers
@pytest.mark.parametrize("name", ["kuhn_poker", "leduc_poker"])
def test_a_learned_policy_has_the_exploitability_that_openspiel_finds(name, spiel):
    learner = spiel.cfr.CFRSolver(theirs := spiel.load_game(name))
    for _ in range(3):
        learner.evaluate_and_update_policy()
    solution, policy = bg.solve(bg.from_openspiel(theirs)), learner.average_policy()
    learned = enumerate(solution.game.from_policy(policy))
    conceded = sum(solution.best_reply(own, player=p).concedes for p, own in learned)
    assert conceded == pytest.approx(spiel.exact.nash_conv(theirs, policy), abs=1e-12)


@pytest.mark.peers
def test_a_loaded_or_copied_solution_still_converts(spiel, tmp_path):
    solution = bg.solve(bg.from_openspiel(spiel.load_game("goofspiel", {"num_cards": 2})))
    solution.save(path := tmp_path / "solution.json")
    for other in bg.load(path), pickle.loads(pickle.dumps(solution)):
        policies = [one.game.to_policy(one.strategies[1]).to_dict() for one in (solution, other)]
        assert policies[0] == policies[1]


@pytest.mark.peers
@pytest.mark.parametrize("name", ["matrix_pd", "matrix_bos", "sheriff(max_items=1,num_rounds=1)"])
def test_openspiel_finds_no_gain_against_an_equilibrium(name, spiel):
    from open_spiel.python.algorithms import exploitability

    game = bg.from_openspiel(name)
    policy = game.to_policy(bg.equilibrium(game).strategies)
    assert game.total is None
    assert exploitability.nash_conv(game.openspiel, policy) == pytest.approx(0, abs=1e-9)


@pytest.mark.peers
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("no_such_game", "has no game"),
        ("kuhn_poker(cards=4)", "Unknown parameter"),
        ("kuhn_poker(players=3)", "has 3 players"),
        ("liars_dice_ir(dice_sides=3)", "imperfect recall"),
        ("chess", "to judge by a sample"),
        ("oshi_zumo(coins=3,size=1)", "information states take over"),
        ("repeated_game(stage_game=matrix_mp(),num_repetitions=1)", "no information states"),
        ("turn_based_simultaneous_game(game=markov_soccer(horizon=2))", "no information states"),
        (7, "not a game of OpenSpiel"),
    ],
)
def test_other_games_are_refused(name, message, spiel):
    with pytest.raises(bg.InputError, match=message):
        bg.from_openspiel(name)
