"""Writes LIN, the format of Bridge Base Online."""

from collections.abc import Iterable, Iterator

from blockgames._support.files import FilePath, writing
from blockgames.bridge.cards import SEATS
from blockgames.bridge.pbn import Board

FROM_SOUTH = "SWNE"
"""The order of LIN's hands and players. A dealer goes by his place in it, from 1."""

_VULNERABLE = {"None": "o", "NS": "n", "EW": "e", "All": "b"}
_CALLS = {"Pass": "p", "X": "d", "XX": "r"}


def write_lin(path: FilePath, boards: Iterable[Board]) -> None:
    """Write boards to a LIN file, whole or not at all. They are numbered from 1, without tags."""
    with writing(path) as file:
        file.writelines(_lines(boards))


def _lines(boards: Iterable[Board]) -> Iterator[str]:
    for number, (deal, auction, _) in enumerate(boards, 1):
        holdings = (zip("SHDC", deal[SEATS.index(seat)].suits, strict=True) for seat in FROM_SOUTH)
        hands = ",".join("".join(suit + ranks for suit, ranks in hand) for hand in holdings)
        calls = "".join(f"mb|{_CALLS.get(call, call)}|" for call in auction.calls)
        dealer = FROM_SOUTH.index(auction.dealer) + 1
        # endplay takes each list of players for the start of a board.
        yield (
            f"pn|South,West,North,East|qx|o{number}|md|{dealer}{hands}|"
            f"rh||ah|Board {number}|sv|{_VULNERABLE[auction.vulnerable]}|{calls}pg||\n"
        )
