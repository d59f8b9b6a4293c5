"""`bid review`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeAlias

import click

from blockgames import bidding
from blockgames._support.numbers import counted
from blockgames.bridge import Auction
from blockgames.cli.bid.formatting import (
    SEAT_NAMES,
    auction_json,
    bid_json,
    place,
    say_senses,
    senses_for,
    senses_json,
)
from blockgames.cli.bid.options import (
    load_opponents,
    opponents_option,
    source_option,
    system_argument,
)
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import say, say_json, showing_progress
from blockgames.cli.options.flags import all_option, json_option, strict_option
from blockgames.cli.options.paths import PATH

_RULES_SHOWN, _SHOWN_A_RULE, _CALLS_NAMED = 10, 3, 6

_Describe: TypeAlias = Callable[[str, Auction], Sequence[bidding.Sense]]


@click.command()
@system_argument
@click.argument("path", metavar="FILE", type=PATH)
@click.option("--side", metavar="SIDE", help="Review only NS or EW.")
@click.option("--player", metavar="NAME", help="Review only this player and his partner.")
@opponents_option("none, so their calls are natural")
@strict_option
@source_option
@all_option("every departure")
@json_option
def review(
    system: str,
    path: Path,
    side: str | None,
    player: str | None,
    opponents: str | None,
    strict: bool,
    source: bool,
    everything: bool,
    as_json: bool,
) -> None:
    """Show where real auctions left the system.

    FILE is PBN or LIN. Each side is followed as far as its first departure. The departures are
    grouped by the rule that was not followed, the commonest first.

    Example: blockgames bid review sayc evening.pbn --side NS
    """
    own, theirs = bidding.System.load(system), load_opponents(opponents)
    with showing_progress() as progress:
        found = bidding.review(
            own, path, side=side, player=player, opponents=theirs, strict=strict, progress=progress
        )
    departures, describe = found.departures, cache(partial(own.describe, opponents=theirs))
    if as_json:
        listed = [_departure_json(departure, describe) for departure in departures]
        say_json(vars(found) | {"departures": listed, "by_rule": _groups_json(found)})
        return
    say(
        f"{len(departures):,} of {counted(found.auctions, 'auction')} left the system, "
        "a side at a time.",
        f"Calls that agreed with it until then: {found.calls_agreed:,}.",
    )
    if found.calls_unjudged:
        say(f"Calls with an unknown hand or an unfinished rule: {found.calls_unjudged:,}.")
    groups, unsaid = list(found.by_rule.values()), len(departures)
    for group in groups[: None if everything else _RULES_SHOWN]:
        _say_group(group, describe, None if everything else _SHOWN_A_RULE, source=source)
        unsaid -= len(group)
    if unsaid:
        say("", f"and {unsaid:,} more from other rules; --all lists them.")
    say_next("practise the system", "bid quiz", system)


def _say_group(
    group: Sequence[bidding.Departure], describe: _Describe, most: int | None, *, source: bool
) -> None:
    say("")
    times = counted(len(group), "time")
    [(usual, _)] = Counter((one.auction.numbers, one.bid.call) for one in group).most_common(1)
    typical = next(one for one in group if (one.auction.numbers, one.bid.call) == usual)
    heading = _expected(typical, describe)[:1]
    if rule := typical.bid.rule:
        say_senses(f"{times}, the system calls {rule.call}: ", heading, source=False)
        made = Counter(departure.call for departure in group).most_common()
        instead = ", ".join(f"{call} ({count})" for call, count in made[: most and _CALLS_NAMED])
        instead += " and others" * bool(most and len(made) > _CALLS_NAMED)
        say(f"  {rule.line if source else place(rule.line)}", f"  Called instead: {instead}")
    else:
        say(f"{times}, no rule fits or the hand is not known")
    for departure in group[:most]:
        _say_departure(departure, describe, heading, source=source)
    if most and len(group) > most:
        say(f"  and {len(group) - most:,} more; --all lists them.")


def _say_departure(
    departure: bidding.Departure,
    describe: _Describe,
    heading: Sequence[bidding.Sense],
    *,
    source: bool,
) -> None:
    auction, call, rule = departure.auction, departure.call, departure.bid.rule
    board = f"Board {departure.board}, line" if departure.board else "Line"
    holding = f" with {departure.hand}" if departure.hand else ""
    when = f"after {auction}" if len(auction) else "as dealer"
    say(f"  {board} {departure.line}: {when}, {SEAT_NAMES[auction.seat]} called {call}{holding}")
    if rule and (expected := _expected(departure, describe)[:1]) != heading:
        say_senses(f"    Here the system calls {rule.call}: ", expected, source=False)
    elif not rule and departure.hand:
        say(f"    Off-system: {departure.bid.off_system}")
    if shows := describe(call, auction):
        say_senses(f"    {call} would show: ", shows, source=source)
    else:
        say(f"    The system has no {call} there.")


def _expected(departure: bidding.Departure, describe: _Describe) -> list[bidding.Sense]:
    """The meanings of the call that the system makes, from the one that the hand has."""
    rule = departure.bid.rule
    return senses_for(rule, describe(rule.call, departure.auction)) if rule else []


def _groups_json(found: bidding.Review) -> list[dict[str, Any]]:
    places = {id(departure): at for at, departure in enumerate(found.departures)}
    return [
        {"line": line and asdict(line), "departures": [places[id(one)] for one in group]}
        for line, group in found.by_rule.items()
    ]


def _departure_json(departure: bidding.Departure, describe: _Describe) -> dict[str, Any]:
    return (
        {"line": departure.line, "board": departure.board}
        | auction_json(departure.auction)
        | {"seat": departure.auction.seat, "hand": departure.hand and str(departure.hand)}
        | {"call": departure.call, "shows": list(map(asdict, departure.shows))}
        | {"senses": senses_json(describe(departure.call, departure.auction))}
        | {"bid": bid_json(departure.bid) | {"senses": senses_json(_expected(departure, describe))}}
    )
