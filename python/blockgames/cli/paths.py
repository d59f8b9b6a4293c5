"""The files that a command writes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

import blockgames as bg
from blockgames._files import check_writable

checkpoint_option = click.option(
    "--checkpoint",
    type=click.Path(path_type=Path),
    help="Keep finished work in this file, and resume from it. With --output and without this, "
    "one is kept beside the output until that is written.",
)


def check_output(path: Path, *suffixes: str, inputs: Iterable[Path | None] = ()) -> None:
    """Before any work, refuse a file of another kind, an input, or one that cannot be written."""
    if any(own and own.resolve() == path.resolve() for own in inputs):
        raise bg.InputError(f"{path}: the output would replace a file that the command reads")
    if path.suffix.lower() not in suffixes:
        raise bg.InputError(f"{path}: the name must end in {' or '.join(suffixes)}")
    check_writable(path)


@contextmanager
def checkpoint_beside(output: Path | None, named: Path | None) -> Iterator[Path | None]:
    """The checkpoint that the user named, or else one that lasts until the block has succeeded."""
    temporary = Path(f"{output}.checkpoint") if output and not named else None
    yield named or temporary
    if temporary:
        temporary.unlink()
