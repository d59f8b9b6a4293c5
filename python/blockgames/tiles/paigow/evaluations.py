"""One way against another, and the best reply to a way. Everything here is exact."""

from fractions import Fraction
from itertools import compress, pairwise
from operator import mul

import numpy as np

from blockgames._native import Showdown
from blockgames.tiles.evaluation import Evaluation
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.ways import Way, plan_of
from blockgames.tiles.solution import chances_of


class Worths:
    """What each setting adds to the expected gain of one side, against a way."""

    def __init__(self, game: PaiGowRules, player: int, opposing: Way) -> None:
        form, weights = game.form, opposing.plan.weights
        assert isinstance(form.operator, Showdown)
        flat = form.operator.exact_payoffs(player, form.sequences(player), weights).tolist()
        self.payoffs = [flat[a:b] for a, b in pairwise(form.spaces[player].starts().tolist())]
        """The payoffs of each hand's settings, as multiples of `unit`."""
        self.unit = game.matrix_unit / opposing.plan.denominator
        self._weights = game.layout.weights

    def of(self, way: Way, hand: int) -> Fraction:
        """What a hand adds when a way sets it."""
        shares = way.at_index(hand).values()
        return sum(map(mul, filter(None, shares), compress(self.payoffs[hand], shares))) * self.unit

    def when_held(self, hand: int, overall: Fraction) -> Fraction:
        """What an amount that a hand adds comes to, each time that the hand is held."""
        return overall * int(self._weights.sum()) / int(self._weights[hand])


def evaluate(game: PaiGowRules, own: Way, opposing: Way) -> Evaluation:
    """Count the deals when the named seat plays `own`."""
    chances = chances_of(game, own.plan, opposing.plan)
    win, push, loss = (chance * game.deals for chance in (chances.win, chances.push, chances.loss))
    return Evaluation(win, push, loss, game.commission)


def best_reply(game: PaiGowRules, player: int, opposing: Way) -> Way:
    """The best reply for the named seat (0) or its opponent (1). Ties go to the better low duo."""
    merits = zip(
        Worths(game, player, opposing).payoffs, game.layout.low_first.tolist(), strict=True
    )
    places = [max(range(len(own)), key=lambda at: (own[at], low[at])) for own, low in merits]
    return Way(game, plan_of(game, np.array(places)), f"best reply to {opposing.name}")


def meeting(game: PaiGowRules, player: int, way: Way, opposing: Way) -> Evaluation:
    """The named seat's result, when `way` is its own (0) or its opponent's (1)."""
    return evaluate(game, way, opposing) if player == 0 else evaluate(game, opposing, way)
