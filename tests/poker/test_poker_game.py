"""The rules, cards as players type them, ways, and saved solutions."""

import csv
import json
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import blockgames as bg
import poker_by_brute_force as plain
from blockgames._support import machine
from blockgames.engine.model.sketch import Sketch
from blockgames.engine.solvers.doubt import solve_near
from blockgames.engine.solvers.replies import profile_of, reply_to
from blockgames.poker.holdings import HIGHS

SAVED = Path(__file__).parents[1] / "data" / "paigow-poker-v1.json"
SMALL = bg.PaiGowPoker(ranks=6)


@pytest.fixture(scope="module")
def full():
    return bg.PaiGowPoker()


@pytest.fixture(scope="module")
def solution():
    return bg.solve(SMALL)


def test_the_sizes_of_the_full_deck(full):
    assert (full.hands, full.deals) == (154_143_080, 8_250_459_031_214_400)
    assert (len(full.labels), len(full.labels.holdings)) == (6_972_147, 292_253)


def test_the_best_five_of_seven_cards(full):
    """The table of the Wizard of Odds, with royal flushes among the straight flushes."""
    holdings = full.labels.holdings
    best = np.maximum.reduceat(holdings.categories, holdings.starts[:-1])
    assert np.bincount(best, holdings.hands, len(HIGHS)).tolist() == [
        *(24_780_420, 64_221_960, 35_553_816, 7_470_676, 11_236_028),
        *(6_172_088, 4_188_528, 307_472, 210_964, 1_128),
    ]


@pytest.mark.parametrize("wheel", ["second", "lowest"])
def test_the_ranking_agrees_with_plain_rules(full, wheel):
    """Small decks have no wheel and few flushes, so hands are drawn to have many of both."""
    game, chance = (
        full if wheel == "second" else bg.PaiGowPoker(wheel=wheel),
        np.random.default_rng(1),
    )
    ranked, holdings = set(), game.labels.holdings
    for ranks, suits in [(range(2, 15), 4), (range(2, 15), 2), ([14, 13, 2, 3, 4, 5, 6], 2)] * 300:
        deck = [(rank, suit) for rank in ranks for suit in range(suits)] + [plain.JOKER]
        hand = [deck[at] for at in chance.choice(len(deck), 7, replace=False)]
        expected = plain.settings(hand, wheel)
        options = holdings[holdings.of_class(game.labels.find(map(plain.name, hand)))].settings
        assert {option.low for option in options} == set(expected)
        ranked |= {(option.high_strength, expected[option.low][0]) for option in options}
    ours, theirs = zip(*sorted(ranked), strict=True)
    assert len(set(ours)) == len(ranked)
    assert list(theirs) == sorted(set(theirs))


@pytest.mark.parametrize(
    ("hand", "low"),
    [
        ("As Kh Ts 9h 8d 6c 5c", "Kh Ts"),
        ("Ks 9h 8d 7c 6s 5h 2d", "Ks 2d"),
        ("As Kh 9s 9d 8c 7h 6s", "As Kh"),
        ("As 9s 9d 8c 7h 6s 5d", "As 9s"),
        ("As Qh Js Jd Tc 9h 8s", "As Qh"),
        ("Ah Ts Td 3c 3h 8s 2d", "Ah 8s"),
        ("Kh Ts Td 3c 3h 8s 2d", "3h 3c"),
        ("Kh 6s 6d 3c 3h 8s 2d", "Kh 8s"),
        ("Js Jd 9c 9h 4s 4d Ah", "Js Jd"),
        ("Js Jd Jc 4s 4d Ah Kh", "4s 4d"),
        ("Joker As Ad Qc 9h 7s 2d", "Joker Qc"),
        ("Ks Kd Kc 5s 5d 5h Ah", "Ks Kd"),
        ("9s 9d 9c 9h Kd 5s 2h", "Kd 5s"),
        ("9s 9d 9c 9h Qd 5s 2h", "9s 9h"),
        ("Joker As Ah Ad Ac Kd Ks", "Ks Kd"),
    ],
)
def test_foxwoods_follows_its_table(full, hand, low):
    def ranks(cards):
        return sorted(card.replace("Joker", "A")[0] for card in cards)

    assert ranks(full.setting(hand).low) == ranks(low.split())


