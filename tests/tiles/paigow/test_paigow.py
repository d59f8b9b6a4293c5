# ruff: noqa: RUF001
"""Expected counts and fractions come from a separate reference program. The count for best low
against itself also agrees with an unrelated public engine."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import blockgames as bg

GAME = bg.PaiGow()
DECK = [tile for tile in GAME.dominoes.tiles for _ in range(2)]


@pytest.fixture(scope="module")
def foxwoods():
    return GAME.way("foxwoods")


@pytest.mark.parametrize(
    ("seat", "commission", "value"),
    [
        ("player", 0, "-27681553379/2942178876000"),
        ("player", "4%", "-28700134678837/1374391200000000"),
        ("player", "5%", "-16612395979/699466950000"),
        ("banker", "5%", "-13516744116313297/2502480109147200000"),
    ],
)
def test_values(seat, commission, value):
    assert bg.solve(bg.PaiGow(commission=commission, seat=seat)).value == Fraction(value)


def test_the_ranking_of_duos():
    scores = [GAME.score(duo) for duo in combinations(DECK, 2)]
    assert len(set(scores)) == 102
    levels = Counter(score // 20 for score in scores)
    assert [levels[level] for level in range(13)] == [
        24,
        32,
        44,
        48,
        52,
        44,
        56,
        52,
        56,
        48,
        16,
        8,
        16,
    ]
    descending = ["GJ GJ", "12 12", "5 5", "12 9", "2 9", "12 L8", "2 H8", "12 L7", "GJ L6", "5 GJ"]
    assert sorted(descending, key=GAME.score, reverse=True) == descending
    assert GAME.score("12 H8") == GAME.score("12 L8")


@pytest.mark.parametrize("split", [False, True])
def test_a_saved_solution_verifies_by_enumeration(split, tmp_path):
    solution = bg.solve(bg.PaiGow(split_gee_joon=split))
    assert len(solution.strategies[0]) == (4285 if split else 3620)
    solution.save(tmp_path / "saved.json")
    assert bg.verify(tmp_path / "saved.json").certificate == solution.certificate
    assert bg.load(tmp_path / "saved.json").game == solution.game


def test_splitting_the_gee_joon_changes_only_its_duo_with_a_five():
    game = bg.PaiGow(split_gee_joon=True)
    tiles = game.dominoes.tiles
    assert [t for t in ["5", *tiles[3:]] if game.score([t, "1-2"]) != game.score([t, "2-4"])] == [
        "5"
    ]
    assert game.score("2-4 5") > game.score("1-2 5")
    usual, split = (g.evaluate("best-low", against="best-low") for g in (GAME, game))
    assert 0 < split.win - usual.win <= 245_700
    with pytest.raises(bg.InputError, match=r"could be GJ6 \(2-4\) or GJ3 \(1-2\)"):
        game.score("GJ 5")


@pytest.mark.parametrize(
    "hand",
    [
        "12 H8 9 GJ", "gj,9,h8,12", "teen YUN Chop Gow gee-joon", "6-6 4-4 6-3 2:4", "天人雜九至尊",
        "天，人，杂九，至尊", "teen high-8 9 GJ", "Heaven man Mixed Nine supreme",
        [12, "H8", 9, "Gee Joon"],
    ],
)  # fmt: skip
def test_tiles_by_code_name_or_pips(hand):
    assert GAME.read_hand(hand) == ("12", "H8", "9", "GJ")


def test_a_name_that_begins_another_is_read_whole():
    assert GAME.read_hand("long long-leg seven Long leg seven long") == ("H6", "H6", "H7", "H7")


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("12 12 6-6 2", "tile 12 is held 3 times"),
        ("12 8 9 5", "H8 .* or L8"),
        ("12 0-0 9 5", "no tile"),
    ],
)
def test_an_impossible_hand_is_refused(hand, cause):
    with pytest.raises(bg.InputError, match=cause):
        GAME.advise(hand)


def test_best_low_against_itself():
    result = GAME.evaluate("best-low", against="best-low")
    assert (result.win, result.push, result.loss) == (268_894_332, 193_406_044, 273_980_624)


@pytest.mark.parametrize(
    ("way", "seat", "counts", "edge", "published"),
    [
        ("foxwoods", "player", (216_908_016, 295_471_864, 223_901_120), 2.4228, 2.44),
        ("best-reply", "player", (216_684_132, 301_556_408, 218_040_460), 1.6557, 1.67),
        ("best-reply", "banker", (222_723_720, 303_336_048, 210_221_232), -0.1856, -0.20),
        ("jb-easy", "player", (216_074_376, 301_209_604, 218_997_020), 1.8643, 1.90),
    ],
)
def test_against_foxwoods(foxwoods, way, seat, counts, edge, published):
    result = bg.PaiGow(seat=seat).evaluate(way, against=foxwoods)
    assert (result.win, result.push, result.loss) == counts
    assert float(100 * result.edge) == pytest.approx(edge, abs=5e-5)
    assert float(100 * result.edge) == pytest.approx(published, abs=0.06)  # The Wizard of Odds.
    spread = np.sqrt(np.cov([0.95, 0, -1], aweights=counts, ddof=0))
    assert result.standard_deviation == pytest.approx(spread)


def test_banking_blends_the_two_seats(foxwoods):
    edge = GAME.banking_edge("best-reply", against=foxwoods, share="25%")
    assert float(100 * edge) == pytest.approx(0.75 * 1.6557 - 0.25 * 0.1856, abs=1e-4)


@pytest.mark.parametrize("seat", ["player", "banker"])
def test_the_equilibrium_guarantees_its_own_seat_the_value(seat, foxwoods):
    game = bg.PaiGow(seat=seat)
    assert game.audit("equilibrium").concedes == game.audit("equilibrium", own=True).concedes == 0
    assert game.evaluate("equilibrium", against=foxwoods).value > bg.solve(game).value
    other = bg.PaiGow(seat=game.players[1])
    result = game.evaluate(foxwoods, against="equilibrium")
    assert result.win == other.evaluate("equilibrium", against=foxwoods).loss


@pytest.mark.parametrize("own", [False, True])
def test_mending_a_leak_gains_what_the_audit_says(foxwoods, own):
    audit = GAME.audit(foxwoods, own=own)
    assert audit.concedes == bg.solve(GAME).best_reply(foxwoods, player=int(not own)).concedes > 0
    leak = audit.leaks[0]
    assert leak.overall == max(other.overall for other in audit.leaks) == leak.cost * 16 / 35_960
    mended = {**foxwoods, leak.hand: leak.better}
    if own:
        gain = GAME.evaluate(mended, against=audit.reply).value - audit.result.value
    else:
        gain = audit.result.value - GAME.evaluate(audit.reply, against=mended).value
    assert gain == leak.overall


def test_advice_agrees_with_dealing_every_opposing_hand(foxwoods):
    hand, rest = ["12", "9", "GJ", "GJ"], list(DECK)
    for tile in hand:
        rest.remove(tile)
    opposing = Counter()
    for other, count in Counter(combinations(rest, 4)).items():
        [setting] = (s for s, share in foxwoods[other].items() if share)
        opposing[tuple(map(GAME.score, setting))] += count
    advice = bg.PaiGow(seat="banker").advise(hand, against=foxwoods)
    for way in advice:
        high, low = map(GAME.score, way.setting)
        won = Counter()
        for (other_high, other_low), count in opposing.items():
            won[(high >= other_high) + (low >= other_low)] += Fraction(count, 20_475)
        assert way.chances == bg.tiles.Chances(won[2], won[1], won[0])
        assert way.gain == won[2] * Fraction(19, 20) - won[0]
    assert [way.probability for way in advice] == [1, 0]
