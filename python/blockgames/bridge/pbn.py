"""Writes Portable Bridge Notation."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from blockgames._support.files import FilePath, writing
from blockgames._support.read_only import ReadOnly
from blockgames.bridge.auction import Auction, contract_parts, numbered_board
from blockgames.bridge.hands import Deal


class Board(NamedTuple):
    """A deal, with its dealer, its vulnerability and any calls so far."""

    deal: Deal
    """The four hands of the board."""
    auction: Auction
    """The dealer, the vulnerability, and any calls."""
    tags: Mapping[str, str] = ReadOnly({})
    """Further PBN tags, such as `Result`, or a `Board` other than its place in the file."""


def pbn_text(boards: Iterable[Board]) -> Iterator[str]:
    """The text of a PBN file in pieces: its first line, and then each board."""
    yield "% PBN 2.1\n"
    for number, (deal, auction, more) in enumerate(boards, 1):
        tags = {"Board": number, "Dealer": auction.dealer, "Vulnerable": auction.vulnerable}
        tags["Deal"] = deal
        if auction.is_over:
            contract, declarer = contract_parts(auction)
            tags |= {"Declarer": declarer, "Contract": contract.replace("N", "NT")}
        lines = [f'[{name} "{_escaped(value)}"]' for name, value in {**tags, **more}.items()]
        calls = [call.replace("N", "NT") for call in auction.calls]
        # Where there is no auction, endplay takes the dealer from the board's number.
        if calls or "Board" in more or auction.dealer != numbered_board(number).dealer:
            calls += [] if auction.is_over else ["*"]
            lines.append(f'[Auction "{auction.dealer}"]')
            lines += (" ".join(calls[at : at + 4]) for at in range(0, len(calls), 4))
        yield "\n" + "\n".join(lines) + "\n"


def write_pbn(path: FilePath, boards: Iterable[Board]) -> None:
    """Write boards to a PBN file, whole or not at all."""
    with writing(path) as file:
        file.writelines(pbn_text(boards))


def _escaped(value: object) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", " ".join(str(value).split()))
