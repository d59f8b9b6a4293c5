"""Refuses work that the machine cannot hold, before it starts."""

from blockgames.errors import TooLargeError

# Below this, asking the system would cost more time than the work.
_SURELY_AVAILABLE = 256 * 10**6


def require_memory(size: int, work: str) -> None:
    """Raise unless `size` bytes are available for `work`."""
    if size <= _SURELY_AVAILABLE:
        return
    import psutil

    available = psutil.virtual_memory().available
    if size > available:
        raise TooLargeError(
            f"{work} needs about {size / 1e9:,.1f} GB of memory, "
            f"and {available / 1e9:,.1f} GB is available"
        )
