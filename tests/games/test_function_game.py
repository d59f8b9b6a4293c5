import pickle
import random
import threading
import time
from fractions import Fraction
from itertools import count

import numpy as np
import pandas as pd
import pytest

import blockgames as bg
import ladder


def names(game, player):
    return list(bg.solve(game).strategies[player])


def test_a_player_knows_what_he_was_shown_and_what_he_did():
    def rules(play):
        play.chance(["hidden", "secret"], to="nobody")
        play.show(play.chance([1, 2], to="A") > 1, to="B")
        play.choose("A", ["x", "y"], secretly=True)
        play.choose("B", ["go"])
        play.show([3, 4])
        play.choose(0, ["end"])
        return 0

    game = bg.FunctionGame(rules)
    assert sorted(map(str, names(game, 1))) == ["False", "True"]
    later = {(card, action, "go", (3, 4)) for card in (1, 2) for action in "xy"}
    assert set(names(game, 0)) == {(1,), (2,)} | later


def test_moves_that_are_made_together_give_the_matrix_game():
    table = [[5, -2, 1], [-3, 4, 0]]

    def rules(play):
        row, column = play.choose_together(range(2), np.arange(3))
        return table[row][column]

    solution = bg.solve(bg.FunctionGame(rules))
    assert (solution.value, solution.refined) == (Fraction(4, 7), False)
    assert solution.strategies[0]["start"] == solution.strategies[0][()]


def test_moves_that_are_made_together_are_seen_afterwards():
    def rules(play, secretly):
        _, other = play.choose_together(["wait"], ["l", "r"], secretly=secretly)
        return play.choose(0, ["l", "r"]) == other

    games = [bg.FunctionGame(lambda play, s=hide: rules(play, s)) for hide in (False, True)]
    assert [bg.solve(game).value for game in games] == [1, Fraction(1, 2)]


def test_a_move_is_told_from_a_value_that_is_shown():
    def rules(play):
        is_move = play.chance([False, True], to="nobody")
        play.choose("B", [1]) if is_move else play.chance([1], to="both")
        return play.choose("A", [False, True]) == is_move

    assert bg.solve(bg.FunctionGame(rules)).value == 1


def test_a_copy_keeps_names_that_a_file_would_turn_into_text():
    solution = bg.solve(bg.FunctionGame(lambda play: play.choose(0, [1j, 2j]).imag))
    assert pickle.loads(pickle.dumps(solution)).strategies[0][()] == {1j: 0, 2j: 1}


@pytest.mark.parametrize(
    "results", [{1: 1, 4: 2}, {1: 1 / 3, 4: 2 / 3, 9: 0}, {1: "50%", 4: "1/1"}, [4, 1, 4]]
)
def test_chance_follows_its_weights(results):
    assert bg.solve(bg.FunctionGame(lambda play: play.chance(results, to=0))).value == 3


def test_dealing_hands_gives_the_block_game():
    def rules(play):
        pile = play.shuffle({"E": 4, "O": 4})
        own, other = play.choose_together(pile.deal_hand(3, to=0), pile.deal_hand(3, to=1))
        assert len(pile) == 2
        return own != other

    solution = bg.solve(bg.FunctionGame(rules, total=1))
    assert solution.value == Fraction(18, 35)  # Cowan's Odds & Evens.
    assert solution.strategies[0]["O E E"] == solution.strategies[0]["E", "E", "O"]


def test_the_function_gets_back_the_very_values_that_it_offered():
    def rules(play):
        assert type(play.choose(0, [0, 1])) is int
        assert type(play.choose(0, [False, True])) is bool
        return 0

    assert bg.FunctionGame(rules).count_leaves() == 4


def test_what_he_did_and_what_he_saw_are_different_sets_with_different_names(tmp_path):
    def rules(play):
        mover = play.chance([0, 1], to="nobody")
        play.choose(mover, ["x"])
        return play.choose(0, [0, 1]) == mover

    solution = bg.solve(bg.FunctionGame(rules))
    assert solution.value == 1
    assert sorted(map(str, solution.strategies[0])) == ["start", "x, #1", "x, #2"]
    solution.save(path := tmp_path / "solution.json")
    assert bg.verify(path)


