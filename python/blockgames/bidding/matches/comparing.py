"""Which of two systems scores more: both bid the same deals, which are played double dummy."""

from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING

from blockgames._support.files import FilePath
from blockgames._support.numbers import Number, whole
from blockgames.bidding.matches.boards import match_boards
from blockgames.bidding.matches.outcomes import deciding_entries, imps_between, outcome_of
from blockgames.bidding.matches.results import ComparedBoard, Comparison
from blockgames.bidding.matches.solving import find_tricks
from blockgames.bidding.system import System, as_system
from blockgames.bridge import Deal, double_dummy
from blockgames.bridge.auction import STRAINS
from blockgames.duplicate.fitting import read_chance
from blockgames.progress import OnProgress

if TYPE_CHECKING:
    from concurrent.futures import Executor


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
        deciding_entries([one.auction for one in both]) | (for_par if at < par_boards else set())
        for at, both in enumerate(tables)
    )
    solved = find_tricks(zip(boards, wanted, strict=True), executor, checkpoint, progress)

    par = double_dummy.par if is_opposed else double_dummy.par_unopposed
    compared = []
    for board, both in zip(boards, tables, strict=True):
        one, other = (outcome_of(played, board.tricks) for played in both)
        swing = imps_between(one, other)
        best = par(board.tricks, board.start) if for_par <= board.tricks.keys() else None
        compared.append(ComparedBoard(board.name, board.deal, one, other, swing, best))
    names = systems[0].name, systems[1].name
    return Comparison(names, theirs.name, seed, level, solved, tuple(compared))
