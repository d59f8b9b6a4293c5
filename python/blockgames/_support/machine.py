"""The processors and the memory that the machine offers. Work that cannot fit is refused."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from blockgames import _native
from blockgames.errors import TooLargeError

# Below this, asking the system would cost more time than the work.
_SURELY_AVAILABLE = 256 * 10**6
_OWN_GROUPS, _GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def processors() -> int:
    """How many processors this process may use, given its affinity and any container's quota."""
    return _native.processors()


def require_memory(size: int, work: str) -> None:
    """Raise unless `size` bytes are available for `work`."""
    if size <= _SURELY_AVAILABLE:
        return
    if size > (available := _available()):
        needed, left = (f"{amount / 1e9:,.1f} GB" for amount in (size, available))
        left = "a little less" if left == needed else left
        raise TooLargeError(f"{work} needs about {needed} of memory, and {left} is available")


def memory_up_to(size: int) -> int:
    """How many of `size` bytes are available."""
    return size if size <= _SURELY_AVAILABLE else min(size, _available())


def _available() -> int:
    """The least that the system, `ulimit -v` and a container leave to this process."""
    import psutil

    _native.release_memory()
    process = psutil.Process()
    used, room = process.memory_info(), [psutil.virtual_memory().available]
    if sys.platform == "linux":
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            room.append(limit - used.vms)
        room += (limit - used.rss for limit in _group_limits())
    return max(0, min(room))


def _group_limits() -> Iterator[int]:
    """The memory limits of this process's control group and those above it, in cgroup v1 or v2."""
    lines = []
    with suppress(OSError):
        lines = _OWN_GROUPS.read_text().splitlines()
    for _, controllers, group in (line.split(":", 2) for line in lines):
        if controllers and "memory" not in controllers.split(","):
            continue
        name = "memory.limit_in_bytes" if controllers else "memory.max"
        # A container may see its own group as the root, so that the deeper folders are missing.
        for folder in (own := Path(group.lstrip("/")), *own.parents):
            with suppress(OSError, ValueError):  # v2 says "max" where there is no limit.
                yield int((_GROUPS / controllers / folder / name).read_text())
