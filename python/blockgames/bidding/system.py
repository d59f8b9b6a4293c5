"""A bidding system, and the calls that it makes."""

import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted
from blockgames.bidding.handsets import HandSet
from blockgames.bidding.language.definitions import (
    MOST_BYTES,
    PRELUDE,
    bundled_files,
    hint,
    read_source,
)
from blockgames.bidding.language.parsing import Source
from blockgames.bidding.language.rulebook import Rulebook, prelude
from blockgames.bidding.language.rules import Rule
from blockgames.bidding.words.senses import Sense, Senses
from blockgames.bridge import Auction, Hand
from blockgames.bridge.auction import as_auction
from blockgames.bridge.cards import SEATS
from blockgames.errors import InputError, Notice, TooLargeError

_ERRORS_NAMED = 5


@dataclass(frozen=True)
class Bid:
    """What a system does with a hand. If it is off-system, there is no call and no rule."""

    rule: Rule | None
    """The rule that makes the call."""
    off_system: str | None = None
    """Why there is no call."""

    @property
    def call(self) -> str | None:
        """The call, such as `1N` or `Pass`. None if the hand is off-system."""
        return self.rule.call if self.rule else None


class System:
    """A bidding system, from its text. Included files are looked for in `folder`.

    >>> weak = bg.bidding.System("include sayc\\nlet notrump_range = 12-14 hcp")
    >>> weak.bid("AQ72.K5.K984.J63").call
    '1N'
    """

    def __init__(self, text: str, *, name: str = "<text>", folder: FilePath = ".") -> None:
        if len(text) > MOST_BYTES:
            raise TooLargeError(f"a system's text has at most {MOST_BYTES:,} characters")
        source = Source(name, re.sub("\r\n?", "\n", text))
        self.rulebook: Rulebook = _noting_errors(Rulebook.read(source, Path(folder)))
        """The compiled system, for this package's own use. Its members may change."""

    @classmethod
    def load(cls, system: FilePath) -> Self:
        """Read a system from a file, or `sayc`, `two_over_one`, `tiny`, `hermans` or `silent`."""
        path, ours = Path(system), [n for n in bundled_files() if "." not in n and n != PRELUDE]
        name = str(system).lower()
        if "." in name and name in bundled_files() and not path.is_file():
            mend = f"write `include {name}` in a file of your own"
            raise InputError(f"{system} is only a part of a system; {mend}")
        if path.suffix.lower() == ".bml":
            raise InputError(f"{system} is in BML; bid import makes a system of it")
        if not (path.is_file() or path.suffix):
            if name not in ours:
                raise InputError(
                    f"{system} is not a file, nor one of {', '.join(ours)}{hint(name, ours)}"
                )
            path = bundled_files()[name]
        loaded = cls.__new__(cls)
        loaded.rulebook = _noting_errors(
            Rulebook.read(read_source(path), path.parent, (path.resolve(),))
        )
        return loaded

    @property
    def name(self) -> str:
        """The system's title, or else the name of its file."""
        return self.rulebook.definitions.title or self.rulebook.file

    def hands(self, condition: str) -> HandSet:
        """The hands that meet a condition, which may use the system's names."""
        return HandSet(self.rulebook.queries.hands(condition))

    def bid(
        self,
        hand: Hand | str,
        auction: Auction | str = "",
        *,
        opponents: "System | FilePath | None" = None,
    ) -> Bid:
        """The call of the next player, who holds `hand`.

        The opponents' calls mean what they do in the system `opponents`, or else are natural.
        """
        return self.bid_many([hand], auction, opponents=opponents)[0]

    def bid_many(
        self,
        hands: Iterable[Hand | str],
        auction: Auction | str = "",
        *,
        opponents: "System | FilePath | None" = None,
    ) -> list[Bid]:
        """The call for each of many hands at one auction. It is much faster than `bid`."""
        book, auction = rulebook_of(self, opponents), as_auction(auction)
        held = [hand if isinstance(hand, Hand) else Hand(hand) for hand in hands]
        turn = book.turn(auction)
        bids = [*map(Bid, turn.rules), Bid(None, turn.off_system)]
        return [bids[at] for at in book.choose(auction, held)]

    def rules(
        self, auction: Auction | str = "", *, opponents: "System | FilePath | None" = None
    ) -> Sequence[Rule]:
        """The legal rules of the next player, in order of priority."""
        return rulebook_of(self, opponents).turn(as_auction(auction)).rules

    def describe(
        self,
        call: str,
        auction: Auction | str = "",
        *,
        opponents: "System | FilePath | None" = None,
    ) -> tuple[Sense, ...]:
        """Each meaning of a call by the next player, in bridge words. None if no hand makes it."""
        auction = as_auction(auction)
        return Senses(rulebook_of(self, opponents), auction).of(auction.then(call).calls[-1])

    def __repr__(self) -> str:
        return f"<System {self.name!r}: {counted(len(self.rulebook.tables), 'table')}>"


def _noting_errors(book: Rulebook) -> Rulebook:
    errors = [*dict.fromkeys(error.message for error in book.errors())]
    notices = [f"{error}; an auction that reaches it will fail" for error in errors[:_ERRORS_NAMED]]
    if more := len(errors) - len(notices):
        notices.append(f"{book.file} has {counted(more, 'more error')}, which a check lists")
    for notice in [*notices, *book.definitions.misspelt()]:
        warnings.warn(notice, Notice, stacklevel=3)
    return book


def as_system(system: System | FilePath) -> System:
    """A system, or the one with this file or name."""
    return system if isinstance(system, System) else System.load(system)


def rulebook_of(system: System | FilePath, opponents: System | FilePath | None) -> Rulebook:
    """A system's rulebook, which knows the system of the opponents if one is given."""
    own = as_system(system).rulebook
    return own if opponents is None else own.against(as_system(opponents).rulebook)


def both_sides(
    system: System | FilePath, opponents: System | FilePath | None
) -> tuple[System, System]:
    """The systems of North-South and of East-West, who play the same unless they are given one."""
    north_south = as_system(system)
    return north_south, north_south if opponents is None else as_system(opponents)


def rulebooks_by_seat(
    system: System | FilePath, opponents: System | FilePath | None
) -> dict[str, Rulebook]:
    """The rulebook of each seat, when North-South play `system`."""
    own, theirs = both_sides(system, opponents)
    books = [rulebook_of(own, theirs), rulebook_of(theirs, own)]
    return dict(zip(SEATS, books * 2, strict=True))


def hands(condition: str) -> HandSet:
    """The hands that meet a condition, such as `15-17 hcp, balanced`.

    >>> bg.bidding.hands("37 hcp").count
    4
    """
    return HandSet(prelude().queries.hands(condition))
