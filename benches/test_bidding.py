"""The baseline for dealing is Hans van Staveren's `dealer`, which shuffles and rejects.

That for whole deals is an earlier release of this package, which `make bench` builds.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from blockgames import bidding
from command import PROGRAM

DEALER = shutil.which("dealer") or shutil.which("dealer", path="/usr/games")
RELEASED = Path(__file__).parents[1] / "target" / "released"
RELEASED_SYSTEMS = RELEASED / "blockgames" / "bidding" / "systems"
BALANCED = "shape(north, any 4333 + any 4432 + any 5332)"


@pytest.mark.skipif(DEALER is None, reason="needs Debian's package dealer")
@pytest.mark.parametrize(
    ("ours", "theirs", "produced", "bar"),
    [
        ("15-17 hcp, balanced", f"hcp(north) >= 15 && hcp(north) <= 17 && {BALANCED}", 200_000, 10),
        (
            "28 hcp, shape(4333, 4432)",
            "hcp(north) == 28 && shape(north, any 4333 + any 4432)",
            100,
            1000,
        ),
    ],
    ids=["notrump", "rare"],
)
def test_dealing(timed, benchmark, faster, note, ours, theirs, produced, bar):
    # Neither prints the deals. Our time includes compiling and counting the condition.
    script = (
        f"generate 2000000000\nproduce {produced}\ncondition {theirs}\naction average hcp(south)\n"
    )
    seconds, _ = timed(lambda: subprocess.check_output([DEALER, "-s", "1"], input=script.encode()))
    benchmark(lambda: bidding.deal(north=ours, count=200_000, seed=1))
    rate = 200_000 / benchmark.stats["median"]
    note(f"one hand in {float(1 / bidding.hands(ours).share):,.0f}: {rate:,.0f} deals a second")
    faster(seconds * 200_000 / produced, bar=bar)


def test_calls_in_a_batch(benchmark, note):
    sayc, hands = bidding.System.load("sayc"), bidding.hands("any").sample(100_000, seed=1)
    benchmark(lambda: sayc.bid_many(hands, "1H P"))
    microseconds = benchmark.stats["median"] / len(hands) * 1e6
    note(f"{microseconds:.2f} µs a call (bar 10)")
    assert microseconds < 10


@pytest.mark.parametrize("opponents", ["silent", "sayc"])
def test_calls_in_whole_deals(note, opponents):
    # Each time is a first call in a new process, and the two versions take turns.
    # Both read the release's files, so that only the engines differ.
    files = [RELEASED_SYSTEMS / f"{name}.bids" for name in ("sayc", opponents)]
    assert all(file.is_file() for file in files), "run make bench"
    runs = [[whole_deals(*files, path) for path in (None, RELEASED)] for _ in range(5)]
    ours, theirs = (min(own, key=lambda run: run["bidding"]) for own in zip(*runs, strict=True))
    ratio = theirs["bidding"] / ours["bidding"]
    whole = (theirs["bidding"] + theirs["loading"]) / (ours["bidding"] + ours["loading"])
    now, before = (run["bidding"] / run["calls"] * 1e6 for run in (ours, theirs))
    note(f"{now:.1f} µs a call against {before:.0f}: {ratio:.1f} times (bar 4)")
    note(f"{whole:.1f} times with the {ours['loading']:.2f} s of loading the systems")
    assert ours["auctions"] == theirs["auctions"]
    assert ratio >= 4


@pytest.mark.parametrize("system", ["sayc", "two_over_one"])
@pytest.mark.parametrize("contested", [False, True], ids=["silent", "itself"])
def test_todays_systems(note, system, contested):
    runs = [whole_deals(system, system if contested else "silent") for _ in range(3)]
    best = min(runs, key=lambda run: run["bidding"])
    microseconds = best["bidding"] / best["calls"] * 1e6
    note(f"{microseconds:.1f} µs a call in whole deals, {best['loading']:.2f} s to load (no bar)")
    assert len({run["auctions"] for run in runs}) == 1


def whole_deals(system, opponents, package_path=None):
    environment = os.environ | ({"PYTHONPATH": str(package_path)} if package_path else {})
    script = Path(__file__).with_name("whole_deals.py")
    found = json.loads(
        subprocess.check_output([sys.executable, script, system, opponents], env=environment)
    )
    assert not package_path or found["package"].startswith(str(package_path)), "run make bench"
    return found


def test_checking_sayc(timed, note):
    numpy_alone, _ = timed(lambda: subprocess.check_call([sys.executable, "-c", "import numpy"]), 7)
    seconds, _ = timed(lambda: subprocess.check_output([PROGRAM, "bid", "check", "sayc"]), 3)
    note(f"{seconds:.1f} s, {seconds / numpy_alone:.0f} times importing numpy (bar 80, about 10 s)")
    assert seconds < 80 * numpy_alone
