"""The plot of the chance of success against the target."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil, nan

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted, printable
from blockgames._support.plots import drawing
from blockgames.bankroll.outlook import FLOOR
from blockgames.bankroll.solving import chance_of
from blockgames.bankroll.visit import Visit
from blockgames.errors import TooLargeError
from blockgames.progress import OnProgress, report

_FLAT_TARGETS = 16
_BEST_TARGETS = 8  # Each costs more, and the curve is smoother.
_LOGARITHMIC_BELOW = 0.01
_LARGEST_SUM = 1e300
_DASHES = ("-", "--", ":", "-.")


def plot_chances(
    path: FilePath, visits: Sequence[Mapping[str, Visit]], title: str, progress: OnProgress
) -> None:
    """Draw a curve for each of the visits, each of which is given once for each named staking.

    Colours tell the visits apart, and dashes the stakings. When the dashes run out, a visit takes
    a further colour.
    """
    with drawing(path) as figure:
        axes = figure.subplots()
        for number, stakings in enumerate(visits):
            first_colour = number * ceil(len(stakings) / len(_DASHES))
            for at, (name, visit) in enumerate(stakings.items()):
                shift, dash = divmod(at, len(_DASHES))
                axes.plot(
                    *_curve(visit, progress),
                    label=_label(name, visit),
                    color=f"C{first_colour + shift}",
                    linestyle=_DASHES[dash],
                    marker="o",
                    markevery=[-1],
                )
        axes.set(xlabel="Target", ylabel="Chance of reaching it", title=title)
        if axes.dataLim.ymin < _LOGARITHMIC_BELOW:
            axes.set_yscale("log")
            axes.set_ylim(top=1)
        else:
            axes.set_ylim(0, 1.02)
        axes.xaxis.set_major_formatter("{x:,.10g}")
        axes.grid(alpha=0.3)
        # Beside its marker, a short sample of a line shows only whether it is broken.
        legend = axes.legend(fontsize="small", handlelength=4 if len(visits[0]) > 2 else 2)
        for text in legend.get_texts():
            text.set_parse_math(False)  # In a staking's name, $ is money.


def _curve(visit: Visit, progress: OnProgress) -> tuple[list[float], list[float]]:
    """Targets from the bank to the visit's own, and the chance of each if it is above the floor.

    The largest is solved first, so that a visit past the limits on size is refused at once.
    """
    if max(visit.bank, visit.target) > _LARGEST_SUM:
        raise TooLargeError(f"a plot shows sums of at most {_LARGEST_SUM}")
    steps = _BEST_TARGETS if visit.stakes[1:] else _FLAT_TARGETS
    targets = [visit.bank + (visit.target - visit.bank) * step / steps for step in range(steps + 1)]
    chances = []
    for done, target in enumerate(reversed(targets)):
        report(progress, "plotting", done, len(targets))
        chance = chance_of(replace(visit, target=target))
        chances.append(chance if chance > FLOOR else nan)
    return list(map(float, targets)), chances[::-1]


def _label(staking: str, visit: Visit) -> str:
    length = "unlimited deals" if visit.deals is None else counted(visit.deals, "deal")
    return f"{printable(staking)}; bank {float(visit.bank):,.10g}, {length}"
