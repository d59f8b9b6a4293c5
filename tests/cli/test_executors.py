"""Jobs give the same results in one process, in a pool, and on a cluster that loses a worker."""

import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import monotonic, sleep

import pytest
from distributed import LocalCluster

from blockgames.endings import sweeps
from command import PROGRAM

# Each with what keeps it in this process.
COMMANDS = {
    "es table 3-22 3-12 --json": "",
    "bid compare sayc tiny --count 16 --par-boards 1 --json": "--jobs 1",
    "truscott --sweep --json": "--jobs 1",
}


@pytest.fixture(autouse=True)
def few_endings(monkeypatch):
    monkeypatch.setattr(sweeps, "distinct_dummies", lambda: ["AKQ", "AKJ", "AK3", "543", "KQJ"])


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 100}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


def lines_of(path):
    return path.read_text().count("\n") if path.exists() else 0


def kill_a_worker_midway(cluster, checkpoint):
    """Says how many lines the checkpoint had by then."""
    deadline = monotonic() + 120
    while lines_of(checkpoint) < 2 and monotonic() < deadline:
        sleep(0.002)
    os.kill(next(iter(cluster.workers.values())).pid, signal.SIGTERM)
    return lines_of(checkpoint)


@pytest.mark.parametrize(
    "command",
    [pytest.param(c, marks=[pytest.mark.slow] * ("--jobs" in COMMANDS[c])) for c in COMMANDS],
)
def test_a_cluster_that_loses_a_worker_gives_the_same_results(run, cluster, command):
    cluster.wait_for_workers(2, timeout=120)
    checkpoint = Path("kept").resolve()
    with ThreadPoolExecutor() as threads:
        killed = threads.submit(kill_a_worker_midway, cluster, checkpoint)
        found = run(f"{command} --scheduler {cluster.scheduler_address} --checkpoint kept")
    assert 1 < killed.result() < lines_of(checkpoint)
    assert found == run(f"{command} {COMMANDS[command]}")


def test_a_pool_gives_the_same_results(run):
    command = "bid compare sayc tiny --count 6 --par-boards 0 --json"
    assert run(f"{command} --jobs 2") == run(f"{command} --jobs 1")


def test_a_scheduler_that_does_not_answer(run, monkeypatch):
    monkeypatch.setattr("blockgames.cli.jobs.executors._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "cannot connect" in run(f"es table 3 3 --scheduler {address}", status=2)


def test_another_version_of_dask_is_named(run, cluster, monkeypatch):
    monkeypatch.setattr("blockgames.cli.jobs.cluster.version", lambda _: "2020.1")
    message = run(f"es table 3 3 --scheduler {cluster.scheduler_address}", status=2)
    assert re.fullmatch(r"Error: the scheduler .* has Dask .*this command has 2020.1.*\n", message)


@pytest.mark.slow
def test_a_lost_scheduler_is_one_line():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 100}
    with LocalCluster(n_workers=0, scheduler_kwargs={"dashboard": False}, **options) as cluster:
        address = cluster.scheduler_address
        arguments = [PROGRAM, "es", "table", "3", "3", "--scheduler", address]
        command = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
        assert "no workers yet" in command.stderr.readline()
    assert command.communicate(timeout=120)[1] == f"Error: the scheduler at {address} was lost\n"


def test_without_the_extra_the_message_names_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[cluster]" in run("es table 3 3 --scheduler anywhere", status=2)


def test_options_that_do_not_go_together(run):
    assert "--jobs" in run("truscott --sweep --jobs 2 --scheduler anywhere", status=2)
    assert "--sweep" in run("truscott --jobs 2", status=2)
    assert "--jobs" in run("bid compare tiny tiny --jobs 0", status=2)
