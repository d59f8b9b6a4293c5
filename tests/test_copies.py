"""Every result pickles and copies, and the copy gives the same answers."""

import copy
import pickle
import re
import warnings
from collections.abc import Mapping
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import blockgames as bg
from blockgames import bidding, bridge, duplicate, endings, es, teamball
from release_surface import exported_names

DATA = Path(__file__).parent / "data"
DEAL = bridge.Deal.parse("N:AQ72.K5.T984.J63 KJ3.QT98.AK2.T98 T98.AJ7.QJ3.AKQ7 654.6432.765.542")


def quiet(_):
    """A callback that, like most, cannot be pickled."""


quiet.__qualname__ = "<local>"


def solutions():
    showdown = bg.ShowdownGame(range(4), 1, lambda hand: {"only": hand}, [-1, 1])
    replied = bg.BlockGame(range(3), 1, [1, 2], lambda h, a, g, b: a * b, replies=lambda h, a: [1])
    games = [bg.PaiKau(5), [[1, 0], [0, 2]], bg.examples.mod3(), showdown, replied]
    games.append(bg.read_game(DATA / "cases/off_path.efg"))
    games += bg.FunctionGame(lambda play: play.choose(0, [1, 2])), bg.examples.von_neumann(3)
    found = [bg.solve(game, progress=quiet) for game in games]
    matrix = found[1]
    return [
        *found,
        found[0].advise("5 4 3 1"),
        games[0].block("5 4 3 1", "5 4 2 2"),
        games[0].reduce(),
        bg.dominance(games[2]),
        found[-1].action_values(3),
        matrix.best_reply(matrix.strategies[0]),
        matrix.probability_range("row", matrix.game.rows[0]),
        bg.verify(DATA / "matrix-v1.json"),
        bg.solve(games[0], progress=quiet, time_limit=0),
        bg.equilibrium(bg.PaiKau(5, commission="4%"), progress=quiet),
        battle := bg.equilibrium([[(2, 1), (0, 0)], [(0, 0), (1, 2)]]),
        battle.action_values("row"),
        bg.extreme_equilibria(battle.game, progress=quiet),
        bg.Progress("stage", 1, 2),
    ]


def casino():
    game, wager = bg.PaiGow(), bg.Wager(win="0.4", loss="0.5")
    return [
        game,
        game.evaluate("best-low", against="best-high"),
        audit := game.audit("best-low", changes=1),
        game.diff("best-low", audit.amended),
        game.card(rules=1, progress=quiet),
        game.report("best-low"),
        game.way("best-low"),
        game.table("best-low", against="best-low", rounds=1000, progress=quiet),
        wager,
        wager.outlook(bank=2, target=4, stakes=[1, 2], deals=5, progress=quiet),
    ]


def poker():
    game, holdings = bg.PaiGowPoker(ranks=4), []
    game.way(lambda holding: holdings.append(holding) or holding.settings[0])
    solution = bg.solve(game, progress=quiet)
    audit = game.audit("low-first", solution=solution, progress=quiet)
    return [solution, audit, audit.leaks[0], game.chart(progress=quiet), holdings[0]]


def one_suit():
    solution = endings.Ending().solve("block", progress=quiet)
    swept = endings.SweptEnding("A53", 2, 2, 1, 2)
    reports = solution.leads("QJ4"), solution.answers("QJ4"), solution.summary()
    return [endings.Ending(), solution, *reports, swept]


def permutations():
    game, losing = es.Game(6, 4), es.Family(a="3+", b=3, shapes=["1+ 1 any", "2 0 any"])
    adviser = es.Adviser(game, thorough=True, progress=quiet)
    return [
        es.Analysis(game, progress=quiet),
        es.Strategy(game),
        es.Strategy(game).lengths(),
        adviser,
        adviser.advise(es.Position([1])),
        es.Position([2, 1]),
        es.solve_deck(es.Game(3, 3), 4),
        es.survey(3, 3),
        deck := es.DeckAdviser(game, 5, progress=quiet),
        deck.advise(es.Position([2])),
        es.survey_deck(3, 3, 4),
        es.verify(DATA / "es/proof-v1.json"),
        es.discover(3),
        es.prove(losing),
        es.families(),
    ]


