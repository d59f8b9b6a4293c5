"""How every command prints: text, tables, JSON and progress."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from itertools import starmap, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from blockgames._support.numbers import printable, spell
from blockgames.progress import Progress

if TYPE_CHECKING:
    from rich.status import Status

# Work that ends sooner than this shows no progress.
_QUIET_SECONDS = 0.3
_GUTTER = "   "


def say(*lines: str) -> None:
    """Print lines as they are."""
    click.echo("\n".join(map(printable, lines)))


def ask(question: str) -> str | None:
    """What the user types, in lower case, or None if he quits."""
    try:
        typed = str(click.prompt(question)).strip().lower()
    except click.Abort as stop:
        say("")
        if isinstance(stop.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        return None
    return None if typed in ("q", "quit", "exit") else typed


def say_json(document: Mapping[str, Any]) -> None:
    """Print one object, with fractions as strings."""
    click.echo(json.dumps(document, default=spell))


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]], *, labels: int = 1) -> None:
    """Print a table whose first `labels` columns are text and whose others are numbers."""
    from rich.cells import cell_len

    # Rich's own tables take half a millisecond a row, and crop fractions to fit the terminal.
    texts = [
        [spell(cell) if isinstance(cell, Fraction) else printable(str(cell)) for cell in row]
        for row in (header, *rows)
    ]
    widths = [max(map(cell_len, column)) for column in zip_longest(*texts, fillvalue="")]

    def padded(at: int, text: str) -> str:
        room = " " * (widths[at] - cell_len(text))
        return text + room if at < labels else room + text

    head, *body = (_GUTTER.join(starmap(padded, enumerate(row))).rstrip() for row in texts)
    say(head, "─" * (sum(widths) + len(_GUTTER) * (len(widths) - 1)), *body)


def say_written(outputs: Sequence[Path], *, alone: bool = False) -> None:
    """Name the files that were written, below the report unless they stand `alone`."""
    if outputs:
        say(*[""] * (not alone), *(f"Wrote {path}" for path in outputs))


def percent(share: Fraction, places: int = 3, *, signed: bool = False) -> str:
    """A rounded percentage."""
    return f"{float(share):{'+' if signed else ''}.{places}%}"


def by_name(distributions: Mapping[Any, Mapping[Any, object]]) -> dict[str, dict[str, object]]:
    """A strategy, or part of one, with the keys that JSON needs."""
    return {
        str(where): {str(action): share for action, share in distribution.items()}
        for where, distribution in distributions.items()
    }


@contextmanager
def showing_progress() -> Iterator[Callable[[Progress], None] | None]:
    """Give a callback that shows progress on standard error, if that is a terminal."""
    started = time.monotonic()
    status: Status | None = None

    def show(progress: Progress) -> None:
        nonlocal status
        if status is None:
            if time.monotonic() - started < _QUIET_SECONDS:
                return
            from rich.console import Console

            status = stack.enter_context(Console(stderr=True).status("", spinner="line"))
        steps = f" ({progress.done:,})" if progress.done else ""
        share = f" {progress.done / progress.total:.0%}" if progress.total else steps
        gap = "" if progress.gap is None else f", gap {progress.gap:.2g}"
        status.update(progress.stage.capitalize() + share + gap)

    with ExitStack() as stack:
        yield show if sys.stderr.isatty() else None
