from fractions import Fraction
from itertools import combinations

import pytest

import blockgames as bg

GAME = bg.PaiGow()
# Eight tiles are left, so that every choice of changes can be tried.
FEW = "12 2 2 H4 H4 H10 H10 H6 H6 L4 L4 11 11 L10 L10 H7 H7 L6 L8 L8 L7 L7 GJ GJ"


@pytest.fixture(scope="module")
def foxwoods():
    return GAME.way("foxwoods")


def test_following_every_leak_doubles_what_foxwoods_concedes(foxwoods):
    audit = GAME.audit(foxwoods)
    followed = GAME.audit({**foxwoods, **{leak.hand: leak.better for leak in audit.leaks}})
    assert audit.concedes_if_all_followed == followed.concedes
    assert "Do not make" in audit.warning
    assert "from 0.7193% to 1.4746%" in audit.warning
    assert audit.leaks[0].rule == foxwoods.rules[-1]


@pytest.mark.parametrize(("own", "seat"), [(False, "player"), (True, "banker")])
def test_no_two_changes_do_better_than_those_found(own, seat):
    game = bg.PaiGow(seat=seat, seen=FEW)
    way = dict(game.way("best-high"))
    solution, others = bg.solve(game), [(h, s) for h in way for s in h.undominated[1:]]
    least = min(
        solution.best_reply(way | dict(two), player=int(not own)).concedes
        for two in combinations(others, 2)
    )
    audit = game.audit("best-high", own=own, changes=2)
    assert audit.least_conceded <= audit.changes[-1].concedes == least < audit.concedes


@pytest.mark.parametrize(
    ("name", "rules", "own"),
    [
        ("foxwoods", {}, False),
        ("jb-easy", {"split_gee_joon": True, "seat": "banker"}, True),
        ("mixed", {"seen": "12 12 2 H8 H8 5 5"}, False),
    ],
)
def test_each_change_is_checked_against_the_new_best_reply(name, rules, own, tmp_path):
    game = bg.PaiGow(**rules)
    halves = lambda hand: {hand[:2]: Fraction(1, 3), hand[1:3]: Fraction(2, 3)}  # noqa: E731
    way = game.way(halves if name == "mixed" else name)
    audit = game.audit(way, own=own, changes=4)
    second = game.audit({**way, **{one.hand: one.better for one in audit.changes[:2]}}, own=own)
    assert (second.concedes, second.result.edge) == (
        audit.changes[1].concedes,
        audit.changes[1].edge,
    )

    path = tmp_path / ("new.way" if way.rules else "new.csv")
    audit.amended.write(path)
    assert game.audit(path, own=own).concedes == audit.changes[-1].concedes
    assert len(game.diff(way, path).differences) == 4


def test_the_best_ten_changes_to_foxwoods_are_proved_best(foxwoods):
    audit = GAME.audit(foxwoods, changes=10)
    assert audit.least_conceded == audit.changes[-1].concedes < audit.concedes


def test_perfect_play_needs_no_change():
    audit = GAME.audit("equilibrium", changes=3)
    assert (audit.changes, audit.least_conceded) == ((), 0)


def test_against_a_typical_player_the_leaks_add_up(foxwoods):
    audit = GAME.audit(foxwoods, against="jb-easy", changes=3)
    assert audit.result == GAME.evaluate("jb-easy", against=foxwoods)
    assert audit.concedes == GAME.audit(foxwoods).concedes
    mended = {**foxwoods, **{leak.hand: leak.better for leak in audit.leaks}}
    assert GAME.evaluate("jb-easy", against=mended).edge == audit.result.edge + audit.leaked
    gained = sum(leak.overall for leak in audit.leaks[:3])
    assert audit.changes[-1].edge == audit.result.edge + gained
    assert audit.changes[-1].concedes == GAME.audit(audit.amended).concedes


def test_leaks_against_a_way_that_mixes():
    audit = GAME.audit("jb-easy", own=True, against=(opposing := bg.solve(GAME).strategies[1]))
    assert audit.result.value + audit.leaked == GAME.evaluate("best-reply", against=opposing).value


@pytest.mark.parametrize("house", [False, True])
def test_the_differences_add_up(foxwoods, house):
    def result(way):
        if house:
            return GAME.evaluate("best-low", against=way)
        return GAME.evaluate(way, against="best-low")

    sign, other = -1 if house else 1, GAME.way("jb-easy")
    diff = GAME.diff(foxwoods, other, against="best-low", house=house)
    assert (diff.first, diff.second) == (result(foxwoods), result(other))
    assert diff.gain == sign * (diff.second.value - diff.first.value)
    top = diff.differences[0]
    assert top.overall == sign * (
        result({**foxwoods, top.hand: top.second[0]}).value - diff.first.value
    )
    assert top.rules == (foxwoods.rule_for(top.hand), other.rule_for(top.hand))


def test_settings_that_rank_alike_are_no_difference(foxwoods):
    other = GAME.way({**foxwoods, ("12", "H8", "H7", "L7"): "12 H7"})
    assert other != foxwoods
    assert GAME.diff(foxwoods, other).differences == ()
