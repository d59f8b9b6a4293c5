"""The shapes of a family, as SVG."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil

from blockgames.errors import TooLargeError
from blockgames.es.rules.drawing import ACCENT, CELL, box, document, label, staircase
from blockgames.es.strategies.pattern import Pattern

_MOST_SHAPES = 500


def shapes_svg(shapes: Sequence[Sequence[Pattern]]) -> str:
    """Each shape with its gaps. A gap that can be longer is drawn as its least, and then a band."""
    if len(shapes) > _MOST_SHAPES:
        raise TooLargeError(f"a picture shows at most {_MOST_SHAPES} shapes")
    height = len(shapes[0]) - 1
    pitch = max(8, *(sum(map(sum, shape)) + 1 for shape in shapes))
    across = min(len(shapes), max(1, 32 // pitch))
    panels = []
    for at, shape in enumerate(shapes):
        left, top = at % across * pitch * CELL, at // across * (height + 2) * CELL
        panels.append(f'<g transform="translate({left} {top})">{_shape(shape, height)}</g>')
    return document(panels, across * pitch + 1, ceil(len(shapes) / across) * (height + 2) + 0.5)


def _shape(shape: Sequence[Pattern], height: int) -> str:
    edges = list(accumulate(map(sum, reversed(shape))))
    parts = [staircase(edges[-2::-1], edges[-1], height)]
    for edge, (_, step) in zip(edges, reversed(shape), strict=True):
        if step:
            style = f'fill="{ACCENT}" fill-opacity=".16" stroke="{ACCENT}" stroke-dasharray="4 3"'
            parts.append(box(edge - step, 0, step, height, style))
    return "".join([*parts, label(edges[-1] / 2, height + 0.5, " · ".join(map(str, shape)))])
