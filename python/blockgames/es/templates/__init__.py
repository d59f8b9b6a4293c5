"""The SVG templates of boards and shapes. They measure in cells, and `px` turns that to pixels."""

from functools import cache
from typing import TYPE_CHECKING

from blockgames._support.pages import new_environment

if TYPE_CHECKING:
    from jinja2 import Environment

_PIXELS_A_CELL = 28


def render(template: str, **values: object) -> str:
    """The SVG document that one of this package's templates makes of the values."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> "Environment":
    environment = new_environment(__name__)
    environment.keep_trailing_newline = True
    environment.filters["px"] = lambda cells: round(cells * _PIXELS_A_CELL)
    return environment
