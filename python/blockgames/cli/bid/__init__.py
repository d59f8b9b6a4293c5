"""`blockgames bid`."""

import click

from blockgames.cli.bid import (
    calls,
    checks,
    deals,
    documents,
    importing,
    matches,
    meanings,
    quiz,
    reviews,
)


@click.group()
def bid() -> None:
    """Bridge bidding systems, checked exactly.

    A SYSTEM is a file, or one of sayc, two_over_one, tiny, hermans and silent. A HAND is written
    from spades to clubs, as in AQ72.K5.T984.J63. An AUCTION has every call from the dealer's, as in
    "1N P 2C P".

    Example: blockgames bid call sayc AQ72.K5.KJ84.K63
    """


bid.add_command(calls.call)
bid.add_command(calls.auction)
bid.add_command(meanings.count)
bid.add_command(meanings.explain)
bid.add_command(checks.check)
bid.add_command(checks.test)
bid.add_command(deals.deal)
bid.add_command(quiz.quiz)
bid.add_command(matches.compare)
bid.add_command(reviews.review)
bid.add_command(documents.notes)
bid.add_command(documents.export)
bid.add_command(importing.import_)
