"""Finds the double-dummy tricks that a comparison needs, and keeps them in a checkpoint."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from blockgames._support.files import FilePath
from blockgames.bidding.matches.boards import MatchBoard
from blockgames.bridge import double_dummy
from blockgames.bridge.auction import STRAINS
from blockgames.progress import OnProgress

if TYPE_CHECKING:
    from concurrent.futures import Executor

_TASK = "solving deals"


class _Problem(NamedTuple):
    """A deal, a strain and the declarers for whom the solver is asked at once."""

    deal: str
    strain: str
    declarers: str


def find_tricks(
    wanted: Iterable[tuple[MatchBoard, set[tuple[str, str]]]],
    executor: "Executor | None",
    checkpoint: FilePath | None,
    progress: OnProgress,
) -> int:
    """Fill in the tricks that the boards lack, and say how many entries those were."""
    from blockgames._support.jobs import kept_results, run_jobs

    # Another system asks for other groups of declarers, so the checkpoint is read entry by entry.
    kept: dict[str, dict[tuple[str, str], int]] = {}
    for key, tricks in kept_results(checkpoint, _TASK, _checked).items():
        kept.setdefault(key.rsplit(" ", 2)[0], {}).update(tricks)
    needed, asked = set[tuple[str, str, str]](), list[tuple[MatchBoard, _Problem]]()
    for board, entries in wanted:
        if missing := entries - board.tricks.keys():
            deal = str(board.deal)
            needed.update((deal, *entry) for entry in missing)
            known = kept.get(deal, {})
            board.tricks.update({entry: known[entry] for entry in missing & known.keys()})
            asked += ((board, problem) for problem in _problems(deal, missing - known.keys()))
    found = run_jobs(
        _answer,
        {" ".join(problem): problem for _, problem in asked},
        task=_TASK,
        decode=_checked,
        executor=executor,
        checkpoint=checkpoint,
        progress=progress,
    )
    for board, problem in asked:
        board.tricks.update(found[" ".join(problem)])
    return len(needed)


def _problems(deal: str, entries: set[tuple[str, str]]) -> Iterator[_Problem]:
    for strain in STRAINS:
        if declarers := "".join(seat for seat in "NSEW" if (seat, strain) in entries):
            yield _Problem(deal, strain, declarers)


def _answer(problem: _Problem) -> list[tuple[str, str, int]]:
    tricks = zip(problem.declarers, double_dummy.solve(*problem), strict=True)
    return [(declarer, problem.strain, count) for declarer, count in tricks]


def _checked(answer: Any) -> dict[tuple[str, str], int]:
    found = {(declarer, strain): tricks for declarer, strain, tricks in answer}
    if not all(type(tricks) is int and 0 <= tricks <= 13 for tricks in found.values()):
        raise ValueError("not a number of tricks")
    return found
