"""The deals of an ending that are possible."""

from functools import cached_property

from blockgames import _native
from blockgames.endings.layout import Deal, Layout


class Deals:
    """Each deal with a positive whole weight."""

    def __init__(self, layout: Layout, weights: dict[Deal, int]) -> None:
        self.layout, self.weights, self.total = layout, weights, sum(weights.values())
        self.by_holding: dict[str, int] = {}
        """The weight of each of East's holdings."""
        for deal, weight in weights.items():
            self.by_holding[deal.east] = self.by_holding.get(deal.east, 0) + weight

    @cached_property
    def masks(self) -> list[tuple[int, int, int, int]]:
        """The deals as the Rust core takes them."""
        dummy = self.layout.dummy
        mask = {hand: self.layout.mask(hand) for hand in {dummy}.union(*self.weights)}
        return [(mask[e], mask[s], mask[w], mask[dummy]) for e, s, w in self.weights]

    @cached_property
    def double_dummy(self) -> dict[Deal, list[list[int]]]:
        """Declarer's tricks after each lead and each card of South's, both from the lowest."""
        return dict(zip(self.weights, _native.double_dummy_blocks(self.masks), strict=True))
