"""The files that a command reads and writes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import click

import blockgames as bg
from blockgames._support.extras import require_extra
from blockgames._support.files import FilePath, check_writable, write_text
from blockgames._support.plots import PLOTS
from blockgames.cli.options.flags import Decorator

PATH = click.Path(path_type=Path)
PAGES = (".html", ".htm")

checkpoint_option = click.option(
    "--checkpoint",
    type=PATH,
    metavar="FILE",
    help="Keep finished work in this file, and resume from it. With --output and without this, "
    "one is kept beside the output until that is written.",
)


def output_option(
    text: str,
    *suffixes: str,
    required: bool = False,
    also: Sequence[str] = (),
    names: Sequence[str] = ("--output", "-o", "outputs"),
) -> Decorator:
    """`--output`. A file of another kind, or that cannot be written, is refused before any work."""
    kinds = " or ".join(filter(None, [", ".join(suffixes[:-1]), suffixes[-1]]))

    def check(_ctx: click.Context, _param: object, paths: tuple[Path, ...]) -> tuple[Path, ...]:
        for path in paths:
            if path.suffix.lower() not in suffixes:
                raise bg.InputError(f"{path}: the name of this output must end in {kinds}")
            check_writable(path)
            # An .svg that is offered without the other kinds of plot needs no matplotlib.
            if path.suffix.lower() in PLOTS and {*PLOTS} <= {*suffixes}:
                require_extra("plot", "a plot")
        return paths

    return click.option(
        *names,
        *also,
        multiple=True,
        required=required,
        type=PATH,
        callback=check,
        metavar="FILE",
        help=f"{text} Repeatable.",
    )


def write_texts(texts: Mapping[Path, str]) -> None:
    """Write texts that are all ready, so that one which was refused has left no file behind."""
    for path, text in texts.items():
        write_text(path, text)


def protect_inputs(outputs: Sequence[Path], *inputs: FilePath | None) -> None:
    """Refuse an output that is one of the files which the command reads."""
    for path in outputs:
        for own in filter(None, inputs):
            with suppress(OSError):  # Either may not exist yet.
                if path.resolve() == Path(own).resolve() or path.samefile(own):
                    raise bg.InputError(
                        f"{path}: the output would replace a file that the command reads"
                    )


@contextmanager
def checkpoint_beside(outputs: Sequence[Path], named: Path | None) -> Iterator[Path | None]:
    """The checkpoint that the user named, or else one that lasts until the block has succeeded."""
    temporary = Path(f"{outputs[0]}.checkpoint") if outputs and not named else None
    yield named or temporary
    if temporary:
        temporary.unlink()
