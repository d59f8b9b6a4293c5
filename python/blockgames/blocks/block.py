"""A hand, and the payoff block of two hands."""

from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import Any


class Hand(tuple[Any, ...]):
    """Cards or tiles held together. It equals the plain tuple of them, and prints as a list."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))


@dataclass(frozen=True)
class Block:
    """The payoffs to the first player when the two players hold given hands."""

    hands: tuple[Any, Any]
    rows: tuple[Any, ...]
    """The first player's actions."""
    columns: tuple[Any, ...]
    """The second player's actions."""
    payoffs: tuple[tuple[Fraction, ...], ...]
    deals: int
    """The weight of the block: the number of equally likely deals that give these hands."""
    probability: Fraction
    """The chance of these hands."""

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{escape(str(column))}</th>" for column in ("", *self.columns))
        body = "".join(
            f"<tr><th>{escape(str(action))}</th>{''.join(f'<td>{p}</td>' for p in row)}</tr>"
            for action, row in zip(self.rows, self.payoffs, strict=True)
        )
        caption = escape(f"{self.hands[0]} against {self.hands[1]}, chance {self.probability}")
        return f"<table><caption>{caption}</caption><tr>{head}</tr>{body}</table>"
