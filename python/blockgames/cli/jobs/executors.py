"""Where a command's independent jobs run: here, in a pool of processes, or on a Dask cluster."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

import click

import blockgames as bg
from blockgames._support.extras import require_extra
from blockgames._support.machine import processors
from blockgames._support.numbers import whole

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
        require_extra("cluster", "--scheduler")
        from blockgames.cli.jobs.cluster import dask_cluster

        return dask_cluster(scheduler, _SECONDS_TO_CONNECT)
    count = processors() if jobs is None else whole(jobs, "--jobs", least=1)
    if count == 1:
        return nullcontext()
    from blockgames.cli.jobs.pool import process_pool

    return process_pool(min(count, _MOST_JOBS))
