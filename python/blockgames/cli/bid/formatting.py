"""Seats, rules, hands and auctions as the `bid` commands print them, in text and in JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from blockgames import bidding, duplicate
from blockgames.bridge import Auction
from blockgames.cli.console.output import say, say_table

SEAT_NAMES = {"N": "North", "E": "East", "S": "South", "W": "West"}


def sense_text(sense: bidding.Sense) -> str:
    """A meaning in bridge words, followed by what its rule says about the call."""
    return sense.words + _notes(sense)


def senses_for(rule: bidding.Rule, senses: Sequence[bidding.Sense]) -> list[bidding.Sense]:
    """The meanings of a rule's call, from the rule's own."""
    own = [sense for sense in senses if rule in sense.rules]
    # A rule may bid a hand that the player has denied, and so have no hands to describe.
    own = own or [bidding.Sense(rule.readable_condition, rule.meaning, (rule,))]
    return own + [sense for sense in senses if rule not in sense.rules]


def say_senses(heading: str, senses: Sequence[bidding.Sense], *, source: bool) -> None:
    """Print each meaning of a call beside a heading, and perhaps the rules as they are written."""
    for at, sense in enumerate(senses):
        say(f"{'or '.rjust(len(heading)) if at else heading}{sense_text(sense)}")
        for line in dict.fromkeys(rule.line for rule in sense.rules if source):
            say(f"{' ' * len(heading)}{line}")


def _notes(sense: bidding.Sense) -> str:
    rule, name = sense.rules[0], "" if sense.name == sense.words else sense.name
    force = {None: "", "round": "forcing", "game": "game forcing"}[rule.forcing]
    flags = force, "alert" * rule.alert, "unfinished" * rule.unfinished
    notes = ", ".join(filter(None, [name, *flags]))
    return f"  [{notes}]" if notes else ""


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


def outcome_json(outcome: bidding.Outcome) -> dict[str, Any]:
    """The JSON keys of an outcome: its auction, its contract, its tricks and its score."""
    return vars(outcome) | auction_json(outcome.auction) | {"contract": outcome.auction.contract}


def gain_cells(name: str, boards: int, gain: duplicate.Estimate) -> list[str]:
    """A table's row for the mean gain on some boards, with any interval."""
    interval = "" if gain.low is None else f"{gain.low:+z.3f} to {gain.high:+z.3f}"
    return [name, f"{boards:,}", f"{gain.value:+z.3f}", interval]


def bid_json(bid: bidding.Bid) -> dict[str, Any]:
    """The JSON keys of a bid: the call with its rule, or why there is none."""
    return {"call": bid.call} | asdict(bid)


def senses_json(senses: Sequence[bidding.Sense]) -> list[dict[str, Any]]:
    """The meanings of a call for JSON, each with its words, its name and its rules."""
    return list(map(asdict, senses))


def say_auction(auction: Auction, last: str = "") -> None:
    """Print an auction in four columns from the dealer's, with `last` after its calls."""
    calls = [*auction.calls, *filter(None, [last])]
    rows = ([*calls[at : at + 4], "", "", ""][:4] for at in range(0, len(calls), 4))
    say_table([SEAT_NAMES[auction.seat_of(at)] for at in range(4)], rows, labels=4)