def test_one_hand_against_every_other(full):
    """A separate program dealt all 53,524,680 opposing hands."""
    best = full.advise("Q♠ J♠ 9♦ 9♥ 4♥ 2♦ 2♥", against="low-first")[0]
    assert str(best.setting.low) == "2h 2d"
    won, pushed = (chance * 53_524_680 for chance in (best.chances.win, best.chances.push))
    assert (won, 2 * won + pushed) == (27_863_336, 31_329_351 + 38_049_711)


@pytest.mark.parametrize(
    "typed",
    [
        "joker as kh 10h jd 9c 9s",
        "9S, 9C, JD, TH, KH, AS, JOKER",
        "A♠ K♥ T♥ J♦ 9♣ 9♠ *",
        "A♠️ K♥️ 10♥️ J♦️ 9♣️ 9♠️ 🃏",
        "AsKh10hJd9c9sJk",
        "A s, K h, 10 h, J d, 9 c, 9 s, Jkr",
        "[As-Kh-Th-Jd-9c-9s-Joker]\r\n",
        ["As", "Kh", "Th", "Jd", "9c", "9s", "joker"],
    ],
)
def test_cards_as_players_type_them(typed):
    assert str(SMALL.read_hand(typed)) == "Joker As Kh Jd Th 9s 9c"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("As Kh Th 10♥ Jd 9c 9s", "Th is held 2 times"),
        ("joker * Kh Th Jd 9c 9s", "Joker is held 2 times"),
        ("As Kh Th Jd 9c 9s", "7 cards, not 6"),
        ("As Kh Th Jd 9c 9s 2d", "no 2d in a deck of the top 6 ranks"),
        ("As Kh Th Jd 9c 9s 1h", "'1h' is no card"),
        ("As Kh Th Jd 9c 9s Q", "'Q' is no card"),
        ("As Kx Th Jd 9c 9s Qd", "'Kx' is no card"),
        ("As Kh Th Jd 9c 9s 110h", "'110h' is no card"),
        ("As " * 1000, "far longer than a hand"),
        (7, "7 is no card"),
    ],
)
def test_a_bad_hand_is_refused(typed, message):
    with pytest.raises(bg.InputError, match=message):
        SMALL.read_hand(typed)


def test_settings_as_players_type_them():
    for typed in ("As Ah Qd Td 9c / Kh Js", "Js Kh | 9c Td Qd Ah As", ("As Ah Qd Td 9c", "Kh Js")):
        assert str(SMALL.read_setting(typed)) == "As Ah Qd Td 9c / Kh Js"
    for typed, message in [
        ("Kh Js Qd 9s 9c / As Ah", "is a foul"),
        ("As Ah Qd Td / 9c Kh Js", "five cards and two, not 4 and 3"),
        ("As Ah Qd Td 9c / As Js", "As is held 2 times"),
        ("As Ah Qd / Td 9c / Kh Js", "a setting is five cards and two"),
    ]:
        with pytest.raises(bg.InputError, match=message):
            SMALL.read_setting(typed)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"ranks": 3}, "ranks"),
        ({"ranks": 14}, "ranks"),
        ({"wheel": "top"}, "'second' or 'lowest'"),
        ({"seat": "dealer"}, "'player' or 'banker'"),
        ({"commission": 5}, "write 5%"),
        ({"commission": 1 / 3}, "nine decimal places"),
    ],
)
def test_bad_rules_are_refused(rules, message):
    with pytest.raises(bg.InputError, match=message):
        bg.PaiGowPoker(**rules)


def test_a_function_is_asked_once_for_each_holding():
    seen = []

    def low_first(holding):
        seen.append(holding)
        return holding.settings[0]

    result = SMALL.evaluate(low_first, against="foxwoods")
    assert result == SMALL.evaluate("low-first", against="foxwoods")
    assert len(set(seen)) == len(seen) == len(SMALL.labels.holdings)
    [holding] = [own for own in seen if str(own) == "Joker A K Q J T 9 (A K Q J T 9 suited)"]
    assert (holding.ranks, holding.joker) == ((14, 14, 13, 12, 11, 10, 9), True)
    assert (holding.flush, holding.kind) == ((14, 13, 12, 11, 10, 9), "a flush with one pair")
    assert holding.settings[0][:2] == ("AA", "a straight flush")


