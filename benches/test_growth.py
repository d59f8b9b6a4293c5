"""Time against hands. The picture is left in .benchmarks, and docs/pictures has a copy."""

from pathlib import Path
from statistics import median

import baselines
import blockgames as bg
import expert
from blockgames._support.plots import drawing
from first_calls import first_solve

PICTURE = Path(__file__).parent.parent / ".benchmarks" / "growth.png"
PAIRS = 8, 10, 12, 14, 16, 20, 24, 32, 40, 48, 64, 96, 128


def hands(pairs):
    return bg.PaiKau(pairs).count_sets(0)


def test_growth(timed, naive, unit, note):
    def ours(pairs, commission):
        rounds = range(5 if pairs <= 32 else 1)
        return median(first_solve(pairs=pairs, commission=commission).seconds for _ in rounds)

    def theirs(solve):
        return {n: timed(lambda n=n: solve(n))[0] for n in PAIRS if n < 16}

    lines = {
        "a naive linprog, in floats": theirs(baselines.solve) | {16: naive},
        "an expert's numpy, in floats": theirs(expert.solve) | {16: unit},
        "blockgames with 4% commission, exact": {n: ours(n, "4%") for n in PAIRS},
        "blockgames, exact": {n: ours(n, 0) for n in PAIRS},
    }
    for name, seconds in lines.items():
        note(f"{name}: " + ", ".join(f"{n} pairs {s:.3g} s" for n, s in seconds.items()))
    PICTURE.parent.mkdir(exist_ok=True)
    with drawing(PICTURE, (7, 4.2)) as figure:
        axes = figure.subplots()
        for (name, seconds), colour in zip(lines.items(), ["0.7", "0.35", "C1", "C0"], strict=True):
            axes.loglog([*map(hands, seconds)], seconds.values(), "o-", color=colour, label=name)
        axes.set(
            xlabel="Hands a side", ylabel="Seconds", title="Pai Kau, from its rules to its value"
        )
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:,.10g}")
        marked = [8, 16, 32, 64, 128]
        top = axes.secondary_xaxis("top")
        top.set_xticks([*map(hands, marked)], [f"{n} pairs" for n in marked])
        top.minorticks_off()
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
