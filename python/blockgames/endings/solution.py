"""What a solved ending can be asked, in either model."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeAlias

from blockgames._support.files import FilePath, naming
from blockgames._support.numbers import Number, spell
from blockgames._support.tables import Rounded, Table, Tabular, write_csv
from blockgames.endings.deals import Deals
from blockgames.endings.decisions import Decision, Lead, in_order, read_leads
from blockgames.endings.layout import SEATS
from blockgames.endings.summary import Summary, summarise
from blockgames.engine.model.plans import NEVER
from blockgames.engine.results.bounds import Bounds
from blockgames.engine.results.solution import Range
from blockgames.errors import InputError
from blockgames.progress import OnProgress

Policy: TypeAlias = dict[str, dict[str, Fraction]]
"""For some of East's holdings, the chance of each lead."""


class EndingSolution(Bounds[Fraction], Tabular, ABC):
    """Exact bounds on the tricks that declarer expects, with a strategy that secures each."""

    model: str
    """The model that was solved: `real` or `block`."""
    lower: Fraction
    """What declarer's strategy wins against any defence."""
    upper: Fraction
    """The most that declarer can win against the solution's defence."""

    def __init__(self, deals: Deals, policy: Policy, progress: OnProgress) -> None:
        self._deals, self._layout, self._policy = deals, deals.layout, policy
        self._solve(progress)

    @property
    def value(self) -> Fraction | None:
        """Declarer's expected tricks, or None if the bounds do not meet."""
        return self.lower if self.lower == self.upper else None

    def chance(self, holding: str) -> Fraction:
        """How often East has this holding."""
        return Fraction(self._deals.by_holding[self._read_holding(holding)], self._deals.total)

    def leads(self, holding: str, *, progress: OnProgress = None) -> tuple[Lead, ...]:
        """Each lead from a holding of East's, from the highest card."""
        return tuple(self._leads(self._read_holding(holding), progress))

    def answers(self, holding: str) -> tuple[Decision, ...]:
        """South's card after each lead from this holding, with each hand that he can then have."""
        east = self._read_holding(holding)
        hands = {deal.south for deal in self._deals.weights if deal.east == east}
        return in_order(d for d in self._answers() if d.holding in hands and d.played in east)

    def cost(
        self, policy: Mapping[str, str | Mapping[str, Number]], *, progress: OnProgress = None
    ) -> Range:
        """The tricks a deal that declarer gains if East is known to lead this way.

        `policy` maps holdings to `{card: probability}`, or to cards that are led equally often. The
        rest of the defence adapts. The two ends are equal if the bounds meet in both games.
        """
        committed = type(self)(self._deals, self._read_policy(policy), progress)
        return Range(max(NEVER, committed.lower - self.upper), committed.upper - self.lower)

    def decisions(self, *, in_play: bool = False) -> tuple[Decision, ...]:
        """Both strategies, against any opposition, or only as far as they go against each other."""
        return in_order(self._decisions(in_play=in_play))

    def summary(self, *, both_tricks: bool = False) -> Summary:
        """Both strategies in a bridge player's words, as far as they go against each other.

        It covers the first trick, or `both_tricks`. Where it lists nothing, play the lowest card.
        """
        decisions = self.decisions(in_play=True)
        shown = [d for d in decisions if both_tricks or len(d.played) < len(SEATS)]
        return summarise(shown, self._layout, every_card=False)

    def summary_of_answers(self, holding: str) -> Summary:
        """South's `answers` to the leads from a holding, in a bridge player's words."""
        return summarise(self.answers(holding), self._layout, every_card=True)

    def write_csv(self, path: FilePath) -> None:
        """Write both strategies, with a row for each card that is played."""
        write_csv(path, self._tabulate())

    def _tabulate(self) -> Table:
        rows = (
            (d.seat, d.holding, " ".join(d.played), card.replace("/", " or "), p, Rounded.of(p))
            for d in self.decisions()
            for card, p in d.cards.items()
        )
        return Table(["seat", "holding", "played", "card", "probability", "decimal"], rows)

    @abstractmethod
    def _solve(self, progress: OnProgress) -> None: ...

    @abstractmethod
    def _leads(self, holding: str, progress: OnProgress) -> Iterable[Lead]: ...

    @abstractmethod
    def _answers(self) -> Iterable[Decision]:
        """South's first card, with every hand and after every lead."""

    @abstractmethod
    def _decisions(self, *, in_play: bool) -> Iterable[Decision]: ...

    def _read_holding(self, text: str) -> str:
        holding = self._layout.read_holding(text)
        if holding not in self._deals.by_holding:
            raise InputError(f"with these weights East never holds {holding}")
        return holding

    def _read_policy(self, policy: Mapping[str, str | Mapping[str, Number]]) -> Policy:
        if not isinstance(policy, Mapping):
            raise InputError("a policy maps holdings to leads, as in {'QJ4': 'QJ'}")
        read: Policy = {}
        for text, leads in policy.items():
            if (holding := self._read_holding(text)) in read:
                raise InputError(f"the policy gives {holding} twice")
            with naming(f"the leads from {holding}"):
                read[holding] = read_leads(holding, leads)
        return read

    def __repr__(self) -> str:
        tricks = spell(self.lower) + ("" if self.value is not None else f" to {spell(self.upper)}")
        return f"<EndingSolution with {self._layout.dummy} in dummy, {self.model}: {tricks} tricks>"