@pytest.mark.parametrize(
    "spell",
    [
        str.lower,
        lambda low: low[::-1],
        lambda low: " ".join(low[::-1]).replace("T", "10"),
        lambda low: ["23456789TJQKA".index(rank) + 2 for rank in low],
        lambda low: np.array(["23456789TJQKA".index(rank) + 2 for rank in low]),
        tuple,
    ],
)
def test_a_function_may_spell_its_low_in_many_ways(spell):
    way = SMALL.way(lambda holding: spell(holding.settings[0].low))
    assert np.array_equal(way.plan.pure, SMALL.way("low-first").plan.pure)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda holding: holding.ranks[:2], "holding .*: the low .. is a foul"),
        (lambda holding: "AK", "the hand has no AK"),
        (lambda holding: None, "None is no rank"),
        (lambda holding: holding.ranks[:3], r"a low has 2 cards, not 3 as in \(10, 10, 10\)"),
        (lambda holding: (1, 15), "'1' is no rank"),
        (lambda holding: {"T9": 0.5, "TT": 0.5}, "cannot mix"),
    ],
)
def test_a_bad_low_is_refused(function, message):
    with pytest.raises(bg.InputError, match=message):
        SMALL.way(function)


def test_a_way_of_another_deck_is_refused(solution):
    for way in (solution, solution.strategies[0], SAVED, bg.PaiGow().way("foxwoods")):
        with pytest.raises(bg.InputError, match="and not for"):
            bg.PaiGowPoker(ranks=5).way(way)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: SMALL.way("foxwood"), "nor one of foxwoods"),
        (lambda: SMALL.way("six.CSV"), "saved as .json"),
        (lambda: SMALL.evaluate("foxwoods", against="best-reply"), "needs a way to reply to"),
        (lambda: SMALL.advise("As Ah Qd Td 9c / Kh Js"), "also="),
        (lambda: SMALL.audit("foxwoods", solution=SMALL.way("foxwoods")), "what solve returns"),
        (lambda: SMALL.audit("foxwoods", solution=bg.solve([[1]])), "not for Pai Gow Poker"),
        (lambda: bg.PaiGowPoker(ranks=6, wheel="lowest").way(SAVED), "for wheel second, and not"),
    ],
)
def test_a_mistaken_argument_is_named(ask, message):
    with pytest.raises(bg.InputError, match=message):
        ask()


def test_an_equilibrium_is_a_way(solution):
    found = bg.equilibrium(SMALL)
    assert SMALL.evaluate(found, against=found).value == solution.value


def test_ways_are_compared_without_listing_their_hands(full):
    house = full.way("foxwoods")
    assert house == bg.PaiGowPoker(seat="banker").way("foxwoods")
    assert house not in ({}, full.way("low-first"))


@pytest.mark.parametrize("seat", ["player", "banker"])
@pytest.mark.parametrize("ranks", [4, 6])
def test_the_certificate_holds_for_every_action(ranks, seat):
    """The engine's own best replies go through every setting, dominated ones too."""
    solution = bg.solve(bg.PaiGowPoker(ranks=ranks, seat=seat, commission="30%"))
    plans = tuple(strategy.plan for strategy in solution.strategies)
    whole = profile_of(solution.game.form, plans, tuple(plan.played for plan in plans))
    assert whole.lower == whole.upper == solution.value


@pytest.mark.parametrize("share", [0.001, 0.2])
def test_no_best_setting_is_ruled_out_by_rank(share):
    """Some of the opponent's classes are set at random, so that his blocks are not set alike."""
    game, chance = bg.PaiGowPoker(ranks=7, commission="20%"), np.random.default_rng(2)
    starts, choices = game.form.spaces[0].starts(), game.way("foxwoods").plan.pure
    at_random = chance.integers(starts[:-1], starts[1:], dtype=np.uint32)
    plan = game.plan_of(np.where(chance.random(len(choices)) < share, at_random, choices))
    for player in (0, 1):
        unpruned = reply_to(game.form, player, plan, plan.played)
        assert game.best_value(player, plan, None) == unpruned.value


def test_a_solution_replies_to_any_way(solution):
    reply = solution.best_reply(SMALL.way("foxwoods"), player="banker")
    audit = SMALL.audit("foxwoods", solution=solution)
    assert (reply.concedes, reply.guarantee) == (audit.concedes, -audit.result.value)
    assert solution.best_reply(solution.strategies[0]).concedes == 0
    with pytest.raises(bg.InputError, match=r"game\.way"):
        solution.best_reply(lambda hand: "AK")


