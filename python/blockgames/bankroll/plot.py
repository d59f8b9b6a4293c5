"""The chance of success against the target."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from blockgames._files import FilePath
from blockgames._plots import drawing
from blockgames.bankroll.wager import Wager
from blockgames.progress import OnProgress, report

_TARGETS = 16
_LOGARITHMIC_BELOW = 0.01


def plot_chances(
    path: FilePath,
    wager: Wager,
    visits: Sequence[tuple[Fraction, Fraction, int | None]],
    stakings: Mapping[str, Sequence[Fraction]],
    progress: OnProgress,
) -> None:
    """Draw a curve for each visit (bank, target, deals) and named staking, past its target."""
    with drawing(path) as figure:
        axes = figure.subplots()
        for number, (bank, target, deals) in enumerate(visits):
            # The target asked about is at four fifths of the way.
            targets = [
                bank + (target - bank) * step / _TARGETS for step in range(_TARGETS * 5 // 4 + 1)
            ]
            length = "unlimited deals" if deals is None else f"{deals:,} deals"
            for style, (name, stakes) in zip(["-", "--"], stakings.items(), strict=False):
                chances = []
                for done, goal in enumerate(targets):
                    report(progress, "plotting", done, len(targets))
                    outlook = wager.outlook(
                        bank=bank, target=max(goal, bank), stakes=stakes, deals=deals
                    )
                    chances.append(outlook.chance or float("nan"))
                label = f"{name}; bank {float(bank):,.10g}, {length}"
                axes.plot(
                    list(map(float, targets)),
                    chances,
                    f"C{number}o{style}",
                    label=label,
                    markevery=[_TARGETS],
                )
        axes.set(xlabel="Target", ylabel="Chance of reaching it")
        if axes.dataLim.ymin < _LOGARITHMIC_BELOW:
            axes.set_yscale("log")
        else:
            axes.set_ylim(0, 1.02)
        axes.set_title(
            f"Win {float(wager.win):.2%}, loss {float(wager.loss):.2%}, "
            f"commission {float(100 * wager.commission):.3g}%"
        )
        axes.xaxis.set_major_formatter("{x:,.10g}")
        axes.grid(alpha=0.3)
        axes.legend(fontsize="small")