def test_it_is_saved_with_its_keys_and_is_written_as_a_tree(tmp_path):
    solution = bg.solve(bg.examples.leduc(2))
    solution.save(path := tmp_path / "solution.json")
    assert (bg.verify(path).valid, bg.verify(path).method) == (True, "enumeration")
    assert bg.load(path) == solution
    assert list(bg.load(path).strategies[1]) == list(solution.strategies[1])
    bg.write_efg(solution.game, path := tmp_path / "game.efg")
    assert bg.solve(bg.read_game(path)).value == solution.value


def test_a_set_is_found_by_the_first_key_that_one_would_try():
    first, second = bg.solve(bg.examples.kuhn()).strategies
    calls = {"fold": 0, "call": 1}
    assert second[3, "bet"] == second["3", "bet"] == second["3 bet"] == second[[3, "bet"]] == calls
    assert first[1] == first["1"] == first[1,] != first[2]
    assert list(second) == [(card, seen) for seen in ("check", "bet") for card in (1, 2, 3)]
    assert (4, "bet") not in second
    assert ("bet", 3) not in second

    with pytest.raises(bg.InputError, match="give player='B'"):
        bg.solve(first.game).action_values((3, "bet"))

    poker = bg.BlockGame([1, 2, 3], 1, ["bet"], lambda *_: 0, replies=["call"])
    assert bg.solve(poker).strategies[1][3, "bet"] == {"call": 1}
    assert bg.solve(bg.TreeGame(ladder.efg("kuhn-3"))).strategies[1][2, "r"] == {"f": 0, "c": 1}


def test_a_key_that_could_mean_two_sets_finds_neither():
    efg = 'EFG 2 R "" {"A" "B"} p "" 1 1 "1:a" {"x"} 0 p "" 1 2 "1/a" {"x"} 0 t "" 0'
    assert (1, "a") not in bg.solve(bg.TreeGame(efg)).strategies[0]


def until_someone_wins(play):
    while True:
        own, other = play.choose_together(["rock", "paper"], ["paper", "rock"])
        if own != other:
            return 1


def until_he_stops(play):
    while play.choose("B", ["stop", "go"]) == "go":
        pass
    return 1


def spins(play):
    if play.choose(0, ["safe", "trap"]) == "trap":
        while True:
            try:  # noqa: SIM105
                pass
            except Exception:
                pass
    return 0


def recurses(play):
    return recurses(play) if play.choose(0, ["safe", "trap"]) == "trap" else 0


@pytest.mark.parametrize(
    ("rules", "path"),
    [
        (until_someone_wins, "A: rock, B: rock, A: rock"),
        (until_he_stops, "B: go, B: go"),
        (recurses, "A: trap, A: trap"),
    ],
)
def test_a_function_that_never_ends_is_shown_its_path(rules, path):
    with pytest.raises(bg.TooLargeError, match=rf"after \[{path}.*seems never to end") as caught:
        bg.FunctionGame(rules)
    assert len(str(caught.value)) < 500


def test_a_loop_that_makes_no_move_is_stopped_on_any_thread():
    caught = []

    def build():
        with pytest.raises(bg.TooLargeError, match=r"after \[A: trap\].*never to end") as error:
            bg.FunctionGame(spins, seconds_a_play=0.3)
        caught.append(error)

    (thread := threading.Thread(target=build, daemon=True)).start()
    thread.join()
    build()
    assert len(caught) == 2


def test_the_time_that_the_library_takes_is_not_counted_against_the_function(monkeypatch):
    monkeypatch.setattr("blockgames.games.trees.referee.require_distinct", lambda *_: time.sleep(1))
    assert bg.FunctionGame(lambda play: play.choose(0, [1]), seconds_a_play=0.5).count_leaves() == 1


def deals_for_itself(play, chance=random.Random(0)):  # noqa: B008
    play.choose(0, ["go"])
    play.show(chance.choice([1, 2]))
    return 0


