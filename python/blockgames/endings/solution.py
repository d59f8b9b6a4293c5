"""What a solved ending can be asked, in either model."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from blockgames._support.files import FilePath, naming, write_csv
from blockgames._support.numbers import Number, approximate, exact, spell
from blockgames.bridge.cards import RANKS, read_ranks
from blockgames.endings.deals import Deals
from blockgames.endings.layout import SEATS
from blockgames.engine.model.plans import NEVER, distribution_fault
from blockgames.engine.results.bounds import Bounds
from blockgames.engine.results.solution import Range
from blockgames.errors import InputError
from blockgames.progress import OnProgress

Policy: TypeAlias = dict[str, dict[str, Fraction]]
"""For some of East's holdings, the chance of each lead."""


@dataclass(frozen=True)
class Lead:
    """One card of one of East's holdings."""

    card: str
    """The one that is led."""
    tricks: Fraction
    """What declarer expects against this holding and lead, if the defence then does its best."""
    probability: Fraction
    """How often the solution's own defence leads it."""
    inner: Range | None
    """Each end is reached by an optimal defence. None if no defence is known to be optimal."""
    outer: Range
    """No optimal defence goes outside this."""


@dataclass(frozen=True)
class Decision:
    """What a strategy does in one situation."""

    seat: str
    """Who is to play, such as `East`."""
    holding: str
    """The three cards that the seat began with. For North, who is dummy, they are South's."""
    played: str
    """The cards so far, in the order of play."""
    cards: Mapping[str, Fraction]
    """The chance of each card that is played. Equal cards in dummy are joined, as in `5/3`."""


class EndingSolution(Bounds[Fraction], ABC):
    """Exact bounds on the tricks that declarer expects, with a strategy that secures each."""

    model: str
    """`real` or `block`."""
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
        return _in_order(d for d in self._answers() if d.holding in hands and d.played in east)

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
        return _in_order(self._decisions(in_play=in_play))

    def write_csv(self, path: FilePath) -> None:
        """Write both strategies, with a row for each card that is played."""
        rows = (
            (
                d.seat,
                d.holding,
                " ".join(d.played),
                card.replace("/", " or "),
                spell(p),
                approximate(p, 15),
            )
            for d in self.decisions()
            for card, p in d.cards.items()
        )
        write_csv(path, ["seat", "holding", "played", "card", "probability", "decimal"], rows)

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


def read_leads(holding: str, leads: str | Mapping[str, Number]) -> dict[str, Fraction]:
    """The chance of each card of a holding."""
    if not isinstance(leads, Mapping):
        cards = read_ranks(leads, "lead")
        leads = {card: Fraction(1, len(cards)) for card in cards}
    chances = dict.fromkeys(holding, NEVER)
    for text, chance in leads.items():
        if (card := read_ranks(text, "lead")) not in chances:
            raise InputError(f"{text!r} is not one of the cards {', '.join(holding)}")
        chances[card] += exact(chance, card)
    if fault := distribution_fault(list(chances.values())):
        raise InputError(fault)
    return chances


def _in_order(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    high_first = str.maketrans(RANKS, "mlkjihgfedcba")

    def place(d: Decision) -> tuple[int, int, str]:
        return len(d.played), SEATS.index(d.seat), (d.played + d.holding).translate(high_first)

    return tuple(sorted(decisions, key=place))
