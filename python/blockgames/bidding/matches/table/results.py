"""The result of comparing a system with the table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from blockgames import duplicate
from blockgames._support.files import FilePath
from blockgames._support.numbers import counted
from blockgames._support.tables import Table, Tabular, write_csv
from blockgames.bidding.language.rules import Line, Rule
from blockgames.bidding.matches.gains import mean_gain
from blockgames.bidding.matches.outcomes import (
    OUTCOME_COLUMNS,
    Outcome,
    has_strayed,
    outcome_cells,
    pbn_room,
)
from blockgames.bidding.matches.table.decisions import Decision
from blockgames.bidding.matches.table.kinds import KINDS, kind_of
from blockgames.bridge import Board, Deal, write_pbn
from blockgames.bridge.cards import SEAT_NAMES
from blockgames.errors import InputError


@dataclass(frozen=True)
class TableBoard:
    """A deal as it was bid at one table, and as a system bids it in the seats of one side."""

    file: str
    """The file that records the table."""
    line: int
    """The line of the file at which the record begins."""
    name: str
    """The board's number or name."""
    deal: Deal
    """The four hands of the board."""
    side: str
    """The side whose seats the system took: NS or EW."""
    is_contested: bool
    """Whether both sides bid or doubled at the table."""
    ours: Outcome
    """The system's auction, with its double-dummy score."""
    table: Outcome
    """The recorded auction, with its double-dummy score. The actual play is not used."""
    imps: int
    """The IMPs that the system won from the pair whose seats it took. A loss is negative."""
    decision: Decision
    """The call that ended the system's auction."""

    @property
    def our_kind(self) -> str:
        """Where the system ended: `passed out`, `defence`, `partscore`, `game` or `slam`."""
        return kind_of(self.ours.auction, self.side)

    @property
    def table_kind(self) -> str:
        """Where the pair at the table ended: `defence`, `partscore`, `game` or `slam`."""
        return kind_of(self.table.auction, self.side)


@dataclass(frozen=True)
class KindTotal:
    """The boards on which the table reached one kind of contract, and a system one kind."""

    table: str
    """The kind of the table's contract, such as `game`."""
    ours: str
    """The kind of the system's contract."""
    boards: tuple[TableBoard, ...]
    """The boards, in the order of the files."""
    imps: int
    """The total IMPs of the boards, to the system."""


@dataclass(frozen=True)
class RuleTotal:
    """The boards on which one rule ended a system's auction, or left partner off-system."""

    line: Line | None
    """Where the rule is written. None if the side was off-system and never bid."""
    is_off_system: bool
    """Whether the boards ended in a pass for want of a rule, after the bid of this one."""
    calls: tuple[str, ...]
    """The calls that the rule made on these boards, the commonest first."""
    boards: tuple[TableBoard, ...]
    """The boards, ties and gains too, from the system's worst to its best."""
    imps: int
    """The total IMPs of the boards, to the system."""

    @property
    def by_last_bid(self) -> "tuple[RuleTotal, ...]":
        """For a rule that passes, its totals by the rule of the side's last bid, from the worst.

        One rule often passes many auctions, and the fault may be in the bid that it passes.
        """
        bids = ((board.decision.last_bid, board) for board in self.boards if board.decision.rule)
        return _by_rule((rule, board) for rule, board in bids if rule)


