"""`blockgames teamball`."""

import click

from blockgames.cli.teamball import chances, formations, limits


@click.group()
def teamball() -> None:
    """Spread two teams over the sectors of a pitch.

    The ball starts in midfield, and moves a sector at a time until it crosses a goal line. Where
    the teams have strengths a and b, it moves towards B's goal with odds a/b.

    Example: blockgames teamball solve --sectors 5 --players 11 10
    """


teamball.add_command(formations.solve_command)
teamball.add_command(chances.chance_command)
teamball.add_command(limits.region)
