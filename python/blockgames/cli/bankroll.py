"""`blockgames bankroll`."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple, TypedDict

import click
from click.core import ParameterSource

import blockgames as bg
from blockgames._support.numbers import approximate, counted, decimal, exact
from blockgames._support.plots import PLOTS
from blockgames.bankroll import FLOOR, MOST_STAKES, Outlook, chance_of_all
from blockgames.cli.console.next_step import say_again
from blockgames.cli.console.output import (
    percent,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.options.flags import Decorator, json_option
from blockgames.cli.options.paths import output_option
from blockgames.cli.options.ways import WayType
from blockgames.cli.paigow.arguments import WAY, WAYS_HELP, say_caveat
from blockgames.cli.solving import solved
from blockgames.cli.tiles import COMMISSION_HELP, TileGame, seat_option

_GAMES = {"paikau": bg.PaiKau, "paigow": bg.PaiGow}
# Three chances as we print them, each rounded to 0.01% at worst.
_ROUNDING = Fraction(15, 100_000)


class _Visit(TypedDict):
    """The arguments of `Wager.outlook` that describe a visit. They are also its keys in JSON."""

    bank: Fraction
    target: Fraction
    deals: int | None


class _Play(NamedTuple):
    """Whose play the chances assume, if they come from a game."""

    way: str | None = None
    against: str | None = None
    sentences: Sequence[str] = ()


def _once(name: str, metavar: str, help_text: str, instead: str = "") -> Decorator:
    """An option that refuses to be repeated, where click would keep only the last value."""

    def only(_ctx: click.Context, _param: object, values: tuple[str, ...]) -> str | None:
        if values[1:]:
            raise bg.InputError(f"give {name} only once{instead}")
        return values[0] if values else None

    return click.option(name, multiple=True, callback=only, metavar=metavar, help=help_text)


_USE_VISIT = "; for several visits use --visit"


@click.command(epilog=WAYS_HELP)
@click.option(
    "--game", type=click.Choice(list(_GAMES), False), help="Take the chances from this game."
)
@seat_option
@_once("--way", "WAY", "In Pai Gow, the gambler's way.  [default: best-reply, with --against]")
@_once("--against", "WAY", "In Pai Gow, the opponent's way.  [default: foxwoods, with --way]")
@_once("--win", "CHANCE", "The chance of a win, for any other game, such as Pai Gow Poker.")
@_once("--loss", "CHANCE", "The chance of a loss, with --win.")
@_once("--push", "CHANCE", "If given, the three must add up to 1, but for rounding.")
@_once("--commission", "SHARE", f"{COMMISSION_HELP}  [default: 5% in Pai Gow, else 0]")
@_once("--bank", "SUM", "What the gambler starts with.", _USE_VISIT)
@_once("--target", "SUM", "He stops on reaching this.", _USE_VISIT)
@_once("--deals", "N", "The most that he plays.  [default: unlimited]", _USE_VISIT)
@click.option(
    "--visit",
    "further",
    nargs=3,
    multiple=True,
    metavar="BANK TARGET DEALS",
    help="One of several visits that must all succeed. Repeatable.",
)
@_once("--stake", "SUM", "A flat stake.", "; to choose among several, list them in --stakes")
@_once("--stakes", "LIST", "Stakes to choose among, such as 25,50,...,500.")
@output_option("Plot chance against target as .png, .svg or .pdf.", *PLOTS, also=["--plot"])
@json_option
def bankroll(
    bank: str | None,
    target: str | None,
    deals: str | None,
    further: tuple[tuple[str, str, str], ...],
    stake: str | None,
    stakes: str | None,
    outputs: tuple[Path, ...],
    as_json: bool,
    **bet: str | None,
) -> None:
    """Find the chance of turning a bank into a target.

    \b
    Example: blockgames bankroll --game paigow --bank 1000 --target 2000 --deals 500 --stake 100
    """
    if (bank is None) != (target is None) or not (bank or further):
        alone = "; for the risk of ruin alone, give a target out of reach" * bool(bank and deals)
        raise bg.InputError(f"give --bank and --target, or --visit{alone}")
    if bank is None and deals:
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
    wager, play = _wager(**bet)
    _doubt(visits, min(allowed[0] for allowed in stakings.values()))
    names = {kind: _describe(allowed) for kind, allowed in stakings.items()}
    with showing_progress() as progress:
        outlooks = [
            {
                kind: wager.outlook(**visit, stakes=allowed, progress=progress)
                for kind, allowed in stakings.items()
            }
            for visit in visits
        ]
        named = {names[kind]: allowed for kind, allowed in stakings.items()}
        for path in outputs:
            wager.plot(path, visits=visits, stakings=named, progress=progress)
    overall = {kind: chance_of_all(own[kind] for own in outlooks) for kind in stakings}

    if as_json:
        each = [
            {**visit, **{kind: asdict(outlook) for kind, outlook in own.items()}}
            for visit, own in zip(visits, outlooks, strict=True)
        ]
        chances = {**asdict(wager), "push": wager.push, "way": play.way, "against": play.against}
        say_json({**chances, "visits": each, **overall, "floor": FLOOR})
        return
    reaches = "every target" if visits[1:] else _money(visits[0]["target"])
    for kind, chance in overall.items():
        rounded = f" ({chance:.1%})" * (0.001 < chance < 0.999)
        say(f"{names[kind]}: the chance of reaching {reaches} is {_chance(chance)}{rounded}.")
    say(
        "",
        *play.sentences,
        f"Each deal: win {percent(wager.win)}, push {percent(wager.push)}, "
        f"loss {percent(wager.loss)}, with {approximate(100 * wager.commission)}% commission.",
        "The results are numerical, and not sampled.",
    )
    for visit, own in zip(visits, outlooks, strict=True):
        _say_visit(visit, [(names[kind], outlook) for kind, outlook in own.items()])
    say_caveat(play.way, play.against)
    say_written(outputs)
    if not stakes:
        doubling = ",".join(decimal(stakings["flat"][0] * times) for times in (1, 2, 4))
        say_again("let the stake vary", "--stakes", doubling)
    elif outputs:
        say_again("keep the figures", "--json")
    else:
        say_again("plot the chance of each target", "--output", "chances.png")


def _doubt(visits: Sequence[_Visit], least_stake: Fraction) -> None:
    """A visit that ends before its first deal was probably meant otherwise."""
    for visit in visits:
        bank, target = _money(visit["bank"]), _money(visit["target"])
        if 0 < visit["target"] <= visit["bank"]:
            doubt = f"a bank of {bank} has reached {target} already; the target includes the bank"
            warnings.warn(doubt, bg.Notice, stacklevel=1)
        elif 0 < visit["bank"] < least_stake:
            warnings.warn(f"a bank of {bank} cannot cover one stake", bg.Notice, stacklevel=1)


def _say_visit(visit: _Visit, outlooks: list[tuple[str, Outlook]]) -> None:
    deals = visit["deals"]
    length = "with no limit on deals" if deals is None else f"within {counted(deals, 'deal')}"
    say("", f"From {_money(visit['bank'])} to {_money(visit['target'])}, {length}", "")
    rows = (
        [staking, *map(_chance, (o.chance, o.ruin, o.unfinished)), f"{o.expected_deals:,.1f}"]
        for staking, o in outlooks
    )
    say_table(["Staking", "Target", "Ruin", "Out of deals", "Expected deals"], rows)


def _wager(
    game: str | None,
    seat: str | None,
    way: str | None,
    against: str | None,
    win: str | None,
    loss: str | None,
    push: str | None,
    commission: str | None,
) -> tuple[bg.Wager, _Play]:
    rules = {"commission": commission} if commission else {}
    if (way, against) != (None, None) and game != "paigow":
        raise bg.InputError("--way and --against go with --game paigow")
    if game and not (win or loss or push):
        return _played(_GAMES[game](seat=seat, **rules), way, against)
    if game or not (win and loss):
        raise bg.InputError("give either --game, or --win and --loss")
    if click.get_current_context().get_parameter_source("seat") is not ParameterSource.DEFAULT:
        raise bg.InputError("--seat goes with --game; --win and --loss are already the gambler's")
    wager = bg.Wager(win=win, loss=loss, **rules)
    if push and abs(exact(push, "--push") - wager.push) > _ROUNDING:
        raise bg.InputError(
            f"with these chances that of a push is {approximate(wager.push)}, not {push}"
        )
    return wager, _Play()


def _played(game: TileGame, way: str | None, against: str | None) -> tuple[bg.Wager, _Play]:
    """The bet in a game: with the ways given, or else with perfect play on both sides."""
    seat, other = game.players
    if not isinstance(game, bg.PaiGow) or (way, against) == (None, None):
        assumed = f"{game.title}. The {seat} and the {other} play as {game.kind} solve finds."
        hint = ["For other play, give --way or --against."] * isinstance(game, bg.PaiGow)
        play = _Play("equilibrium", "equilibrium", [assumed, *hint])
        return bg.Wager.from_solution(solved(game)), play
    way, against = "best-reply" if way is None else way, "foxwoods" if against is None else against
    result = game.evaluate(WayType().convert(way), against=WAY.convert(against))
    assumed = f"{game.title}. The {seat} plays {way}, and the {other} {against}."
    return bg.Wager.from_evaluation(result), _Play(way, against, [assumed])


def _visit(bank: str, target: str, deals: str | None) -> _Visit:
    most = None if deals is None or deals.lower() == "unlimited" else exact(deals, "deals")
    if most is not None and most.denominator > 1:
        raise bg.InputError(f"deals must be a whole number or 'unlimited', not {deals}")
    return _Visit(
        bank=exact(bank, "the bank"),
        target=exact(target, "the target"),
        deals=None if most is None else int(most),
    )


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
    for found in re.finditer(r"(?<![\d.,])(\d{1,3}),(\d{3})(?![\d,])", text):
        notice = found.expand(r"--stakes: \1,\2 is read as two stakes; for one, write \1\2")
        warnings.warn(notice, bg.Notice, stacklevel=1)
    return stakes


def _chance(chance: float) -> str:
    return f"below {FLOOR}" if chance == FLOOR else f"{chance:.12g}"


def _money(amount: Fraction) -> str:
    return f"{int(amount):,}" if amount.denominator == 1 else approximate(amount, 12)


def _describe(stakes: list[Fraction]) -> str:
    if len(stakes) == 1:
        return f"Flat {_money(stakes[0])}"
    return f"Best of {len(stakes)}, {_money(stakes[0])} to {_money(stakes[-1])}"
