"""Leads and later plays, as a solved ending reports them and as a user proposes them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from blockgames._support.numbers import Number, exact
from blockgames.bridge.cards import RANKS, read_ranks
from blockgames.endings.layout import SEATS
from blockgames.engine.model.plans import NEVER, distribution_fault
from blockgames.engine.results.solution import Range
from blockgames.errors import InputError


@dataclass(frozen=True)
class Lead:
    """One card of one of East's holdings."""

    card: str
    """The card that is led."""
    tricks: Fraction
    """What declarer expects against this holding and lead, if the defence then does its best."""
    probability: Fraction
    """How often the solution's own defence leads the card."""
    inner: Range | None
    """The chances that are optimal for certain, or None if no defence is known to be optimal."""
    outer: Range
    """The chances that are not ruled out: no optimal defence leads the card more or less often."""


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


def in_order(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    """Decisions in the order of play, and from the highest cards."""
    high_first = str.maketrans(RANKS, "mlkjihgfedcba")

    def place(d: Decision) -> tuple[int, int, str]:
        return len(d.played), SEATS.index(d.seat), (d.played + d.holding).translate(high_first)

    return tuple(sorted(decisions, key=place))
