"""The plot of a fitted tournament's rankings."""

import warnings
from collections.abc import Mapping, Sequence

from blockgames._support.files import FilePath
from blockgames._support.numbers import printable
from blockgames._support.plots import drawing
from blockgames.duplicate.estimates import Estimate
from blockgames.errors import Notice

_MOST_PLAYERS, _MOST_GROUPS = 80, 8


def plot_ranking(
    path: FilePath, rankings: Sequence[Mapping[str, Estimate]], *, unit: str, confidence: float
) -> None:
    """Draw a panel for each group's ranking, with its players' intervals."""
    with warnings.catch_warnings(record=True) as missing:
        warnings.filterwarnings("always", "Glyph|Matplotlib currently does not support")
        _draw(path, rankings, unit, confidence)
    if missing:
        warnings.warn(
            f"{path}: the font lacks some letters of the names; a .csv keeps them", Notice, 3
        )


def _draw(
    path: FilePath, rankings: Sequence[Mapping[str, Estimate]], unit: str, confidence: float
) -> None:
    groups = rankings[:_MOST_GROUPS]
    shown = [list(group.items())[: _MOST_PLAYERS // len(groups)] for group in groups]
    sizes = [len(own) + 1 for own in shown]
    with drawing(path, (7.5, 0.9 + 0.2 * sum(sizes) + 0.6 * len(shown))) as figure:
        panels = figure.subplots(len(shown), squeeze=False, sharex=True, height_ratios=sizes)[:, 0]
        for number, (axes, own, group) in enumerate(zip(panels, shown, groups, strict=True), 1):
            values = [found.value for _, found in own]
            widths = [0 if found.high is None else found.high - found.value for _, found in own]
            axes.errorbar(values, range(len(own)), xerr=widths, fmt="o", markersize=4)
            names = [printable(name)[:40] for name, _ in own]
            axes.set_yticks(range(len(own)), names, parse_math=False, size=8)
            axes.set_ylim(len(own), -1)
            axes.axvline(0, color="grey", linewidth=0.8)
            axes.grid(alpha=0.25)
            title = f"Group {number} of {len(rankings)}" if len(rankings) > 1 else "Ranking"
            part = f": the best {len(own)} of {len(group):,}" if len(own) < len(group) else ""
            axes.set_title(title + part)
        intervals = f", with {100 * confidence:g}% intervals" if any(widths) else ""
        panels[-1].set_xlabel(f"Skill, in {unit} a deal{intervals}")
