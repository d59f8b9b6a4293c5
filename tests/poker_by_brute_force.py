"""Pai Gow Poker on a small deck, by dealing every opposing hand, with no code of the package."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, groupby

import numpy as np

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


def settings(hand, wheel="second"):
    """For the name of each low that is no foul, the values of its best high and of itself."""
    ranks, suits = zip(*sorted(hand, reverse=True), strict=True)
    found = {}
    # Opposite ends of these lists are each other's complements.
    fives = zip(combinations(ranks, 5), combinations(suits, 5), strict=True)
    for (high, own), low in zip(fives, [*combinations(ranks, 2)][::-1], strict=True):
        suited = len(set(own[high[0] == JOKER[0] :])) == 1
        both = value_of(high, suited, wheel), value_of(low, False, wheel)
        if both[0] > both[1]:
            key = LETTERS[min(low[0], 14)] + LETTERS[low[1]]
            found[key] = max(both, found.get(key, both))
    return found


def subsets(cards, size):
    """Every way to choose some of the cards with these numbers, as a bit for each."""
    return np.array([sum(1 << card for card in some) for some in combinations(cards, size)])


class Deck:
    """Every hand of the top few ranks. Those that differ by a renaming of suits are a class."""

    def __init__(self, ranks):
        cards = [(rank, suit) for suit in range(4) for rank in range(15 - ranks, 15)] + [JOKER]
        # The hands with so many cards of the first two suits make a table, by those and the rest.
        first, rest = range(2 * ranks), range(2 * ranks, len(cards))
        self._halves = [(subsets(first, n), subsets(rest, 7 - n)) for n in range(8)]
        every = np.concatenate([np.add.outer(*halves).ravel() for halves in self._halves])
        suits = np.sort([every >> ranks * suit & (1 << ranks) - 1 for suit in range(4)], axis=0)
        keys = sum(suits[at] << ranks * at for at in range(4)) | every & 1 << 4 * ranks
        masks, self._classes, self.sizes = np.unique(keys, return_inverse=True, return_counts=True)
        self._masks, self._first = masks.tolist(), (1 << 2 * ranks) - 1
        hands = [[card for at, card in enumerate(cards) if own >> at & 1] for own in self._masks]
        self.hands = [" ".join(map(name, hand)) for hand in hands]
        self.settings = list(map(settings, hands))
        values = sorted({v for own in self.settings for both in own.values() for v in both})
        strength = {value: at for at, value in enumerate(values)}
        self._strengths = [
            {low: (strength[a], strength[b]) for low, (a, b) in own.items()}
            for own in self.settings
        ]

    def outcomes(self, ways):
        """For each way, class and low: the opposing hands that it loses to, pushes with and beats.

        A way is a list of `{low: probability}` by class, and whether it takes the ties.
        """
        # Classes that all the ways set to the same strengths are of one sort.
        sorts, alike = defaultdict(list), defaultdict(list)
        for index, own in enumerate(self._strengths):
            plays = (
                (number, own[low][0] + takes_ties, own[low][1] + takes_ties, float(share))
                for number, (way, takes_ties) in enumerate(ways)
                for low, share in way[index].items()
            )
            sorts[tuple(plays)].append(index)
            alike[tuple(own.items())].append(index)
        sort_of = np.zeros(len(self.hands), np.intp)
        for at, classes in enumerate(sorts.values()):
            sort_of[classes] = at
        met = np.zeros((len(self.hands), len(sorts)), np.uint16)
        for index, hands in self._opponents(sort_of):
            met[index] = hands
        found = []
        plays = np.array([(at, *play) for at, own in enumerate(sorts) for play in own])
        for number in range(len(ways)):
            owners, _, highs, lows, shares = plays[plays[:, 1] == number].T
            found.append(tables := [None] * len(self.hands))
            for own, classes in alike.items():
                names, mine = zip(*own, strict=True)
                won = 1 * (np.array(mine)[:, :1] >= highs) + (np.array(mine)[:, 1:] >= lows)
                hands = met[classes][:, owners.astype(int)] * shares
                counts = np.stack([hands @ (won == n).T for n in range(3)], axis=2).tolist()
                for index, table in zip(classes, counts, strict=True):
                    tables[index] = dict(zip(names, table, strict=True))
        return found

    def _opponents(self, sort_of):
        """For one hand of each class, how many hands of each sort can be dealt beside it."""
        sorts, ends = (
            sort_of.max() + 1,
            np.cumsum([len(first) * len(rest) for first, rest in self._halves]),
        )
        tables = np.split(sort_of[self._classes], ends[:-1])
        halves = [self._masks[at] & self._first for at in range(len(self.hands))]
        for half, alike in groupby(np.argsort(halves).tolist(), halves.__getitem__):
            columns = [
                (table.reshape(len(first), -1)[first & half == 0].T.copy(), rest)
                for table, (first, rest) in zip(tables, self._halves, strict=True)
            ]
            for index in alike:
                met = [table[rest & self._masks[index] == 0].ravel() for table, rest in columns]
                yield index, np.bincount(np.concatenate(met), minlength=sorts)

    def total(self, outcomes, way):
        """The deals that a way loses, pushes and wins."""
        played = [
            (size * float(share), *own[low])
            for size, own, shares in zip(self.sizes.tolist(), outcomes, way, strict=True)
            for low, share in shares.items()
        ]
        return np.array(played)[:, 0] @ np.array(played)[:, 1:]

    def best(self, outcomes, payoffs):
        """What the best reply earns over all deals."""
        return self.sizes @ [max(gains(own, payoffs).values()) for own in outcomes]


def gains(outcomes, payoffs):
    """What each low of one class earns over all opposing hands."""
    a, b, c = payoffs
    return {low: a * loss + b * push + c * win for low, (loss, push, win) in outcomes.items()}
