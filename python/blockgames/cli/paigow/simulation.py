"""`paigow table`."""

from dataclasses import asdict, astuple

import click

import blockgames as bg
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import say, say_json, showing_progress
from blockgames.cli.options.flags import json_option, seed_option
from blockgames.cli.options.ways import GivenWay
from blockgames.cli.paigow.arguments import WAY, WAYS_HELP, say_caveat, with_game
from blockgames.cli.tiles import game_json


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WAY, default="foxwoods")
@click.option("--against", type=WAY, default="foxwoods", help="The players' way.")
@click.option("--players", default=7, metavar="N", help="From 1 to 7, each betting 1.")
@click.option("--rounds", default=1_000_000, metavar="N", help="The rounds to deal.")
@seed_option("0")
@with_game(seated=False)
@json_option
def table(
    game: bg.PaiGow,
    way: GivenWay,
    against: GivenWay,
    players: int,
    rounds: int,
    seed: int | None,
    as_json: bool,
) -> None:
    """Simulate the banker against a table of players.

    WAY is the banker's, by default foxwoods. He pays commission on his net win in each round.

    Example: blockgames paigow table equilibrium --players 6
    """
    with showing_progress() as progress:
        result = game.table(
            way, against=against, players=players, rounds=rounds, seed=seed or 0, progress=progress
        )
    if as_json:
        ways = {"way": str(way), "against": str(against)}
        say_json({"game": game_json(game), **ways, **asdict(result)})
        return
    edge = "{:.3%} ({:.3%} to {:.3%})".format(*astuple(result.edge))
    variance = "{:.4f} ({:.4f} to {:.4f})".format(*astuple(result.variance))
    say(
        f"House edge against the banker, per unit bet: {edge}",
        f"Variance of his result in a round: {variance}",
        "",
        f"{game.title} on the banker's net win",
        f"The banker plays {way}, against {players} playing {against} and betting 1.",
        f"Sampled from {rounds:,} rounds with seed {result.seed}; the intervals are 95%.",
    )
    say_caveat(way, against)
    ways_given = way, "--against", against, "--seat", "banker"
    say_next("find the exact edge against one player", "paigow evaluate", *ways_given)
