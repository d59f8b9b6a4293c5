"""`blockgames truscott`."""

import re
from dataclasses import asdict, astuple
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

import click
from click.core import ParameterSource

import blockgames as bg
from blockgames import endings
from blockgames._files import naming, write_csv
from blockgames._numbers import exact, spell
from blockgames.cli import ending_tables
from blockgames.cli.executors import executor_for, jobs_option, scheduler_option
from blockgames.cli.output import (
    json_option,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.paths import check_output, checkpoint_beside, checkpoint_option
from blockgames.endings.layout import Layout
from blockgames.endings.solution import read_leads
from blockgames.endings.weights import read_weights

_TRUSCOTTS_HOLDING = "QJ4"
_MODELS = {
    "real": "Real play: each player sees only his own hand, dummy and the cards played.",
    "block": "Cowan's block model: the lead and South's card are blind, the rest double dummy.",
}


@click.command()
@click.option("--dummy", default="A53", metavar="CARDS", help="Dummy's three cards.")
@click.option("--gone", default="2", metavar="CARD", help="The card that is not in play.")
@click.option("--holding", metavar="CARDS", help="East's holding to report on.  [default: QJ4]")
@click.option("--model", type=click.Choice(_MODELS, case_sensitive=False), default="real")
@click.option(
    "--lead",
    "leads",
    multiple=True,
    metavar="POLICY",
    help="Find the cost of leading this way from the holding: QJ for either at random, "
    "or Q=2/3,4=1/3. For another holding, write KT9:T. Repeatable.",
)
@click.option(
    "--weight",
    "conditions",
    multiple=True,
    metavar="RULE",
    help="Multiply the weight of some deals, as in east:K=3 or west:QJ=0. Repeatable.",
)
@click.option(
    "--weights",
    "path",
    type=click.Path(path_type=Path),
    help="Such rules as CSV, with the columns east, south, west and weight.",
)
@click.option("--strategies", is_flag=True, help="Print both sides' play to the first trick.")
@click.option("--all", "both_tricks", is_flag=True, help="Print their play to both tricks.")
@click.option("--sweep", is_flag=True, help="Solve all 120 distinct endings. It takes minutes.")
@checkpoint_option
@jobs_option
@scheduler_option
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="Write the full strategies, or the sweep, as CSV.",
)
@json_option
def truscott(
    sweep: bool,
    checkpoint: Path | None,
    jobs: int | None,
    scheduler: str | None,
    output: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Solve a three-card bridge ending in one suit.

    Dummy is North, the other nine cards are hidden, and East leads.

    Example: blockgames truscott --holding QJ4 --lead QJ
    """
    if output:
        check_output(output, ".csv", inputs=[options["path"], checkpoint])
    if sweep:
        source = click.get_current_context().get_parameter_source
        if any(source(name) is not ParameterSource.DEFAULT for name in options):
            raise bg.InputError("--sweep solves every ending, so it takes no option about one")
        _sweep(checkpoint, output, jobs, scheduler, as_json=as_json)
    elif (checkpoint, jobs, scheduler) != (None, None, None):
        raise bg.InputError("--checkpoint, --jobs and --scheduler are for --sweep")
    else:
        _solve(output, as_json=as_json, **options)
    if not as_json:
        say_written([output] if output else [])


def _solve(
    output: Path | None,
    *,
    dummy: str,
    gone: str,
    holding: str | None,
    model: Literal["real", "block"],
    leads: tuple[str, ...],
    conditions: tuple[str, ...],
    path: Path | None,
    strategies: bool,
    both_tricks: bool,
    as_json: bool,
) -> None:
    layout = Layout(dummy, gone)
    weights = _read_conditions(conditions, read_weights(path, layout) if path else {})
    ending = endings.Ending(dummy, gone, weights=weights or None)
    if holding is not None:
        holding = layout.read_holding(holding)
    elif _TRUSCOTTS_HOLDING in ending.holdings:
        holding = _TRUSCOTTS_HOLDING
    policy = _read_policy(leads, holding, layout)
    with showing_progress() as progress:
        solution = ending.solve(model, progress=progress)
        found = solution.leads(holding, progress=progress) if holding else ()
        cost = solution.cost(policy, progress=progress) if policy else None
    answers = solution.answers(holding) if holding else ()
    decisions = solution.decisions(in_play=True) if strategies or both_tricks else ()
    decisions = tuple(d for d in decisions if both_tricks or len(d.played) < 4)
    if output:
        solution.write_csv(output)
    if as_json:
        say_json(
            {"dummy": ending.dummy, "gone": ending.gone, "model": model, "deals": ending.deals}
            | {"value": solution.value, "lower": solution.lower, "upper": solution.upper}
            | {"double_dummy": ending.double_dummy(), "holding": holding}
            | {"leads": list(map(asdict, found)), "answers": list(map(asdict, answers))}
            | ({"policy": policy, "cost": cost} if cost else {})
            | ({"strategies": list(map(asdict, decisions))} if decisions else {})
        )
        return
    _say_value(ending, solution, is_weighted=bool(weights))
    if holding:
        ending_tables.say_leads(holding, found, model)
        say("", f"South's best answers, with the hands that he can have against {holding}:", "")
        ending_tables.say_decisions(answers, layout, every_card=True)
    else:
        say("", "Name a holding of East's with --holding to see its leads.")
    if cost:
        _say_cost(policy, cost, sum(map(solution.chance, policy), Fraction(0)))
    if decisions:
        say("", "One optimal pair of strategies." if solution.value else "The two strategies.")
        say("Where nothing is listed, play the lowest card. Dummy's rows list South's hands.", "")
        ending_tables.say_decisions(decisions, layout, every_card=False)


def _say_value(ending: endings.Ending, solution: endings.EndingSolution, is_weighted: bool) -> None:
    deals = f"{ending.deals:,} {'weighted' if is_weighted else 'equally likely'} deals"
    say(f"Dummy has {ending.dummy}, the {ending.gone} is gone, and East leads: {deals}.")
    say(_MODELS[solution.model])
    lower, upper, face_up = map(
        ending_tables.tricks, (solution.lower, solution.upper, ending.double_dummy())
    )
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


def _say_cost(policy: dict[str, dict[str, Fraction]], cost: bg.Range, chance: Fraction) -> None:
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
        f"If declarer knows it, it costs {ending_tables.span(cost)} of a trick a deal,",
        f"or {ending_tables.span(each_time)} for each time that East holds {' or '.join(policy)}.",
    )


def _read_conditions(rules: tuple[str, ...], weights: dict[str, Fraction]) -> dict[str, Fraction]:
    for rule in rules:
        condition, found, weight = rule.partition("=")
        if not found:
            raise bg.InputError(f"--weight {rule}: write a seat, cards and a weight, as east:K=3")
        if (factor := exact(weight, f"--weight {rule}")) < 0:
            raise bg.InputError(f"--weight {rule}: the weight is negative")
        weights[condition] = weights.get(condition, 1) * factor
    return weights


def _read_policy(
    rules: tuple[str, ...], usual: str | None, layout: Layout
) -> dict[str, dict[str, Fraction]]:
    policy = {}
    for rule in rules:
        with naming(f"--lead {rule}"):
            named, _, text = rule.rpartition(":")
            if not (named or usual):
                raise bg.InputError("say from which holding, with --holding")
            if (holding := layout.read_holding(named or usual)) in policy:
                raise bg.InputError(f"{holding} already has a policy; give its cards together")
            pairs = [
                part.split("=")
                for part in re.split(r"[,;]|(?<![=\s])\s+(?![=\s])", text)
                if part.strip()
            ]
            if "=" in text and (
                any(len(pair) != 2 for pair in pairs) or len(dict(pairs)) < len(pairs)
            ):
                raise bg.InputError("give each card once with its chance, as in Q=2/3,4=1/3")
            policy[holding] = read_leads(holding, dict(pairs) if "=" in text else text)
    return policy


def _sweep(
    checkpoint: Path | None,
    output: Path | None,
    jobs: int | None,
    scheduler: str | None,
    *,
    as_json: bool,
) -> None:
    with checkpoint_beside(output, checkpoint) as kept:
        with executor_for(scheduler, jobs) as executor, showing_progress() as progress:
            found = endings.sweep(executor=executor, checkpoint=kept, progress=progress)
        rows = [[dummy, *map(spell, figures)] for dummy, *figures in map(astuple, found)]
        if output:
            write_csv(output, list(asdict(found[0])), rows)
    meet = sum(ending.lower == ending.upper for ending in found)
    if as_json:
        say_json({"meet": meet, "endings": list(map(asdict, found))})
        return
    say("Declarer's expected tricks, with the 2 gone:", "")
    say_table(["Dummy", "Face up", "Block model", "Real, at least", "At most"], rows)
    say("", f"The bounds meet in {meet} of the {len(found)} endings.")
