import random
from fractions import Fraction
from functools import cache
from itertools import combinations

import psutil
import pytest

import blockgames as bg
from baselines import duo_score


def two_duos(hand):
    duos = list(combinations(hand, 2))
    splits = (
        sorted(split, key=lambda duo: duo_score(*duo))
        for split in zip(duos, duos[::-1], strict=True)
    )
    return {(high, low): (duo_score(*high), duo_score(*low)) for low, high in splits}


def test_pai_kau_as_a_users_game():
    game = bg.ShowdownGame(dict.fromkeys(range(1, 17), 2), 4, two_duos, [-1, 0, "96%"])
    assert bg.solve(game).value == Fraction(-5724156246829, 362771784375000)


@pytest.mark.parametrize("seed", range(40))
def test_the_fast_operator_solves_the_same_game_as_its_blocks(seed, tmp_path):
    rng = random.Random(seed)
    deck = {kind: rng.randint(1, 4) for kind in "abcdef"}
    size, places, takes_ties = rng.randint(1, 3), rng.randint(1, 4), rng.randint(0, 1)
    payoffs = [Fraction(rng.randint(-6, 6), rng.choice([1, 7])) for _ in range(places + 1)]

    @cache
    def settings(_hand):
        return {
            way: [rng.randint(0, 5) / 2 for _ in range(places)] for way in range(rng.randint(1, 3))
        }

    def payoff(hand, way, other, other_way):
        duels = zip(settings(hand)[way], settings(other)[other_way], strict=True)
        return payoffs[sum(a > b or (a == b and takes_ties == 0) for a, b in duels)]

    game = bg.ShowdownGame(deck, size, settings, payoffs, takes_ties="AB"[takes_ties])
    plain = bg.BlockGame(deck, size, settings, payoff)
    solution = bg.solve(game)
    assert solution.value == bg.solve(plain).value
    assert bg.dominance(game, sharp=seed % 2 == 0) == bg.dominance(plain, sharp=seed % 2 == 0)
    assert game.block(plain.hands[0][0], plain.hands[0][-1]) == plain.block(
        plain.hands[0][0], plain.hands[0][-1]
    )

    solution.save(tmp_path / "saved.json")
    assert bg.verify(tmp_path / "saved.json").certificate == solution.certificate
    assert bg.load(tmp_path / "saved.json") == solution
    bg.write_efg(game, tmp_path / "game.efg")
    assert bg.solve(bg.read_game(tmp_path / "game.efg")).value == solution.value


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"payoffs": [1]}, "1 to 4 places"),
        ({"payoffs": [-1, 0, 1]}, "one a place, should have 2 entries"),
        ({"settings": lambda hand: [hand]}, "should be {name: ranks}"),
        ({"settings": lambda hand: {}}, "has no action"),
        ({"settings": lambda hand: {"x": [hand[0] or "zero"]}}, "cannot be ordered"),
        ({"settings": lambda hand: {"x": [hand[0] or float("nan")]}}, "cannot be ordered"),
        ({"takes_ties": "banker"}, "0, 1, 'A' or 'B'"),
        ({"deck": range(52), "hand_size": 7}, "133,784,560 hands"),
    ],
)
def test_bad_rules_are_refused(change, cause):
    rules = {"deck": range(4), "hand_size": 1, "settings": lambda h: {"x": h}, "payoffs": [-1, 1]}
    with pytest.raises(bg.InputError, match=cause):
        bg.ShowdownGame(**{**rules, **change})


def test_a_program_that_outgrows_the_memory_is_refused(monkeypatch):
    small = psutil.virtual_memory()._replace(available=10**8)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: small)
    sums = bg.ShowdownGame(
        dict.fromkeys(range(1, 14), 4),
        4,
        lambda hand: {two: (sum(two), sum(hand) - sum(two)) for two in combinations(hand, 2)},
        [-1, 0, 1],
    )
    with pytest.raises(bg.TooLargeError, match=r"so many hands mix .* needs about [\d.]+ GB"):
        bg.solve(sums)
