"""`bid deal`."""

import sys
from pathlib import Path

import click

from blockgames import bidding
from blockgames._support.numbers import counted
from blockgames.bridge import Auction, Board, pbn_text, write_pbn
from blockgames.cli.bid.formatting import auction_json
from blockgames.cli.bid.options import board_options, opponents_option, pbn_output
from blockgames.cli.console.output import say, say_json, say_written, showing_progress
from blockgames.cli.options.flags import json_option, seed_option
from blockgames.cli.options.paths import protect_inputs


@click.command()
@click.argument("system", required=False)
@click.argument("calls", nargs=-1, metavar="[AUCTION]")
@click.option("--north", metavar="CONDITION", help='What North holds, such as "15-17 hcp".')
@click.option("--east", metavar="CONDITION", help="What East holds.")
@click.option("--south", metavar="CONDITION", help="What South holds.")
@click.option("--west", metavar="CONDITION", help="What West holds.")
@click.option("--count", "-n", default=1, metavar="N", help="The number of deals.")
@seed_option("a new one")
@opponents_option("East-West play the same")
@board_options
@pbn_output
@json_option
def deal(
    system: str | None,
    calls: tuple[str, ...],
    count: int,
    seed: int | None,
    opponents: str | None,
    dealer: str,
    vulnerable: str,
    outputs: tuple[Path, ...],
    as_json: bool,
    **seats: str | None,
) -> None:
    """Deal hands that fit an auction or conditions.

    The deals are unbiased, and are printed as PBN.

    Example: blockgames bid deal sayc "1N P 2C P" --count 8 --seed 1
    """
    protect_inputs(outputs, system, opponents)
    auction = Auction(" ".join(calls), dealer=dealer, vulnerable=vulnerable)
    with showing_progress() as progress:
        deals = bidding.deal(
            system, auction, count=count, seed=seed, opponents=opponents, progress=progress, **seats
        )
    for path in outputs:
        write_pbn(path, (Board(one, auction) for one in deals))
    if as_json:
        say_json(auction_json(auction) | {"seed": deals.seed, "deals": list(map(str, deals))})
    elif outputs:
        say(f"{counted(len(deals), 'deal')} from seed {deals.seed}.")
        say_written(outputs)
    else:
        text = pbn_text(Board(one, auction) for one in deals)
        click.echo(f"{next(text)}% Seed {deals.seed}")
        sys.stdout.writelines(text)
