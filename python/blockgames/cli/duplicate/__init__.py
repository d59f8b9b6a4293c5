"""`blockgames duplicate`."""

import click

from blockgames.cli.duplicate import schedules, skills


@click.group()
def duplicate() -> None:
    """Duplicate tournaments: skill apart from luck.

    Example: blockgames duplicate design howell --tables 4
    """


duplicate.add_command(skills.fit)
duplicate.add_command(schedules.design)
