import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

import blockgames as bg

DATA = Path(__file__).parents[2] / "data"
WHOLE = bg.PaiGow()
LEFT = ["12", "12", "2", "H8", "H6", "11", "9", "L7", "5", "GJ", "GJ"]
SEEN = list((Counter(WHOLE.dominoes.tiles * 2) - Counter(LEFT)).elements())
GAME = bg.PaiGow(seen=SEEN)


def test_the_counts_are_those_of_dealing_the_tiles_that_are_left():
    def scores(name):
        way = WHOLE.way(name)
        hands = {four: way[[LEFT[at] for at in four]] for four in combinations(range(11), 4)}
        return {four: [*map(WHOLE.score, max(own, key=own.get))] for four, own in hands.items()}

    own, other = scores("jb-easy"), scores("foxwoods")
    won = Counter(
        (own[a][0] > other[b][0]) + (own[a][1] > other[b][1])
        for a in own
        for b in other
        if not {*a} & {*b}
    )
    result = GAME.evaluate("jb-easy", against="foxwoods")
    assert (result.win, result.push, result.loss) == (won[2], won[1], won[0])


def test_with_every_teen_and_day_gone_the_player_has_the_edge():
    value = bg.PaiGow(seen="Teen Teen Day Day").evaluate("best-reply", against="foxwoods").value
    assert f"{float(value):+.2%}" == "+0.35%"


def test_any_way_for_the_whole_deck_serves(tmp_path):
    whole, expected = WHOLE.way("foxwoods"), GAME.way("foxwoods")
    expected.write_csv(tmp_path / "few.csv")
    whole.write_csv(tmp_path / "all.csv")
    plain = WHOLE.way(tmp_path / "all.csv")
    for way in (whole, plain, dict(whole), whole.get, tmp_path / "all.csv", tmp_path / "few.csv"):
        assert GAME.way(way) == expected
    assert GAME.way(whole).rule_for("12 H8 9 5").text == "Play Gong"
    with pytest.raises(bg.InputError, match="other hands"):
        WHOLE.way(expected)


@pytest.mark.parametrize("seen", [SEEN, [*SEEN, "12", "5", "GJ"]])
def test_a_solution_is_saved_in_version_2(seen, tmp_path):
    game = bg.PaiGow(seat="banker", seen=seen)
    bg.solve(game).save(path := tmp_path / "saved.json")
    assert json.loads(path.read_text())["version"] == 2
    assert bg.verify(path).method == "enumeration"
    assert bg.load(path).game == game != bg.PaiGow(seat="banker")


def test_a_file_of_version_2_still_opens():
    assert len(bg.load(DATA / "paigow-seen-v2.json").game.seen) == 20


def test_the_table_deals_only_what_is_left():
    edge = GAME.table(players=1, rounds=20_000).edge
    assert (
        edge.low < GAME.in_seat("banker").evaluate("foxwoods", against="foxwoods").edge < edge.high
    )
    with pytest.raises(bg.InputError, match="at most 1 player"):
        GAME.table(players=2)


@pytest.mark.parametrize(
    ("seen", "cause"),
    [
        ("12 12 Teen", "tile 12 is given 3 times"),
        ("1-2 1-2", "the set has only one"),
        ("8", "could be H8"),
        (5, "not a text or a collection"),
        ([*SEEN, *LEFT[:4]], "two hands need 8 tiles, and 7 are left"),
    ],
)
def test_impossible_tiles_are_refused(seen, cause):
    with pytest.raises(bg.InputError, match=f"the seen tiles: .*{cause}"):
        bg.PaiGow(seen=seen)


def test_a_hand_cannot_hold_a_tile_that_is_gone():
    with pytest.raises(bg.InputError, match="seen: tile H4 is held, and the deck has none"):
        GAME.advise("12 2 H4 9")