def pays_at_random(play, chance=random.Random(0)):  # noqa: B008
    return play.choose(0, ["go"]) and chance.choice([1, 2])


def sometimes_goes_on(play, runs=count()):  # noqa: B008
    play.choose(0, ["go"])
    return next(runs) % 2 and play.choose(1, [1, 2])


@pytest.mark.parametrize("rules", [deals_for_itself, pays_at_random, sometimes_goes_on])
def test_a_function_that_acts_differently_is_shown_its_path(rules):
    with pytest.raises(bg.InputError, match=r"after \[A: go\]: the function acts differently"):
        bg.FunctionGame(rules)


def test_a_list_that_the_function_changes_is_not_changed_in_the_game():
    def rules(play):
        cards = [1, 2, 3]
        cards.remove(first := play.choose(0, cards))
        return first - play.choose(1, cards)

    assert bg.solve(bg.FunctionGame(rules)).value == 1


def swallows_the_error(play):
    try:
        return play.choose("C", [1])
    except Exception:
        return 0


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (lambda p: p.choose(0, [p.chance([1, 2], to=1), 3]), "show him what they depend on"),
        (lambda p: p.choose(0, [1, 2][:: p.chance([1, -1], to=1)]), "list them in one order"),
        (lambda p: p.show(p.choose(0, ["a"])), r"after \[A: a\]: the function returned None"),
        (lambda p: (1, -1, 0), "as if for 3 players"),
        (lambda p: p.choose(0, [1, (1, 2)]), "give a pair everywhere"),
        (lambda p: {1: -1}, "is not a number"),
        (lambda p: float("nan"), "is not a number"),
        (lambda p: p.choose(0, "ab"), "not a text"),
        (lambda p: p.choose(0, 3), "give a list"),
        (lambda p: p.choose(0, []), "A is given no action"),
        (lambda p: p.choose(0, [1, "1"]), "both called 1"),
        (lambda p: p.choose(0, [[1]]), "numbers, texts and tuples"),
        (lambda p: p.choose(0, count()), "more than 1,000,000 options"),
        (lambda p: p.chance(pd.Series({1: 0.3, 2: 0.7}), to=0), "list or a table of weights"),
        (lambda p: p.chance([1], to=["A", "B"]), "`to` is one player"),
        (lambda p: p.chance({1: -1}, to=0), "negative"),
        (lambda p: p.chance({1: 0}, to=0), "no result that has weight"),
        (lambda p: p.chance([1], to="all"), "'both' or 'nobody'"),
        (lambda p: p.shuffle([]).deal(to=0), "no card left"),
        (lambda p: p.shuffle([1]).deal_hand(2, to=0), "a pile of 1 cannot"),
        (lambda p: p.shuffle(range(52)).deal_hand(13, to=0), "more than 1,000,000 hands"),
        (lambda p: sum(p.chance(range(9), to=0) for _ in range(12)), r"some 3e\+11 plays"),
        (swallows_the_error, "the player is 0, 1, 'A' or 'B', not 'C'"),
        ("rules", "must be a function"),
    ],
)
def test_a_mistake_in_the_function_is_named(rules, message):
    with pytest.raises(bg.InputError, match=message):
        bg.FunctionGame(rules)


def test_its_own_exception_comes_through_with_the_path():
    with pytest.raises(ZeroDivisionError) as caught:
        bg.FunctionGame(lambda play: 1 / play.chance([1, 0], to="both"))
    assert caught.value.__notes__ == ["This was after [chance: 0]."]


def test_going_through_the_plays_shows_progress_and_has_a_limit(monkeypatch):
    monkeypatch.setattr("blockgames.games.trees.listing.MOST_PLAYS", 3_000)
    seen = []
    with pytest.raises(bg.TooLargeError, match="more than 3,000 plays"):
        bg.FunctionGame(lambda play: play.choose(0, range(5_000)), progress=seen.append)
    assert [one.done for one in seen] == [2_000, 4_000]
