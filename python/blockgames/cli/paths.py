"""The files that a command writes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

import blockgames as bg
from blockgames import _plots
from blockgames._files import FilePath, check_writable

checkpoint_option = click.option(
    "--checkpoint",
    type=click.Path(path_type=Path),
    help="Keep finished work in this file, and resume from it. With --output and without this, "
    "one is kept beside the output until that is written.",
)


def outputs_option(text: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """`--output`, which may be given several times."""
    kind = click.Path(path_type=Path)
    return click.option(
        "--output", "-o", "outputs", multiple=True, type=kind, help=f"{text} Repeatable."
    )


def check_tables_and_plots(paths: Iterable[Path], *, inputs: Iterable[FilePath | None]) -> None:
    """Check outputs that are each a .csv file or a plot."""
    for path in paths:
        check_output(path, ".csv", ".png", ".svg", ".pdf", inputs=inputs)
        if path.suffix.lower() != ".csv":
            _plots.check(path)


def check_output(path: Path, *suffixes: str, inputs: Iterable[FilePath | None] = ()) -> None:
    """Before any work, refuse an input, a file of another kind, or one that cannot be written."""
    check_writable(path)
    for own in filter(None, inputs):
        with suppress(OSError):  # Either may not exist yet.
            if path.resolve() == Path(own).resolve() or path.samefile(own):
                raise bg.InputError(
                    f"{path}: the output would replace a file that the command reads"
                )
    if suffixes and path.suffix.lower() not in suffixes:
        raise bg.InputError(f"{path}: the name of this output ends in {' or '.join(suffixes)}")


@contextmanager
def checkpoint_beside(output: Path | None, named: Path | None) -> Iterator[Path | None]:
    """The checkpoint that the user named, or else one that lasts until the block has succeeded."""
    temporary = Path(f"{output}.checkpoint") if output and not named else None
    yield named or temporary
    if temporary:
        temporary.unlink()
