"""`bid quiz`."""

from itertools import islice

import click

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction
from blockgames.cli.bid.formatting import SEAT_NAMES, say_auction, say_senses, senses_for
from blockgames.cli.bid.options import (
    load_opponents,
    opponents_option,
    own_option,
    read_auction,
    source_option,
    system_argument,
)
from blockgames.cli.console.output import ask, say
from blockgames.cli.options.flags import seed_option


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
    "--auction",
    "calls",
    metavar="AUCTION",
    help='Practise what follows these calls of North\'s, such as "1N P".',
)
@seed_option("a new one")
@opponents_option("East-West play the same")
@own_option
@source_option
def quiz(
    system: str,
    count: int,
    calls: str | None,
    seed: int | None,
    opponents: str | None,
    own_only: bool,
    source: bool,
) -> None:
    """Practise a system.

    See a hand and an auction, make a call, and see what the right one shows.

    Example: blockgames bid quiz sayc --auction "1N P"
    """
    own, results = bidding.System.load(system), list[bool]()
    theirs = load_opponents(opponents) or own
    questions = bidding.questions(
        own, auction=calls and read_auction(calls), opponents=theirs, seed=seed, own_only=own_only
    )
    for number, question in enumerate(islice(questions, count), 1):
        _say_question(number, question)
        if (call := _ask_call(question.auction)) is None:
            break
        rule = question.rule
        results.append(call == rule.call)
        senses = senses_for(rule, own.describe(rule.call, question.auction, opponents=theirs))
        say_senses(f"{'Right' if results[-1] else 'No'}. {rule.call}: ", senses, source=source)
        if not results[-1]:
            if shows := own.describe(call, question.auction, opponents=theirs):
                say_senses(f"{call} would show: ", shows, source=source)
            else:
                say(f"The system has no {call} here.")
        say("")
    say(f"You had {sum(results)} of {len(results)} right.")


def _say_question(number: int, question: bidding.Question) -> None:
    auction, suits = question.auction, zip("♠♥♦♣", question.hand.suits, strict=True)
    say(f"Question {number}. You are {SEAT_NAMES[auction.seat]}. Vulnerable: {auction.vulnerable}.")
    say("", "  ".join(f"{symbol} {cards or '-'}" for symbol, cards in suits), "")
    say_auction(auction, "?")
    say("")


def _ask_call(before: Auction) -> str | None:
    while (typed := ask("Your call")) is not None:
        try:
            return before.then(typed).calls[-1]
        except bg.InputError as error:
            say(f"{error}. Try again, or type quit.")
    return None
