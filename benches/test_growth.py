"""Time against hands. The picture is left in .benchmarks, and docs/pictures has a copy."""

from pathlib import Path

import baselines
import blockgames as bg
from blockgames._support.plots import drawing

PICTURE = Path(__file__).parent.parent / ".benchmarks" / "growth.png"
PAIRS = 6, 8, 10, 12, 14, 16, 20, 24, 32, 40, 48, 64


def hands(pairs):
    return bg.PaiKau(pairs).count_sets(0)


def test_growth(timed, baseline, note):
    def ours(pairs, commission):
        rounds = 9 if pairs <= 24 else 1
        return timed(lambda: bg.solve(bg.PaiKau(pairs, commission=commission)), rounds)[0]

    theirs = {n: timed(lambda n=n: baselines.solve(n))[0] for n in PAIRS if n < 16}
    lines = {
        "numpy and linprog, in floats": theirs | {16: baseline},
        "blockgames with 4% commission, exact": {n: ours(n, "4%") for n in PAIRS},
        "blockgames, exact": {n: ours(n, 0) for n in PAIRS},
    }
    for name, seconds in lines.items():
        note(f"{name}: " + ", ".join(f"{n} pairs {s:.3g} s" for n, s in seconds.items()))
    PICTURE.parent.mkdir(exist_ok=True)
    with drawing(PICTURE, (7, 4.2)) as figure:
        axes = figure.subplots()
        for (name, seconds), colour in zip(lines.items(), ["0.45", "C1", "C0"], strict=True):
            axes.loglog([*map(hands, seconds)], seconds.values(), "o-", color=colour, label=name)
        axes.set(
            xlabel="Hands a side", ylabel="Seconds", title="Pai Kau, from its rules to its value"
        )
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:,.10g}")
        marked = [8, 16, 32, 64]
        top = axes.secondary_xaxis("top")
        top.set_xticks([*map(hands, marked)], [f"{n} pairs" for n in marked])
        top.minorticks_off()
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
