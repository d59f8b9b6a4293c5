from contextlib import suppress

import pytest

import blockgames as bg
from blockgames import bidding
from blockgames.bridge import Auction
from blockgames.bridge.auction import CALLS

SYSTEM = """\
table opening:
  1N 15-17 hcp -> answers
  1C 12+ hcp
  pass else
table answers after (pass | X):
  pass any
table defence after (1any):
  X 12+ hcp -> answers
  pass else
table later:
  pass any
table interference after (X | 2any):
  pass any
"""


@pytest.mark.parametrize(
    ("calls", "named"),
    [
        ("", None),
        ("1N", "answers"),
        ("1C", None),
        ("1H X", "answers"),
        ("1H P", None),
        ("1C P P", None),
    ],
)
def test_the_tables_after_a_call_are_those_that_the_bidder_uses(
    calls: str, named: str | None
) -> None:
    book, ours, used = bidding.System(SYSTEM).rulebook, Auction(calls), {}
    for number, call in enumerate(CALLS):
        with suppress(bg.InputError):
            auction = ours.then(call)
            if any(auction.numbers) and not auction.is_over and (turn := book.live_turn(auction)):
                used[number] = turn.table
    table = None if named is None else book.table_numbers[named]
    assert list(book.tables_after(ours.numbers, table).items()) == list(used.items())


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ('table opening:\n  1N 15-17 hcp "even vulnerable"  # or not vulnerable', False),
        ("table opening:\n  3C 7+ C, not they.Vulnerable", True),
        ("let red = vulnerable\ntable opening:\n  3C red", True),
        ("table opening:\n  use light(vulnerable)\ntable light(red):\n  3C red", True),
    ],
)
def test_only_an_expression_asks_who_is_vulnerable(text: str, asks: bool) -> None:
    assert bidding.System(text).rulebook.asks_vulnerability() == asks
