"""No size of Pai Kau may be far slower than its neighbours, for any seat or commission."""

from statistics import median

import pytest

import blockgames as bg

PAIRS = range(4, 65)
NEIGHBOURS_EACH_SIDE = 2
BAR = 3


@pytest.mark.parametrize("seat", ["player", "banker"])
@pytest.mark.parametrize("commission", ["0", "3.75%", "1/3", "99%"])
def test_sizes(timed, note, seat, commission):
    def solving(pairs):
        rules = {"pairs": pairs, "commission": commission, "seat": seat}
        return timed(lambda: bg.solve(bg.PaiKau(**rules)), rounds=3 if pairs <= 24 else 1)[0]

    def excess(pairs):
        reach = min(NEIGHBOURS_EACH_SIDE, pairs - PAIRS[0], PAIRS[-1] - pairs) or 1
        near = [n for n in range(pairs - reach, pairs + reach + 1) if n in seconds and n != pairs]
        return seconds[pairs] / median(seconds[n] for n in near)

    seconds = {pairs: solving(pairs) for pairs in PAIRS}
    worst = max(PAIRS, key=excess)
    note(
        f"{worst} pairs take {excess(worst):.1f} times their neighbours' median (bar {BAR}); "
        f"64 take {seconds[64]:.1f} s, and all {sum(seconds.values()):.0f} s"
    )
    assert excess(worst) <= BAR
