"""An ending's value, leads and strategies, as a bridge player would write them."""

from collections.abc import Sequence
from fractions import Fraction
from textwrap import wrap

import blockgames as bg
from blockgames._support.numbers import counted, spell
from blockgames.cli.console.output import percent, say, say_table
from blockgames.endings import Ending, EndingSolution, Lead, Summary

_HOLDINGS_WIDTH = 48
_RANKS = dict(
    zip(
        "23456789TJQKA",
        [
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "jack",
            "queen",
            "king",
            "ace",
        ],
        strict=True,
    )
)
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


def say_advice(holding: str, leads: Sequence[Lead]) -> None:
    """What to lead, in words that claim no more than is proved."""
    safe = [lead for lead in leads if lead.inner and lead.inner.most == 1]
    wrong = [lead for lead in leads if not lead.outer.most]
    if len(safe) == len(leads):
        say(f"Lead any card from {holding}.")
    elif safe:
        say(f"Lead {' or '.join(map(_name, safe))} from {holding}.")
    else:
        shares = (f"{_name(x)} ({percent(x.probability, 1)})" for x in leads if x.probability)
        whose = "an optimal defence" if leads[0].inner else "the best defence that was found"
        say(f"From {holding}, {whose} leads {' or '.join(shares)}.")
    for lead in leads:
        if safe and lead not in safe and lead.inner and (most := lead.inner.most):
            say(f"Some optimal defence also leads {_name(lead)}, {spell(most)} of the time.")
            if most < lead.outer.most:
                say("Whether one can lead it more often is not settled.")
    if wrong:
        say(f"Never lead {' or '.join(map(_name, wrong))}.")
    say("The play from other holdings must suit the lead, since declarer learns from it.", "")


def _name(lead: Lead) -> str:
    return f"the {_RANKS[lead.card]}"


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
        ["Lead", "Declarer's tricks", "Optimal for certain", "Not ruled out"],
        (
            [card, _tricks(worth), _span(inner) if inner else "unknown", _span(outer)]
            for card, worth, inner, outer in ((x.card, x.tricks, x.inner, x.outer) for x in leads)
        ),
    )


def say_summary(summary: Summary) -> None:
    """A row for each play, with its holdings over as many lines as they need."""
    rows, situation = [], None
    for play in summary.plays:
        heading = ["", ""] if (play.after, play.seat) == situation else [play.after, play.seat]
        first, *more = wrap(play.holdings, _HOLDINGS_WIDTH)
        rows += [[*heading, play.card, first], *(["", "", "", line] for line in more)]
        situation = play.after, play.seat
    say_table(["After", "Seat", "Plays", "From"], rows, labels=4)
    if summary.legend:
        say(summary.legend)
