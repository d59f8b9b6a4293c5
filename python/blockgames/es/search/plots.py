"""The picture of a survey."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from blockgames._support.files import FilePath
from blockgames._support.plots import drawing
from blockgames.es.search.solving import SearchResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_RING = {"marker": "o", "markersize": 11, "fillstyle": "none", "color": "#c2410c"}


def plot_survey(
    path: FilePath, results: Sequence[SearchResult], lengths: Sequence[int] | None
) -> None:
    """Draw the shares of P-positions, with any lengths below them."""
    with drawing(path) as figure:
        panels = figure.subplots(2 if lengths else 1, sharex=True, squeeze=False)[:, 0]
        _plot_against_a(panels[0], results, [float(result.p_share) for result in results])
        play = "Normal" if results[0].game.normal else "Misère"
        panels[0].set(ylabel="Share of P-positions", title=f"{play} play")
        panels[0].yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        figure.legend(loc="outside right upper", fontsize="small")
        if lengths:
            _plot_against_a(panels[1], results, lengths)
            panels[1].set(ylabel="Entries in best play")
        panels[-1].set(xlabel="a")


def _plot_against_a(axes: "Axes", results: Sequence[SearchResult], values: Sequence[float]) -> None:
    """A line for each b, and a ring around each win of Player 2."""
    from matplotlib import colormaps
    from matplotlib.ticker import MaxNLocator

    points = list(zip(results, values, strict=True))
    heights = sorted({result.game.b for result in results})
    for at, b in enumerate(heights):
        line = [(result.game.a, value) for result, value in points if result.game.b == b]
        colour = colormaps["viridis"](0.9 * at / len(heights))
        label = f"b = {b}" if at % (len(heights) // 16 + 1) == 0 else None
        axes.plot(*zip(*line, strict=True), ".-", color=colour, label=label)
    if lost := [(result.game.a, value) for result, value in points if result.winner == 2]:
        (rings,) = axes.plot(*zip(*lost, strict=True), linestyle="", label="Player 2 wins")
        rings.set(**_RING)
    axes.set(ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)
