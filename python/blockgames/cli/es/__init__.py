"""`blockgames es`."""

import click

from blockgames.cli.es import page, play, positions, search, strategies, tables


@click.group()
def es() -> None:
    """The Erdős–Szekeres permutation game.

    Players take turns to add a number to a sequence, until A of them ascend or B descend. Whoever
    does that loses, or wins with --normal.

    Example: blockgames es solve 6 5
    """


es.add_command(search.solve)
es.add_command(tables.table)
es.add_command(tables.census)
es.add_command(positions.show)
es.add_command(positions.advise)
es.add_command(strategies.strategy)
es.add_command(strategies.prove)
es.add_command(strategies.discover)
es.add_command(play.play)
es.add_command(page.page)
