"""Figures that are written to a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from blockgames._support.extras import require_extra
from blockgames._support.files import FilePath, check_writable, write_bytes
from blockgames.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PLOTS = (".png", ".svg", ".pdf")


@contextmanager
def drawing(path: FilePath, size: tuple[float, float] = (7.5, 4.6)) -> Iterator["Figure"]:
    """Give an empty figure of `size` inches, and write it when the block ends."""
    if Path(path).suffix.lower() not in PLOTS:
        raise InputError(f"{path}: a plot's name ends in .png, .svg or .pdf")
    require_extra("plot", "a plot")
    check_writable(path)
    from matplotlib.figure import Figure

    figure = Figure(figsize=size, layout="constrained")
    yield figure
    picture = BytesIO()
    figure.savefig(picture, format=Path(path).suffix.lower().lstrip("."), dpi=130)
    write_bytes(path, picture.getvalue())
