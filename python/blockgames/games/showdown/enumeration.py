"""Checks two strategies of a showdown by going through every pair of hands.

This is the second opinion behind `verify`. It is written to be obviously right, and uses nothing
of the Rust core, the payoff operator or the linear programs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod
from operator import add, mul

import numpy as np

from blockgames._support.numbers import common_denominator
from blockgames.engine.results.certificate import NashCertificate
from blockgames.engine.results.file_format import SavedStrategy
from blockgames.progress import OnProgress, report

MOST_HANDS = 10_000
"""The time grows with the square of the number of hands, and is a few seconds here."""


@dataclass(frozen=True)
class Rules:
    """The deck, hand size and payoffs of a set-your-hand game."""

    copies: Sequence[int]
    hand_size: int
    payoffs: Sequence[Fraction]
    """What the first player wins, by the number of places that he wins."""
    takes_ties: int
    second_payoffs: Sequence[Fraction] | None = None
    """What the second player then wins. By default he pays what the first wins."""

    @property
    def total(self) -> Fraction | None:
        """What the two players' payoffs add up to, if that is constant."""
        if self.second_payoffs is None:
            return Fraction(0)
        first, *others = set(map(add, self.payoffs, self.second_payoffs))
        return None if others else first


@dataclass(frozen=True)
class PlainHand:
    """A hand and its settings."""

    name: str
    held: dict[int, int]
    """The copies of each kind of card in the hand."""
    settings: dict[str, tuple[int, ...]]
    """The rank in each place, by the setting's name."""


def earnings(
    rules: Rules,
    hands: Sequence[PlainHand],
    strategies: tuple[SavedStrategy, SavedStrategy],
    progress: OnProgress,
) -> NashCertificate:
    """What each strategy earns, and what the best setting of every hand would."""
    opponents = [_Opponent(rules, hands, strategy) for strategy in strategies]
    payoffs = rules.payoffs, rules.second_payoffs or [-payoff for payoff in rules.payoffs]
    earned, best = [Fraction(0)] * 2, [Fraction(0)] * 2
    for done, hand in enumerate(hands):
        report(progress, "enumerating deals", done, len(hands))
        for player, strategy in enumerate(strategies):
            worth = list(opponents[1 - player].when_met_by(hand, player, payoffs[player]))
            shares = strategy.distribution(hand.name, list(hand.settings))
            earned[player] += sum(map(mul, shares, worth))
            best[player] += max(worth)
    cards, size = sum(rules.copies), rules.hand_size
    deals = comb(cards, size) * comb(cards - size, size)
    return NashCertificate(
        (earned[0] / deals, earned[1] / deals), (best[0] / deals, best[1] / deals)
    )


class _Opponent:
    """A strategy as columns, one for each setting that it plays."""

    def __init__(self, rules: Rules, hands: Sequence[PlainHand], strategy: SavedStrategy) -> None:
        columns = [
            (hand, ranks, share)
            for hand in hands
            for ranks, share in zip(
                hand.settings.values(),
                strategy.distribution(hand.name, list(hand.settings)),
                strict=True,
            )
            if share
        ]
        self.rules = rules
        self.ranks = np.array([ranks for _, ranks, _ in columns]).T.copy()
        self.held = np.zeros((len(rules.copies), len(columns)), dtype=np.uint8)
        for column, (hand, _, _) in enumerate(columns):
            self.held[list(hand.held), column] = list(hand.held.values())
        # Python's own integers take over where 64 bits might not hold a sum of deals.
        self.integer = np.int64 if comb(sum(rules.copies), rules.hand_size) < 2**31 else object
        weights = [
            prod(comb(rules.copies[kind], held) for kind, held in hand.held.items())
            for hand, _, _ in columns
        ]
        self.weights = np.array(weights, dtype=self.integer)
        shares = [share for _, _, share in columns]
        self.denominator = common_denominator(shares)
        self.pure = np.array([share == 1 for share in shares])
        self.mixed = {at: int(s * self.denominator) for at, s in enumerate(shares) if s != 1}

    def when_met_by(
        self, hand: PlainHand, player: int, payoffs: Sequence[Fraction]
    ) -> Iterator[Fraction]:
        """For each setting of `player`'s hand, the `payoffs` summed over all deals."""
        deals = self.weights
        for kind, held in hand.held.items():
            copies = self.rules.copies[kind]
            ways = [comb(max(copies - gone, 0), held) for gone in range(self.rules.hand_size + 1)]
            deals = deals * np.array(ways, dtype=self.integer)[self.held[kind]]
        pure_deals = deals * self.pure

        for ranks in hand.settings.values():
            own = np.array(ranks)[:, None]
            first, second = (own, self.ranks) if player == 0 else (self.ranks, own)
            won = (first >= second if self.rules.takes_ties == 0 else first > second).sum(axis=0)
            by_places_won = [
                int(pure_deals @ (won == places)) * self.denominator
                for places in range(len(payoffs))
            ]
            for column, share in self.mixed.items():
                by_places_won[won[column]] += int(deals[column]) * share
            terms = zip(payoffs, by_places_won, strict=True)
            yield Fraction(sum(payoff * count for payoff, count in terms), self.denominator)
