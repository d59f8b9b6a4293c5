"""`blockgames truscott`."""

from dataclasses import asdict, astuple
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

import click
from click.core import ParameterSource

import blockgames as bg
from blockgames import endings
from blockgames._support.numbers import spell
from blockgames._support.tables import Table, write_csv
from blockgames.cli.console.next_step import say_again, say_next
from blockgames.cli.console.output import say, say_json, say_table, say_written, showing_progress
from blockgames.cli.jobs.executors import executor_for, jobs_option, scheduler_option
from blockgames.cli.options.flags import all_option, json_option
from blockgames.cli.options.paths import (
    PATH,
    checkpoint_beside,
    checkpoint_option,
    output_option,
    protect_inputs,
)
from blockgames.cli.truscott import reports
from blockgames.cli.truscott.arguments import read_conditions, read_policy

_TRUSCOTTS_HOLDING = "QJ4"


@click.command()
@click.option("--dummy", default="A53", metavar="CARDS", help="Dummy's three cards.")
@click.option("--gone", default="2", metavar="CARD", help="The card that is not in play.")
@click.option("--holding", metavar="CARDS", help="East's holding to report on.  [default: QJ4]")
@click.option(
    "--model",
    type=click.Choice(reports.MODELS, case_sensitive=False),
    default="real",
    help="Real play, or Cowan's block model of it.",
)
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
    type=PATH,
    metavar="FILE",
    help="Such rules as CSV, with the columns east, south, west and weight.",
)
@click.option("--strategies", is_flag=True, help="List both sides' play to the first trick.")
@all_option("their play to both tricks")
@click.option("--sweep", is_flag=True, help="Solve all 120 distinct endings. It takes minutes.")
@checkpoint_option
@jobs_option
@scheduler_option
@output_option("Write the full strategies, or the sweep, as .csv.", ".csv")
@json_option
def truscott(
    sweep: bool,
    checkpoint: Path | None,
    jobs: int | None,
    scheduler: str | None,
    outputs: tuple[Path, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Solve a three-card bridge ending in one suit.

    Dummy is North, the other nine cards are hidden, and East leads.

    Example: blockgames truscott --holding QJ4 --lead QJ
    """
    protect_inputs(outputs, options["path"], checkpoint)
    if sweep:
        source = click.get_current_context().get_parameter_source
        if any(source(name) is not ParameterSource.DEFAULT for name in options):
            raise bg.InputError("--sweep solves every ending, so it takes no option about one")
        _sweep(checkpoint, outputs, jobs, scheduler, as_json=as_json)
    elif (checkpoint, jobs, scheduler) != (None, None, None):
        raise bg.InputError("--checkpoint, --jobs and --scheduler are for --sweep")
    else:
        _solve(outputs, as_json=as_json, **options)
    if as_json:
        return
    say_written(outputs)
    if sweep:
        say_next("look into one ending", "truscott", "--dummy", "K53", "--holding", "QJ4")
    elif options["strategies"] or options["everything"]:
        say_again("keep the strategies in full", "--output", "strategies.csv")
    else:
        say_again("see how both sides play every holding", "--strategies")


def _solve(
    outputs: tuple[Path, ...],
    *,
    dummy: str,
    gone: str,
    holding: str | None,
    model: Literal["real", "block"],
    leads: tuple[str, ...],
    conditions: tuple[str, ...],
    path: Path | None,
    strategies: bool,
    everything: bool,
    as_json: bool,
) -> None:
    from_file = endings.read_weights(path, dummy=dummy, gone=gone) if path else {}
    weights = read_conditions(conditions, from_file)
    ending = endings.Ending(dummy, gone, weights=weights or None)
    if holding is not None:
        holding = ending.read_holding(holding)
    elif _TRUSCOTTS_HOLDING in ending.holdings:
        holding = _TRUSCOTTS_HOLDING
    policy = read_policy(leads, holding, ending)
    with showing_progress() as progress:
        solution = ending.solve(model, progress=progress)
        found = solution.leads(holding, progress=progress) if holding else ()
        cost = solution.cost(policy, progress=progress) if policy else None
    for output in outputs:
        solution.write_csv(output)
    if as_json:
        answers = solution.answers(holding) if holding else ()
        decisions = solution.decisions(in_play=True) if strategies or everything else ()
        decisions = tuple(d for d in decisions if everything or len(d.played) < 4)
        say_json(
            {"dummy": ending.dummy, "gone": ending.gone, "model": model, "deals": ending.deals}
            | {"value": solution.value, "lower": solution.lower, "upper": solution.upper}
            | {"certified": solution.value is not None}
            | {"double_dummy": ending.double_dummy(), "holding": holding}
            | {"leads": list(map(asdict, found)), "answers": list(map(asdict, answers))}
            | ({"policy": policy, "cost": cost} if cost else {})
            | ({"strategies": list(map(asdict, decisions))} if decisions else {})
        )
        return
    if holding:
        reports.say_advice(holding, found)
    reports.say_value(ending, solution, is_weighted=bool(weights))
    if holding:
        reports.say_leads(holding, found, model)
        say("", f"South's best answers, with the hands that he can have against {holding}:", "")
        reports.say_summary(solution.summary_of_answers(holding))
    else:
        say("", "Name a holding of East's with --holding to see its leads.")
    if cost:
        reports.say_cost(policy, cost, sum(map(solution.chance, policy), Fraction(0)))
    if strategies or everything:
        say("", "One optimal pair of strategies." if solution.value else "The two strategies.")
        say("Where nothing is listed, play the lowest card. Dummy's rows list South's hands.", "")
        reports.say_summary(solution.summary(both_tricks=everything))


def _sweep(
    checkpoint: Path | None,
    outputs: tuple[Path, ...],
    jobs: int | None,
    scheduler: str | None,
    *,
    as_json: bool,
) -> None:
    with checkpoint_beside(outputs, checkpoint) as kept:
        with executor_for(scheduler, jobs) as executor, showing_progress() as progress:
            found = endings.sweep(executor=executor, checkpoint=kept, progress=progress)
        rows = [[dummy, *map(spell, figures)] for dummy, *figures in map(astuple, found)]
        for output in outputs:
            write_csv(output, Table(list(asdict(found[0])), map(astuple, found)))
    meet = sum(ending.lower == ending.upper for ending in found)
    if as_json:
        say_json({"meet": meet, "endings": list(map(asdict, found))})
        return
    say(f"The bounds meet in {meet} of the {len(found)} endings.", "")
    say("Declarer's expected tricks, with the 2 gone:", "")
    say_table(["Dummy", "Face up", "Block model", "Real, at least", "At most"], rows)
