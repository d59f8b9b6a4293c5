"""Starts the `blockgames` command, so that Ctrl-C ends it promptly and quietly at any moment.

It is outside the package because importing that takes long enough to be interrupted.
"""

import gc
import os
import signal
import sys

_INTERRUPTED = 130
_SECONDS_TO_UNWIND = 0.25


def main() -> None:
    """Run the command."""
    interrupted = False

    def unwind(number: int, frame: object) -> None:
        nonlocal interrupted
        if not interrupted:
            interrupted = True
            sys.unraisablehook = lambda _: None
            raise KeyboardInterrupt

    # A shell tells its background jobs to ignore Ctrl-C.
    takes_interrupts = signal.getsignal(signal.SIGINT) is not signal.SIG_IGN
    if takes_interrupts:
        signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))

    # Importing makes many objects and no garbage, so collecting only costs time, then and at exit.
    gc.disable()
    from blockgames import _native, cli

    gc.freeze()
    gc.enable()

    try:
        if takes_interrupts:
            signal.signal(signal.SIGINT, unwind)
            _native.exit_after_interrupt(_SECONDS_TO_UNWIND, _INTERRUPTED)
            if sys.platform != "win32":
                signal.siginterrupt(signal.SIGINT, True)  # Or a prompt would go on waiting.
        cli.main()
    finally:
        # Libraries turn an interrupt into other exceptions, such as ImportError.
        if interrupted:
            sys.exit(_INTERRUPTED)
