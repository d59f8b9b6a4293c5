"""How the `es` commands write games and moves, as text and as JSON."""

from collections.abc import Iterable, Mapping
from typing import Any

from blockgames import es
from blockgames._support.numbers import decimal

LEGEND = "# shaded   x eliminated   o legal move"

_MOVES_SHOWN = 12


def game_json(game: es.Game) -> dict[str, Any]:
    """The JSON keys that name a game."""
    return {"a": game.a, "b": game.b, "normal": game.normal}


def result_json(result: es.SearchResult) -> dict[str, Any]:
    """The JSON keys of a solved game."""
    counts = {"positions": result.positions, "p_positions": result.p_positions}
    return game_json(result.game) | {"winner": result.winner} | counts


def deck_json(result: es.DeckResult) -> dict[str, Any]:
    """The JSON keys of a solved game with a finite deck."""
    found = {"winner": result.winner, "winners": result.winners, "positions": result.positions}
    return game_json(result.game) | {"cards": result.cards, "draw": result.winner is None} | found


def cards_by_outcome(winners: Mapping[int, int | None], mover: int, heading: str) -> list[str]:
    """A line each for the cards that win, draw and lose for the mover, where there are any."""
    outcomes = {"win": mover, "draw": None, "lose": 3 - mover}
    cards = {verb: [str(c) for c in winners if winners[c] == w] for verb, w in outcomes.items()}
    return [f"{heading} that {verb}: {' '.join(some)}" for verb, some in cards.items() if some]


def open_cells(adviser: es.DeckAdviser, position: es.Position) -> tuple[es.Cell, ...]:
    """The cells on the board that one of the cards left would shade."""
    shaded = {position.play(card).cells[-1] for card in adviser.cards_left(position)}
    return tuple(cell for cell in adviser.game.moves(position) if cell in shaded)


def moves_text(position: es.Position, cells: Iterable[es.Cell]) -> str:
    """Each cell, with a number that shades it."""
    cells = list(cells)
    shown = [f"{cell} with {decimal(position.number_for(cell))}" for cell in cells[:_MOVES_SHOWN]]
    more = f", and {len(cells) - len(shown):,} more" if len(cells) > len(shown) else ""
    return ", ".join(shown) + more
