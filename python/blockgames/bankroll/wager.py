"""A bet that is made again and again."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Self

from blockgames._support.numbers import Number, approximate, exact, whole
from blockgames.bankroll import flat, staking
from blockgames.bankroll.outlook import Outlook
from blockgames.bankroll.solving import floored
from blockgames.bankroll.visit import Visit
from blockgames.errors import InputError, TooLargeError
from blockgames.progress import OnProgress
from blockgames.tiles import TileSolution
from blockgames.tiles.game import read_commission

MOST_STAKES = 10_000


@dataclass(frozen=True, init=False)
class Wager:
    """A bet that wins `1 - commission` times its stake, loses the stake, or is a push.

    Deals are independent. So are visits, and the chance that several all succeed is the product.
    """

    win: Fraction
    """The chance of a win."""
    loss: Fraction
    """The chance of a loss."""
    commission: Fraction
    """The house's share of a win."""

    def __init__(self, *, win: Number, loss: Number, commission: Number = 0) -> None:
        chances = exact(win, "win"), exact(loss, "loss")
        if min(chances) < 0 or not 0 < sum(chances) <= 1:
            raise InputError(
                f"the chances of win and loss are {' and '.join(map(approximate, chances))}; "
                "neither may be negative, and their sum must be above 0 and at most 1"
            )
        vars(self).update(win=chances[0], loss=chances[1], commission=read_commission(commission))

    @classmethod
    def from_solution(cls, solution: TileSolution) -> Self:
        """The bet of the named seat in a solved tile game."""
        chances = solution.chances
        return cls(win=chances.win, loss=chances.loss, commission=solution.game.commission)

    @property
    def push(self) -> Fraction:
        """The chance that no money moves."""
        return 1 - self.win - self.loss

    def outlook(
        self,
        *,
        bank: Number,
        target: Number,
        stakes: Number | Iterable[Number],
        deals: int | None = None,
        progress: OnProgress = None,
    ) -> Outlook:
        """How a visit ends with one flat stake, or with the best choice among several at each deal.

        Play stops at the target, when the bank cannot cover the least stake, or after `deals`.
        """
        given = stakes if isinstance(stakes, Iterable) and not isinstance(stakes, str) else [stakes]
        listed = [_amount(stake, "a stake") for stake in islice(given, MOST_STAKES + 1)]
        allowed = sorted(set(listed))
        if not allowed:
            raise InputError("there must be a stake")
        if len(listed) > MOST_STAKES:
            raise TooLargeError(f"there can be at most {MOST_STAKES:,} stakes")
        money = _amount(bank, "the bank"), _amount(target, "the target")
        limit = None if deals is None else whole(deals, "deals", least=0)
        visit = Visit(self.win, self.loss, 1 - self.commission, *money, tuple(allowed))
        if visit.bank >= visit.target:
            return Outlook(chance=1.0, ruin=0.0, unfinished=0.0, expected_deals=0.0)
        if visit.bank < allowed[0]:
            return Outlook(chance=0.0, ruin=1.0, unfinished=0.0, expected_deals=0.0)
        if limit is None:
            return floored(staking.unlimited(visit, progress), visit, None)
        method = staking.limited if allowed[1:] else flat.walk
        return floored(method(visit, limit, progress), visit, limit)


def _amount(value: object, what: str) -> Fraction:
    if (amount := exact(value, what)) <= 0:
        raise InputError(f"{what} must be more than 0, not {approximate(amount)}")
    return amount
