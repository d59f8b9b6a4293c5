"""`bid call` and `bid auction`."""

from pathlib import Path

import click

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction, Board, Hand, write_pbn
from blockgames.cli.bid.formatting import SEAT_NAMES, auction_json, bid_json, rule_text
from blockgames.cli.bid.options import board_options, opponents_option, pbn_output, system_argument
from blockgames.cli.console.failures import no_such_option
from blockgames.cli.console.output import say, say_json, say_table, say_written, showing_progress
from blockgames.cli.options.flags import json_option, seed_option
from blockgames.cli.options.paths import protect_inputs

_DEALS_SHOWN = 20


@click.command(context_settings={"ignore_unknown_options": True})  # A void may be a dash.
@system_argument
@click.argument("hand", nargs=-1, required=True)
@click.option(
    "--auction", "calls", default="", metavar="AUCTION", help='The calls so far, such as "1N P".'
)
@board_options
@json_option
def call(
    system: str, hand: tuple[str, ...], calls: str, dealer: str, vulnerable: str, as_json: bool
) -> None:
    """Give the next player's call, and the rule behind it.

    Example: blockgames bid call sayc KJ852.Q4.T96.A73 --auction "1N P"
    """
    if options := [word for word in hand if word.startswith("--")]:
        raise no_such_option(options[0])
    cards, before = Hand(" ".join(hand)), Auction(calls, dealer=dealer, vulnerable=vulnerable)
    bid = bidding.System.load(system).bid(cards, before)
    if as_json:
        say_json({"hand": str(cards), "seat": before.seat} | auction_json(before) | bid_json(bid))
    elif bid.rule is None:
        say(f"Off-system: {bid.off_system}.")
        if len(before) > 1 and "Pass" not in before.calls:
            say("If the opponents passed, write their passes too.")
    else:
        say(
            f"{SEAT_NAMES[before.seat]} calls {bid.call}: {rule_text(bid.rule)}", str(bid.rule.line)
        )


@click.command()
@system_argument
@click.argument("deals", nargs=-1, metavar="[DEAL]...")
@click.option("--count", "-n", type=int, metavar="N", help="Bid N random deals.  [default: 1]")
@seed_option("a new one")
@opponents_option("East-West play the same")
@board_options
@pbn_output
@json_option
def auction(
    system: str,
    deals: tuple[str, ...],
    count: int | None,
    seed: int | None,
    opponents: str | None,
    dealer: str,
    vulnerable: str,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Bid whole deals. A DEAL is four hands as PBN writes them, "N:AQ72.K5.T984.J63 ...".

    Example: blockgames bid auction sayc --opponents silent --seed 1
    """
    if deals and (count, seed) != (None, None):
        raise bg.InputError("--count and --seed are for random deals")
    protect_inputs(outputs, system, opponents)
    north_south = bidding.System.load(system)
    east_west = north_south if opponents is None else bidding.System.load(opponents)
    drawn = None if deals else bidding.deal(count=1 if count is None else count, seed=seed)
    given = deals if all(len(deal.split()) > 1 for deal in deals) else [" ".join(deals)]
    with showing_progress() as progress:
        played = bidding.bid_deals(
            north_south,
            drawn or given,
            opponents=east_west,
            dealer=dealer,
            vulnerable=vulnerable,
            progress=progress,
        )
    for path in outputs:
        write_pbn(path, (Board(one.deal, one.auction) for one in played))
    off_system = sum(one.is_off_system for one in played)
    if as_json:
        boards = [
            {
                "deal": str(one.deal),
                "contract": one.auction.contract,
                "is_off_system": one.is_off_system,
            }
            | auction_json(one.auction)
            for one in played
        ]
        say_json(
            {
                "seed": drawn.seed if drawn else None,
                "boards_off_system": off_system,
                "boards": boards,
            }
        )
        return
    for one in played[: 0 if outputs else _DEALS_SHOWN]:
        _say_deal(one, north_south, east_west)
    if len(played) > 1:
        rest = (
            ""
            if outputs or len(played) <= _DEALS_SHOWN
            else f" The first {_DEALS_SHOWN} are shown."
        )
        say(f"{len(played):,} deals, of which {off_system:,} went off-system.{rest}")
    if drawn:
        say(f"Seed: {drawn.seed}")
    say_written(outputs, alone=len(played) == 1 and not drawn)


def _say_deal(
    played: bidding.BidDeal, north_south: bidding.System, east_west: bidding.System
) -> None:
    hands, calls = dict(zip(SEAT_NAMES, played.deal, strict=True)), played.auction

    def bid(before: Auction) -> bidding.Bid:
        system = north_south if before.seat in "NS" else east_west
        return system.bid(hands[before.seat], before)

    for seat, hand in hands.items():
        say(f"{SEAT_NAMES[seat]:<6}{hand!s:<17}{hand.hcp:>3} hcp")
    say("")
    rules = ((calls.seat_of(at), bid(calls.before(at)).rule) for at in range(len(calls)))
    rows = ([SEAT_NAMES[seat], rule.call, rule_text(rule)] for seat, rule in rules if rule)
    say_table(["Seat", "Call", "Rule"], rows, labels=3)
    if played.is_off_system:
        say("", f"{SEAT_NAMES[calls.seat]} is off-system: {bid(calls).off_system}.", "")
    else:
        say("", f"Contract: {calls.contract}", "")
