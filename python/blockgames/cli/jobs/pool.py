"""A pool of processes that stops at once, and never outlives the command."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread
from typing import Any, TypeVar

import blockgames as bg

_Result = TypeVar("_Result")


class _Pool(ProcessPoolExecutor):
    def submit(self, work: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        future = super().submit(work, *args, **kwargs)
        # Python 3.11 prints a traceback if workers are killed while a cancelled job is queued.
        vars(future)["cancel"] = lambda: False
        return future


@contextmanager
def process_pool(count: int) -> Iterator[Executor]:
    """Processes start as jobs need them. Jobs that are left when the block ends are abandoned."""
    others = set(multiprocessing.active_children())
    with _Pool(count, multiprocessing.get_context("spawn"), _follow_parent) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise bg.Error("a process was killed, perhaps for memory; try fewer --jobs") from None
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()


def _follow_parent() -> None:
    """Leave Ctrl-C to the command, and end when that does, even if it is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
