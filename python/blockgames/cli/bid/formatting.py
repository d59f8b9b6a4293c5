"""Seats, rules, hands and auctions as the `bid` commands print them, in text and in JSON."""

from dataclasses import asdict
from typing import Any

from blockgames import bidding
from blockgames.bridge import Auction
from blockgames.cli.console.output import say_table

SEAT_NAMES = {"N": "North", "E": "East", "S": "South", "W": "West"}


def rule_text(rule: bidding.Rule) -> str:
    """A rule's condition, followed by what the rule says about its call."""
    force = {None: "", "round": "forcing", "game": "game forcing"}[rule.forcing]
    flags = force, "alert" * rule.alert, "unfinished" * rule.unfinished
    notes = ", ".join(filter(None, [rule.meaning, *flags]))
    return rule.readable_condition + (f"  [{notes}]" if notes else "")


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
    """The JSON keys of an auction: its dealer, its vulnerability and its calls."""
    return {"dealer": auction.dealer, "vulnerable": auction.vulnerable, "auction": auction.calls}


def bid_json(bid: bidding.Bid) -> dict[str, Any]:
    """The JSON keys of a bid: the call with its rule, or why there is none."""
    return {"call": bid.call} | asdict(bid)


def say_auction(auction: Auction, last: str = "") -> None:
    """Print an auction in four columns from the dealer's, with `last` after its calls."""
    calls = [*auction.calls, *filter(None, [last])]
    rows = ([*calls[at : at + 4], "", "", ""][:4] for at in range(0, len(calls), 4))
    say_table([SEAT_NAMES[auction.seat_of(at)] for at in range(4)], rows, labels=4)
