"""Where a command's independent jobs run: here, in a pool of processes, or on a Dask cluster."""

import os
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

import click

import blockgames as bg
from blockgames._extras import require_extra
from blockgames._numbers import whole

if TYPE_CHECKING:
    from concurrent.futures import Executor

_SECONDS_TO_CONNECT = 5
# Windows allows a pool no more.
_MOST_JOBS = 61

scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster that has this scheduler."
)
jobs_option = click.option(
    "--jobs", "-j", type=int, metavar="N", help="Use N processes.  [default: one a processor]"
)


def executor_for(
    scheduler: str | None, jobs: int | None
) -> AbstractContextManager["Executor | None"]:
    """What the two options ask for. None stands for this process."""
    if scheduler is not None:
        if jobs not in (None, 1):
            raise bg.InputError("--jobs is for this machine, so it does not go with --scheduler")
        return _cluster(scheduler)
    count = (os.cpu_count() or 1) if jobs is None else whole(jobs, "--jobs", least=1)
    if count == 1:
        return nullcontext()
    from blockgames.cli.pool import process_pool

    return process_pool(min(count, _MOST_JOBS))


@contextmanager
def _cluster(address: str) -> Iterator["Executor"]:
    require_extra("cluster", "--scheduler")
    from concurrent.futures import CancelledError
    from importlib.metadata import version

    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise bg.InputError(f"--scheduler {address}: cannot connect: {error}") from None
    with client:
        versions = client.run(version, "blockgames", on_error="return")
        if unlike := [worker for worker, own in versions.items() if own != bg.__version__]:
            raise bg.InputError(f"the worker at {unlike[0]} lacks blockgames {bg.__version__}")
        if not versions:
            warnings.warn("the cluster has no workers yet; waiting for one", bg.Notice, 1)
        try:
            yield client.get_executor(pure=False)
        except KilledWorker:
            raise bg.Error("one job killed several workers, perhaps for memory") from None
        except (CancelledError, OSError):
            raise bg.Error(f"the scheduler at {address} was lost") from None
