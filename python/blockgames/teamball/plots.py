"""Pictures of two formations, and of the region where the saddle point holds."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from blockgames._support.files import FilePath
from blockgames._support.plots import drawing
from blockgames.errors import InputError
from blockgames.progress import OnProgress
from blockgames.teamball.ball import chance_between
from blockgames.teamball.divisible.region import largest_powers
from blockgames.teamball.pitch import GivenFormation, read_formations, read_sectors
from blockgames.teamball.rules import RATIO, BallRule, Difference, Power

if TYPE_CHECKING:
    from matplotlib.axes import Axes

USUAL_PITCHES = (3, 5, 7, 9, 11)
"""The numbers of sectors that `plot_region` draws by default."""
_COLOURS = "#1d4f9c", "#e07b00"
_GRASS = "#d3e8c8", "#c4dfb7"
_MOST_DOTS = 12
_RATIOS = (1, 1.5, 2, 3, 5, 10)


def plot_formations(
    path: FilePath, a: GivenFormation, b: GivenFormation, *, rule: BallRule = RATIO, title: str = ""
) -> None:
    """Draw two formations on a pitch, as PNG, SVG or PDF: players as dots, strength as bars."""
    first, second = read_formations(a, b)
    chance = float(chance_between(first, second, rule))
    sectors, most = len(first), max(*first, *second) or Fraction(1)
    as_dots = most <= _MOST_DOTS and all(s.denominator == 1 for s in first + second)
    with drawing(path, (max(7.5, 0.85 * sectors), 4.4)) as figure:
        axes = figure.subplots()
        _draw_pitch(axes, sectors)
        teams = [("A, attacking →", first, -0.22), ("← B, attacking", second[::-1], 0.22)]
        for (label, formation, shift), colour, marker in zip(teams, _COLOURS, "os", strict=True):
            places = np.arange(sectors) + shift
            if as_dots:
                spacing = 1.6 / max(int(most), 6)
                dots = [
                    (place, spacing * (player - (int(count) - 1) / 2))
                    for place, count in zip(places, formation, strict=True)
                    for player in range(int(count))
                ]
                xs, ys = np.reshape(dots, (-1, 2)).T
                axes.scatter(xs, ys, 130, colour, marker=marker, label=label, zorder=3)
            else:
                heights = np.array([1.7 * float(strength / most) for strength in formation])
                axes.bar(places, heights, 0.3, -heights / 2, color=colour, label=label, zorder=3)
            for sector, strength in enumerate(formation):
                line = -1.18 - shift / 3.5
                axes.text(sector, line, f"{float(strength):.3g}", color=colour, ha="center")
        name = rule.name if isinstance(rule, Power | Difference) else "your rule"
        summary = f"A's chance between these is {chance:.4g}, under {name}"
        axes.set_title(f"{title}\n{summary}".strip(), parse_math=False)
        figure.legend(loc="outside lower center", ncols=2, frameon=False)


def plot_region(
    path: FilePath, *, sectors: Iterable[int] = USUAL_PITCHES, progress: OnProgress = None
) -> None:
    """Draw, for each number of sectors, the powers and strengths at which no deviation is found."""
    if not isinstance(sectors, Iterable) or not (
        pitches := sorted(set(map(read_sectors, sectors)))
    ):
        raise InputError("sectors lists the pitches to draw, as (5, 7)")
    # The edge is steepest between nearly equal teams.
    ratios = _RATIOS[-1] ** (np.linspace(0, 1, 24) ** 1.5)
    with drawing(path) as figure:
        axes = figure.subplots()
        for pitch in pitches:
            powers = largest_powers(pitch, ratios, progress, halvings=11)
            [line] = axes.plot(ratios, powers, label=f"{pitch} sectors")
            axes.fill_between(ratios, powers, color=line.get_color(), alpha=0.1)
        axes.axhline(1, color="black", linestyle=":", linewidth=1, label="the ratio rule")
        axes.set(xscale="log", xlim=(1, _RATIOS[-1]), ylim=(0, None), ylabel="Power")
        axes.set_xlabel("The stronger team's strength over the weaker's")
        axes.set_xticks(_RATIOS, map(str, _RATIOS))
        axes.minorticks_off()
        axes.set_title("The saddle point holds below each curve (numerical)")
        figure.legend(loc="outside right center", fontsize="small", frameon=False)


def _draw_pitch(axes: "Axes", sectors: int) -> None:
    for sector in range(sectors):
        axes.bar(sector, 2, 1, -1, color=_GRASS[sector % 2])
    middle, depth = sectors // 2, sectors / 25
    axes.plot([middle, middle], [-1, 1], color="white")
    axes.plot(middle, 0, "o", color="white", markeredgecolor="black", zorder=4)
    goals = -0.5 - depth / 2, sectors - 0.5 + depth / 2
    for team, place, colour in zip("AB", goals, _COLOURS, strict=True):
        axes.bar(place, 0.7, depth, -0.35, color=colour)
        axes.text(place, 0, f"{team}'s goal", color="white", rotation=90, ha="center", va="center")
    axes.set(xlim=(-0.5 - depth, sectors - 0.5 + depth), ylim=(-1.28, 1))
    axes.set_axis_off()
