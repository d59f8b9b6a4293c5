"""What the `es` commands have in common."""

from collections.abc import Iterable
from functools import wraps
from typing import Any

import click

from blockgames import es
from blockgames._support.numbers import decimal
from blockgames.cli.options.flags import Command

LEGEND = "# shaded   x eliminated   o legal move"

normal_option = click.option("--normal", is_flag=True, help="Whoever ends the game wins it.")
threads_option = click.option("--threads", type=int, metavar="N", help="Use at most N threads.")

_MOVES_SHOWN = 12


def game_arguments(command: Command) -> Command:
    """Read A, B and --normal, and pass them on as `game`."""

    @click.argument("a", type=int)
    @click.argument("b", type=int)
    @normal_option
    @wraps(command)
    def with_game(a: int, b: int, normal: bool, **options: object) -> None:
        command(es.Game(a, b, normal=normal), **options)

    return with_game


def game_json(game: es.Game) -> dict[str, Any]:
    """The keys that name a game."""
    return {"a": game.a, "b": game.b, "normal": game.normal}


def moves_text(position: es.Position, cells: Iterable[es.Cell]) -> str:
    """Each cell, with a number that shades it."""
    cells = list(cells)
    shown = [f"{cell} with {decimal(position.number_for(cell))}" for cell in cells[:_MOVES_SHOWN]]
    more = f", and {len(cells) - len(shown):,} more" if len(cells) > len(shown) else ""
    return ", ".join(shown) + more
