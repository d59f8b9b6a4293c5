"""A seeded simulation of the banker against several players, all dealt from one deck.

The banker pays commission on his net win over the table. That is not a sum over the players, so
this is sampled where the rest is exact.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from blockgames.progress import OnProgress, report
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.ways import Way
from blockgames.tiles.setting import HAND_SIZE

FEWEST_ROUNDS = 1_000
"""With fewer rounds, the intervals could not be trusted."""

_BATCH = 50_000
_NORMAL_95 = 1.959963984540054


@dataclass(frozen=True)
class Sampled:
    """An estimate with its 95% interval, by the normal approximation."""

    value: float
    """The estimate."""
    low: float
    """The interval's lower end."""
    high: float
    """The interval's upper end."""


@dataclass(frozen=True)
class TableResult:
    """What the banker got, when every player bet 1."""

    players: int
    """How many players bet against the banker."""
    rounds: int
    """How many rounds were dealt."""
    seed: int
    """The seed that gives these rounds again."""
    edge: Sampled
    """What the banker loses for each unit bet against him. It is negative if he gains."""
    variance: Sampled
    """The variance of the banker's result over the whole table in one round."""


def simulate(
    game: PaiGowRules,
    ways: tuple[Way, Way],
    players: int,
    rounds: int,
    seed: int,
    progress: OnProgress,
) -> TableResult:
    """Play `rounds` rounds with the banker's way and the players' way."""
    banker, others = (_Setter(game, way) for way in ways)
    copies = game.dominoes.copies
    deck = np.repeat(np.arange(len(copies), dtype=np.uint8), copies)
    rng = np.random.default_rng(seed)
    rounds_by_net = np.zeros(2 * players + 1)
    for done in range(0, rounds, _BATCH):
        report(progress, "dealing", done, rounds)
        decks = rng.permuted(np.tile(deck, (min(_BATCH, rounds - done), 1)), axis=1)
        hands = decks[:, : HAND_SIZE * (1 + players)].reshape(len(decks), -1, HAND_SIZE)
        own, theirs = banker.set(hands[:, :1], rng), others.set(hands[:, 1:], rng)
        net = (own >= theirs).sum(axis=(1, 2)) - players
        rounds_by_net += np.bincount(net + players, minlength=len(rounds_by_net))

    nets = np.arange(-players, players + 1)
    gains = np.where(nets > 0, nets * float(1 - game.commission), nets)
    shares = rounds_by_net / rounds
    mean = float(shares @ gains)
    second, fourth = (float(shares @ (gains - mean) ** power) for power in (2, 4))
    variance = second * rounds / (rounds - 1)
    edge = _sampled(-mean / players, sqrt(variance / rounds) / players)
    return TableResult(
        players, rounds, seed, edge, _sampled(variance, sqrt(max(fourth - second**2, 0) / rounds))
    )


def _sampled(estimate: float, standard_error: float) -> Sampled:
    margin = _NORMAL_95 * standard_error
    return Sampled(estimate, estimate - margin, estimate + margin)


class _Setter:
    """Sets many hands at once."""

    def __init__(self, game: PaiGowRules, way: Way) -> None:
        hands, kinds = game.labels.settings.hands, len(game.dominoes.copies)
        self._index = np.zeros((kinds,) * HAND_SIZE, dtype=np.intp)
        self._scores = np.stack([game.layout.high, game.layout.low], axis=2).astype(np.int16)
        # A draw at or above a hand's threshold moves on to its next setting.
        self._thresholds = np.ones((len(hands), 2))
        for index in range(len(hands)):
            self._index[*hands.cards(index)] = index
            shares = np.cumsum(np.array(list(way.at_index(index).values())))[:-1]
            self._thresholds[index, : len(shares)] = shares

    def set(self, hands: NDArray[np.uint8], rng: "np.random.Generator") -> NDArray[np.int16]:
        """The scores of the high and low duos, for hands along the last axis."""
        index = self._index[*np.moveaxis(np.sort(hands), -1, 0)]
        choice = (rng.random(index.shape)[..., None] >= self._thresholds[index]).sum(axis=-1)
        scores: NDArray[np.int16] = self._scores[index, choice]
        return scores
