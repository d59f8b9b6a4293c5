"""The arguments and options that several `es` commands take."""

from functools import wraps

import click

from blockgames import es
from blockgames.cli.options.flags import Command

normal_option = click.option("--normal", is_flag=True, help="Whoever ends the game wins it.")
cards_option = click.option(
    "--cards", type=int, metavar="N", help="Play with the cards 1 to N, and allow draws."
)
length_option = click.option(
    "--length", is_flag=True, help="Also find the length of best play, which is slower."
)
threads_option = click.option("--threads", type=int, metavar="N", help="Use at most N threads.")


def game_arguments(command: Command) -> Command:
    """Read A, B and --normal, and pass them on as `game`."""

    @click.argument("a", type=int)
    @click.argument("b", type=int)
    @normal_option
    @wraps(command)
    def with_game(a: int, b: int, normal: bool, **options: object) -> None:
        command(es.Game(a, b, normal=normal), **options)

    return with_game
