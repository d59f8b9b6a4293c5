"""Flat stakes for a limited number of deals.

After k bets that were not pushes, the bank depends only on the number won. So the walk needs a
state for each such number between ruin and the target, however fine the commission. Pushes only
delay it: k decided bets fit into n deals with the chance that a binomial count reaches k.
"""

import numpy as np

from blockgames._support.numbers import over_common_denominator
from blockgames.bankroll.outlook import Outlook
from blockgames.bankroll.visit import Visit
from blockgames.errors import TooLargeError
from blockgames.progress import OnProgress, report

MOST_DEALS = 2_000_000
MOST_STEPS = 10**10


def walk(visit: Visit, deals: int, progress: OnProgress) -> Outlook:
    """The outlook of a visit that has one stake, and begins between ruin and the target."""
    from scipy.special import betainc

    amounts = [visit.bank, visit.target, visit.stakes[0], visit.stakes[0] * visit.payout]
    (bank, target, stake, prize), _ = over_common_denominator(amounts)
    if deals > MOST_DEALS or deals * min(deals, target // (stake + prize)) > MOST_STEPS:
        raise TooLargeError(f"{deals:,} deals are too many for these stakes; try unlimited deals")
    decided = visit.win + visit.loss
    win, loss = float(visit.win / decided), float(visit.loss / decided)

    reached, ruined, alive = np.zeros((3, deals + 1))
    alive[0] = 1
    # `chances[i]` is that of still playing with `lowest + i * (stake + prize)`.
    chances, lowest = np.ones(1), bank
    for bets in range(1, deals + 1):
        if bets % 4096 == 0:
            report(progress, "playing", bets, deals)
        chances, lowest = np.convolve(chances, (loss, win)), lowest - stake
        if lowest + (len(chances) - 1) * (stake + prize) >= target:
            reached[bets], chances = chances[-1], chances[:-1]
        if lowest < stake:
            ruined[bets], chances, lowest = chances[0], chances[1:], lowest + stake + prize
        alive[bets] = chances.sum()
        if alive[bets] < np.finfo(float).tiny:
            break

    counts = np.arange(1, deals + 1)
    at_least = betainc(counts, deals + 1 - counts, float(decided))
    fewer = betainc(deals + 1 - counts, counts, float(1 - decided))
    ended = (reached + ruined)[1:]
    return Outlook(
        chance=float(reached[1:] @ at_least),
        ruin=float(ruined[1:] @ at_least),
        unfinished=float(ended @ fewer + alive[deals]),
        expected_deals=float(alive[:-1] @ at_least / float(decided)),
    )
