import random
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import blockgames as bg
from blockgames import duplicate
from blockgames.bridge import imps
from blockgames.duplicate.scales import rescaled
from real_hands import is_near

pytestmark = pytest.mark.filterwarnings("ignore:player .* twice in the same seat")

TINY = [
    (1, "a", "b", 10),
    (1, "c", "d", 4),
    (2, "a", "c", -2),
    (2, "d", "b", -5),
    (3, "a", "d", 7),
    (3, "b", "c", 1),
]


def random_games(seed, players=9, deals=12, most_tables=5):
    chance = random.Random(seed)
    return [
        (deal, *chance.sample(range(players), 2), 10 * chance.randint(-30, 30))
        for deal in range(deals)
        for _ in range(chance.randint(1, most_tables))
    ]


def test_a_tournament_with_no_freedom_left():
    found = duplicate.fit(TINY)
    assert found.skills == pytest.approx({"a": 15 / 4, "b": -9 / 4, "c": -3 / 4, "d": -3 / 4})
    assert (found.test, found.residual_sd, found.difference("a", "b").standard_error) == (
        None,
        None,
        None,
    )


@pytest.mark.parametrize(
    ("seed", "size"), [(1, {}), (2, {}), (3, {"players": 40, "most_tables": 60})]
)
def test_against_regression_with_a_column_for_every_deal(seed, size):
    games = random_games(seed, **size)
    players, deals = (1 + max(max(g[part]) for g in games) for part in (slice(1, 3), slice(1)))
    columns, scores = np.zeros((len(games), players + deals)), np.array([g[3] for g in games])
    for row, (deal, first, second, _) in enumerate(games):
        columns[row, [first, second, players + deal]] = 1, -1, 1

    def regress(matrix):
        found, _, rank, _ = np.linalg.lstsq(matrix, scores)
        return found, np.square(scores - matrix @ found).sum(), len(games) - rank

    estimates, left, freedom = regress(columns)
    _, no_skill, more_freedom = regress(columns[:, players:])
    _, no_deals, most_freedom = regress(np.c_[columns[:, :players], np.ones(len(games))])
    errors = np.sqrt(left / freedom * np.linalg.pinv(columns.T @ columns).diagonal())
    found = duplicate.fit(games, confidence="90%")
    [ranking] = found.groups
    for player in range(players):
        width = stats.t.ppf(0.95, freedom) * errors[player]
        expected = (
            estimates[player],
            errors[player],
            estimates[player] - width,
            estimates[player] + width,
        )
        assert list(vars(ranking[str(player)]).values()) == pytest.approx(expected)
    assert list(found.luck.values()) == pytest.approx(estimates[players:])
    f = (no_skill - left) / (more_freedom - freedom) / (left / freedom)
    assert (found.test.f, found.test.p) == pytest.approx((f, stats.f.sf(f, players - 1, freedom)))
    assert found.variance_saved == pytest.approx(1 - left / freedom / (no_deals / most_freedom))


@pytest.mark.parametrize(
    ("scale", "points"), [("imps", imps), ("matchpoints", lambda lead: 50 + 50 * np.sign(lead))]
)
def test_scales_compare_each_result_with_the_others(scale, points):
    games = random_games(4, most_tables=30)
    results = duplicate.Results(games)
    scores = rescaled(np.array(results.scores), results.indices[:, 0], scale)
    for game, found in zip(games, scores, strict=True):
        others = [other[3] for other in games if other[0] == game[0] and other is not game] or [
            game[3]
        ]
        assert found == pytest.approx(np.mean([points(game[3] - other) for other in others]))


def test_a_mitchell_gives_two_rankings_and_never_one():
    chance = random.Random(5)
    games = [(*game, chance.gauss()) for game in duplicate.mitchell(7).games()]
    found = duplicate.fit([*games, ("once", "guest", "NS 1", 3)])
    assert [{name[:2] for name in group} for group in found.groups] == [{"NS"}, {"EW"}]
    assert found.skills["guest"] is None
    assert found.difference("NS 1", "NS 2").standard_error == pytest.approx(
        found.residual_sd * (2 / 7) ** 0.5
    )
    with pytest.raises(bg.InputError, match="cannot compare"):
        found.difference("NS 1", "EW 2")


