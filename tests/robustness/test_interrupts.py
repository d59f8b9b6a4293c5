"""Ctrl-C ends a command with status 130, no traceback and no partial file."""

import signal
import subprocess
import sys
import time

import pytest

from command import PROGRAM
from general_games import opposed_tables

SECONDS_TO_STOP = 10

LONG_COMMANDS = [
    "paikau solve --pairs 56 --commission 4% -o out.json",
    "paikau equilibrium --pairs 56 --commission 4% -o out.json",
    "paikau solve --pairs 10 -o out.efg",
    "example river --ranks 13 -o out.json",
    "example liars-dice --faces 8 -o out.json",
    "paigow table --rounds 2000000000",
    "paigow card --rules 20 -o out.way",
    "paigow-poker solve -o out.json",
    "paigow-poker chart -o out.html",
    "bankroll --game paigow --bank 100000 --target 200000 --stakes 25,50,...,500",
    "es solve 21 20",
    "es solve 500 6",
    "es solve 25 13 -o out.json",
    "es table 2..20 2..20 -o out.csv",
    "truscott --sweep -o out.csv",
    "teamball solve --sectors 21 --players 4 4 --empty",
    "bid check sayc --opponents sayc --depth 8",
    "bid compare sayc tiny --count 3000 -o out.pbn",
    "bid notes sayc -o out.html",
    "bid export sayc -o out.bml",
    "bid deal --count 3000000 -o out.pbn",
    "bid auction sayc --count 200000 -o out.pbn",
]

# Stands in for a library call that holds the GIL and never looks for signals.
STUCK_IN_A_WRITE = """
import itertools, _blockgames_command
from blockgames import cli
from blockgames._support import files

def stuck():
    with files.writing("out.csv"):
        print(flush=True)
        sum(itertools.repeat(0))

cli.main = stuck
_blockgames_command.main()
"""


def start(arguments, folder, output=subprocess.DEVNULL):
    def heed_interrupts():  # The tests may be a background job, which ignores them.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    return subprocess.Popen(
        arguments, cwd=folder, stdout=output, stderr=subprocess.PIPE, preexec_fn=heed_interrupts
    )


def check_interrupt(process, folder):
    process.send_signal(signal.SIGINT)
    try:
        _, errors = process.communicate(timeout=SECONDS_TO_STOP)
    finally:
        process.kill()
    assert (process.returncode, errors) == (130, b"")
    assert [path.name for path in folder.iterdir() if path.suffix != ".checkpoint"] == []


def test_a_call_that_cannot_be_interrupted_is_ended_and_its_draft_removed(tmp_path):
    with start([sys.executable, "-c", STUCK_IN_A_WRITE], tmp_path, subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(0.2)
        check_interrupt(process, tmp_path)


@pytest.mark.parametrize(("size", "options"), [(300, []), (16, ["--all"])])
def test_pivots_stop(size, options, tmp_path_factory, tmp_path):
    table = tmp_path_factory.mktemp("game") / "table.csv"
    rows = (zip(*both, strict=True) for both in zip(*opposed_tables(size, seed=0), strict=True))
    vast = 10**40  # With long numbers, even a small table takes many seconds.
    table.write_text(
        "\n".join(",".join(f"({a * vast + b},{b * vast + a})" for a, b in row) for row in rows)
    )
    with start([PROGRAM, "equilibrium", table, *options, "-o", "out.csv"], tmp_path) as process:
        time.sleep(1.2)
        check_interrupt(process, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [0.2, 1.2])
@pytest.mark.parametrize("command", LONG_COMMANDS)
def test_a_long_command_stops(command, seconds, tmp_path):
    with start([PROGRAM, *command.split()], tmp_path) as process:
        time.sleep(seconds)
        check_interrupt(process, tmp_path)
