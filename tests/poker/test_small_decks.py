"""Five and six ranks, against brute force that shares no code with the package."""

from collections import Counter
from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

import blockgames as bg
import poker_by_brute_force as plain


def played(way, places):
    return [{low: p for low, p in way.at_index(at).items() if p} for at in places]


@cache
def dealt(ranks):
    """The outcomes of every setting against each built-in way, and against both optimal ones."""
    deck, game = plain.Deck(ranks), bg.PaiGowPoker(ranks=ranks)
    solution, places = bg.solve(game), list(map(game.labels.find, deck.hands))
    rules = {"high-first": lambda both: both, "low-first": lambda both: both[::-1]}
    ways = {
        name: [{max(own, key=lambda low: rule(own[low])): 1} for own in deck.settings]
        for name, rule in rules.items()
    }
    ways["foxwoods"] = played(game.way("foxwoods"), places)
    ways |= {
        seat: played(s, places) for seat, s in zip(game.players, solution.strategies, strict=True)
    }
    found = deck.outcomes([(way, name != "player") for name, way in ways.items()])
    against = dict(zip(ways, found, strict=True))
    return SimpleNamespace(
        deck=deck, places=places, game=game, solution=solution, ways=ways, against=against
    )


@pytest.fixture(params=[5, pytest.param(6, marks=pytest.mark.slow)])
def case(request):
    return dealt(request.param)


def test_the_classes_and_their_settings(case):
    labels, places = case.game.labels, case.places
    assert sorted(places) == list(range(len(labels)))
    assert [set(labels.actions(at)) for at in places] == list(map(set, case.deck.settings))
    assert case.game.hands == case.deck.sizes.sum()


@pytest.mark.parametrize(
    ("way", "against"),
    [("foxwoods", "foxwoods"), ("high-first", "low-first"), ("low-first", "high-first")],
)
def test_one_way_against_another(case, way, against):
    result = case.game.evaluate(way, against=against)
    expected = case.deck.total(case.against[against], case.ways[way])
    assert [result.loss, result.push, result.win] == expected.tolist()


@pytest.mark.parametrize(
    ("against", "commission"),
    [("foxwoods", Fraction(1, 20)), ("high-first", Fraction(7, 8)), ("low-first", 0)],
)
def test_the_best_reply(case, against, commission):
    game = bg.PaiGowPoker(ranks=case.game.ranks, commission=commission)
    payoffs = -commission.denominator, 0, commission.denominator - commission.numerator
    expected = Fraction(int(case.deck.best(case.against[against], payoffs)), commission.denominator)
    assert game.evaluate("best-reply", against=against).value == expected / game.deals


def test_neither_optimal_strategy_can_be_bettered(case):
    value = pytest.approx(float(case.solution.value) * case.game.deals, rel=1e-13)
    assert case.deck.best(case.against["banker"], (-1, 0, 0.95)) == value
    assert -case.deck.best(case.against["player"], (-0.95, 0, 1)) == value
    chances = case.deck.total(case.against["banker"], case.ways["player"]) / case.game.deals
    own = case.solution.chances
    assert [own.loss, own.push, own.win] == pytest.approx(chances.tolist(), rel=1e-12)


def test_the_best_reply_to_a_way_that_mixes(case):
    game = bg.PaiGowPoker(ranks=case.game.ranks, commission="40%")
    found = game.evaluate("best-reply", against=case.solution).value * game.deals
    assert found == pytest.approx(case.deck.best(case.against["banker"], (-1, 0, 0.6)), rel=1e-13)


def test_advice_and_action_values(case):
    game, solution, hands = case.game, case.solution, case.game.deals // case.game.hands
    for index in range(0, len(case.deck.hands), 499):
        hand = case.deck.hands[index]
        advice = game.advise(hand)
        listed = {(way.chances.loss * hands, way.chances.win * hands) for way in advice}
        expected = case.against["foxwoods"][index].values()
        assert listed <= {(loss, win) for loss, _, win in expected}
        assert advice[0].gain * hands == pytest.approx(
            max(0.95 * w - loss for loss, _, w in expected)
        )
        for seat, other, payoffs in [
            ("player", "banker", (-1, 0, 0.95)),
            ("banker", "player", (-0.95, 0, 1)),
        ]:
            values = plain.gains(case.against[other][index], np.divide(payoffs, hands))
            assert dict(solution.action_values(hand, player=seat)) == pytest.approx(values)
        assert sum(way.probability * way.gain for way in solution.advise(hand)) == max(
            solution.action_values(hand).values()
        )


