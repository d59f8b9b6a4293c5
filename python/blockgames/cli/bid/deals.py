"""`bid deal`."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

import blockgames as bg
from blockgames import bidding
from blockgames._support.numbers import counted
from blockgames.bridge import Board, pbn_text
from blockgames.cli.bid.formatting import auction_json
from blockgames.cli.bid.options import (
    auction_arguments,
    board_options,
    boards_output,
    opponents_option,
    read_auction,
    write_boards,
)
from blockgames.cli.console.output import say, say_json, say_written, showing_progress
from blockgames.cli.options.flags import json_option, seed_option
from blockgames.cli.options.paths import protect_inputs


@click.command()
@click.argument("system", required=False)
@auction_arguments
@click.option(
    "--north",
    metavar="HOLDING",
    help='North\'s very hand, or a condition such as "15-17 hcp" or "hcp + south.hcp >= 31".',
)
@click.option("--east", metavar="HOLDING", help="What East holds.")
@click.option("--south", metavar="HOLDING", help="What South holds.")
@click.option("--west", metavar="HOLDING", help="What West holds.")
@click.option("--count", "-n", default=1, metavar="N", help="The number of deals.")
@seed_option("a new one")
@opponents_option("East-West play the same")
@board_options
@click.option(
    "--rotate", is_flag=True, help="Give each board the dealer and vulnerability of its number."
)
@boards_output
@json_option
def deal(
    system: str | None,
    calls: str,
    count: int,
    seed: int | None,
    opponents: str | None,
    dealer: str,
    vulnerable: str,
    rotate: bool,
    outputs: tuple[Path, ...],
    as_json: bool,
    **seats: str | None,
) -> None:
    """Deal hands that fit an auction, conditions or known hands.

    The deals are unbiased, and are printed as PBN. With --rotate the auction stays with the side of
    --dealer, and anyone who speaks before that side passes.

    Example: blockgames bid deal sayc "1N P 2C P" --count 8 --seed 1
    """
    protect_inputs(outputs, system, opponents)
    auction = read_auction(calls, dealer, vulnerable)
    if rotate and auction.vulnerable != "None":
        raise bg.InputError("--rotate sets the vulnerability, so --vul cannot")
    with showing_progress() as progress:
        draw: Callable[..., bidding.Boards | bidding.Deals]
        draw = bidding.rotated_boards if rotate else bidding.deal
        drawn = draw(
            system, auction, count=count, seed=seed, opponents=opponents, progress=progress, **seats
        )

    def boards() -> Iterable[Board]:
        return (
            drawn if isinstance(drawn, bidding.Boards) else (Board(one, auction) for one in drawn)
        )

    write_boards(outputs, boards)
    if as_json:
        dealt = {"seed": drawn.seed, "deals": [str(board.deal) for board in boards()]}
        starts = {"boards": [auction_json(board.auction) for board in boards()]} if rotate else {}
        say_json(auction_json(auction) | dealt | starts)
    elif outputs:
        say(f"{counted(len(drawn), 'deal')} from seed {drawn.seed}.")
        say_written(outputs)
    else:
        text = pbn_text(boards())
        click.echo(f"{next(text)}% Seed {drawn.seed}")
        sys.stdout.writelines(text)
