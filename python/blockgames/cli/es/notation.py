"""How the `es` commands write games and moves, as text and as JSON."""

from collections.abc import Iterable
from typing import Any

from blockgames import es
from blockgames._support.numbers import decimal

LEGEND = "# shaded   x eliminated   o legal move"

_MOVES_SHOWN = 12


def game_json(game: es.Game) -> dict[str, Any]:
    """The JSON keys that name a game."""
    return {"a": game.a, "b": game.b, "normal": game.normal}


def moves_text(position: es.Position, cells: Iterable[es.Cell]) -> str:
    """Each cell, with a number that shades it."""
    cells = list(cells)
    shown = [f"{cell} with {decimal(position.number_for(cell))}" for cell in cells[:_MOVES_SHOWN]]
    more = f", and {len(cells) - len(shown):,} more" if len(cells) > len(shown) else ""
    return ", ".join(shown) + more
