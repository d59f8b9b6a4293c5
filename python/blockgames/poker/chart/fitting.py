"""The rules of the chart. Their words are fixed, and their grids are fitted to the opponent."""

from typing import Any

import numpy as np

from blockgames.engine.model.arrays import Mask
from blockgames.poker.cards import LOWEST, LOWS, RANKS
from blockgames.poker.chart.grids import Axis, Fitter, Grid, Rule
from blockgames.poker.holdings import FLUSH, KINDS, STRAIGHT, STRAIGHT_FLUSH, Bytes, Holdings
from blockgames.poker.rules import PokerRules
from blockgames.poker.ways import Way
from blockgames.progress import OnProgress, reporter

# The places of the cards that may go low with no pair, the usual ones first.
_NO_PAIR_LOWS = (1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (2, 3)
_TOGETHER = "three of a kind", "a full house", "four of a kind"


def fitted(
    game: PokerRules[Any], opposing: Way, progress: OnProgress
) -> tuple[tuple[Rule, ...], Way]:
    """The rules that earn most against a way, and the way that follows them.

    The fit removes cards by rank only, since no rule looks at suits beyond a flush.
    """
    holdings = game.labels.holdings
    worths = game.operator.worths(0, opposing.plan, reporter(progress, "fitting the chart"))
    # The rules that have no grid are those of the house.
    _, house = holdings.played(game.labels.house_way("foxwoods")[holdings.classes[:-1]])
    fitter, hands = Fitter(holdings, worths, house), _Hands(holdings)
    rules = (
        Rule(
            "No pair",
            "Play a straight or flush if you can, with the best low that it leaves. Otherwise put "
            "your 2nd and 3rd cards low, or those that the grid names: 2+6 is the 2nd and the 6th.",
            _no_pair(fitter, hands),
        ),
        Rule(
            "One pair",
            "Keep the pair high, and put the best two side cards low. With a straight or flush, do "
            "so only if they reach the grid. If not, play it with the best low that it leaves.",
            _one_pair(fitter, hands),
        ),
        Rule(
            "Two pairs",
            "Put the smaller pair low. But if the best two side cards reach the grid, put them low "
            "and keep the pairs together.",
            _two_pairs(fitter, hands),
        ),
        Rule(
            "Three or four of a kind",
            "With three of a kind and no pair, play a straight or flush if you can. In every other "
            "case put the best two side cards low if they reach the grid. If not, the low is one "
            "of the three with the best side card, the pair of a full house, or two of the four.",
            _sets(fitter, hands),
        ),
        Rule(
            "Rare hands",
            "With three pairs, or a full house and a pair, put the best pair low. With three of a "
            "kind twice, take a pair from the higher. Beside four of a kind, put any other pair "
            "low. With five aces, put two kings low if you have them, and otherwise two aces.",
        ),
    )
    sequences = game.labels.deck.sequences_of(holdings.choices_of(fitter.lows).astype(np.uint8))
    return rules, Way(game, game.plan_of(sequences), "chart")


class _Hands:
    """What the rules ask about each holding."""

    def __init__(self, holdings: Holdings) -> None:
        order = np.argsort(-holdings.copies.astype(np.int8), axis=1, kind="stable")
        self.cards: Bytes = np.take_along_axis(holdings.ranks, order, axis=1).T - np.uint8(LOWEST)
        """For each of the seven places, its rank among `RANKS`. Repeated ranks come first."""
        made = holdings.first_where(np.isin(holdings.categories, (STRAIGHT, FLUSH, STRAIGHT_FLUSH)))
        self.can_make: Mask = made >= 0
        self.beside_made: Bytes = holdings.lows[holdings.starts[:-1] + made]
        """The best low that a straight or flush leaves."""
        self._kinds = holdings.kinds

    def having(self, repeats: str) -> Mask:
        """The holdings with such pairs or sets, whether or not they have a straight or flush."""
        alike = [at for at, kind in enumerate(KINDS) if kind.split(" with ")[-1] == repeats]
        return np.isin(self._kinds, alike)

    def low(self, one: int, other: int) -> Bytes:
        """The low of the cards in two places."""
        lows: Bytes = _LOW_OF[self.cards[one], self.cards[other]]
        return lows


_LOW_OF = np.array(
    [[LOWS.index(a + b if a + b in LOWS else b + a) for a in RANKS] for b in RANKS], np.uint8
)


def _no_pair(fitter: Fitter, hands: _Hands) -> Grid:
    options = {f"{one + 1}+{other + 1}": hands.low(one, other) for one, other in _NO_PAIR_LOWS}
    rows = Axis("Best two cards", hands.low(0, 1), LOWS.__getitem__)
    columns = Axis("3rd card", hands.cards[2], RANKS.__getitem__)
    return fitter.best_of(hands.having("no pair") & ~hands.can_make, rows, columns, options)


def _one_pair(fitter: Fitter, hands: _Hands) -> Grid:
    tops = np.array(
        [RANKS.index(low[0]) if low[0] != low[1] else len(RANKS) for low in LOWS], np.uint8
    )
    rows = Axis("Pair", hands.cards[0], _pair)
    title = "Top card of the low beside the straight or flush"
    columns = Axis(title, tops[hands.beside_made], (*RANKS, "pair").__getitem__)
    members = hands.having("one pair") & hands.can_make
    return fitter.least_side_cards(members, rows, columns, hands.low(2, 3), hands.beside_made)


def _two_pairs(fitter: Fitter, hands: _Hands) -> Grid:
    rows, columns = (
        Axis("Bigger pair", hands.cards[0], _pair),
        Axis("Smaller pair", hands.cards[2], _pair),
    )
    side, split = hands.low(4, 5), hands.low(2, 3)
    return fitter.least_side_cards(hands.having("two pairs"), rows, columns, side, split)


def _sets(fitter: Fitter, hands: _Hands) -> Grid:
    three, full, four = map(hands.having, _TOGETHER)
    kinds = [three & ~hands.can_make, full, four]
    names = "Four of a kind", "Full house, by its pair", "Three of a kind"
    rows = Axis("Hand", np.select(kinds, [2, 1, 0]).astype(np.uint8), names.__getitem__)
    columns = Axis("Rank", np.where(full, hands.cards[3], hands.cards[0]), RANKS.__getitem__)
    side = np.select(kinds, [hands.low(3, 4), hands.low(5, 6), hands.low(4, 5)])
    broken = np.select(kinds, [hands.low(0, 3), hands.low(3, 4), hands.low(0, 1)])
    return fitter.least_side_cards(np.logical_or.reduce(kinds), rows, columns, side, broken)


def _pair(rank: int) -> str:
    return RANKS[rank] * 2
