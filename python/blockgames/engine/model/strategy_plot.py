"""Draws strategies against the hands, with a panel for each thing that can be known besides."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from blockgames._support.files import FilePath
from blockgames._support.numbers import excerpt, printable
from blockgames._support.plots import drawing
from blockgames.engine.model.form import Plan
from blockgames.engine.model.game import Game
from blockgames.errors import InputError, TooLargeError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_PANELS, MOST_ACTIONS, MOST_SETS = 12, 20, 1_000_000
_COLUMNS, _MOST_TICKS, _PANEL_INCHES = 3, 20, (4.2, 2.5)
# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = "#0072B2", "#E69F00", "#555555", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#F0E442"


class Bar(NamedTuple):
    """One information set in a panel."""

    hand: str
    shares: dict[str, float]
    is_avoided: bool


class Panel(NamedTuple):
    """The sets of one player that differ only in his hand."""

    title: str
    bars: list[Bar]


class Plottable(Protocol):
    """What a plot needs of a `Strategy`."""

    game: Game[Any]
    player: int
    plan: Plan

    def at_index(self, index: int) -> dict[Any, Fraction]: ...


def plot_strategies(path: FilePath, strategies: Sequence[Plottable], after: object) -> None:
    """Draw the situation `after`, or those in that list, or else each strategy's earliest."""
    found = [_situations(strategy) for strategy in strategies]
    # The strategies take turns, so that one can have the panels which the other does not need.
    turns = sorted((at, p, name) for p, own in enumerate(found) for at, name in enumerate(own))
    if after is None:
        chosen = turns[:MOST_PANELS]
    else:
        listed = after if isinstance(after, list) else [after]
        chosen = [turn for wanted in listed for turn in _meant_by(wanted, turns)]
    panels = [
        _panel(strategies[p], name, found[p][name])
        for _, p, name in sorted(chosen, key=lambda turn: turn[1])
    ]
    count = sum(map(len, found))
    part = f"{len(panels)} of {count:,} situations" * (len(panels) < count)
    _draw_all(path, ": ".join(filter(None, [strategies[0].game.title, part])), panels)


