"""An ending's value, leads and strategies, as a bridge player would write them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from textwrap import wrap
from typing import TypeAlias

import blockgames as bg
from blockgames._support.numbers import counted, spell
from blockgames.cli.console.output import say, say_table
from blockgames.endings import Decision, Ending, EndingSolution, Lead
from blockgames.endings.layout import Layout

_Rules: TypeAlias = dict[str, list[str]]
"""The holdings that make each play, in one situation."""

_PLACES = {3: ("top", "middle", "bottom"), 2: ("higher", "lower")}
_HOLDINGS_WIDTH = 48
MODELS = {
    "real": "Real play: each player sees only his own hand, dummy and the cards played.",
    "block": "Cowan's block model: the lead and South's card are blind, the rest double dummy.",
}


def _tricks(number: Fraction) -> str:
    """A fraction with its decimal."""
    return spell(number) + (f" ({float(number):.4f})" if number.denominator > 1 else "")


def _span(ends: bg.Range) -> str:
    """A range, or the one number in it."""
    return " to ".join(map(spell, dict.fromkeys(ends)))


def say_value(ending: Ending, solution: EndingSolution, is_weighted: bool) -> None:
    """The ending, and the tricks that declarer expects."""
    deals = counted(ending.deals, "weighted deal" if is_weighted else "equally likely deal")
    say(f"Dummy has {ending.dummy}, the {ending.gone} is gone, and East leads: {deals}.")
    say(MODELS[solution.model])
    lower, upper, face_up = map(_tricks, (solution.lower, solution.upper, ending.double_dummy()))
    if solution.value is None:
        say(
            f"The bounds do not meet. Declarer expects at least {lower} tricks,",
            f"and at most {upper}. Each bound is the exact best reply to a legal strategy.",
        )
    else:
        say(
            f"Declarer expects {lower} tricks.",
            "Certified: the exact best reply to each side's legal strategy gives this value.",
        )
    say(f"With all the cards face up he would expect {face_up}.")


def say_cost(policy: dict[str, dict[str, Fraction]], cost: bg.Range, chance: Fraction) -> None:
    """What a policy of leads gives away. East has its holdings with this `chance`."""
    rules = "; ".join(
        f"from {holding} " + ", ".join(f"{card} {spell(p)}" for card, p in leads.items() if p)
        for holding, leads in policy.items()
    )
    say("", f"Your policy: {rules}.")
    if not cost.most:
        say("It costs nothing: some optimal defence leads that way.")
        return
    each_time = bg.Range(cost.least / chance, cost.most / chance)
    say(
        f"If declarer knows it, it costs {_span(cost)} of a trick a deal,",
        f"or {_span(each_time)} for each time that East holds {' or '.join(policy)}.",
    )


def say_leads(holding: str, leads: Sequence[Lead], model: str) -> None:
    """Each lead's worth, and how often an optimal defence can make it."""
    say("", f"East's lead from {holding}, and how often an optimal defence makes it:", "")
    if model == "block":
        rows = ([lead.card, _tricks(lead.tricks), _span(lead.outer)] for lead in leads)
        say_table(["Lead", "Declarer's tricks", "Exact range"], rows)
        return
    say_table(
        ["Lead", "Declarer's tricks", "Shown to reach", "Never outside"],
        (
            [card, _tricks(worth), _span(inner) if inner else "unknown", _span(outer)]
            for card, worth, inner, outer in ((x.card, x.tricks, x.inner, x.outer) for x in leads)
        ),
    )


def say_decisions(decisions: Sequence[Decision], layout: Layout, *, every_card: bool) -> None:
    """A row for each play. The two lowest hidden cards are both x, wherever they play alike."""
    situations: dict[tuple[str, str], _Rules] = defaultdict(lambda: defaultdict(list))
    for decision in decisions:
        situations[decision.played, decision.seat][_play(decision, layout)].append(decision.holding)
    small = layout.hidden[-2:]
    rows = list(_rows(situations, small, every_card=every_card))
    say_table(["After", "Seat", "Plays", "From"], rows, labels=4)
    if any("x" in after + holdings for after, _, _, holdings in rows):
        say(f"x is the {small[0]} or the {small[1]}.")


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


def _rows(
    situations: dict[tuple[str, str], _Rules], small: str, *, every_card: bool
) -> Iterator[list[str]]:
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
        heading = [" ".join(played), seat]
        for play in sorted(rules, key=lambda play: (not play, play != "top", play)):
            if play or every_card:
                text = names(rules[play], played)
                if every_card and not play:
                    text = "the rest"
                for at, line in enumerate(wrap(text if len(rules) > 1 else "any", _HOLDINGS_WIDTH)):
                    yield [*heading, "" if at else play or "bottom", line]
                    heading = ["", ""]
