"""The yardstick is starting Python and importing numpy: 3 s is 25 of those where one is 0.12 s."""

import subprocess
import sys

from click.testing import CliRunner

from blockgames.cli import main
from command import PROGRAM


def test_truscott(timed, note):
    def seconds(command):
        return timed(lambda: subprocess.check_output(command), rounds=7)[0]

    numpy_alone = seconds([sys.executable, "-c", "import numpy"])
    real, block = (seconds([PROGRAM, "truscott", "--model", m]) for m in ("real", "block"))
    started, _ = timed(lambda: CliRunner().invoke(main, "truscott --model block"), rounds=7)
    note(f"real: {real:.2f} s, {real / numpy_alone:.0f} times importing numpy (bar 25)")
    note(f"block: {block:.2f} s, {block / real:.2f} of that")
    note(f"block once Python has started: {started:.2f} s, {started / real:.2f} of it (bar 0.1)")
    assert real < 25 * numpy_alone
    assert started < real / 10
