"""A bet that is made again and again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from blockgames._support.files import FilePath, naming
from blockgames._support.numbers import Number, approximate, exact, excerpt, percentage_hint, whole
from blockgames.bankroll.outlook import Outlook
from blockgames.bankroll.plot import plot_chances
from blockgames.bankroll.solving import outlook_of
from blockgames.bankroll.visit import Visit, read_amount, read_stakes
from blockgames.errors import InputError
from blockgames.progress import OnProgress
from blockgames.tiles import TileSolution
from blockgames.tiles.game import read_commission

if TYPE_CHECKING:
    from blockgames.tiles import Evaluation


@dataclass(frozen=True, init=False)
class Wager:
    """A bet that wins `1 - commission` times its stake, loses the stake, or is a push.

    Deals are independent. So are visits: `chance_of_all` gives the chance that all succeed.

    >>> outlook = bg.Wager(win="29%", loss="30%").outlook(bank=1000, target=2000, stakes=100)
    >>> round(outlook.chance, 4)
    0.416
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
                + percentage_hint(win)
                * (chances[0] > 1)
            )
        vars(self).update(win=chances[0], loss=chances[1], commission=read_commission(commission))

    @classmethod
    def from_solution(cls, solution: TileSolution) -> Self:
        """The bet of the named seat in a solved tile game."""
        chances = solution.chances
        return cls(win=chances.win, loss=chances.loss, commission=solution.game.commission)

    @classmethod
    def from_evaluation(cls, result: "Evaluation") -> Self:
        """The bet of a seat that plays one way against another, as `evaluate` counted it."""
        win, loss = result.win / result.deals, result.loss / result.deals
        return cls(win=win, loss=loss, commission=result.commission)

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
        return outlook_of(self._visit(read_stakes(stakes), bank, target, deals), progress)

    def plot(
        self,
        path: FilePath,
        *,
        visits: Mapping[str, Any] | Iterable[Mapping[str, Any]],
        stakings: Mapping[str, Number | Iterable[Number]],
        progress: OnProgress = None,
    ) -> None:
        """Draw the chance of reaching each target up to a visit's own, as .png, .svg or .pdf.

        There is a curve for each visit with each staking.

        Args:
            visits: One visit or several. Each is a mapping of `outlook`'s arguments `bank`,
                `target` and, if they are limited, `deals`.
            stakings: By its name in the legend, a flat stake or the stakes to choose among.
        """
        named, curves = _read_stakings(stakings), []
        for number, visit in enumerate(_listed(visits), 1):
            with naming(f"visit {number}"):
                _require_keys(visit)
                curves.append({name: self._visit(own, **visit) for name, own in named.items()})
        title = (
            f"Win {float(self.win):.2%}, loss {float(self.loss):.2%}, "
            f"commission {float(100 * self.commission):.3g}%"
        )
        plot_chances(path, curves, title, progress)

    def _visit(
        self, stakes: tuple[Fraction, ...], bank: Number, target: Number, deals: int | None = None
    ) -> Visit:
        return Visit(
            win=self.win,
            loss=self.loss,
            payout=1 - self.commission,
            bank=read_amount(bank, "the bank"),
            target=read_amount(target, "the target"),
            stakes=stakes,
            deals=None if deals is None else whole(deals, "deals", least=0),
        )


def _read_stakings(stakings: object) -> dict[str, tuple[Fraction, ...]]:
    if not isinstance(stakings, Mapping) or not stakings:
        raise InputError('stakings must name at least one, as in {"Flat": 100, "Best": [50, 100]}')
    named = {}
    for name, stakes in stakings.items():
        with naming(f"staking {excerpt(repr(name))}"):
            named[str(name)] = read_stakes(stakes)
    return named


def _listed(visits: Any) -> list[Any]:
    is_several = isinstance(visits, Iterable) and not isinstance(visits, Mapping | str)
    if not (listed := list(visits) if is_several else [visits]):
        raise InputError("there must be a visit")
    return listed


def _require_keys(visit: object) -> None:
    if not isinstance(visit, Mapping) or visit.keys() - {"deals"} != {"bank", "target"}:
        raise InputError(
            "expected a mapping with the keys bank, target and perhaps deals, "
            f"not {excerpt(repr(visit))}"
        )
