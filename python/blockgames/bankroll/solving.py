"""Finds a visit's outlook, by the method that suits its stakes and its limit on deals."""

from blockgames.bankroll import flat, staking
from blockgames.bankroll.outlook import FLOOR, Outlook
from blockgames.bankroll.visit import Visit
from blockgames.progress import OnProgress


def outlook_of(visit: Visit, progress: OnProgress = None) -> Outlook:
    """How the visit ends, if the best of its stakes is chosen at each deal."""
    if visit.bank >= visit.target:
        return Outlook(chance=1.0, ruin=0.0, unfinished=0.0, expected_deals=0.0)
    if visit.bank < visit.stakes[0]:
        return Outlook(chance=0.0, ruin=1.0, unfinished=0.0, expected_deals=0.0)
    if visit.deals is None:
        return _floored(staking.unlimited(visit, progress), visit)
    method = staking.limited if visit.stakes[1:] else flat.walk
    return _floored(method(visit, visit.deals, progress), visit)


def chance_of(visit: Visit) -> float:
    """The chance of reaching the target, without the rest of the outlook where that is quicker."""
    if visit.deals and visit.stakes[1:] and visit.stakes[0] <= visit.bank < visit.target:
        return staking.limited_chance(visit, visit.deals)
    return outlook_of(visit).chance


def _floored(outlook: Outlook, visit: Visit) -> Outlook:
    """Raise to `FLOOR` the chances that may have underflowed, leaving the ones known to be 0."""
    deals, stake, push = visit.deals, visit.stakes[-1], 1 - visit.win - visit.loss
    possible = [visit.win > 0, visit.loss > 0, deals is not None]
    if deals is not None:
        possible[0] &= visit.bank + deals * stake * visit.payout >= visit.target
        possible[1] &= visit.bank - deals * stake < visit.stakes[0]
        # In a short visit even the rarest run of deals is above the floor.
        if float(min(filter(None, (visit.win, visit.loss, push)))) ** deals > FLOOR:
            possible = [False] * 3
    chances = outlook.chance, outlook.ruin, outlook.unfinished
    chance, ruin, unfinished = (
        min(max(p, FLOOR * may), 1.0) for p, may in zip(chances, possible, strict=True)
    )
    return Outlook(chance, ruin, unfinished, outlook.expected_deals)
