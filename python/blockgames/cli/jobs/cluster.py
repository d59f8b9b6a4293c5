"""A Dask cluster whose failures each take one line, and name their true cause."""

import asyncio
import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, cast

import distributed
from distributed.versions import VersionMismatchWarning

import blockgames as bg


@contextmanager
def dask_cluster(address: str, seconds_to_connect: float) -> Iterator[Executor]:
    """The executor of the cluster that has a scheduler, if all its versions are ours."""
    with _quiet_dask():
        try:
            # A client cannot even be closed once it has met a scheduler of another version.
            _require_our_dask(f"the scheduler at {address}", _dask_of(address, seconds_to_connect))
            client = distributed.Client(address, timeout=seconds_to_connect, set_as_default=False)
        except bg.Error:
            raise
        except (OSError, ValueError) as error:
            cause = str(error) or "no answer"
            raise bg.InputError(f"--scheduler {address}: cannot connect: {cause}") from None
        try:
            _check_workers(client)
            yield client.get_executor(pure=False)
        except bg.Error:
            raise
        except distributed.KilledWorker:
            raise bg.Error("one job killed several workers, perhaps for memory") from None
        except Exception as error:
            # Dask reports a lost scheduler in many ways, and a job can fail in the same ways.
            try:
                _dask_of(address, seconds_to_connect)
            except OSError:
                raise bg.Error(f"the scheduler at {address} was lost") from None
            if isinstance(error, CancelledError):
                raise bg.Error(f"the scheduler at {address} dropped the jobs") from None
            raise
        finally:
            client.close()


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """Dask logs a traceback for each failed try to reconnect, and warns of versions in a table."""
    logging.disable(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            yield
    finally:
        logging.disable(logging.NOTSET)


def _dask_of(address: str, seconds: float) -> str:
    """The scheduler's version of Dask, asked without a client."""

    async def ask() -> str:
        security = distributed.Security().get_connection_args("client")
        async with distributed.rpc(address, timeout=seconds, connection_args=security) as scheduler:
            found = await asyncio.wait_for(scheduler.versions(), 2 * seconds)
        return str(found["packages"]["distributed"])

    return asyncio.run(ask())


def _require_our_dask(who: str, theirs: str) -> None:
    if theirs != (ours := version("distributed")):
        raise bg.InputError(
            f"{who} has Dask {theirs}, and this command has {ours}; install one version everywhere"
        )


def _check_workers(client: distributed.Client) -> None:
    workers = cast("dict[str, Any]", client.get_versions())["workers"]
    for worker, versions in workers.items():
        _require_our_dask(f"the worker at {worker}", str(versions["packages"]["distributed"]))
    for worker, own in client.run(version, "blockgames", on_error="return").items():
        if own != bg.__version__:
            has = f"; it has {own}" * isinstance(own, str)
            raise bg.InputError(f"the worker at {worker} lacks blockgames {bg.__version__}{has}")
    if not workers:
        warnings.warn("the cluster has no workers yet; waiting for one", bg.Notice, 1)
