"""`blockgames paigow`."""

import click

from blockgames.cli.paigow import audits, cards, documents, edges, settings, simulation, ways
from blockgames.cli.paigow.arguments import WAYS_HELP


@click.group(epilog=WAYS_HELP)
def paigow() -> None:
    """Pai Gow tiles, as casinos play it.

    Example: blockgames paigow audit foxwoods
    """


paigow.add_command(settings.solve)
paigow.add_command(settings.equilibrium)
paigow.add_command(settings.advise)
paigow.add_command(edges.evaluate)
paigow.add_command(audits.audit)
paigow.add_command(edges.diff)
paigow.add_command(simulation.table)
paigow.add_command(ways.rules)
paigow.add_command(ways.export)
paigow.add_command(cards.card)
paigow.add_command(documents.report)
paigow.add_command(documents.trainer)
