"""`bid count` and `bid explain`."""

from dataclasses import asdict
from math import comb
from typing import Any

import click

from blockgames import bidding
from blockgames.cli.bid.formatting import (
    SEAT_NAMES,
    auction_json,
    ranges_text,
    say_senses,
    senses_json,
)
from blockgames.cli.bid.options import (
    auction_arguments,
    board_options,
    opponents_option,
    read_auction,
    source_option,
    system_argument,
)
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import percent, say, say_json, say_table
from blockgames.cli.options.flags import json_option

_ALL_HANDS = comb(52, 13)
_ALONE = "Every figure is exact, and counts one hand alone, without regard to the other three."


@click.command()
@click.argument("condition", nargs=-1, required=True)
@click.option("--system", metavar="SYSTEM", help="Let the condition use this system's names.")
@json_option
def count(condition: tuple[str, ...], system: str | None, as_json: bool) -> None:
    """Count the hands that meet a condition, exactly.

    Example: blockgames bid count "15-17 hcp, shape(4333, 4432, 5332)"
    """
    find = bidding.System.load(system).hands if system else bidding.hands
    hands = find(" ".join(condition))
    if as_json:
        say_json(_hands_json(hands) | {"total": _ALL_HANDS, "share": hands.share})
        return
    say(f"{hands.count:,} of {_ALL_HANDS:,} hands, exactly")
    if hands.count:
        say(f"{float(100 * hands.share):.6g}%, or one in {float(1 / hands.share):,.2f}")
        say(f"In words: {hands.describe()}", f"Limits: {ranges_text(hands)}")
        say_next("deal some", "bid deal", *filter(None, [system]), "--north", " ".join(condition))


def _hands_json(hands: bidding.HandSet) -> dict[str, Any]:
    return {"hands": hands.count, "ranges": hands.ranges, "words": hands.describe()}


@click.command()
@system_argument
@auction_arguments
@opponents_option("East-West play the same")
@board_options
@source_option
@json_option
def explain(
    system: str,
    calls: str,
    opponents: str | None,
    dealer: str,
    vulnerable: str,
    source: bool,
    as_json: bool,
) -> None:
    """Say what each player has shown and denied.

    It also gives how often each call comes next.

    Example: blockgames bid explain sayc "1H P 1S P"
    """
    auction = read_auction(calls, dealer, vulnerable)
    found = bidding.explain(system, auction, opponents=opponents)
    if as_json:
        say_json(
            auction_json(auction)
            | {"meanings": list(map(_meaning_json, found.meanings))}
            | {"shown": {seat: h and _hands_json(h) for seat, h in found.shown.items()}}
            | {
                "next_calls": list(map(_next_call_json, found.next_calls)),
                "off_system": found.off_system,
            }
        )
        return
    for meaning in found.meanings:
        _say_meaning(meaning, source=source)
    if rows := [
        [SEAT_NAMES[s], ranges_text(h) if source else h.describe(), f"{h.count:,}"]
        for s, h in found.shown.items()
        if h
    ]:
        say("")
        say_table(["Seat", "Has shown", "Hands"], rows, labels=2)
        say("")
    if found.off_system:
        say(f"{SEAT_NAMES[auction.seat]} is off-system: {found.off_system}.")
    elif auction.is_over:
        say(f"Contract: {auction.contract}")
    else:
        say_table(
            [f"{SEAT_NAMES[auction.seat]} calls", "Hands", "Share"],
            ([n.call or "off-system", f"{n.count:,}", percent(n.share)] for n in found.next_calls),
        )
    say("", _ALONE)
    sides = found.meanings[::2], found.meanings[1::2]
    if all(all(m.senses for m in own) or all(m.call == "Pass" for m in own) for own in sides):
        say_next("deal hands that bid so", "bid deal", system, str(auction))
    else:
        say_next("list what the system lacks", "bid check", system)


def _meaning_json(meaning: bidding.Meaning) -> dict[str, Any]:
    rules, denies = ([*map(asdict, own)] for own in (meaning.rules, meaning.denies))
    shown = meaning.hands and _hands_json(meaning.hands)
    return {
        "seat": meaning.seat,
        "call": meaning.call,
        "rules": rules,
        "denies": denies,
        "shown": shown,
        "senses": senses_json(meaning.senses),
    }


def _next_call_json(following: bidding.NextCall) -> dict[str, Any]:
    rules = [*map(asdict, following.rules)]
    return {
        "call": following.call,
        "rules": rules,
        "hands": following.count,
        "share": following.share,
    }


def _say_meaning(meaning: bidding.Meaning, *, source: bool) -> None:
    heading = f"{SEAT_NAMES[meaning.seat]:<6}{meaning.call:<5}"
    say_senses(heading, meaning.senses, source=source)
    if not meaning.senses:
        say(f"{heading}off-system, so nothing is known")
    elif source and not all(rule.condition in ("else", "any") for rule in meaning.rules):
        for rule in meaning.denies:
            say(f"{' ' * len(heading)}but not {rule.call}: {rule.condition}")
    elif source and meaning.denies:
        others = dict.fromkeys(rule.call for rule in meaning.denies)
        say(f"{' ' * len(heading)}no hand for {' '.join(others)}")
