"""Finds a visit's outlook, by the method that suits its stakes and its limit on deals."""

from blockgames.bankroll.outlook import FLOOR, Outlook
from blockgames.bankroll.visit import Visit


def floored(outlook: Outlook, visit: Visit, deals: int | None) -> Outlook:
    """Raise to `FLOOR` the chances that may have underflowed, leaving the ones known to be 0."""
    stake, push = visit.stakes[-1], 1 - visit.win - visit.loss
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
