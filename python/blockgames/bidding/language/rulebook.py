"""A compiled system, which answers for any auction by asking the Rust core."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from blockgames import _native
from blockgames.bidding.language.compiler import Compilation
from blockgames.bidding.language.definitions import PRELUDE, Definitions, bundled_files, read_source
from blockgames.bidding.language.parsing import Source
from blockgames.bidding.language.rules import Line, Rule, force_in
from blockgames.bidding.language.vocabulary import NAME
from blockgames.bridge import Auction, Deal, Hand
from blockgames.bridge.auction import CALLS, vulnerable_sides
from blockgames.bridge.cards import SEATS
from blockgames.errors import InputError
from blockgames.progress import OnProgress, reporter


class Turn(NamedTuple):
    """What a system offers the player who is to call."""

    rules: list[Rule]
    """The legal rules, in order of priority."""
    off_system: str
    """Why a hand that meets none of the rules has no call."""


class PlayedAuction(NamedTuple):
    """A whole auction, as two systems bid it."""

    auction: Auction
    off_system_passes: list[int]
    """The places in the auction at which a player passed for want of a rule."""


class Rulebook:
    """The workings of a `System`, which the analyses and the documents share.

    Rows and tables go by their places in `rows` and `tables`, calls by their places in `CALLS`,
    and the rules at an auction by their places in its `turn`.
    """

    def __init__(self, definitions: Definitions, file: str) -> None:
        self.definitions, self.file = definitions, file
        compilation = Compilation(definitions)
        self._bidder, self.queries = compilation.bidder, compilation.queries
        self.rows, self.tables = compilation.rows, compilation.tables
        self.reminders = compilation.reminders
        """By the number of their table, the rows that are only unfinished text."""
        self.table_numbers = {table.name: at for at, table in enumerate(self.tables)}

    @classmethod
    def read(cls, source: Source, folder: Path, including: tuple[Path, ...] = ()) -> Self:
        """Compile a file after the prelude. `including` has the file's own path, if it has one."""
        definitions = Definitions()
        names = bundled_files()[PRELUDE]
        definitions.add(read_source(names), folder, (names.resolve(),))
        definitions.add(source, folder, including)
        return cls(definitions, source.name)

    def __reduce__(self) -> tuple[type[Self], tuple[Definitions, str]]:
        # The core's bidder cannot be pickled, so a copy is compiled afresh.
        return type(self), (self.definitions, self.file)

    def against(self, opponents: Self) -> Self:
        """The rulebook as it bids when it knows what the opponents' calls mean."""
        faced = object.__new__(type(self))
        vars(faced).update(vars(self), _bidder=self._bidder.against(opponents._bidder))
        return faced

    def errors(self) -> list[_native.RowError]:
        """The errors that show without an auction, which would stop the bidding at their rows."""
        return self._bidder.errors()

    def is_own(self, line: Line) -> bool:
        """Whether a line is the system's own, and not from a bundled file that it includes."""
        return line.file not in self.definitions.bundled or self.file in self.definitions.bundled

    def own_rules(self) -> Callable[[Rule], bool]:
        """The test of whether a rule is the system's own, or uses a name that it defines anew."""
        lets = self.definitions.lets
        lines = {name: Line(s.name, 0, s.quote(syntax)) for name, (s, syntax, _) in lets.items()}
        names = {name for name, line in lines.items() if self.is_own(line)}

        def uses_one(text: str) -> bool:
            return not names.isdisjoint(re.findall(NAME, text.lower()))

        while more := {name for name in lines.keys() - names if uses_one(lines[name].text)}:
            names |= more
        if not any(
            (self.is_own(row.line) and row.has_call) or uses_one(row.condition) for row in self.rows
        ):
            raise InputError(f"{self.file} has no rules of its own")
        return lambda rule: self.is_own(rule.line) or uses_one(rule.condition)

    def unfinished(self) -> list[Line]:
        """The rules that are marked unfinished, and the rows of text, in the order of the files."""
        rules = [row.line for row in self.rows if "unfinished" in row.flags]
        lines = chain(rules, *self.reminders.values())
        return sorted(lines, key=lambda line: (line.file, line.line))

    def asks_vulnerability(self) -> bool:
        """Whether any rule or named condition asks who is vulnerable."""
        return self._bidder.asks_vulnerability()

    def tables_after(self, calls: bytes, named: int | None) -> dict[int, int]:
        """By the opponent's next call, the table that answers it if our rule has `named` one.

        `calls` run from the opening bid. A call that leaves us no turn or no table is left out.
        """
        return self._bidder.tables_after(calls, named)

    def reads_opponents(self) -> bool:
        """Whether any rule or named condition asks what an opponent's call means."""
        return self._bidder.reads_opponents()

    def turn(self, auction: Auction, *, spell: Callable[[str], str] = str) -> Turn:
        """The next player's rules, and why a hand that meets none is off-system."""
        if auction.is_over:
            raise InputError(f"the auction {auction} is over")
        found = self._bidder.turn(auction.numbers, vulnerable_sides(auction))
        if isinstance(found, _native.OffSystem):
            return Turn([], _why_off_system(auction, found.strayed_at))
        head, rules = (
            self.tables[found.table].head,
            [self.rule(choice, spell=spell) for choice in found.choices],
        )
        reason = f"no rule of {head.text} ({head.file}, line {head.line}) fits the hand"
        return Turn(rules, reason + ", but some are unfinished" * any(r.unfinished for r in rules))

    def rule(self, choice: _native.RuleChoice, *, spell: Callable[[str], str] = str) -> Rule:
        """One of the core's choices in the author's words. `spell` writes a variable's value."""
        bound = choice.row
        row, values = self.rows[bound.number], [*map(spell, bound.values)]
        conditions = [
            self.rows[use.number].condition_with([*map(spell, use.values)])
            for use in choice.through
        ]
        if choice.steps is not None:
            conditions.append(f"{row.steps_with(values)} = {choice.steps}")
        conditions.append(row.condition_with(values))
        if len(conditions) > 1:
            conditions = [part for part in conditions if part not in ("else", "any")]
        return Rule(
            call=CALLS[choice.call],
            condition=", ".join(conditions),
            meaning=row.meaning_with(values),
            forcing=force_in(row.flags),
            alert="alert" in row.flags,
            unfinished="unfinished" in row.flags,
            line=row.line,
        )

    def live_turn(self, auction: Auction) -> _native.LiveTurn | None:
        """The next player's table, with the rules that bid some hand of his or are unfinished."""
        return self._bidder.live_turn(auction.numbers, vulnerable_sides(auction))

    def choose(self, auction: Auction, hands: Sequence[Hand]) -> list[int]:
        """For each hand, the rule that bids it, or -1 if none does."""
        bits = np.array([hand.bits for hand in hands], np.uint64)
        found = self._bidder.choose(auction.numbers, vulnerable_sides(auction), bits)
        chosen: list[int] = found.tolist()
        return chosen

    def counts(self, auction: Auction) -> list[int] | None:
        """How many of the next player's hands each rule bids, and last how many none does."""
        return self._bidder.counts(auction.numbers, vulnerable_sides(auction))

    def hands_calling(self, auction: Auction, call: int | None) -> _native.HandSet:
        """The next player's hands that make a call. For None, those that fit no rule."""
        return self._bidder.hands_calling(auction.numbers, vulnerable_sides(auction), call)

    def hands_of(self, auction: Auction, rules: Iterable[int]) -> _native.HandSet:
        """The next player's hands that some rules bid, or are drafts for."""
        return self._bidder.hands_of(auction.numbers, vulnerable_sides(auction), set(rules))

    def hands_held(self, auction: Auction) -> _native.HandSet:
        """The hands that the next player may have, given his own calls."""
        return self._bidder.hands_held(auction.numbers, vulnerable_sides(auction))

    def meaning(self, auction: Auction, at: int) -> _native.CallMeaning | None:
        """What the call with this place in an auction shows. None if the system lacks it."""
        calls = auction.numbers
        return self._bidder.meaning(calls[:at], vulnerable_sides(auction), calls[at])

    def bid_deals(
        self,
        east_west: Self,
        deals: Sequence[Deal],
        starts: Sequence[Auction],
        progress: OnProgress,
    ) -> list[PlayedAuction]:
        """Bid North-South on each deal, with the dealer and the vulnerability of its start."""
        bits = np.fromiter((hand.bits for deal in deals for hand in deal), np.uint64)
        played = self._bidder.against(east_west._bidder).bid_deals(
            bits,
            dealers=[SEATS.index(start.dealer) for start in starts],
            vulnerabilities=[vulnerable_sides(start) for start in starts],
            report=reporter(progress, "bidding"),
        )
        return [
            PlayedAuction(start.with_numbers(one.calls), one.off_system)
            for start, one in zip(starts, played, strict=True)
        ]

    def check(self, opponents: Self, depth: int, progress: OnProgress) -> _native.CheckReport:
        """Walk the side's first `depth` calls, and report what is wrong with them."""
        return self._bidder.against(opponents._bidder).check(depth, reporter(progress, "checking"))

    def forget(self) -> None:
        """Free the memory of all that has been worked out, which is found again if needed."""
        self._bidder.forget()


@cache
def prelude() -> Rulebook:
    """The rulebook of an empty system, which has only the prelude's names."""
    return Rulebook.read(Source("<text>", ""), Path())


def _why_off_system(auction: Auction, strayed_at: int | None) -> str:
    if strayed_at is None:
        return f"the system has no table after {str(auction) or 'no call'}"
    before = f"after {auction.before(strayed_at)}" if strayed_at else "as dealer"
    return f"the system never calls {auction.calls[strayed_at]} {before}"
