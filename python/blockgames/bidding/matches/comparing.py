"""Which of two systems scores more: both bid the same deals, which are played double dummy."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from blockgames._support.files import FilePath
from blockgames._support.numbers import Number, whole
from blockgames.bidding.language.rulebook import PlayedAuction
from blockgames.bidding.matches.boards import MatchBoard, match_boards
from blockgames.bidding.matches.results import ComparedBoard, Comparison, Outcome
from blockgames.bidding.system import System, as_system
from blockgames.bridge import Auction, Contract, Deal, double_dummy, imps
from blockgames.bridge.auction import STRAINS, contract_parts
from blockgames.duplicate.fitting import read_chance
from blockgames.progress import OnProgress

if TYPE_CHECKING:
    from concurrent.futures import Executor


class _Problem(NamedTuple):
    """A deal, a strain and the declarers for whom the solver is asked at once."""

    deal: str
    strain: str
    declarers: str


def compare(
    first: System | FilePath,
    second: System | FilePath,
    deals: FilePath | Iterable[Deal] | None = None,
    *,
    count: int | None = None,
    seed: int | None = None,
    opponents: System | FilePath = "silent",
    par_boards: int = 50,
    confidence: Number = 0.95,
    strict: bool = False,
    executor: "Executor | None" = None,
    checkpoint: FilePath | None = None,
    progress: OnProgress = None,
) -> Comparison:
    """Let each system bid North-South on `deals`, or on random ones.

    `deals` may be a PBN, LIN or USEBIO file. A record with a faulty deal is set aside with a
    notice, and with `strict` any fault in the file is an error.

    Random deals are 1,000 from seed 1, unless `count` or `seed` is given. Par needs every strain
    solved, so it is found on the first `par_boards` only, and wherever the file has the tricks.
    Solved deals are kept in the `checkpoint` file, and those that it holds are not solved again.
    """
    systems, theirs = (as_system(first), as_system(second)), as_system(opponents)
    par_boards = whole(par_boards, "the number of boards for par", least=0)
    level = read_chance(confidence, "confidence")
    boards, seed = match_boards(deals, count, seed, strict=strict)
    dealt, starts = [board.deal for board in boards], [board.start for board in boards]
    rooms = (own.rulebook.bid_deals(theirs.rulebook, dealt, starts, progress) for own in systems)
    tables = list(zip(*rooms, strict=True))

    is_opposed = theirs.rulebook.rows != System.load("silent").rulebook.rows
    for_par = set(product("NESW" if is_opposed else "NS", STRAINS))
    wanted = (
        _deciding([played.auction for played in both]) | (for_par if at < par_boards else set())
        for at, both in enumerate(tables)
    )
    solved = _find_tricks(zip(boards, wanted, strict=True), executor, checkpoint, progress)

    par = double_dummy.par if is_opposed else double_dummy.par_unopposed
    compared = []
    for board, both in zip(boards, tables, strict=True):
        one, other = (_outcome(played, board) for played in both)
        swing = 0 if one.score is None or other.score is None else imps(one.score - other.score)
        best = par(board.tricks, board.start) if for_par <= board.tricks.keys() else None
        compared.append(ComparedBoard(board.name, board.deal, one, other, swing, best))
    names = systems[0].name, systems[1].name
    return Comparison(names, theirs.name, seed, level, solved, tuple(compared))


def _contract(auction: Auction) -> Contract | None:
    bid, declarer = contract_parts(auction)
    return Contract(bid, declarer) if declarer else None


def _deciding(auctions: Sequence[Auction]) -> set[tuple[str, str]]:
    """The declarers and strains that settle a board. One contract ties, whatever it makes."""
    contracts = set(map(_contract, auctions))
    return {(c.declarer, c.strain) for c in contracts if c and len(contracts) > 1}


def _outcome(played: PlayedAuction, board: MatchBoard) -> Outcome:
    auction, tricks, score = played.auction, None, None
    if (contract := _contract(auction)) is None:
        score = 0
    elif (tricks := board.tricks.get((contract.declarer, contract.strain))) is not None:
        score = contract.score(tricks, auction.vulnerable)
    return Outcome(auction, tuple(played.off_system_passes), tricks, score)


def _find_tricks(
    wanted: Iterable[tuple[MatchBoard, set[tuple[str, str]]]],
    executor: "Executor | None",
    checkpoint: FilePath | None,
    progress: OnProgress,
) -> int:
    """Fill in the tricks that the boards lack, and say how many entries those were."""
    from blockgames._support.jobs import run_jobs

    asked = [(board, one) for board, entries in wanted for one in _problems(board, entries)]
    found = run_jobs(
        _answer,
        {" ".join(problem): problem for _, problem in asked},
        task="solving deals",
        decode=_checked,
        executor=executor,
        checkpoint=checkpoint,
        progress=progress,
    )
    for board, problem in asked:
        board.tricks.update(found[" ".join(problem)])
    return sum(map(len, found.values()))


def _problems(board: MatchBoard, entries: set[tuple[str, str]]) -> Iterator[_Problem]:
    missing = entries - board.tricks.keys()
    for strain in STRAINS if missing else ():
        if declarers := "".join(seat for seat in "NSEW" if (seat, strain) in missing):
            yield _Problem(str(board.deal), strain, declarers)


def _answer(problem: _Problem) -> list[tuple[str, str, int]]:
    tricks = zip(problem.declarers, double_dummy.solve(*problem), strict=True)
    return [(declarer, problem.strain, count) for declarer, count in tricks]


def _checked(answer: Any) -> dict[tuple[str, str], int]:
    found = {(declarer, strain): tricks for declarer, strain, tricks in answer}
    if not all(type(tricks) is int and 0 <= tricks <= 13 for tricks in found.values()):
        raise ValueError("not a number of tricks")
    return found
