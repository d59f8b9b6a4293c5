"""`blockgames paigow-poker`."""

import click

from blockgames.cli.poker import advice, charts, edges, solving
from blockgames.cli.poker.arguments import WAYS_HELP


@click.group("paigow-poker", epilog=WAYS_HELP)
def paigow_poker() -> None:
    """Pai Gow Poker, with every card removed.

    Example: blockgames paigow-poker advise As Kh Ts 9h 8d 6c 5c
    """


paigow_poker.add_command(solving.solve)
paigow_poker.add_command(advice.advise)
paigow_poker.add_command(edges.evaluate)
paigow_poker.add_command(edges.audit)
paigow_poker.add_command(charts.chart)