@dataclass(frozen=True, repr=False)
class TableComparison(Tabular):
    """A system against recorded tables. Each board's score is exact, and the totals are a sample.

    A deal that was played at several tables gives a board for each.
    """

    system: str
    """The name of the system."""
    opponents: str | None
    """The name of the other side's system at contested tables. None if those were left out."""
    files: tuple[str, ...]
    """The files that were read."""
    confidence: float
    """The confidence level of the intervals, such as 0.95."""
    solved: int
    """How many entries, each a declarer and a strain, were needed and were not in the files."""
    left_out: Mapping[str, int]
    """How many records were left out for each reason that arose.

    The reasons are `faulty`, `no whole deal`, `no auction`, `unfinished auction`, `passed out`,
    `other players`, `contested` and `past the count`. The first that applies is counted.
    """
    boards: tuple[TableBoard, ...]
    """The result at each table, in the order of the files."""

    @cached_property
    def deals(self) -> int:
        """The number of different deals among the boards."""
        return len({board.deal for board in self.boards})

    @cached_property
    def imps(self) -> duplicate.Estimate:
        """The system's mean gain in IMPs a board. The interval is clustered by deal."""
        return self._gain(self.boards)

    @cached_property
    def boards_in_system(self) -> tuple[TableBoard, ...]:
        """The boards on which nobody was off-system."""
        return tuple(board for board in self.boards if not board.ours.off_system_passes)

    @cached_property
    def imps_in_system(self) -> duplicate.Estimate | None:
        """The system's gain a board where nobody was off-system, if there is such a board."""
        return self._gain(self.boards_in_system) if self.boards_in_system else None

    @cached_property
    def contested_boards(self) -> tuple[TableBoard, ...]:
        """The boards on which both sides bid or doubled at the table."""
        return tuple(board for board in self.boards if board.is_contested)

    @cached_property
    def imps_contested(self) -> duplicate.Estimate | None:
        """The system's gain a board at the contested tables, if there is such a board."""
        return self._gain(self.contested_boards) if self.contested_boards else None

    @property
    def boards_off_system(self) -> int:
        """The number of boards on which the system had no call."""
        return sum(has_strayed(board.side, board.ours) for board in self.boards)

    @property
    def opponents_off_system(self) -> int:
        """The number of boards on which the system's opponents had no call."""
        return sum(has_strayed("EW" if b.side == "NS" else "NS", b.ours) for b in self.boards)

    @cached_property
    def by_kind(self) -> tuple[KindTotal, ...]:
        """The totals by the table's kind of contract and then the system's, from the lowest."""
        groups = {kinds: list[TableBoard]() for kinds in product(KINDS, KINDS)}
        for board in self.boards:
            groups[board.table_kind, board.our_kind].append(board)
        return tuple(
            KindTotal(table, ours, tuple(own), _total(own))
            for (table, ours), own in groups.items()
            if own
        )

    @cached_property
    def by_rule(self) -> tuple[RuleTotal, ...]:
        """The totals by the rule of each board's `Decision`, from the greatest loss."""
        return _by_rule(
            (board.decision.rule or board.decision.last_bid, board) for board in self.boards
        )

    def reached(self, kind: str) -> tuple[int, int]:
        """How many of the table's contracts of a kind the system matched, and how many there were.

        `kind` is `partscore`, `game` or `slam`. That kind or a higher one matches, in any strain.
        """
        if kind not in KINDS[KINDS.index("partscore") :]:
            raise InputError(f"a kind of contract is partscore, game or slam, not {kind!r}")
        totals = [total for total in self.by_kind if total.table == kind]
        matched = (total for total in totals if total.ours in KINDS[KINDS.index(kind) :])
        return sum(len(t.boards) for t in matched), sum(len(t.boards) for t in totals)

    def write_pbn(self, path: FilePath) -> None:
        """Write each board twice, numbered afresh: the system's auction is the open room."""
        write_pbn(path, self._rooms())

    def write_csv(self, path: FilePath) -> None:
        """Write a CSV file with a row for each board."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        header = ["file", "line", "board", "dealer", "vulnerable", "deal", "side", "contested"]
        header += ["imps", "our_kind", *(f"our_{fact}" for fact in OUTCOME_COLUMNS)]
        header += ["table_kind", *(f"table_{fact}" for fact in OUTCOME_COLUMNS[:-1])]
        header += ["deciding_seat", "deciding_call", "rule_file", "rule_line", "rule"]
        header += ["last_bid_file", "last_bid_line", "last_bid_rule", "off_system"]
        return Table(header, map(_row, self.boards))

    def _gain(self, boards: Sequence[TableBoard]) -> duplicate.Estimate:
        numbers: dict[Deal, int] = {}
        gains = [(numbers.setdefault(board.deal, len(numbers)), board.imps) for board in boards]
        return mean_gain(gains, self.confidence)

    def _rooms(self) -> Iterator[Board]:
        # The files' own numbers come again for each table, and would not pair the two rooms.
        for number, board in enumerate(self.boards, 1):
            source = f"Board {board.name} of {board.file}, line {board.line}"
            tags = {"Board": str(number), "Description": source}
            others = (board.is_contested and self.opponents) or "Silent"
            seated = {seat: self.system if seat[0] in board.side else others for seat in SEAT_NAMES}
            yield pbn_room(board.deal, board.ours, tags | {"Room": "Open"} | seated)
            recorded = dict.fromkeys(SEAT_NAMES, "Table")
            yield pbn_room(board.deal, board.table, tags | {"Room": "Closed"} | recorded)

    def __repr__(self) -> str:
        boards = counted(len(self.boards), "board")
        return f"<TableComparison on {boards}: {self.imps.value:+.3f} IMPs a board>"


def _total(boards: Sequence[TableBoard]) -> int:
    return sum(board.imps for board in boards)


def _by_rule(charged: Iterable[tuple[Rule | None, TableBoard]]) -> tuple[RuleTotal, ...]:
    """The totals of boards, each given with the rule that it is charged to."""
    groups: dict[tuple[Line | None, bool], tuple[Counter[str], list[TableBoard]]] = {}
    for rule, board in sorted(charged, key=lambda pair: pair[1].imps):
        key = rule.line if rule else None, board.decision.rule is None
        calls, boards = groups.setdefault(key, (Counter(), []))
        calls.update([rule.call] if rule else [])
        boards.append(board)
    totals = (
        RuleTotal(*key, tuple(call for call, _ in calls.most_common()), tuple(own), _total(own))
        for key, (calls, own) in groups.items()
    )
    return tuple(sorted(totals, key=lambda total: total.imps))


def _rule_cells(rule: Rule | None) -> list[object]:
    return [rule.line.file, rule.line.line, rule.line.text] if rule else [None] * 3


def _row(board: TableBoard) -> list[object]:
    start, decision = board.table.auction, board.decision
    return [
        *(board.file, board.line, board.name, start.dealer, start.vulnerable, str(board.deal)),
        *(board.side, board.is_contested, board.imps),
        *(board.our_kind, *outcome_cells(board.ours)),
        *(board.table_kind, *outcome_cells(board.table)[:-1]),  # Nobody is off-system there.
        *(decision.auction.seat, decision.call),
        *_rule_cells(decision.rule),
        *_rule_cells(decision.last_bid),
        decision.off_system,
    ]
