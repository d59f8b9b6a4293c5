"""`bid call` and `bid auction`."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from textwrap import wrap

import click

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction, Board, Hand
from blockgames.cli.bid.formatting import (
    SEAT_NAMES,
    auction_json,
    bid_json,
    say_senses,
    sense_text,
    senses_for,
    senses_json,
)
from blockgames.cli.bid.options import (
    board_options,
    boards_output,
    load_opponents,
    opponents_option,
    read_auction,
    source_option,
    system_argument,
    write_boards,
)
from blockgames.cli.console.failures import no_such_option
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import say, say_json, say_table, say_written, showing_progress
from blockgames.cli.options.flags import json_option, seed_option
from blockgames.cli.options.paths import protect_inputs

_DEALS_SHOWN, _WIDTH = 20, 84


@click.command(context_settings={"ignore_unknown_options": True})  # A void may be a dash.
@system_argument
@click.argument("hand", nargs=-1, required=True)
@click.option(
    "--auction", "calls", default="", metavar="AUCTION", help='The calls so far, such as "1N P".'
)
@opponents_option("none, so their calls are natural")
@board_options
@source_option
@json_option
def call(
    system: str,
    hand: tuple[str, ...],
    calls: str,
    opponents: str | None,
    dealer: str,
    vulnerable: str,
    source: bool,
    as_json: bool,
) -> None:
    """Give the next player's call, and what it shows.

    Example: blockgames bid call sayc KJ852.Q4.T96.A73 --auction "1N P"
    """
    if options := [word for word in hand if word.startswith("--")]:
        raise no_such_option(options[0])
    cards, before = Hand(" ".join(hand)), read_auction(calls, dealer, vulnerable)
    own, theirs = bidding.System.load(system), load_opponents(opponents)
    bid, senses = _bid(own, theirs, cards, before)
    if as_json:
        given = {"hand": str(cards), "seat": before.seat} | auction_json(before)
        say_json(given | bid_json(bid) | {"senses": senses_json(senses)})
        return
    if bid.rule is None:
        say(f"Off-system: {bid.off_system}.")
        if len(before) > 1 and "Pass" not in before.calls:
            say("If the opponents passed, write their passes too.")
    else:
        say_senses(f"{SEAT_NAMES[before.seat]} calls {bid.call}: ", senses, source=source)
    for caveat in _caveats(own, theirs, cards, before, bid):
        say(caveat)
    after = before.then(bid.call) if bid.call else before
    say_next("see what each player has shown", "bid explain", system, str(after))


def _caveats(
    system: bidding.System,
    opponents: bidding.System | None,
    hand: Hand,
    before: Auction,
    bid: bidding.Bid,
) -> Iterator[str]:
    """Why the answer may not be the partnership's: a wrong seat, or a rule that is only a draft."""
    for turn in range(len(before) % 4, len(before), 4):
        own = system.bid(hand, before.before(turn), opponents=opponents).call
        if own not in (None, before.calls[turn]):
            yield f"With this hand the system would have called {own}, not {before.calls[turn]}."
            break
    rules = system.rules(before, opponents=opponents) if bid.rule else ()
    earlier = takewhile(lambda rule: rule != bid.rule, rules)
    if drafts := " ".join(dict.fromkeys(rule.call for rule in earlier if rule.unfinished)):
        yield f"Unfinished rules bid no hand, and these come first: {drafts}."


def _bid(
    system: bidding.System, opponents: bidding.System | None, hand: Hand, before: Auction
) -> tuple[bidding.Bid, list[bidding.Sense]]:
    """A hand's call with its meanings, from the one that the hand has."""
    bid = system.bid(hand, before, opponents=opponents)
    if bid.rule is None:
        return bid, []
    return bid, senses_for(bid.rule, system.describe(bid.rule.call, before, opponents=opponents))


@click.command()
@system_argument
@click.argument("deals", nargs=-1, metavar="[DEAL]...")
@click.option("--count", "-n", type=int, metavar="N", help="Bid N random deals.  [default: 1]")
@seed_option("a new one")
@opponents_option("East-West play the same")
@board_options
@boards_output
@source_option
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
    source: bool,
    as_json: bool,
) -> None:
    """Bid whole deals. A DEAL is four hands as PBN writes them, "N:AQ72.K5.T984.J63 ...".

    Example: blockgames bid auction sayc --opponents silent --seed 1
    """
    if deals and (count, seed) != (None, None):
        raise bg.InputError("--count and --seed are for random deals")
    protect_inputs(outputs, system, opponents)
    north_south = bidding.System.load(system)
    east_west = load_opponents(opponents) or north_south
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
    write_boards(outputs, lambda: (Board(one.deal, one.auction) for one in played))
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
        _say_deal(one, (north_south, east_west), source=source)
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
    say_next("practise the system", "bid quiz", system)


def _say_deal(
    played: bidding.BidDeal, sides: tuple[bidding.System, bidding.System], *, source: bool
) -> None:
    hands, calls = dict(zip(SEAT_NAMES, played.deal, strict=True)), played.auction

    def bid(before: Auction) -> tuple[bidding.Bid, list[bidding.Sense]]:
        own, theirs = sides if before.seat in "NS" else sides[::-1]
        return _bid(own, theirs, hands[before.seat], before)

    for seat, hand in hands.items():
        say(f"{SEAT_NAMES[seat]:<6}{hand!s:<17}{hand.hcp:>3} hcp")
    say("")
    rows = []
    for at, call in enumerate(calls.calls):
        made, (sense, *_) = bid(calls.before(at))
        first, *more = wrap(sense_text(sense), _WIDTH)
        rows += [[SEAT_NAMES[calls.seat_of(at)], call, first], *(["", "", line] for line in more)]
        rows += [["", "", str(made.rule.line)]] if source and made.rule else []
    say_table(["Seat", "Call", "Shows"], rows, labels=3)
    if played.is_off_system:
        say("", f"{SEAT_NAMES[calls.seat]} is off-system: {bid(calls)[0].off_system}.", "")
    else:
        say("", f"Contract: {calls.contract}", "")