def _meant_by(wanted: object, turns: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    if not (meant := [turn for turn in turns if _words(turn[2]) == _words(wanted)]):
        known = excerpt("; ".join(dict.fromkeys(repr(name) for *_, name in turns)), 200)
        raise InputError(f"no move comes after {excerpt(repr(wanted))}; there are {known}")
    return meant


def _words(situation: object) -> list[str]:
    parts = situation if isinstance(situation, tuple) else [situation]
    return " ".join(map(str, parts)).replace(",", " ").split()


def _situations(strategy: Plottable) -> dict[str, list[tuple[int, str]]]:
    """The index and the hand of each set, by what else is known, the shortest first."""
    labels = strategy.game.form.labels[strategy.player]
    if len(labels) > MOST_SETS:
        raise TooLargeError(f"a plot is of at most {MOST_SETS:,} information sets")
    found = defaultdict(list)
    for index in range(len(labels)):
        name = labels.information_set(index)
        hand, rest = name.hand_and_rest() if hasattr(name, "hand_and_rest") else (name, "")
        found[rest].append((index, str(hand)))
    return dict(sorted(found.items(), key=lambda item: item[0].count(",") + bool(item[0])))


def _panel(strategy: Plottable, situation: str, sets: list[tuple[int, str]]) -> Panel:
    form, player = strategy.game.form, strategy.player
    bars = [
        Bar(
            hand,
            {str(action): float(p) for action, p in strategy.at_index(index).items()},
            is_avoided=not strategy.plan.played[form.sequences_at(player, index)].any(),
        )
        for index, hand in sets
    ]
    return Panel(strategy.game.players[player] + f" after {situation}" * bool(situation), bars)


def _draw_all(path: FilePath, title: str, panels: Sequence[Panel]) -> None:
    """Draw each hand as a bar, divided among the actions by their probabilities."""
    bars = [bar for panel in panels for bar in panel.bars]
    played = {action for bar in bars for action, share in bar.shares.items() if share}
    actions = list(dict.fromkeys(one for bar in bars for one in bar.shares if one in played))
    if not bars:
        raise InputError("there is no move to plot")
    if len(actions) > MOST_ACTIONS:
        raise InputError(
            f"{len(actions):,} different actions are played, and a plot has {MOST_ACTIONS} colours"
        )
    if all(bar.hand in ("row", "column") for bar in bars) and len(bars) == len(panels):
        _draw_table(path, title, panels)
        return
    columns = min(len(panels), _COLUMNS) if len(panels) != 4 else 2
    rows, (width, height) = ceil(len(panels) / columns), _PANEL_INCHES
    with drawing(path, (max(columns, 1.5) * width, rows * height + 1)) as figure:
        from matplotlib import colormaps
        from matplotlib.patches import Patch

        palette: list[Any] = [
            *_COLOURS,
            *(colormaps["tab20b"](at) for at in range(MOST_ACTIONS) if at % 4 < 3),
        ]
        colours = dict(zip(actions, palette, strict=False))
        for at, panel in enumerate(panels):
            _draw(figure.add_subplot(rows, columns, at + 1), panel, colours)
        keys = [Patch(color=colour) for colour in colours.values()]
        names = [_plain(action) for action in actions]
        if any(bar.is_avoided for bar in bars):
            keys.append(Patch(color="white"))
            names.append("(pale where his own play avoids it)")
        figure.legend(keys, names, loc="outside lower center", ncols=2 + 2 * columns, frameon=False)
        figure.suptitle(_plain(title, 45 * max(columns, 2)))


def _draw_table(path: FilePath, title: str, panels: Sequence[Panel]) -> None:
    """In a matrix game there are no hands, so each action has a bar of its own."""
    with drawing(path, (_PANEL_INCHES[0] * len(panels), _PANEL_INCHES[1] + 1)) as figure:
        for at, (player, [bar]) in enumerate(panels):
            is_short = len(bar.shares) <= MOST_ACTIONS
            shares = {action: share for action, share in bar.shares.items() if share or is_short}
            axes, places = figure.add_subplot(1, len(panels), at + 1), range(len(shares))
            axes.bar_label(axes.barh(places, [*shares.values()], color=_COLOURS[at]), fmt=" {:.1%}")
            axes.set_yticks(places, [*map(_plain, shares)])
            axes.set(xlim=(0, 1.2), ylim=(len(shares) - 0.5, -0.5), xticks=[], title=_plain(player))
        figure.suptitle(_plain(title, 90))


def _draw(axes: "Axes", panel: Panel, colours: dict[str, Any]) -> None:
    count = len(panel.bars)
    edges, below = np.arange(count + 1) - 0.5, np.zeros(count)
    for action, colour in colours.items():
        above = below + [bar.shares.get(action, 0) for bar in panel.bars]
        axes.stairs(above, edges, baseline=below, fill=True, color=colour, linewidth=0)
        below = above
    avoided = [float(bar.is_avoided) for bar in panel.bars]
    axes.stairs(avoided, edges, fill=True, color="white", alpha=0.65, linewidth=0)
    if count <= 2 * _MOST_TICKS:
        axes.vlines(edges[1:-1], 0, 1, color="white", linewidth=1)
    ticks = range(0, count, ceil(count / _MOST_TICKS))
    names = [_plain(panel.bars[at].hand, 16) for at in ticks]
    is_crowded = len(names) * (max(map(len, names)) + 1) > 60
    axes.set_xticks(ticks, names, rotation=90 * is_crowded, fontsize=8)
    axes.set_yticks([0, 0.5, 1], ["0%", "50%", "100%"], fontsize=8)
    axes.set(xlim=(edges[0], edges[-1]), ylim=(0, 1))
    axes.set_title(_plain(panel.title, 50), fontsize=10)


def _plain(text: str, most: int = 30) -> str:
    """A user's text, which matplotlib must not take for a formula."""
    return printable(excerpt(text, most)).replace("$", r"\$")
