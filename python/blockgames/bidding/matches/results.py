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
from blockgames.bridge import Auction, Board, Deal, imps, write_pbn


@dataclass(frozen=True)
class Outcome:
    """What one system did on a board."""

    auction: Auction
    """The whole auction at the system's table."""
    off_system_passes: tuple[int, ...]
    """The places in the auction at which a player of either side passed for want of a rule."""
    tricks: int | None
    """Declarer's double-dummy tricks. None with no declarer, or if nothing depended on them."""
    score: int | None
    """The score to North-South. None if the tricks are not known."""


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
        facts = "auction", "contract", "tricks", "score", "seats_off_system"
        each = [f"{system}_{fact}" for system in ("first", "second") for fact in facts]
        header = ["board", "dealer", "vulnerable", "deal", "imps", "par", *each]
        return Table(header, map(_row, self.boards))

    def _gain(self, boards: Sequence[ComparedBoard]) -> duplicate.Estimate:
        """The gain a board, as a duplicate event in which the second system sets the datum."""
        if len({board.imps for board in boards}) == 1:  # No spread has been seen.
            return duplicate.Estimate(float(boards[0].imps), None, None, None)
        games = [(at, "first", "they", board.imps) for at, board in enumerate(boards)]
        games += [(at, "second", "they", 0) for at in range(len(boards))]
        fit = duplicate.fit(games, confidence=self.confidence, robust=True)
        return fit.difference("first", "second")

    def _outcomes(self) -> tuple[list[Outcome], list[Outcome]]:
        return [board.first for board in self.boards], [board.second for board in self.boards]

    def _strays(self, side: str) -> tuple[int, int]:
        first, second = (sum(_has_strayed(side, one) for one in own) for own in self._outcomes())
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
                tags |= {} if one.tricks is None else {"Result": str(one.tricks)}
                tags |= {} if one.score is None else {"Score": f"NS {one.score}"}
                yield Board(board.deal, one.auction, tags)

    def __repr__(self) -> str:
        boards = counted(len(self.boards), "board")
        return f"<Comparison on {boards}: {self.imps.value:+.3f} IMPs a board>"


def _has_strayed(side: str, outcome: Outcome) -> bool:
    return any(outcome.auction.seat_of(at) in side for at in outcome.off_system_passes)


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
    cells: list[object] = [start.dealer, start.vulnerable, board.deal, board.imps, board.par]
    for one in (board.first, board.second):
        seats = "".join(dict.fromkeys(map(one.auction.seat_of, one.off_system_passes)))
        cells += one.auction, one.auction.contract, one.tricks, one.score, seats
    return [board.name, *(cell if isinstance(cell, int | None) else str(cell) for cell in cells)]
