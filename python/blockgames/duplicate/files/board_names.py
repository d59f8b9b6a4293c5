"""Which records of a bridge file are of the same deal."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from blockgames.bridge import Record
from blockgames.bridge.records.tags import OCCASION


def board_names(records: Sequence[Record]) -> Iterator[str]:
    """For each record, its board's number, with a count if another deal has had that number."""
    names: dict[Hashable, str] = {}
    taken: Counter[str] = Counter()
    for record, deal in zip(records, _deals(records), strict=True):
        if deal not in names:
            board = record.tags.get("board", "")
            taken[board] += 1
            is_first = board and taken[board] == 1
            names[deal] = board if is_first else f"{board} ({taken[board]})".strip()
        yield names[deal]


def _deals(records: Sequence[Record]) -> Iterator[Hashable]:
    """Each record's deal or, where its hands are faulty or missing, what stands for that."""
    places = list(_places(records))
    by_hand: dict[tuple[str | None, str], Hashable] = {}
    by_place = defaultdict(set)
    for record, place in zip(records, places, strict=True):
        if record.deal:
            by_hand |= {(record.tags.get("board"), str(hand)): record.deal for hand in record.deal}
            by_place[place].add(record.deal)
    for record, place in zip(records, places, strict=True):
        written = record.tags.get("deal", "").rpartition(":")[2].upper().split()
        hands = ((record.tags.get("board"), hand) for hand in written)
        alike = {by_hand[hand] for hand in hands if hand in by_hand} if written else by_place[place]
        yield record.deal or (next(iter(alike)) if len(alike) == 1 else place)


def _places(records: Sequence[Record]) -> Iterator[Hashable]:
    """Each record's board and occasion. In team matches, each round numbers its boards afresh."""
    visits: Counter[Hashable] = Counter()
    rounds: dict[Hashable, str | None] = {}
    for tags in (record.tags for record in records):
        place = tuple(map(tags.get, ("board", *OCCASION)))
        if "room" not in tags or "hometeam" not in tags:
            yield place
            continue
        # Two teams play a board once in each room, so a second visit is to another deal.
        match = place, tags["hometeam"], tags.get("visitteam")
        visits[match, tags["room"]] += 1
        visit = visits[match, tags["room"]]
        yield place, visit, rounds.setdefault((match, visit), tags.get("round"))
