"""The result of comparing two systems."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile
from statistics import fmean

from blockgames import duplicate
from blockgames._support.files import FilePath
from blockgames._support.numbers import counted
from blockgames._support.tables import Table, Tabular, write_csv
from blockgames.bidding.matches.gains import mean_gain
from blockgames.bidding.matches.outcomes import (
    OUTCOME_COLUMNS,
    Outcome,
    has_strayed,
    outcome_cells,
    pbn_room,
)
from blockgames.bridge import Board, Deal, imps, write_pbn


@dataclass(frozen=True)
class ComparedBoard:
    """A deal that both systems have bid."""

    name: str
    """The board's number or name."""
    deal: Deal
    """The four hands of the board."""
    first: Outcome
    """What the first system did."""
    second: Outcome
    """What the second system did."""
    imps: int
    """The IMPs that the first system won on the board. A loss is negative."""
    par: int | None
    """The score to North-South with perfect bidding, if that was found."""


@dataclass(frozen=True)
class Swing:
    """The boards on which the auctions parted at the same point, in the same way."""

    auction: tuple[str, ...]
    """The calls that the two auctions share, from the opening bid on."""
    calls: tuple[str | None, str | None]
    """Each system's next call. None is off-system."""
    boards: tuple[ComparedBoard, ...]
    """The boards that were no tie, from the first system's best to its worst."""
    imps: int
    """The total IMPs of the boards, to the first system."""


@dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """A match between two systems. Each board's score is exact, and the totals are a sample."""

    systems: tuple[str, str]
    """The names of the first system and the second."""
    opponents: str
    """The name of East-West's system."""
    seed: int | None
    """The seed of the random deals, or None if the deals were given."""
    confidence: float
    """The confidence level of the intervals, such as 0.95."""
    solved: int
    """How many entries, each a declarer and a strain, were needed and were not in the file."""
    boards: tuple[ComparedBoard, ...]
    """Each board's result, in the order of the deals."""

    @cached_property
    def imps(self) -> duplicate.Estimate:
        """The first system's mean gain in IMPs a board, with its interval."""
        return self._gain(self.boards)

    @cached_property
    def boards_in_system(self) -> tuple[ComparedBoard, ...]:
        """The boards on which nobody was off-system."""
        return tuple(
            b for b in self.boards if not (b.first.off_system_passes or b.second.off_system_passes)
        )

    @cached_property
    def imps_in_system(self) -> duplicate.Estimate | None:
        """The first system's gain a board where nobody was off-system, if there is such a board."""
        return self._gain(self.boards_in_system) if self.boards_in_system else None

    @property
    def boards_off_system(self) -> tuple[int, int]:
        """For each system, the number of boards on which it had no call."""
        return self._strays("NS")

    @property
    def opponents_off_system(self) -> tuple[int, int]:
        """For each system, the number of boards on which its opponents had no call."""
        return self._strays("EW")

    @property
    def par_boards(self) -> int:
        """The number of boards on which par is known."""
        return sum(board.par is not None for board in self.boards)

    @property
    def par_distance(self) -> tuple[float, float] | None:
        """For each system, the mean IMPs from par, either way, on the boards where it is known."""
        if not self.par_boards:
            return None
        first, second = (
            fmean(
                abs(imps(outcome.score - board.par))
                for outcome, board in zip(outcomes, self.boards, strict=True)
                if board.par is not None and outcome.score is not None
            )
            for outcomes in self._outcomes()
        )
        return first, second

    @cached_property
    def swings(self) -> tuple[Swing, ...]:
        """The points at which the auctions parted, from the first system's best to its worst."""
        groups: dict[
            tuple[tuple[str, ...], tuple[str | None, str | None]], list[ComparedBoard]
        ] = {}
        for board in sorted((b for b in self.boards if b.imps), key=lambda board: -board.imps):
            groups.setdefault(_parting(board), []).append(board)
        swings = (Swing(*key, tuple(own), sum(b.imps for b in own)) for key, own in groups.items())
        return tuple(sorted(swings, key=lambda swing: -swing.imps))

    def write_pbn(self, path: FilePath) -> None:
        """Write each board twice: the first system's table is the open room."""
        write_pbn(path, self._rooms())

    def write_csv(self, path: FilePath) -> None:
        """Write a CSV file with a row for each board."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        each = [f"{system}_{fact}" for system in ("first", "second") for fact in OUTCOME_COLUMNS]
        header = ["board", "dealer", "vulnerable", "deal", "imps", "par", *each]
        return Table(header, map(_row, self.boards))

    def _gain(self, boards: Sequence[ComparedBoard]) -> duplicate.Estimate:
        return mean_gain(list(enumerate(board.imps for board in boards)), self.confidence)

    def _outcomes(self) -> tuple[list[Outcome], list[Outcome]]:
        return [board.first for board in self.boards], [board.second for board in self.boards]

    def _strays(self, side: str) -> tuple[int, int]:
        first, second = (sum(has_strayed(side, one) for one in own) for own in self._outcomes())
        return first, second

    def _rooms(self) -> Iterator[Board]:
        # endplay reads only a number as the name of a board.
        are_numbered = all(board.name.isdecimal() for board in self.boards)
        for number, board in enumerate(self.boards, 1):
            name = board.name if are_numbered else str(number)
            outcomes = board.first, board.second
            for room, system, one in zip(("Open", "Closed"), self.systems, outcomes, strict=True):
                tags = {"Board": name, "Room": room, "North": system, "South": system}
                tags |= {"East": self.opponents, "West": self.opponents}
                yield pbn_room(board.deal, one, tags)

    def __repr__(self) -> str:
        boards = counted(len(self.boards), "board")
        return f"<Comparison on {boards}: {self.imps.value:+.3f} IMPs a board>"


def _parting(board: ComparedBoard) -> tuple[tuple[str, ...], tuple[str | None, str | None]]:
    outcomes = board.first, board.second
    pairs = zip(board.first.auction.calls, board.second.auction.calls, strict=False)
    at = next(at for at, (one, other) in enumerate(pairs) if one != other)
    one, other = (
        None if at in own.off_system_passes else own.auction.calls[at] for own in outcomes
    )
    shared = dropwhile(lambda call: call == "Pass", board.first.auction.calls[:at])
    return tuple(shared), (one, other)


def _row(board: ComparedBoard) -> list[object]:
    start = board.first.auction
    cells = [board.name, start.dealer, start.vulnerable, str(board.deal), board.imps, board.par]
    return [*cells, *outcome_cells(board.first), *outcome_cells(board.second)]
