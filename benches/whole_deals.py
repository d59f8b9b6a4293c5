"""Bids 5,000 deals with one system against another. Prints the times and a digest of the calls."""

import hashlib
import json
import sys
import time

from blockgames import bidding

if __name__ == "__main__":
    own, theirs = sys.argv[1:]
    deals = bidding.deal(count=5_000, seed=1)
    started = time.perf_counter()
    systems = {name: bidding.System.load(name) for name in {own, theirs}}
    loaded = time.perf_counter()
    played = bidding.bid_deals(systems[own], deals, opponents=systems[theirs])
    times = {"loading": loaded - started, "bidding": time.perf_counter() - loaded}
    auctions = [str(one.auction) for one in played]
    calls = {"calls": sum(len(one.auction) for one in played), "package": bidding.__file__}
    json.dump(
        times | calls | {"auctions": hashlib.sha256(str(auctions).encode()).hexdigest()}, sys.stdout
    )
