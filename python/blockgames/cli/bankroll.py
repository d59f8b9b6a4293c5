"""`blockgames bankroll`."""

import re
from dataclasses import asdict
from fractions import Fraction
from math import prod
from pathlib import Path

import click

import blockgames as bg
from blockgames._numbers import approximate, exact
from blockgames.bankroll.plot import plot_chances
from blockgames.bankroll.wager import MOST_STAKES
from blockgames.cli.output import json_option, percent, say, say_json, say_table, showing_progress
from blockgames.cli.solving import say_written, solved
from blockgames.cli.tiles import seat_option

_GAMES = {"paikau": bg.PaiKau, "paigow": bg.PaiGow}


@click.command()
@click.option(
    "--game", type=click.Choice(list(_GAMES), False), help="Take the chances from its solution."
)
@seat_option
@click.option("--win", metavar="CHANCE", help="Or give the chance of a win,")
@click.option("--loss", metavar="CHANCE", help="and of a loss.")
@click.option("--push", metavar="CHANCE", help="If given, it must make the three add up to 1.")
@click.option("--commission", metavar="SHARE", help="On a win.  [default: 5% in Pai Gow, else 0]")
@click.option("--bank", metavar="SUM", help="What the gambler starts with.")
@click.option("--target", metavar="SUM", help="He stops on reaching this.")
@click.option("--deals", default="unlimited", metavar="N", help="The most that he plays.")
@click.option(
    "--visit",
    "further",
    nargs=3,
    multiple=True,
    metavar="BANK TARGET DEALS",
    help="One of several visits that must all succeed. Repeatable.",
)
@click.option("--stake", metavar="SUM", help="A flat stake.")
@click.option("--stakes", metavar="LIST", help="Stakes to choose among, such as 25,50,...,500.")
@click.option(
    "--plot", type=click.Path(path_type=Path), metavar="FILE", help="Draw chance against target."
)
@json_option
def bankroll(
    bank: str | None,
    target: str | None,
    deals: str,
    further: tuple[tuple[str, str, str], ...],
    stake: str | None,
    stakes: str | None,
    plot: Path | None,
    as_json: bool,
    **bet: str | None,
) -> None:
    """Find the chance of turning a bank into a target.

    Example: blockgames bankroll --game paigow --bank 1000 --target 2000 --deals 500 --stake 100
    """
    if (bank is None) != (target is None) or not (bank or further):
        raise bg.InputError("give --bank and --target, or --visit")
    if bank is None and deals != "unlimited":
        raise bg.InputError("--deals goes with --bank and --target; each --visit has its own")
    visits = [
        _visit(*given)
        for given in [*([(bank, target, deals)] if bank and target else []), *further]
    ]
    stakings = {"flat": [exact(stake, "--stake")]} if stake else {}
    if stakes:
        stakings["best"] = _read_stakes(stakes)
    if not stakings:
        raise bg.InputError("give --stake, --stakes or both")
    wager = _wager(**bet)
    names = {kind: _describe(allowed) for kind, allowed in stakings.items()}
    with showing_progress() as progress:
        outlooks = [
            {
                kind: wager.outlook(
                    bank=start, target=goal, stakes=allowed, deals=most, progress=progress
                )
                for kind, allowed in stakings.items()
            }
            for start, goal, most in visits
        ]
        if plot:
            plot_chances(plot, wager, visits, {names[k]: s for k, s in stakings.items()}, progress)
    overall = {kind: prod(own[kind].chance for own in outlooks) for kind in stakings}

    if as_json:
        each = [
            {"bank": start, "target": goal, "deals": most, **{k: asdict(o) for k, o in own.items()}}
            for (start, goal, most), own in zip(visits, outlooks, strict=True)
        ]
        say_json({**asdict(wager), "push": wager.push, "visits": each, **overall})
        return
    say(
        f"Each deal: win {percent(wager.win)}, push {percent(wager.push)}, "
        f"loss {percent(wager.loss)}, with {approximate(100 * wager.commission)}% commission.",
        "The results are numerical, and not sampled.",
    )
    for (start, goal, most), own in zip(visits, outlooks, strict=True):
        length = "with no limit on deals" if most is None else f"within {most:,} deals"
        say("", f"From {_money(start)} to {_money(goal)}, {length}", "")
        say_table(
            ["Staking", "Target", "Ruin", "Out of deals", "Expected deals"],
            (
                [
                    names[kind],
                    *(f"{p:.12g}" for p in (o.chance, o.ruin, o.unfinished)),
                    f"{o.expected_deals:,.1f}",
                ]
                for kind, o in own.items()
            ),
        )
    if len(visits) > 1:
        say(
            "",
            *(
                f"{names[k]}: all {len(visits)} visits succeed with chance {p:.12g}"
                for k, p in overall.items()
            ),
        )
    say_written([plot] if plot else [])


def _wager(
    game: str | None,
    seat: str | None,
    win: str | None,
    loss: str | None,
    push: str | None,
    commission: str | None,
) -> bg.Wager:
    rules = {"commission": commission} if commission else {}
    if game and not (win or loss or push):
        return bg.Wager.from_solution(solved(_GAMES[game](seat=seat, **rules)))
    if game or not (win and loss):
        raise bg.InputError("give either --game, or --win and --loss")
    wager = bg.Wager(win=win, loss=loss, **rules)
    if push and exact(push, "--push") != wager.push:
        raise bg.InputError(
            f"with these chances that of a push is {approximate(wager.push)}, not {push}"
        )
    return wager


def _visit(bank: str, target: str, deals: str) -> tuple[Fraction, Fraction, int | None]:
    most = None if deals.lower() == "unlimited" else exact(deals, "deals")
    if most is not None and most.denominator > 1:
        raise bg.InputError(f"deals must be a whole number or 'unlimited', not {deals}")
    return exact(bank, "the bank"), exact(target, "the target"), None if most is None else int(most)


def _read_stakes(text: str) -> list[Fraction]:
    """Sums between commas, in which `...` goes on by the last step as far as the next sum."""
    stakes: list[Fraction] = []
    words = re.findall(r"[^\s,;]+", re.sub(r"\.\.+|…", " ... ", text))
    for before, word in zip(["", *words], words, strict=False):
        if word == "..." and words[-1] != "...":
            continue
        stake = exact(word, "--stakes")
        if before == "...":
            step = stakes[-1] - stakes[-2] if stakes[1:] else 0
            if step <= 0 or stake <= stakes[-1] or (stake - stakes[-1]) % step:
                raise bg.InputError(f"--stakes: the two sums before ... do not step up to {word}")
            if (count := (stake - stakes[-1]) // step) > MOST_STAKES:
                raise bg.TooLargeError(f"there can be at most {MOST_STAKES:,} stakes")
            stakes += [stakes[-1] + step * steps for steps in range(1, count)]
        stakes.append(stake)
    if stakes != sorted(set(stakes)) or not stakes:
        raise bg.InputError("--stakes: list the sums in rising order, with no marks for thousands")
    return stakes


def _money(amount: Fraction) -> str:
    return f"{int(amount):,}" if amount.denominator == 1 else approximate(amount, 12)


def _describe(stakes: list[Fraction]) -> str:
    if len(stakes) == 1:
        return f"Flat {_money(stakes[0])}"
    return f"Best of {len(stakes)}, {_money(stakes[0])} to {_money(stakes[-1])}"
