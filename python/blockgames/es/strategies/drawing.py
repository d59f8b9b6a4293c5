"""The shapes of a family, as SVG."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from blockgames.errors import TooLargeError
from blockgames.es.strategies.automaton import Shape
from blockgames.es.templates import render

_MOST_SHAPES = 500
# In cells. A panel needs room for its caption, however narrow its shape.
_NARROWEST_PANEL, _PAGE_WIDTH = 8, 32


class Panel(NamedTuple):
    """One shape, measured in cells. A gap that can be longer is its least, and then a band."""

    gaps: Shape
    width: int
    rows: list[int]
    """The eliminated cells in each row."""
    bands: list[tuple[int, int]]
    """The left edge and the width of each stretch that may be repeated, or left out."""


def shapes_svg(shapes: Sequence[Shape]) -> str:
    """A picture with a panel for each shape, and the shape's gaps written below it."""
    panels = panels_of(shapes)
    pitch = max(_NARROWEST_PANEL, *(panel.width + 1 for panel in panels))
    across = min(len(panels), max(1, _PAGE_WIDTH // pitch))
    height = len(shapes[0]) - 1
    return render("shapes.svg", panels=panels, pitch=pitch, across=across, height=height)


def panels_of(shapes: Sequence[Shape]) -> list[Panel]:
    """What is drawn for each shape."""
    if len(shapes) > _MOST_SHAPES:
        raise TooLargeError(f"a picture shows at most {_MOST_SHAPES} shapes")
    return list(map(_panel, shapes))


def _panel(shape: Shape) -> Panel:
    from_left = shape[::-1]
    edges = list(accumulate(gap.least + gap.step for gap in from_left))
    bands = [(edge - step, step) for edge, (_, step) in zip(edges, from_left, strict=True) if step]
    return Panel(shape, width=edges[-1], rows=edges[-2::-1], bands=bands)
