"""Seats, rules, hands and auctions as the `bid` commands print them, in text and in JSON."""

from dataclasses import asdict
from typing import Any

from blockgames import bidding
from blockgames.bidding.documents.wording import spelled_out
from blockgames.bridge import Auction
from blockgames.bridge.cards import SEAT_NAMES, SEATS
from blockgames.cli.console.output import say_table

ALONE = "Every figure is exact, and counts one hand alone, without regard to the other three."


def seat_name(seat: str) -> str:
    """North for N."""
    return SEAT_NAMES[SEATS.index(seat)]


def rule_text(rule: bidding.Rule) -> str:
    """The condition, with what the rule says about its call."""
    force = {None: "", "round": "forcing", "game": "game forcing"}[rule.forcing]
    flags = force, "alert" * rule.alert, "unfinished" * rule.unfinished
    notes = ", ".join(filter(None, [rule.meaning, *flags]))
    return spelled_out(rule.condition) + (f"  [{notes}]" if notes else "")


def place(line: bidding.Line) -> str:
    """Where a rule is written."""
    return f"{line.file}, line {line.line}"


def ranges_text(hands: bidding.HandSet) -> str:
    """The limits of the points and of each suit, as a condition."""
    return ", ".join(
        f"{least}{f'-{most}' * (most > least)} {name}"
        for name, (least, most) in hands.ranges.items()
    )


def auction_json(auction: Auction) -> dict[str, Any]:
    """The keys that give an auction."""
    return {"dealer": auction.dealer, "vulnerable": auction.vulnerable, "auction": auction.calls}


def bid_json(bid: bidding.Bid) -> dict[str, Any]:
    """A call with its rule, or why there is none."""
    return {"call": bid.call} | asdict(bid)


def say_auction(auction: Auction, last: str = "") -> None:
    """The calls in four columns, from the dealer's."""
    calls = [*auction.calls, *filter(None, [last])]
    rows = ([*calls[at : at + 4], "", "", ""][:4] for at in range(0, len(calls), 4))
    say_table([seat_name(auction.seat_of(at)) for at in range(4)], rows, labels=4)
