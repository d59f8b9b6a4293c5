"""A bidding system, and the calls that it makes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted
from blockgames.bidding.handsets import HandSet
from blockgames.bidding.language.compiler import Compilation, Line
from blockgames.bidding.language.definitions import (
    MOST_BYTES,
    Definitions,
    bundled_files,
    hint,
    read_source,
)
from blockgames.bidding.language.parsing import Source, unescaped
from blockgames.bridge import Auction, Hand
from blockgames.bridge.auction import CALLS, as_auction, vulnerable_sides
from blockgames.errors import InputError, TooLargeError

_PRELUDE = "prelude"


@dataclass(frozen=True)
class Rule:
    """A rule as it stands at one auction."""

    call: str
    """The call that the rule makes, such as `1N` or `Pass`."""
    condition: str
    """The condition with its variables filled in, after that of any `use` that led to it."""
    meaning: str
    """The rule's own words, if it has any."""
    forcing: str | None
    """How long the call is forcing: `round`, `game` or None."""
    alert: bool
    """Whether the call is alerted."""
    unfinished: bool
    """Whether the condition is only a draft, by which no hand is bid."""
    line: Line
    """Where the rule is written."""

    @property
    def readable_condition(self) -> str:
        """The condition as it reads apart from its table, where `else` is `any other hand`."""
        return {"any": "any hand", "else": "any other hand"}.get(self.condition, self.condition)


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
    """A bidding system, from its text. Included files are looked for in `folder`."""

    def __init__(self, text: str, *, name: str = "<text>", folder: FilePath = ".") -> None:
        if len(text) > MOST_BYTES:
            raise TooLargeError(f"a system's text has at most {MOST_BYTES:,} characters")
        self._load(Source(name, re.sub("\r\n?", "\n", text)), Path(folder), ())

    @classmethod
    def load(cls, system: FilePath) -> Self:
        """Read a system from a file, or by its name: `sayc`, `tiny`, `hermans` or `silent`."""
        path, ours = Path(system), [n for n in bundled_files() if "." not in n and n != _PRELUDE]
        if not (path.is_file() or path.suffix):
            if (name := str(system).lower()) not in ours:
                raise InputError(
                    f"{system} is not a file, nor one of {', '.join(ours)}{hint(name, ours)}"
                )
            path = bundled_files()[name]
        loaded = cls.__new__(cls)
        loaded._load(read_source(path), path.parent, (path.resolve(),))
        return loaded

    def _load(self, source: Source, folder: Path, including: tuple[Path, ...]) -> None:
        definitions = Definitions()
        definitions.add(read_source(bundled_files()[_PRELUDE]), folder)
        definitions.add(source, folder, including)
        self.__setstate__((definitions, source.name))

    def __getstate__(self) -> tuple[Definitions, str]:
        return self._definitions, self._file

    def __setstate__(self, state: tuple[Definitions, str]) -> None:
        self._definitions: Definitions = state[0]
        self._file: str = state[1]
        self._compiled = Compilation(self._definitions)

    @property
    def name(self) -> str:
        """The system's title, or else the name of its file."""
        return self._definitions.title or self._file

    def hands(self, condition: str) -> HandSet:
        """The hands that meet a condition, which may use the system's names."""
        return HandSet(self._compiled.hands(Source("the condition", " ".join(condition.split()))))

    def bid(self, hand: Hand | str, auction: Auction | str = "") -> Bid:
        """The call of the next player, who holds `hand`."""
        return self.bid_many([hand], auction)[0]

    def bid_many(self, hands: Iterable[Hand | str], auction: Auction | str = "") -> list[Bid]:
        """The call for each of many hands at one auction. It is much faster than `bid`."""
        auction = as_auction(auction)
        cards = [(hand if isinstance(hand, Hand) else Hand(hand)).bits for hand in hands]
        rules, reason = self._turn(auction)
        bids = [*map(Bid, rules), Bid(None, reason)]
        chosen = self._compiled.bidder.choose(
            auction.numbers, vulnerable_sides(auction), np.array(cards, np.uint64)
        )
        return [bids[at] for at in chosen.tolist()]

    def rules(self, auction: Auction | str = "") -> Sequence[Rule]:
        """The legal rules of the next player, in order of priority."""
        return self._turn(as_auction(auction))[0]

    def _turn(self, auction: Auction) -> tuple[list[Rule], str]:
        """The rules, and why a hand that meets none is off-system."""
        if auction.is_over:
            raise InputError(f"the auction {auction} is over")
        turn = self._compiled.bidder.turn(auction.numbers, vulnerable_sides(auction))
        if isinstance(turn, tuple):
            table = self._compiled.tables[turn[0]]
            reason = f"no rule of {table.text} ({table.file}, line {table.line}) fits the hand"
            rules = [self._rule(*choice) for choice in turn[1]]
            return rules, reason + ", but some are unfinished" * any(r.unfinished for r in rules)
        if (at := turn) is None:
            return [], f"the system has no table after {str(auction) or 'no call'}"
        before = f"after {auction.before(at)}" if at else "as dealer"
        return [], f"the system never calls {auction.calls[at]} {before}"

    def _rule(self, call: int, rows: list[tuple[int, list[str]]]) -> Rule:
        """The rule's own row comes first, and then each `use` whose condition it must also meet."""

        def known(row: int, values: list[str]) -> dict[str, str]:
            names = self._compiled.rows[row].variables
            return {name: value or name for name, value in zip(names, values, strict=True)}

        def condition(row: int, values: list[str]) -> str:
            names, written = known(row, values), self._compiled.rows[row].condition
            return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), written)

        line, _, _, meaning, flags, _ = self._compiled.rows[rows[0][0]]
        parts = [condition(*row) for row in rows[::-1]]
        return Rule(
            CALLS[call],
            ", ".join(part for part in parts if part not in ("else", "any") or len(parts) == 1),
            unescaped(meaning, known(*rows[0])),
            "game" if "game forcing" in flags else "round" if "forcing" in flags else None,
            "alert" in flags,
            "unfinished" in flags,
            line,
        )

    def __repr__(self) -> str:
        return f"<System {self.name!r}: {counted(len(self._compiled.tables), 'table')}>"


def as_system(system: System | FilePath) -> System:
    """A system, or the one with this file or name."""
    return system if isinstance(system, System) else System.load(system)


def hands(condition: str) -> HandSet:
    """The hands that meet a condition, such as `15-17 hcp, balanced`."""
    return _empty().hands(condition)


@cache
def _empty() -> System:
    return System("")
