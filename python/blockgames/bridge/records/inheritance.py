"""Fills in the tags that a record takes from earlier ones."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from blockgames._support.notices import FileNotices
from blockgames.bridge.auction import Auction
from blockgames.bridge.hands import read_hands
from blockgames.bridge.records.tags import OCCASION, PLAYERS, Tag, Tags
from blockgames.errors import InputError, TooLargeError

MOST_STANDING_TAGS = 100

# A later record of the same board may leave these out.
_OF_THE_BOARD = ("board", "deal", "dealer", "vulnerable")
# Board numbers are used again, so two records of one board must not differ in these.
_SHARED = {"deal", "dealer", "vulnerable", *OCCASION}
_OF_PLAY = {"auction", "contract", "score"}


def with_inherited_values(records: Iterable[Tags]) -> Iterator[Tags]:
    """Fill in values by PBN 4.8: `#` repeats the last, and after `##` a tag may be left out."""
    latest: Tags = {}
    standing: dict[str, None] = {}
    for tags in records:
        for name, tag in tags.items():
            if tag.value == "#":
                earlier = latest.get(name, Tag(tag.line, ""))
                tag.value, tag.fault = earlier.value, tag.fault or earlier.fault
            elif tag.value.startswith("##"):
                tag.value, standing[name] = tag.value[2:].strip(), None
            # A fault in a section, which leaves the value whole, is not inherited.
            latest[name] = Tag(tag.line, tag.value, fault="" if tag.value else tag.fault)
        if len(standing) > MOST_STANDING_TAGS:
            raise TooLargeError(f"more than {MOST_STANDING_TAGS} tags have a value with ##")
        yield tags | {name: latest[name] for name in standing if name not in tags}


def with_their_boards(records: Iterable[Tags], notices: FileNotices) -> Iterator[Tags]:
    """Give a later table's record what an earlier one says of the same board."""
    boards: dict[str, Tags] = {}
    previous: Tags = {}
    for tags in records:
        given = {name: tag for name, tag in tags.items() if tag.value not in ("", "?") or tag.fault}
        earlier: Tags = {}
        if "board" in given:
            earlier = boards.get(given["board"].value, {})
        elif "deal" in given:
            earlier = previous if "deal" in previous else {}
        elif _may_be_the_next_table(given, previous):
            earlier = previous
        if earlier and _are_one_board(given, earlier):
            line = next(iter(tags.values())).line
            if given.keys().isdisjoint(("board", "deal")):
                notices.doubt(line, "the record has no Board or Deal, and takes those above it")
            elif "deal" in earlier.keys() - given.keys() and _differ_in("round", given, earlier):
                notices.doubt(
                    line, "the record takes its Deal from the same board in another round"
                )
            taken = {name: earlier[name] for name in _OF_THE_BOARD if name in earlier}
            tags |= {name: tag for name, tag in taken.items() if name not in given}
            given = taken | given
        if "board" in given:
            boards[given["board"].value] = given
        previous = given
        yield tags


def _may_be_the_next_table(tags: Tags, previous: Tags) -> bool:
    """Whether a record that names no board has the play of the board above it, by other people."""
    if tags.keys().isdisjoint(_OF_PLAY) or previous.keys().isdisjoint(("board", "deal")):
        return False

    def are_repeated(*names: str) -> bool:
        values = [[own[n].value if n in own else None for n in names] for own in (tags, previous)]
        return values[0] == values[1] and None not in values[0]

    # The auction's first seat is the dealer, unless dashes stand for the players before him.
    has_other_dealer = (
        {"auction"} <= tags.keys() & previous.keys()
        and not are_repeated("auction")
        and all(w.text != "-" for own in (tags, previous) for w in own["auction"].words[:1])
    )
    return not (has_other_dealer or are_repeated("room") or are_repeated(*PLAYERS))


def _are_one_board(one: Tags, other: Tags) -> bool:
    # Pairs meet a board in different rounds, but both rooms of a match play it in the same one.
    is_match = "room" in one and "deal" not in one
    return not any(_differ_in(name, one, other) for name in (*_SHARED, *["round"] * is_match))


def _differ_in(name: str, one: Tags, other: Tags) -> bool:
    if name not in one or name not in other or one[name].value == other[name].value:
        return False
    return _meaning(name, one[name].value) != _meaning(name, other[name].value)


def _meaning(name: str, value: str) -> object:
    """A tag's value in a form to compare, since deals and vulnerabilities have many spellings."""
    with suppress(InputError):
        if name == "deal":
            return read_hands(value)
        if name in ("dealer", "vulnerable"):
            return Auction(**{name: value})
    return value.casefold()
