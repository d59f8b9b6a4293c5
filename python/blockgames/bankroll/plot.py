"""The chance of success against the target."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted
from blockgames._support.plots import drawing
from blockgames.bankroll import staking
from blockgames.bankroll.outlook import FLOOR
from blockgames.bankroll.visit import Visit
from blockgames.bankroll.wager import Wager
from blockgames.progress import OnProgress, report

_FLAT_TARGETS = 16
_BEST_TARGETS = 8  # Each costs more, and the curve is smoother.
_LOGARITHMIC_BELOW = 0.01


def plot_chances(
    path: FilePath,
    wager: Wager,
    visits: Sequence[tuple[Fraction, Fraction, int | None]],
    stakings: Mapping[str, Sequence[Fraction]],
    progress: OnProgress,
) -> None:
    """Draw a curve for each visit (bank, target, deals) and named staking.

    It ends at the visit's target, since a greater one could be past the limits on size.
    """
    with drawing(path) as figure:
        axes = figure.subplots()
        for number, (bank, target, deals) in enumerate(visits):
            length = "unlimited deals" if deals is None else counted(deals, "deal")
            for style, (name, stakes) in zip(["-", "--"], stakings.items(), strict=False):
                count = _BEST_TARGETS if stakes[1:] else _FLAT_TARGETS
                targets = [bank + (target - bank) * step / count for step in range(count + 1)]
                chances = []
                for done, goal in enumerate(targets):
                    report(progress, "plotting", done, len(targets))
                    chance = _chance(wager, bank, goal, stakes, deals)
                    chances.append(chance if chance > FLOOR else float("nan"))
                label = f"{name}; bank {float(bank):,.10g}, {length}"
                axes.plot(
                    list(map(float, targets)),
                    chances,
                    f"C{number}o{style}",
                    label=label,
                    markevery=[count],
                )
        axes.set(xlabel="Target", ylabel="Chance of reaching it")
        if axes.dataLim.ymin < _LOGARITHMIC_BELOW:
            axes.set_yscale("log")
            axes.set_ylim(top=1)
        else:
            axes.set_ylim(0, 1.02)
        axes.set_title(
            f"Win {float(wager.win):.2%}, loss {float(wager.loss):.2%}, "
            f"commission {float(100 * wager.commission):.3g}%"
        )
        axes.xaxis.set_major_formatter("{x:,.10g}")
        axes.grid(alpha=0.3)
        axes.legend(fontsize="small")


def _chance(
    wager: Wager, bank: Fraction, target: Fraction, stakes: Sequence[Fraction], deals: int | None
) -> float:
    if deals and stakes[1:] and stakes[0] <= bank < target:
        visit = Visit(wager.win, wager.loss, 1 - wager.commission, bank, target, tuple(stakes))
        return staking.limited_chance(visit, deals)
    return wager.outlook(bank=bank, target=target, stakes=stakes, deals=deals).chance