def systems():
    return [
        bidding.explain("tiny", "1N P"),
        bidding.check(bidding.System("table opening:\n  1N 15-17 hcp")),
        bidding.compare("tiny", "silent", count=3, par_boards=0),
        bidding.compare_with_table("tiny", DATA / "club.pbn"),
        bidding.bid_deals("tiny", bidding.deal(seed=1)),
        bidding.deal(seed=1),
        bidding.rotated_boards(count=2, seed=1),
        bidding.review("silent", DATA / "club.pbn"),
        bidding.import_bml(DATA / "files/linked_calls.bml"),
        next(bidding.questions("tiny", seed=1)),
        bidding.Case(1, DEAL.north, bridge.Auction(), "1N", "", bidding.Bid(None)),
        bridge.read_pbn(DATA / "club.pbn"),
        bridge.Board(DEAL, bridge.Auction()),
    ]


def tournaments():
    players = {"high": max, "low": min}
    return [
        duplicate.fit(duplicate.read_results(DATA / "files/name_with_space.pbn")),
        duplicate.Design(duplicate.howell(2)),
        duplicate.howell(2),
        duplicate.simulate(bg.examples.mod3(), players, deals=3),
    ]


def teams():
    return [
        teamball.solve(sectors=3, players=(4, 4), rule=teamball.Difference(1)),
        teamball.saddle_point(sectors=3, strength=(10, 10), rule=teamball.Power(4)),
        teamball.solve(sectors=3, players=(4, 4), rule=lambda a, b: a / (a + b)),
        bg.solve(teamball.solve(sectors=3, players=(5, 4)).game),
        teamball.saddle_limits(sectors=3),
        teamball.Power(2),
        teamball.Difference(1),
    ]


MAKERS = [solutions, casino, poker, one_suit, permutations, systems, tournaments, teams]


@cache
def made_by(maker):
    with warnings.catch_warnings(action="ignore", category=bg.Notice):
        return maker()


def described(value, seen, depth=5):
    """All that a value shows through its public attributes. Its parts' types go into `seen`."""
    kind = type(value)
    seen.update(kind.__mro__)
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, frozenset):
        return value
    parts = []
    if depth and isinstance(value, Mapping):
        parts = [part for item, _ in zip(value.items(), range(9), strict=False) for part in item]
    elif depth and isinstance(value, tuple | list):
        parts = list(value[:9])
    elif depth and kind.__module__.startswith("blockgames"):
        names = {*getattr(value, "__dict__", ()), *getattr(kind, "__annotations__", ())}
        kinds = property | cached_property
        names |= {name for name in dir(kind) if isinstance(getattr(kind, name, 0), kinds)}
        parts = [getattr(value, name) for name in sorted(names) if not name.startswith("_")]
    shown = "" if parts else re.sub(" at 0x[0-9a-f]+", "", repr(value))[:99]
    return (kind, [described(part, seen, depth - 1) for part in parts] or shown)


@pytest.mark.parametrize(
    "copier", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
@pytest.mark.parametrize("maker", MAKERS)
def test_a_copy_shows_the_same(maker, copier):
    for result in made_by(maker):
        shown = described(result, set())  # This fills any caches, which are copied too.
        assert described(copier(result), set()) == shown


def test_every_public_class_is_among_them():
    seen = set()
    for maker in MAKERS:
        for result in made_by(maker):
            described(result, seen)
    places = (name.rpartition(".") for name in exported_names())
    public = (getattr(import_module(module), name) for module, _, name in places)
    classes = {
        kind for kind in public if isinstance(kind, type) and not issubclass(kind, Exception)
    }
    # These are for building games and systems, and are not results. Peer tests copy the last.
    builders = {getattr(bg.engine, name) for name in bg.engine.__all__}
    assert classes - seen - builders == {bidding.SystemBuilder, bg.Play, bg.Pile, bg.OpenSpielGame}


def test_a_copied_set_has_the_same_hands():
    for condition in ("15-17 hcp, balanced", "any", "38+ hcp"):
        hands = bidding.hands(condition)
        assert pickle.loads(pickle.dumps(hands)) == hands
    assert copy.deepcopy(hands := bidding.hands("5+ S")).sample(9, seed=1) == hands.sample(
        9, seed=1
    )


def test_a_copied_analysis_keeps_its_table():
    analysis = es.Analysis(es.Game(5, 9), progress=quiet)
    copied = pickle.loads(pickle.dumps(analysis))
    assert list(copied.p_positions()) == list(analysis.p_positions())
    assert copied.length() == analysis.length()
