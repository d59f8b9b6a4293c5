"""Stops a user's function that has stalled, on whichever thread it runs."""

import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LOOKS = 10


class Stalled(BaseException):
    """Raised inside work that gets no further. As with Ctrl-C, `except Exception` lets it pass."""


@contextmanager
def watchdog(headway: Callable[[], object], seconds: float) -> Iterator[None]:
    """Raise `Stalled` in the block if `headway` gives the same for so many seconds.

    Python delivers it between two bytecodes, so it waits for a long call of compiled code.
    """
    worker, finished = threading.get_ident(), threading.Event()

    def is_being_debugged() -> bool:
        frame = sys._current_frames().get(worker)  # noqa: SLF001
        while frame and frame.f_globals.get("__name__") != "bdb":
            frame = frame.f_back
        return frame is not None

    def watch() -> None:
        last, looks = headway(), 0
        while not finished.wait(min(seconds / _LOOKS, threading.TIMEOUT_MAX)):
            looks = looks + 1 if last == (last := headway()) and not is_being_debugged() else 0
            if looks >= _LOOKS:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(worker), ctypes.py_object(Stalled)
                )

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
