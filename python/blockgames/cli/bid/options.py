"""The arguments and options that several `bid` commands take."""

import re
import warnings
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path

import click

from blockgames import Notice, bidding
from blockgames.bridge import Auction, Board, write_lin, write_pbn
from blockgames.cli.options.flags import Command, Decorator
from blockgames.cli.options.paths import output_option

system_argument = click.argument("system")
boards_output = output_option("Write the boards as .pbn, or as .lin for BBO.", ".pbn", ".lin")
source_option = click.option(
    "--source", is_flag=True, help="Also quote the rules as they are written."
)
own_option = click.option(
    "--own",
    "own_only",
    is_flag=True,
    help="Leave out the rules of the bundled files that it includes.",
)


def auction_arguments(command: Command) -> Command:
    """Take the auction as arguments, or by `--auction` as `call` does, and pass on `calls`."""

    @click.argument("calls", nargs=-1, metavar="[AUCTION]")
    @click.option("--auction", "named", metavar="AUCTION", help="The same as the argument.")
    @wraps(command)
    def with_calls(calls: tuple[str, ...], named: str | None, **options: object) -> None:
        if calls and named:
            raise click.UsageError("give the auction once")
        command(calls=named or " ".join(calls), **options)

    return with_calls


def read_auction(calls: str, dealer: str = "N", vulnerable: str = "None") -> Auction:
    """An auction as it was typed. In books, `1N-2C` has one side's calls alone, but not here."""
    auction = Auction(calls, dealer=dealer, vulnerable=vulnerable)
    could_be_one_side = len(auction) > 1 and all(call[0].isdigit() for call in auction.calls)
    if could_be_one_side and re.search("[-–]", calls) and "(" not in calls:
        alone = " P ".join(auction.calls)
        doubt = f"{auction.calls[1]} was read as an opponent's call; for one side write {alone} P"
        warnings.warn(doubt, Notice, stacklevel=1)
    return auction


def write_boards(outputs: Iterable[Path], boards: Callable[[], Iterable[Board]]) -> None:
    """Write boards to each file of `boards_output`, in the format of its name."""
    for path in outputs:
        (write_lin if path.suffix.lower() == ".lin" else write_pbn)(path, boards())


def load_opponents(opponents: str | None) -> bidding.System | None:
    """The system that `--opponents` names, if it is given."""
    return None if opponents is None else bidding.System.load(opponents)


def opponents_option(default: str) -> Decorator:
    """The option `--opponents`, which is None unless given. `default` is for its help."""
    text = f"The system that the opponents play.  [default: {default}]"
    return click.option("--opponents", metavar="SYSTEM", help=text)


def depth_option(default: str) -> Decorator:
    """The option `--depth`, which is None unless given. `default` is for its help."""
    text = f"The side's calls to follow, from the opening bid on.  [default: {default}]"
    return click.option("--depth", type=int, metavar="N", help=text)


def board_options(command: Command) -> Command:
    """Add `--dealer` and `--vul` to a command."""
    dealer = click.option("--dealer", default="N", metavar="SEAT", help="Who deals: N, E, S or W.")
    sides = click.option(
        "--vul",
        "vulnerable",
        default="None",
        metavar="SIDE",
        help="Who is vulnerable: None, NS, EW or All.",
    )
    return dealer(sides(command))
