"""Runs independent jobs on any executor, and keeps their results across an interruption."""

import json
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from blockgames._support.files import FilePath, read_text, writing
from blockgames.errors import InputError
from blockgames.progress import OnProgress, report

FORMAT, VERSION = "blockgames-checkpoint", 1
_MOST_BYTES = 10**9

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def run_jobs(
    work: Callable[[_Job], object],
    jobs: Mapping[str, _Job],
    *,
    task: str,
    decode: Callable[[Any], _Result],
    executor: Executor | None,
    checkpoint: FilePath | None,
    progress: OnProgress,
) -> dict[str, _Result]:
    """The decoded result of `work` on each job, by the job's key.

    `work` returns what JSON can hold. Each result is added to the `checkpoint` file as it arrives,
    and a job whose key is already there is not run again. `task` names the kind of job.
    """
    return run_batches(
        partial(_each, work),
        ({key: job} for key, job in jobs.items()),
        task=task,
        decode=decode,
        executor=executor,
        checkpoint=checkpoint,
        progress=progress,
    )


def run_batches(
    work: Callable[[list[_Job]], Sequence[object]],
    batches: Iterable[Mapping[str, _Job]],
    *,
    task: str,
    decode: Callable[[Any], _Result],
    executor: Executor | None,
    checkpoint: FilePath | None,
    progress: OnProgress,
) -> dict[str, _Result]:
    """Like `run_jobs`, for jobs that are quicker together: `work` does what is left of a batch."""
    batches = list(batches)
    keys = [key for batch in batches for key in batch]
    with _journal(checkpoint, task, decode) as (results, record):
        left = [{key: job for key, job in b.items() if key not in results} for b in batches]
        done = len(keys) - sum(map(len, left))
        report(progress, task, done, len(keys))
        with closing(_finished(work, filter(None, left), executor)) as finished:
            for count, (key, result) in enumerate(finished, done + 1):
                record(key, result)
                results[key] = decode(result)
                report(progress, task, count, len(keys))
    return {key: results[key] for key in keys}


def kept_results(
    checkpoint: FilePath | None, task: str, decode: Callable[[Any], _Result]
) -> dict[str, _Result]:
    """Every result that `run_jobs` has left in a checkpoint, by its job's key."""
    if checkpoint is None or not Path(checkpoint).exists():
        return {}
    _, results = _read(checkpoint, task, decode)
    return results


def _each(work: Callable[[_Job], object], jobs: list[_Job]) -> list[object]:
    return list(map(work, jobs))


def _finished(
    work: Callable[[list[_Job]], Sequence[object]],
    batches: Iterable[Mapping[str, _Job]],
    executor: Executor | None,
) -> Generator[tuple[str, object], None, None]:
    if executor is None:
        for batch in batches:
            yield from zip(batch, work([*batch.values()]), strict=True)
        return
    futures = {}
    try:
        for batch in batches:
            futures[executor.submit(work, [*batch.values()])] = batch
        for future in as_completed(futures):
            yield from zip(futures[future], future.result(), strict=True)
    finally:
        for future in futures:
            future.cancel()


@contextmanager
def _journal(
    path: FilePath | None, task: str, decode: Callable[[Any], _Result]
) -> Iterator[tuple[dict[str, _Result], Callable[[str, object], object]]]:
    """The results so far, and a function that records another: a line of JSON each."""
    if path is None:
        yield {}, lambda key, result: None
        return
    lines, results = _read(path, task, decode) if Path(path).exists() else ([], {})
    with writing(path) as file:
        file.writelines(f"{line}\n" for line in [_header(task), *lines])

    def record(key: str, result: object) -> None:
        try:
            with Path(path).open("a", encoding="utf-8") as file:
                file.write(json.dumps([key, result, _checksum(key, result)]) + "\n")
        except OSError as error:
            raise InputError(f"{path}: cannot be written: {error.strerror}") from error

    yield results, record


def _read(
    path: FilePath, task: str, decode: Callable[[Any], _Result]
) -> tuple[list[str], dict[str, _Result]]:
    """The whole lines that hold results, and those results."""
    text = read_text(path, most_bytes=_MOST_BYTES)
    header, *lines = text.split("\n")
    if text and header != _header(task):
        raise InputError(f"{path}: this is not a checkpoint of {task}, so it was left as it is")
    kept, results = [], {}
    # What follows the last line end was cut off as it was written.
    for number, line in enumerate(lines[:-1], 2):
        if not line.strip():
            continue
        try:
            key, result, checksum = json.loads(line)
            if checksum != _checksum(key, result):
                raise ValueError
            results[key] = decode(result)
            kept.append(line)
        except (ValueError, TypeError, LookupError, RecursionError):
            raise InputError(f"{path}, line {number}: damaged; delete the line") from None
    return kept, results


def _header(task: str) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, "task": task})


def _checksum(key: str, result: object) -> int:
    return crc32(json.dumps([key, result]).encode())
