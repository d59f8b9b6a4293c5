"""Boards, shapes and proofs as SVG and LaTeX. They measure in cells, which `px` turns to pixels."""

from functools import cache
from typing import TYPE_CHECKING

from blockgames._support.pages import new_environment

if TYPE_CHECKING:
    from jinja2 import Environment

_PIXELS_A_CELL = 28


def render(template: str, **values: object) -> str:
    """The document that one of this package's templates makes of the values."""
    environment = _latex_environment() if template.endswith(".tex") else _environment()
    return environment.get_template(template).render(values)


@cache
def _latex_environment() -> "Environment":
    """LaTeX has its own use for braces. Nothing is escaped, so no user's text may go into it."""
    return _environment().overlay(
        "<%", "%>", "<<", ">>", "<#", "#>", autoescape=False, cache_size=10
    )


@cache
def _environment() -> "Environment":
    environment = new_environment(__name__)
    environment.keep_trailing_newline = True
    environment.filters["px"] = lambda cells: round(cells * _PIXELS_A_CELL)
    return environment
