"""Pai Gow Poker on a small deck, by dealing every opposing hand. It imports nothing of blockgames."""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
from scipy import sparse

LETTERS = dict(zip(range(2, 15), "23456789TJQKA", strict=True))
JOKER = (15, None)
NO_PAIR, PAIR, TWO_PAIRS, TRIPLE, STRAIGHT, FLUSH, FULL, FOUR, STRAIGHT_FLUSH, FIVE = range(10)
BY_REPEATS = {(5,): FIVE, (4, 1): FOUR, (3, 2): FULL, (3, 1, 1): TRIPLE, (2, 2, 1): TWO_PAIRS}


def name(card):
    return "Joker" if card == JOKER else LETTERS[card[0]] + "cdhs"[card[1]]


def plain_value(ranks, suited, wheel):
    counts = Counter(ranks)
    order = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if len(order) < len(ranks):
        return (BY_REPEATS.get(tuple(counts[rank] for rank in order), PAIR), *order)
    if order == [14, 5, 4, 3, 2]:
        return (STRAIGHT_FLUSH if suited else STRAIGHT, 13.5 if wheel == "second" else 5)
    if len(order) == 5 and order[0] - order[4] == 4:
        return (STRAIGHT_FLUSH if suited else STRAIGHT, order[0])
    return (FLUSH if suited else NO_PAIR, *order)


@cache
def value_of(ranks, suited, wheel):
    """The joker is an ace, or any card that makes a straight or a flush."""
    if JOKER[0] not in ranks:
        return plain_value(ranks, suited, wheel)
    others = [rank for rank in ranks if rank != JOKER[0]]
    wild = [plain_value([*others, rank], suited, wheel) for rank in LETTERS]
    made = [value for value in wild if value[0] in (STRAIGHT, FLUSH, STRAIGHT_FLUSH)]
    return max([plain_value([*others, 14], False, wheel), *made])


def value(cards, wheel="second"):
    suited = len(cards) == 5 and len({suit for _, suit in cards} - {None}) == 1
    return value_of(tuple(sorted(rank for rank, _ in cards)), suited, wheel)


def settings(hand, wheel="second"):
    """For the name of each low that is no foul, the values of its best high and of itself."""
    found = {}
    for low in combinations(sorted(hand, reverse=True), 2):
        both = value([card for card in hand if card not in low], wheel), value(low)
        if both[0] > both[1]:
            key = "".join(LETTERS[min(rank, 14)] for rank, _ in low)
            found[key] = max(both, found.get(key, both))
    return found


def subsets(cards, size):
    """Every way to choose some of so many cards, as a bit for each."""
    chosen = np.zeros(1, np.int64), *[np.zeros(0, np.int64)] * size
    for card in range(cards):
        chosen = chosen[0], *map(np.append, chosen[1:], (less | 1 << card for less in chosen))
    return chosen[-1]


class Deck:
    """Every hand of the top few ranks. Hands that differ only by a renaming of suits are a class."""

    def __init__(self, ranks):
        self.cards = [(rank, suit) for suit in range(4) for rank in range(15 - ranks, 15)] + [JOKER]
        every = subsets(len(self.cards), 7)
        suits = np.sort([every >> ranks * suit & (1 << ranks) - 1 for suit in range(4)], axis=0)
        keys = sum(suits[at] << ranks * at for at in range(4)) | every & 1 << 4 * ranks
        self.masks, classes, self.sizes = np.unique(keys, return_inverse=True, return_counts=True)
        self.class_of = np.zeros(1 << len(self.cards), np.uint16)
        self.class_of[every] = classes
        hands = [[c for at, c in enumerate(self.cards) if m >> at & 1] for m in self.masks.tolist()]
        self.hands = [" ".join(map(name, hand)) for hand in hands]
        self.settings = list(map(settings, hands))
        values = sorted({v for own in self.settings for both in own.values() for v in both})
        self.strength = {value: at for at, value in enumerate(values)}

    def outcomes(self, ways):
        """For each way, class and low: the opposing hands that it loses to, pushes with and beats.

        A way is a list of `{low: probability}` by class, and whether it takes the ties.
        """
        weights, columns = {}, {}
        for number, (way, takes_ties) in enumerate(ways):
            for index, shares in enumerate(way):
                for low, share in shares.items():
                    needed = (self.strength[v] + takes_ties for v in self.settings[index][low])
                    column = columns.setdefault((number, *needed), len(columns))
                    weights[column, index] = float(share)
        spread = sparse.csr_array((list(weights.values()), tuple(zip(*weights, strict=True))))
        numbers, highs, lows = np.array(list(columns)).T
        found = [[] for _ in ways]
        for own, met in zip(self.settings, self._opponents(), strict=True):
            [seen] = (hands := spread @ met).nonzero()
            mine = np.array([[self.strength[v] for v in both] for both in own.values()])
            won = 1 * (mine[:, :1] >= highs[seen]) + (mine[:, 1:] >= lows[seen])
            cells = won + 3 * (numbers[seen] * len(own) + np.arange(len(own))[:, None])
            counts = np.bincount(
                cells.ravel(), np.tile(hands[seen], len(own)), 3 * len(own) * len(ways)
            )
            for listed, table in zip(found, counts.reshape(len(ways), -1, 3), strict=True):
                listed.append(dict(zip(own, table, strict=True)))
        return found

    def _opponents(self):
        """For one hand of each class, how many hands of each class can be dealt beside it."""
        left = len(self.cards) - 7
        front, back = np.divmod(subsets(left, 7), 1 << left // 2)
        bits = np.arange(1 << left // 2)[:, None] >> np.arange(left // 2) & 1
        for mask in self.masks.tolist():
            free = np.array([1 << at for at in range(len(self.cards)) if not mask >> at & 1])
            hands = (bits @ free[: left // 2])[back] | (bits @ free[left // 2 :])[front]
            yield np.bincount(self.class_of[hands], minlength=len(self.masks))

    def total(self, outcomes, way):
        """The deals that a way loses, pushes and wins."""
        each = zip(self.sizes, outcomes, way, strict=True)
        return sum(n * float(p) * own[low] for n, own, shares in each for low, p in shares.items())

    def best(self, outcomes, payoffs):
        """What the best reply earns over all deals."""
        return self.sizes @ [(np.array([*own.values()]) @ payoffs).max() for own in outcomes]
