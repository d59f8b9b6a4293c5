"""An ending's strategies in a few rules, as a bridge player would write them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from typing import TypeAlias

from blockgames._support.numbers import spell
from blockgames._support.tables import Table, Tabular
from blockgames.endings.decisions import Decision
from blockgames.endings.layout import Layout

_Rules: TypeAlias = dict[str, list[str]]
"""The holdings that make each play, in one situation."""

_PLACES = {3: ("top", "middle", "bottom"), 2: ("higher", "lower")}


@dataclass(frozen=True)
class Play:
    """One rule of a summary: in this situation, play this card from these holdings."""

    after: str
    """The cards played so far, such as `Q 4`. It is empty for the lead."""
    seat: str
    """The seat that is to play."""
    card: str
    """The card by its place, such as `top`, or by name for dummy. A mixture gives its chances."""
    holdings: str
    """The holdings that play so, or `any`, or `the rest`. For dummy they are South's."""

    def __str__(self) -> str:
        after = f"After {self.after}, " if self.after else ""
        return f"{after}{self.seat} plays {self.card} from {self.holdings}."


@dataclass(frozen=True)
class Summary(Tabular):
    """Strategies as a few rules. The two lowest hidden cards are both x where they play alike."""

    plays: tuple[Play, ...]
    """The rules, in the order of play."""
    legend: str
    """A sentence that says which cards x stands for. It is empty if no rule has an x."""

    def __str__(self) -> str:
        return "\n".join([*map(str, self.plays), self.legend]).strip()

    def _tabulate(self) -> Table:
        return Table(["After", "Seat", "Plays", "From"], map(astuple, self.plays))

    def _caption(self) -> str:
        return self.legend


def summarise(decisions: Iterable[Decision], layout: Layout, *, every_card: bool) -> Summary:
    """Group decisions by what is played. Playing the lowest is left out, unless `every_card`."""
    situations: dict[tuple[str, str], _Rules] = defaultdict(lambda: defaultdict(list))
    for decision in decisions:
        situations[decision.played, decision.seat][_play(decision, layout)].append(decision.holding)
    small = layout.hidden[-2:]
    plays = tuple(_merged(situations, small, every_card=every_card))
    has_x = any("x" in play.after + play.holdings for play in plays)
    return Summary(plays, f"x is the {small[0]} or the {small[1]}." if has_x else "")


def _play(decision: Decision, layout: Layout) -> str:
    """Dummy's cards by name and the others by place, with chances if they mix. Empty is lowest."""
    hand = layout.dummy if decision.seat == "North" else decision.holding
    left = [card for card in hand if card not in decision.played]
    names = {
        card: card if decision.seat == "North" else _PLACES[len(left)][left.index(card)]
        for card in decision.cards
    }
    if len(names) > 1:
        return ", ".join(f"{names[card]} {spell(p)}" for card, p in decision.cards.items())
    [(card, name)] = names.items()
    return "" if left[-1] in card else name


def _merged(
    situations: dict[tuple[str, str], _Rules], small: str, *, every_card: bool
) -> Iterator[Play]:
    """The plays, merging situations and holdings that differ only in the `small` cards."""
    swap, blur = str.maketrans(small, small[::-1]), str.maketrans(small, "xx")

    def blurred(rules: _Rules) -> dict[str, set[str]]:
        return {play: {hand.translate(blur) for hand in hands} for play, hands in rules.items()}

    def names(hands: list[str], played: str) -> str:
        def is_alike(hand: str) -> bool:
            return "x" in played or {*small} <= {*hand} or hand.translate(swap) in hands

        return " ".join(dict.fromkeys(h.translate(blur) if is_alike(h) else h for h in hands))

    for (played, seat), rules in situations.items():
        twin = played.translate(swap)
        if twin != played and blurred(situations.get((twin, seat), {})) == blurred(rules):
            if next(card for card in played if card in small) == small[1]:
                continue
            played = played.translate(blur)
        for play in sorted(rules, key=lambda play: (not play, play != "top", play)):
            if play or every_card:
                holdings = names(rules[play], played) if play else "the rest"
                holdings = holdings if len(rules) > 1 else "any"
                yield Play(" ".join(played), seat, play or "bottom", holdings)
