"""The payoff block of two hands, and the deal that leads to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from blockgames._support.tables import Table, Tabular
from blockgames.engine.model.nodes import Chance, Node


@dataclass(frozen=True)
class Block(Tabular):
    """The payoffs to the first player when the two players hold given hands."""

    hands: tuple[Any, Any]
    """The first player's hand and the second's."""
    rows: tuple[Any, ...]
    """The first player's actions."""
    columns: tuple[Any, ...]
    """The second player's actions."""
    payoffs: tuple[tuple[Fraction | None, ...], ...]
    """The first player's payoffs, row by row. None marks a reply that a row rules out."""
    deals: int
    """The weight of the block: the number of equally likely deals that give these hands."""
    probability: Fraction
    """The chance of these hands."""

    def _tabulate(self) -> Table:
        rows = ([action, *row] for action, row in zip(self.rows, self.payoffs, strict=True))
        return Table(["", *self.columns], rows, has_index=True)

    def _caption(self) -> str:
        return f"{self.hands[0]} against {self.hands[1]}, chance {self.probability}"


def deal_nodes(
    hands: tuple[Sequence[Any], Sequence[Any]],
    weights: Sequence[Sequence[int]],
    play: Callable[[int, int], Iterable[Node]],
) -> Iterator[Node]:
    """A block game as a tree. Dealing one hand and then the other keeps the fractions short."""

    def deal(names: Sequence[Any], counts: Sequence[int]) -> tuple[list[int], list[Node]]:
        dealt, total = [at for at, count in enumerate(counts) if count], sum(counts)
        chance = Chance([names[at] for at in dealt], [Fraction(counts[at], total) for at in dealt])
        return dealt, [chance] if len(dealt) > 1 else []

    firsts, nodes = deal(hands[0], [sum(row) for row in weights])
    yield from nodes
    for first in firsts:
        seconds, nodes = deal(hands[1], weights[first])
        yield from nodes
        for second in seconds:
            yield from play(first, second)