@pytest.mark.parametrize(
    ("way", "own"), [("foxwoods", False), ("high-first", True), ("player", True)]
)
def test_an_audit_adds_up_the_losses_of_each_kind(way, own):
    case = dealt(5)
    game, deck = case.game, case.deck
    audit = game.audit(case.solution if way == "player" else way, own=own, solution=case.solution)
    [outcomes] = deck.outcomes([(played(audit.reply, case.places), own)])
    payoffs, holdings, lost = (
        (-1, 0, 0.95) if own else (-0.95, 0, 1),
        game.labels.holdings,
        Counter(),
    )
    each = zip(case.places, deck.sizes, outcomes, case.ways[way], strict=True)
    for place, size, table, shares in each:
        gains = plain.gains(table, payoffs)
        kind = holdings[holdings.of_class(place)].kind
        lost[kind] += size * sum(
            p * (max(gains.values()) - gains[low]) for low, p in shares.items()
        )
    expected = {kind: loss / game.deals for kind, loss in lost.items() if loss > 1e-6}
    assert {leak.kind: leak.overall for leak in audit.leaks} == pytest.approx(expected)
    assert (audit.concedes == 0) == (way == "player")
    for example in (example for leak in audit.leaks for example in leak.examples):
        index = case.places.index(game.labels.find(example.hand))
        gains = [
            plain.gains(outcomes[index], payoffs)[low]
            for low in map(low_name, (example.played, example.better))
        ]
        assert example.cost * game.deals / game.hands == pytest.approx(gains[1] - gains[0])


def low_name(setting):
    return "".join("A" if card == "Joker" else card[0] for card in setting.low)


def test_the_operator_takes_any_weights():
    """Weights that repeat are swept, and the others are met one by one."""
    case, chance = dealt(5), np.random.default_rng(0)
    deck, form, labels = case.deck, case.game.form, case.game.labels
    pool = [1, -1, 1, -1, 3, 3, 0, None]
    weights = np.zeros(form.spaces[1].sequences, object)
    way = []
    for index in case.places:
        shares = {}
        for low, sequence in zip(labels.actions(index), form.sequences_at(1, index), strict=True):
            if chance.random() < 0.02:
                weight = pool[chance.integers(len(pool))]
                shares[low] = weights[sequence] = (
                    int(chance.integers(4, 10**4)) if weight is None else weight
                )
        way.append(shares)
    for player, payoffs in enumerate([(-20, 0, 19), (-19, 0, 20)]):
        [outcomes] = deck.outcomes([(way, not player)])
        expected = np.zeros(len(weights))
        for index, size, table in zip(case.places, deck.sizes, outcomes, strict=True):
            expected[form.sequences_at(0, index)] = [
                size * np.dot(table[low], payoffs) for low in labels.actions(index)
            ]
        own = form.sequences(player)[::3].copy()
        exact = form.operator.exact_payoffs(player, own, bg.engine.Integers(weights.tolist()))
        assert exact.tolist() == expected[own].tolist()
        assert (
            form.operator.float_payoffs(player, own, weights.astype(float)).tolist()
            == exact.tolist()
        )
    rows, columns = own[::97].copy(), own[5::89].copy()
    block = form.operator.block(rows, columns)
    against = bg.engine.Integers.scatter(len(weights), columns, 1)
    ones = bg.engine.Integers([1] * len(columns))
    assert (
        block.exact_payoffs(0, np.arange(len(rows), dtype=np.uint32), ones).tolist()
        == form.operator.exact_payoffs(0, rows, against).tolist()
    )


# These were found by a separate program, and confirmed by its own brute force.
@pytest.mark.parametrize(
    ("ranks", "way", "counts"),
    [
        (5, "high-first", (58576672, 232952188, 107544100)),
        (5, "low-first", (97435880, 171432320, 130204760)),
        (6, "high-first", (3568353160, 7159437448, 4570006192)),
        (6, "low-first", (4438441756, 5705092828, 5154262216)),
    ],
)
def test_known_counts(ranks, way, counts):
    result = bg.PaiGowPoker(ranks=ranks).evaluate(way, against=way)
    assert (result.win, result.push, result.loss) == counts


@pytest.mark.slow
def test_known_values():
    assert dealt(6).solution.value == Fraction(-5646086181127, 87197441760000)
    assert bg.solve(bg.PaiGowPoker(ranks=6, commission=0)).value == Fraction(-327532261, 5736673800)
    five = bg.solve(bg.PaiGowPoker(ranks=5, commission=0)).value
    assert five == pytest.approx(-0.119157918504031, abs=1e-15)
