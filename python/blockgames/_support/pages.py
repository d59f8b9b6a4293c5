"""HTML and SVG from Jinja templates, in which every value is escaped unless it is marked safe."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def templates(package: str) -> "Environment":
    """The templates that lie in a package's folder. Each is compiled once."""
    return new_environment(package)


def new_environment(package: str) -> "Environment":
    """The templates of a package, for a caller that adds filters or globals of its own."""
    import jinja2

    return jinja2.Environment(
        loader=jinja2.PackageLoader(package, ""),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )


def notebook_table(caption: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A result as a notebook shows it: one line of text, above a table if there are any rows."""
    template = templates("blockgames._support").get_template("notebook_table.html")
    return template.render(caption=caption, header=header, rows=list(rows))
