"""Times a job as the first thing that a new process does after its imports."""

import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pytest

# The peak is read from /proc, since getrusage would count that of the parent too.
SOLVE = """
import re, time
import blockgames as bg
{setup}
started = time.perf_counter()
solution = bg.solve({game})
seconds = time.perf_counter() - started
assert solution.certificate.lower == solution.certificate.upper
print(seconds, solution.value, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


EQUILIBRIUM = """
import sys, time
import blockgames as bg
sys.path.append({tests!r})
import general_games
given = {given}
started = time.perf_counter()
found = bg.equilibrium({game})
seconds = time.perf_counter() - started
assert found.certificate.gains == (0, 0)
print(seconds)
"""
TESTS = str(Path(__file__).parent.with_name("tests"))


class Solve(NamedTuple):
    seconds: float
    value: Fraction
    gigabytes: float


def first_solve(kind="PaiKau", **rules):
    """The time includes making the game from its rules."""
    return _in_a_new_process(SOLVE.format(setup=f"kind = bg.{kind}", game=f"kind(**{rules})"))


def median_solve(game, rounds=5, from_rules=False):
    """`game` is code that may use the tests' games. It is timed too if `from_rules`."""
    setup = (
        f"import sys; sys.path.append({TESTS!r}); import betting_games, ladder, misleading_games"
    )
    if not from_rules:
        setup, game = f"{setup}; game = {game}", "game"
    solves = [_in_a_new_process(SOLVE.format(setup=setup, game=game)) for _ in range(rounds)]
    return sorted(solves)[rounds // 2]


def equilibrium_seconds(game, given=None):
    """`game` is code that is timed too. It may use the result of the code `given`, which is not."""
    code = EQUILIBRIUM.format(tests=TESTS, given=given, game=game)
    return float(subprocess.check_output([sys.executable, "-c", code]))


def _in_a_new_process(code):
    seconds, value, kibibytes = subprocess.check_output([sys.executable, "-c", code]).split()
    return Solve(float(seconds), Fraction(value.decode()), int(kibibytes) * 1024 / 1e9)


def expert_seconds():
    """The expert's numpy is given one thread, which is all that we use at this size."""
    command = [sys.executable, Path(__file__).with_name("expert.py")]
    printed = subprocess.check_output(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    seconds, value = map(float, printed.split())
    assert value == pytest.approx(-743210227 / 160785363375, abs=1e-12)
    return seconds