def test_a_useless_guess_is_repaired(solution):
    start = (Sketch.pure(SMALL.way("high-first").plan.pure),) * 2
    found = solve_near(SMALL.form, start, SMALL.anchor, None, lambda _: None)
    assert found.lower == found.upper == solution.value


def test_a_time_limit_gives_exact_bounds(solution):
    bounds = bg.solve(SMALL, time_limit=0)
    assert bounds.lower < solution.value < bounds.upper
    assert bounds.upper == SMALL.evaluate("best-reply", against=bounds.strategies[1]).value


def test_a_saved_solution_opens_whole(solution, tmp_path):
    solution.save(path := tmp_path / "six.json")
    loaded = bg.load(path)
    assert (loaded.game, loaded.value, loaded.chances) == (SMALL, solution.value, solution.chances)
    for ours, theirs in zip(solution.strategies, loaded.strategies, strict=True):
        assert ours == theirs
        assert ours.mixed() == theirs.mixed() != {}
    assert SMALL.evaluate(path, against=path).value == solution.value
    assert pickle.loads(pickle.dumps(loaded)).advise(
        hand := "As Ks Qs Js 9h 9d Tc"
    ) == loaded.advise(hand)


def test_the_first_version_of_the_format_still_opens():
    verdict = bg.verify(SAVED)
    assert (verdict.valid, verdict.method) == (True, "operator")
    assert verdict.value == Fraction(-5646086181127, 87197441760000)


def edited(tmp_path, edit):
    document = json.loads(SAVED.read_text("utf-8"))
    edit(document, document["strategies"][0])
    (path := tmp_path / "edited.json").write_text(json.dumps(document))
    return path


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda file, own: file.update(value="0"), "the value is"),
        (lambda file, own: own.update(exceptions={}), "guarantees only"),
        (lambda file, own: own["exceptions"].update(T9="AsAhKsKhQdTc9c"), "guarantees only"),
        (lambda file, own: own["mixed"].update({"As Ah Ks Kh Qd Tc 9c": {"KK": "1/2"}}), "add up"),
    ],
)
def test_a_wrong_solution_is_found_out(tmp_path, edit, fault):
    assert fault in bg.verify(edited(tmp_path, edit)).fault


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda file, own: own["usual"].pop(), "holdings need two each"),
        (lambda file, own: own["usual"].__setitem__(0, "AA" * 48), "'AA' is not a legal low with"),
        (lambda file, own: own.pop("mixed"), '"mixed" is missing'),
        (lambda file, own: own["exceptions"].update(AA="AsAhKsKhQdTc9c"), "not a legal low"),
        (lambda file, own: own["exceptions"].update(T9="AsAh"), "7 cards, not 2"),
        (lambda file, own: own["exceptions"].update(T9="AsAhKsKhQdTc9c AdAcKdKcQsTh9h"), "twice"),
        (lambda file, own: own.update(mixed=dict.fromkeys(range(2001))), "at most 2,000"),
        (lambda file, own: file.update(format="blockgames-solution"), '"format"'),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, edit, message):
    with pytest.raises(bg.InputError, match=message):
        bg.verify(edited(tmp_path, edit))


def test_the_table_of_a_solution_gives_every_hand(solution, tmp_path):
    solution.write_csv(path := tmp_path / "six.csv")
    rows = [row for row in csv.DictReader(path.read_text().splitlines()) if row["seat"] == "player"]
    holdings, strategy = SMALL.labels.holdings, solution.strategies[0]
    listed = {}
    for row in rows:
        where = row["holding"] if row["hand"] == "usually" else row["hand"]
        listed.setdefault(where, {})[row["low"]] = Fraction(row["probability"])
    hands = [*map(SMALL.labels.information_set, range(0, len(strategy), 29)), *strategy.mixed()]
    for hand in hands:
        holding = str(holdings[holdings.of_class(SMALL.labels.find(hand))])
        assert listed.get(str(hand), listed[holding]) == {
            k: p for k, p in strategy[hand].items() if p
        }


def test_work_is_refused_at_once_if_memory_is_short(monkeypatch):
    monkeypatch.setattr(machine, "_available", lambda: 400 * 10**6)
    game = bg.PaiGowPoker()
    for work in (bg.solve, bg.PaiGowPoker.chart, lambda game: game.evaluate("chart", against="x")):
        with pytest.raises(bg.TooLargeError, match="GB of memory"):
            work(game)
    assert "labels" not in vars(game)
