"""`bid deal`."""

import sys
from pathlib import Path

import click

from blockgames import bidding
from blockgames.bridge import Auction, Board, write_pbn
from blockgames.bridge.pbn import pbn_text
from blockgames.cli.bid.shared import auction_json, board_options, east_west_option, seed_option
from blockgames.cli.output import json_option, say, say_json, showing_progress
from blockgames.cli.paths import check_output


def _check(_ctx: object, _param: object, path: Path | None) -> Path | None:
    if path:
        check_output(path, ".pbn")
    return path


pbn_option = click.option(
    "--output", "-o", type=click.Path(path_type=Path), callback=_check, help="Write a .pbn file."
)


@click.command()
@click.argument("system", required=False)
@click.argument("calls", nargs=-1, metavar="[AUCTION]")
@click.option("--north", metavar="CONDITION", help='Such as "15-17 hcp, balanced".')
@click.option("--east", metavar="CONDITION")
@click.option("--south", metavar="CONDITION")
@click.option("--west", metavar="CONDITION")
@click.option("--count", "-n", default=1, metavar="N", help="The number of deals.")
@seed_option
@east_west_option
@board_options
@pbn_option
@json_option
def deal(
    system: str | None,
    calls: tuple[str, ...],
    count: int,
    seed: int | None,
    east_west: str | None,
    dealer: str,
    vulnerable: str,
    output: Path | None,
    as_json: bool,
    **seats: str | None,
) -> None:
    """Deal hands that fit an auction, conditions by seat, or both, as PBN and without bias.

    Example: blockgames bid deal sayc "1N P 2C P" --count 8 --seed 1
    """
    auction = Auction(" ".join(calls), dealer=dealer, vulnerable=vulnerable)
    with showing_progress() as progress:
        deals = bidding.deal(
            system, auction, count=count, seed=seed, east_west=east_west, progress=progress, **seats
        )
    boards = (Board(one, auction) for one in deals)
    if output:
        write_pbn(output, boards)
    if as_json:
        say_json(auction_json(auction) | {"seed": deals.seed, "deals": list(map(str, deals))})
    elif output:
        say(f"Wrote {len(deals):,} deals to {output}, from seed {deals.seed}.")
    else:
        text = pbn_text(boards)
        click.echo(f"{next(text)}% Seed {deals.seed}")
        sys.stdout.writelines(text)
