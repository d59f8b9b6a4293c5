"""Games with betting for the tests and the benchmarks."""

import random
from fractions import Fraction
from itertools import combinations

import blockgames as bg
import ladder
from blockgames.games.examples import holdem


def weighted_river(ranks):
    """The ladder's river, with its own ranking of the hands and its uneven weights."""
    hands, strengths, weights = ladder.river_hands(ranks)
    first, second = (dict(zip(hands, own, strict=True)) for own in weights)
    strength = dict(zip(hands, strengths, strict=True)).get
    return bg.BettingGame(first, holdem.betting, strength=strength, second_hands=second)


class RandomBetting:
    """Seeded hands, and a tree with secret moves and chance. It is given in both ways."""

    def __init__(self, seed, heavy=10**30):
        rng, self.seed = random.Random(seed), seed
        every = [hand for size in (1, 2, 3) for hand in combinations("abcdef", size)]
        weights = [1, 1, 2, Fraction(1, 3), rng.choice([5, heavy])]
        self.hands = [
            {hand: rng.choice(weights) for hand in [(card,), *rng.sample(every, rng.randint(0, 4))]}
            for card in "ab"
        ]
        self.strengths = {hand: rng.randint(0, 3) for hand in every}
        self.removal = rng.random() < 0.8

    def betting(self, play, won):
        moves, seen = [], []
        while True:
            rng = random.Random(f"{self.seed} {moves}")
            public = random.Random(f"{self.seed} {seen} {len(moves)}")
            if len(moves) == 4 or rng.random() < 0.1:
                return [Fraction(rng.randint(-4, 4), rng.choice([1, 3])) for _ in range(3)][won]
            mover, is_secret = public.choice([0, 1, 0, 1, None]), public.random() < 0.2
            if mover is None:
                moves.append(play.chance({"h": 1, "t": 2}, to="nobody" if is_secret else "both"))
            else:
                moves.append(play.choose(mover, ["x", "y"], secretly=is_secret))
            seen += [] if is_secret else moves[-1:]

    def by_sweep(self):
        first, second = self.hands
        rules = {"strength": self.strengths.get, "card_removal": self.removal}
        return bg.BettingGame(first, self.betting, second_hands=second, **rules)

    def by_every_deal(self):
        deals = {
            (bg.Hand(own), bg.Hand(other)): a * b
            for own, a in self.hands[0].items()
            for other, b in self.hands[1].items()
            if not (self.removal and set(own) & set(other))
        }

        def rules(play):
            own, other = play.chance(deals, to="nobody")
            play.show(own, to=0)
            play.show(other, to=1)
            lead = self.strengths[own] - self.strengths[other]
            return self.betting(play, (lead > 0) - (lead < 0))

        return bg.FunctionGame(rules)
