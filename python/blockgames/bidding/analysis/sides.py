"""Which sides of a record are asked for, by their seats or by a player's name."""

from blockgames.bridge import Record
from blockgames.bridge.cards import SEATS
from blockgames.bridge.records.tags import PLAYERS
from blockgames.errors import InputError

SIDES = "NS", "EW"


def read_side(side: str | None) -> str | None:
    """`NS` or `EW`, from a spelling such as `n-s`. None stays None."""
    if side is not None and (side := side.upper().replace("-", "")) not in SIDES:
        raise InputError(f"a side is NS or EW, not {side!r}")
    return side


def chosen_sides(record: Record, side: str | None, player: str | None) -> list[str]:
    """The sides of a record that are `side` and have `player`, so far as those are given."""
    return [
        seats
        for seats in SIDES
        if side in (None, seats) and (player is None or _has_played(player, record, seats))
    ]


def _has_played(player: str, record: Record, seats: str) -> bool:
    names = (record.tags.get(PLAYERS[SEATS.index(seat)], "") for seat in seats)
    return player.strip().casefold() in map(str.casefold, names)
