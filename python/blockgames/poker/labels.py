"""The names of classes of hands, and of their settings."""

from functools import cached_property
from itertools import combinations
from weakref import WeakValueDictionary

from blockgames._native import PokerDeck
from blockgames.engine.model.arrays import Indices
from blockgames.games.hands import Hand
from blockgames.poker.cards import LOW_SIZE, LOWS, named, read_hand
from blockgames.poker.holdings import Holdings


class PokerLabels:
    """A class is named by one of its hands and found by any. A setting is named by its low."""

    def __init__(self, ranks: int, *, wheel_is_second: bool) -> None:
        self.ranks = ranks
        self.deck = PokerDeck(ranks, wheel_is_second)
        self._latest_way: dict[str, Indices] = {}

    @cached_property
    def holdings(self) -> Holdings:
        return Holdings(self.deck)

    def house_way(self, name: str) -> Indices:
        """The sequences of a built-in way. The latest is kept, since both seats often play it."""
        if name not in self._latest_way:
            self._latest_way = {name: self.deck.house_way(name)}
        return self._latest_way[name]

    def __len__(self) -> int:
        return self.deck.classes

    def information_set(self, index: int) -> Hand:
        return named(self.deck.cards(index))

    def actions(self, index: int) -> list[str]:
        own = self.holdings.settings_of(self.holdings.of_class(index))
        return [LOWS[low] for low in self.holdings.lows[own].tolist()]

    def find(self, information_set: object) -> int:
        return self.deck.find(read_hand(information_set, self.ranks))

    def settings(self, cards: list[int]) -> dict[str, list[int]]:
        """For each low of a hand that is no foul, from the best, its best high and then the low."""
        orders = [
            [*(card for card in cards if card not in low), *low]
            for low in combinations(cards, LOW_SIZE)
        ]
        ranked = sorted((self.deck.rank(order), order) for order in orders)
        best = {low: order for (_, low, is_fouled), order in ranked if not is_fouled}
        return {LOWS[low]: best[low] for low in sorted(best, reverse=True)}


_IN_USE: WeakValueDictionary[tuple[int, bool], PokerLabels] = WeakValueDictionary()


def labels_of(ranks: int, *, wheel_is_second: bool) -> PokerLabels:
    """The labels of a deck. They are large, so its games share them for as long as any lives."""
    if (labels := _IN_USE.get((ranks, wheel_is_second))) is None:
        labels = _IN_USE[ranks, wheel_is_second] = PokerLabels(
            ranks, wheel_is_second=wheel_is_second
        )
    return labels
