"""Writes Portable Bridge Notation."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from blockgames.bridge.auction import Auction
from blockgames.bridge.hands import Deal


class Board(NamedTuple):
    """A deal, with its dealer, its vulnerability and any calls so far."""

    deal: Deal
    auction: Auction


def pbn_text(boards: Iterable[Board]) -> Iterator[str]:
    """The text of a PBN file, a board at a time."""
    yield "% PBN 2.1\n"
    for number, (deal, auction) in enumerate(boards, 1):
        tags = {"Board": number, "Dealer": auction.dealer, "Vulnerable": auction.vulnerable}
        tags["Deal"] = deal
        if auction.contract:
            contract, _, declarer = auction.contract.partition(" by ")
            tags |= {"Declarer": declarer, "Contract": contract.replace("N", "NT")}
        lines = [f'[{name} "{value}"]' for name, value in tags.items()]
        if calls := [call.replace("N", "NT") for call in auction.calls]:
            calls += [] if auction.is_over else ["*"]
            lines.append(f'[Auction "{auction.dealer}"]')
            lines += (" ".join(calls[at : at + 4]) for at in range(0, len(calls), 4))
        yield "\n" + "\n".join(lines) + "\n"
