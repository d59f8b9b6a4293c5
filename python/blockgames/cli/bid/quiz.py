"""`bid quiz`."""

from itertools import islice

import click

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction
from blockgames.cli.bid.shared import (
    east_west_option,
    place,
    rule_text,
    say_auction,
    seat_name,
    seed_option,
    system_argument,
)
from blockgames.cli.output import ask, say


@click.command()
@system_argument
@click.option(
    "--count",
    "-n",
    default=10,
    type=click.IntRange(1, 10**6),
    metavar="N",
    help="The number of questions.",
)
@click.option(
    "--auction", "calls", help='Practise what follows these calls of North\'s, such as "1N P".'
)
@seed_option
@east_west_option
def quiz(
    system: str, count: int, calls: str | None, seed: int | None, east_west: str | None
) -> None:
    """Practise a system: see a hand and an auction, make a call, and see the rule.

    Example: blockgames bid quiz sayc --auction "1N P"
    """
    own, results = bidding.System.load(system), []
    for question in islice(
        bidding.questions(own, auction=calls, east_west=east_west, seed=seed), count
    ):
        before = question.auction
        say(
            f"Question {len(results) + 1}. You are {seat_name(before.seat)}. Vulnerable: {before.vulnerable}.",
            "",
        )
        say(
            "  ".join(
                f"{s} {cards or '-'}" for s, cards in zip("♠♥♦♣", question.hand.suits, strict=True)
            ),
            "",
        )
        say_auction(before, "?")
        say("")
        if (call := _ask_call(before)) is None:
            break
        rule = question.rule
        results.append(call == rule.call)
        say(
            f"{'Right' if results[-1] else 'No'}. {rule.call}: {rule_text(rule)}  ({place(rule.line)})"
        )
        if not results[-1]:
            shows = [rule_text(other) for other in own.rules(before) if other.call == call]
            say(f"{call} would be: {shows[0]}" if shows else f"The system has no {call} here.")
        say("")
    say(f"You had {sum(results)} of {len(results)} right.")


def _ask_call(before: Auction) -> str | None:
    while (typed := ask("Your call")) is not None:
        try:
            return before.then(typed).calls[-1]
        except bg.InputError as error:
            say(f"{error}. Try again, or type quit.")
    return None
