from collections import Counter
from itertools import combinations

import pytest

import blockgames as bg

GAME = bg.PaiGow()


@pytest.mark.parametrize(
    ("tiles", "points", "kind", "name"),
    [
        ("GJ GJ", 12, "pair", "Gee Joon pair"),
        ("mooy mooy", 12, "pair", "Mooy pair"),
        ("9 2", 11, "Wong", "Day Wong"),
        ("L8 12", 10, "Gong", "Teen Gong"),
        ("2 L7", 9, "High Nine", "High Nine"),
        ("GJ H6", 9, "points", "9"),
        ("GJ 12", 8, "points", "8"),
        ("H4 L6", 0, "points", "0"),
    ],
)
def test_a_duo_knows_its_worth(tiles, points, kind, name):
    duo = GAME.read_duo(tiles)
    assert (duo.points, duo.kind, duo.name) == (points, kind, name)


def test_the_kinds_of_all_duos():
    deck = [tile for tile in GAME.dominoes.tiles for _ in range(2)]
    kinds = Counter(GAME.read_duo(duo).kind for duo in combinations(deck, 2))
    assert kinds == {"pair": 16, "Wong": 8, "Gong": 16, "High Nine": 16, "points": 440}


@pytest.mark.parametrize("split", [False, True])
def test_a_hand_has_the_settings_that_the_core_lists(split):
    game, choices = bg.PaiGow(split_gee_joon=split), 0
    for hand, settings in game.settings().items():
        ranks = {setting: tuple(map(game.score, setting)) for setting in settings}
        unbeaten = {
            own
            for own in ranks.values()
            if not any(r != own and r[0] >= own[0] and r[1] >= own[1] for r in ranks.values())
        }
        assert sorted(hand.settings) == sorted(settings)
        assert [ranks[setting] for setting in hand.undominated] == sorted(unbeaten, reverse=True)
        choices += len(unbeaten) > 1
    assert choices == game.layout.has_choice.sum()
    assert split or choices == 1_901


@pytest.mark.parametrize("two", ["1-2 1-2", "2-4 4:2", "GJ3 1-2", "4-5 5-4", "2-6 2-6", "1-4 1-4"])
def test_a_tile_without_a_twin_cannot_be_held_twice(two):
    for read in (lambda: GAME.read_hand(f"{two} 12 2"), lambda: GAME.score(two)):
        with pytest.raises(bg.InputError, match="2 times, and the set has only one; its partner"):
            read()
    one = two.split()[0]
    with pytest.raises(bg.InputError, match="has been seen"):
        bg.PaiGow(seen=one).advise(f"{one} 12 2 11", against="best-low")


@pytest.mark.parametrize("two", ["1-2 2-4", "GJ GJ", "GJ 1-2", "4-5 3-6", "6-6 6-6", "1-3 3-1"])
def test_a_pair_is_not_refused(two):
    assert GAME.read_duo(two).kind == "pair"
