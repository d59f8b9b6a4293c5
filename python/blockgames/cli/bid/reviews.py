"""`bid review`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from blockgames import bidding
from blockgames._support.numbers import counted
from blockgames.cli.bid.formatting import SEAT_NAMES, auction_json, bid_json, rule_text
from blockgames.cli.bid.options import system_argument
from blockgames.cli.console.output import say, say_json, showing_progress
from blockgames.cli.options.flags import all_option, json_option, strict_option
from blockgames.cli.options.paths import PATH

_DEPARTURES_SHOWN = 20


@click.command()
@system_argument
@click.argument("path", metavar="FILE", type=PATH)
@click.option("--side", metavar="SIDE", help="Review only NS or EW.")
@click.option("--player", metavar="NAME", help="Review only this player and his partner.")
@strict_option
@all_option("every departure")
@json_option
def review(
    system: str,
    path: Path,
    side: str | None,
    player: str | None,
    strict: bool,
    everything: bool,
    as_json: bool,
) -> None:
    """Show where real auctions left the system.

    FILE is PBN or LIN. Each side is followed as far as its first departure.

    Example: blockgames bid review sayc evening.pbn --side NS
    """
    with showing_progress() as progress:
        found = bidding.review(
            system, path, side=side, player=player, strict=strict, progress=progress
        )
    departures = found.departures
    if as_json:
        say_json(vars(found) | {"departures": list(map(_departure_json, departures))})
        return
    shown = departures[: None if everything else _DEPARTURES_SHOWN]
    for departure in shown:
        _say_departure(departure)
    if len(departures) > len(shown):
        say(f"and {len(departures) - len(shown):,} more; --all lists them.", "")
    say(
        f"{len(departures):,} of {counted(found.auctions, 'auction')} left the system, "
        "a side at a time.",
        f"Calls that agreed with it until then: {found.calls_agreed:,}.",
    )
    if found.calls_unjudged:
        say(f"Calls with an unknown hand or an unfinished rule: {found.calls_unjudged:,}.")


def _say_departure(departure: bidding.Departure) -> None:
    auction, call, rule = departure.auction, departure.call, departure.bid.rule
    board = f"Board {departure.board}, line" if departure.board else "Line"
    holding = f" with {departure.hand}" if departure.hand else ""
    when = f"after {auction}" if len(auction) else "as dealer"
    say(f"{board} {departure.line}: {when}, {SEAT_NAMES[auction.seat]} called {call}{holding}")
    if rule:
        say(f"  The system calls {rule.call}: {rule_text(rule)}")
    elif departure.hand:
        say(f"  Off-system: {departure.bid.off_system}")
    meanings = [f"  {call} would be: {rule_text(rule)}" for rule in departure.shows]
    say(*meanings or [f"  It has no {call} there."], "")


def _departure_json(departure: bidding.Departure) -> dict[str, Any]:
    return (
        {"line": departure.line, "board": departure.board}
        | auction_json(departure.auction)
        | {"seat": departure.auction.seat, "hand": departure.hand and str(departure.hand)}
        | {"call": departure.call, "shows": list(map(asdict, departure.shows))}
        | {"bid": bid_json(departure.bid)}
    )
