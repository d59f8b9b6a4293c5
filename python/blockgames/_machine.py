"""Refuses work that the machine cannot hold, before it starts."""

import sys
from contextlib import suppress
from pathlib import Path

from blockgames.errors import TooLargeError

# Below this, asking the system would cost more time than the work.
_SURELY_AVAILABLE = 256 * 10**6


def require_memory(size: int, work: str) -> None:
    """Raise unless `size` bytes are available for `work`."""
    if size <= _SURELY_AVAILABLE:
        return
    if size > (available := _available()):
        raise TooLargeError(
            f"{work} needs about {size / 1e9:,.1f} GB of memory, "
            f"and {available / 1e9:,.1f} GB is available"
        )


def _available() -> int:
    """The least that the system, `ulimit -v` and a container leave to this process."""
    import psutil

    process = psutil.Process()
    used, room = process.memory_info(), [psutil.virtual_memory().available]
    if sys.platform == "linux":
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            room.append(limit - used.vms)
        with suppress(OSError, ValueError):  # It says "max" where there is no limit.
            room.append(int(Path("/sys/fs/cgroup/memory.max").read_text()) - used.rss)
    return max(0, min(room))
