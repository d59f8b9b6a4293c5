"""The baseline for dealing is Hans van Staveren's `dealer`, which shuffles and rejects."""

import shutil
import subprocess
import sys

import pytest

from blockgames import bidding
from command import PROGRAM

DEALER = shutil.which("dealer") or shutil.which("dealer", path="/usr/games")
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


def test_calls_in_whole_deals(timed, note):
    deals = bidding.deal(count=5_000, seed=1)
    for opponents in ("silent", "sayc"):
        seconds, played = timed(lambda o=opponents: bidding.bid_deals("sayc", deals, opponents=o))
        calls = sum(len(one.auction) for one in played)
        note(f"against {opponents}: {seconds / calls * 1e6:.1f} µs a call, from the system's files")


def test_checking_sayc(timed, note):
    numpy_alone, _ = timed(lambda: subprocess.check_call([sys.executable, "-c", "import numpy"]), 7)
    seconds, _ = timed(lambda: subprocess.check_output([PROGRAM, "bid", "check", "sayc"]), 3)
    note(f"{seconds:.1f} s, {seconds / numpy_alone:.0f} times importing numpy (bar 80, about 10 s)")
    assert seconds < 80 * numpy_alone
