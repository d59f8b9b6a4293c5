"""The installed command."""

import subprocess
import sys
import time
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("blockgames"))

# A child inherits its parent's peak, so a small process in between starts the one to be measured.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak * (1 if sys.platform == "darwin" else 1024))
"""


def cost(arguments):
    """The seconds and the peak megabytes of one run."""
    started = time.perf_counter()
    megabytes = peak_megabytes(arguments)
    return time.perf_counter() - started, megabytes


def peak_megabytes(arguments):
    command = [sys.executable, "-c", PEAK, PROGRAM, *arguments.split()]
    return int(subprocess.check_output(command)) / 1e6