@pytest.mark.corpus
def test_the_2015_world_championship(corpus):
    found = duplicate.fit(duplicate.read_results(corpus / "duplicate_2015.csv"))
    skills = [found.skills[name] for name in ("P52", "P59", "P01")]
    assert skills == pytest.approx([51.871454, 48.256506, 19.398559], abs=1e-6)
    assert (found.residual_sd, found.test.f) == pytest.approx((244.664, 2.179), abs=1e-3)
    assert found.test.degrees_of_freedom[0] == 70
    assert found.variance_saved == pytest.approx(1 - (244.664 / 463.95) ** 2, abs=1e-4)


@pytest.mark.parametrize(
    "row",
    [
        (1, "a", "a", 0),
        (1, "a", "b", float("nan")),
        (1, "a", "b", "7"),
        (1, "a"),
        (1, None, "b", 0),
    ],
)
def test_bad_rows(row):
    with pytest.raises(bg.InputError, match=r"row 7|both seats"):
        duplicate.fit([*TINY, row])


def test_a_robust_interval_is_wide_for_a_player_with_one_deal():
    chance = random.Random(2)
    matches = [*(("a", "b") for _ in range(100)), ("a", "c")]
    games = [(d, *seats, chance.gauss()) for d, m in enumerate(matches) for seats in (m, m[::-1])]
    found = duplicate.fit(games, robust=True)
    assert found.difference("a", "c").standard_error > 5 * found.difference("a", "b").standard_error
    assert found.test is None


def test_rounding_is_not_noise():
    found = duplicate.fit([(d, *g) for d in range(3) for g in [("a", "b", 0.1), ("b", "a", -0.1)]])
    assert (found.residual_sd, found.test, found.variance_saved) == (0, None, None)


def higher_card(hand, card, other_hand, other_card):
    return (card + other_card) % 3 - 1 + sum(hand) - sum(other_hand)


GAME = bg.BlockGame(range(1, 6), 2, lambda hand: hand, higher_card)
PLAYERS = {"high": max, "low": min, "either": lambda hand: dict.fromkeys(hand, Fraction(1, 2))}


@pytest.mark.parametrize(("names", "shared"), [(["high", "either"], False), (list(PLAYERS), True)])
def test_intervals_cover_the_exact_difference_at_their_stated_rate(names, shared):
    players, runs, covered = {name: PLAYERS[name] for name in names}, 300, 0
    for seed in range(runs):
        played = duplicate.simulate(GAME, players, deals=40, seed=seed, shared=shared)
        found = duplicate.fit(played.results, confidence=0.8, robust=shared).difference(
            "high", "either"
        )
        covered += found.low <= played.skills["high"] - played.skills["either"] <= found.high
    assert is_near(covered, runs, 0.8)


def test_exact_skills_of_two_players_are_half_their_mean_gain():
    played = duplicate.simulate(GAME, {"high": max, "low": min}, deals=1)
    gain = bg.expected_payoff(GAME, max, min) - bg.expected_payoff(GAME, min, max)
    assert played.skills == {"high": gain / 4, "low": -gain / 4}


def test_a_tournament_of_pai_kau():
    game = bg.PaiKau(5)
    players = {
        "optimal": bg.solve(game).strategies,
        "naive": {h: s[-1] for h, s in game.settings().items()},
    }
    played = duplicate.simulate(game, players, deals=1500, seed=1)
    found = duplicate.fit(played.results).difference("optimal", "naive")
    assert abs(found.value - 2 * played.skills["optimal"]) < 4 * found.standard_error
    assert found.low > 0


def test_a_game_that_was_sorted_above_the_header_gets_a_notice(tmp_path):
    (tmp_path / "sorted.csv").write_text("1,A,B,50\ndeal,first,second,score\n1,B,A,90\n")
    with pytest.warns(bg.Notice, match="line 1 is above the header at line 2"):
        assert duplicate.read_results(tmp_path / "sorted.csv").scores == [90]


@pytest.mark.parametrize(
    ("scale", "unit"), [("raw", "points"), ("matchpoints", "per cent"), ("imps", "IMPs")]
)
def test_a_fit_names_its_unit(scale, unit):
    assert duplicate.fit([(1, "A", "B", 420), (1, "B", "A", 170)], scale=scale).unit == unit
