"""`blockgames paigow`."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import asdict, astuple
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

import blockgames as bg
from blockgames._numbers import approximate, exact, spell
from blockgames.cli.output import (
    json_option,
    percent,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.paths import check_output
from blockgames.cli.solving import outputs_option
from blockgames.cli.tiles import commission_option, report_advice, report_solution, seat_option
from blockgames.tiles import Evaluation, write_trainer
from blockgames.tiles.paigow import WAYS, GivenWay, built_in_name
from blockgames.tiles.way_script import ScriptedWay

_APPROXIMATE = "Our foxwoods lacks one of the casino's exceptions, so it is an approximation."
_BY_SEAT = "equilibrium depends on the seat: each has its own, for when it pays the commission."
_WAYS = f"A WAY is one of {', '.join(WAYS)}; a CSV file; or FILE.py:FUNCTION."
_CSV = (".csv", ".txt")


class _WayType(click.ParamType[GivenWay]):
    """A name or a CSV file stays as it is. `FILE.py:NAME` becomes that function."""

    name = "way"

    def __init__(self, *, may_reply: bool = False) -> None:
        self._may_reply = may_reply

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> GivenWay:
        file, _, name = str(value).rpartition(":")
        if str(value).endswith(".py"):
            raise bg.InputError(f"{value}: name the function too, as in {value}:my_way")
        if built_in_name(str(value)) == "best-reply" and not self._may_reply:
            raise bg.InputError(
                "best-reply needs a way to reply to; write it with paigow audit WAY --output "
                "FILE.csv, or give it as the first way of evaluate"
            )
        return ScriptedWay(file, name) if file.endswith(".py") else str(value)


_WAY = _WayType()
_file = click.Path(path_type=Path)


def _with_game(*, seated: bool = True) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options of the rules, and pass it the game that they describe."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def run(commission: str, split_gee_joon: bool, seat: str = "player", **others: Any) -> None:
            command(
                bg.PaiGow(commission=commission, seat=seat, split_gee_joon=split_gee_joon), **others
            )

        variant = click.option(
            "--split-gee-joon", is_flag=True, help="As a single tile, the 2-4 outranks the fives."
        )
        return commission_option("5%")(seat_option(variant(run)) if seated else variant(run))

    return decorate


@click.group(epilog=_WAYS)
def paigow() -> None:
    """Pai Gow tiles, as casinos play it."""


@paigow.command()
@_with_game()
@outputs_option
@json_option
def solve(game: bg.PaiGow, outputs: tuple[Path, ...], as_json: bool) -> None:
    """Find the most that a seat can guarantee, and how.

    Example: blockgames paigow solve --seat banker
    """
    report_solution(game, outputs, as_json=as_json)


@paigow.command(epilog=_WAYS)
@click.argument("way", type=_WayType(may_reply=True))
@click.option("--against", type=_WAY, required=True, help="The opponent's way.")
@click.option(
    "--banking", metavar="SHARE", help="Also give the edge when banking this share of hands."
)
@_with_game()
@json_option
def evaluate(
    game: bg.PaiGow, way: GivenWay, against: GivenWay, banking: str | None, as_json: bool
) -> None:
    """Count the deals that one way wins against another.

    WAY may also be best-reply.

    Example: blockgames paigow evaluate jb-easy --against foxwoods --banking 50%
    """
    result = game.evaluate(way, against=against)
    blended = None if banking is None else game.banking_edge(way, against=against, share=banking)
    if as_json:
        ways = {"way": _name(way), "against": _name(against)}
        say_json({"game": game._description(), **ways, **_figures(result), "banking_edge": blended})
        return
    seat, other = game.players
    say(game.title, f"The {seat} plays {_name(way)}, and the {other} {_name(against)}.", "")
    _say_result(result, seat)
    if blended is not None:
        share = approximate(100 * exact(banking, "banking"))
        say(f"House edge when banking {share}% of hands: {percent(blended, 4)}")
    if "equilibrium" in map(built_in_name, (way, against)):
        say("", _BY_SEAT)
    _say_caveat(way, against)


@paigow.command(epilog=_WAYS)
@click.argument("way", type=_WAY)
@click.option("--own", is_flag=True, help="WAY is the seat's own, and not the house's against it.")
@click.option("--top", default=10, type=click.IntRange(0), metavar="N", help="The hands to list.")
@click.option("--output", "-o", type=_file, metavar="FILE", help="Write the best reply as CSV.")
@_with_game()
@json_option
def audit(
    game: bg.PaiGow, way: GivenWay, own: bool, top: int, output: Path | None, as_json: bool
) -> None:
    """Find what a way concedes, and where it loses most.

    WAY is the house's. It sits opposite the seat, which replies as well as it can and pays the
    commission.

    Example: blockgames paigow audit foxwoods
    """
    if output:
        _check_output(output, _CSV, [way])
    found = game.audit(way, own=own)
    if output:
        found.reply.write_csv(output)
    leaks = found.leaks[:top]
    if as_json:
        listed = [
            {
                **vars(leak),
                "played": [s._asdict() for s in leak.played],
                "better": leak.better._asdict(),
            }
            for leak in leaks
        ]
        totals = {"equilibrium": found.equilibrium, "concedes": found.concedes}
        say_json({"game": game._description(), **_figures(found.result), **totals, "leaks": listed})
        return
    user, replier = game.players if own else game.players[::-1]
    say(game.title, f"The {user} plays {_name(way)}, and the {replier} the best reply to it.", "")
    _say_result(found.result, game.seat)
    say(
        f"House edge at the equilibrium: {percent(-found.equilibrium, 4)}",
        f"The way concedes {percent(found.concedes, 4)} of each bet.",
    )
    if leaks and found.concedes:
        say(
            "",
            f"Against that reply {len(found.leaks):,} hands could be set better. The costliest:",
            "",
        )
        say_table(
            ["It plays (high / low)", "Better", "Cost when held", "Cost overall"],
            (
                [
                    " or ".join(map(str, leak.played)),
                    leak.better,
                    percent(leak.cost, 2),
                    percent(leak.overall, 5),
                ]
                for leak in leaks
            ),
            labels=2,
        )
    if built_in_name(way) == "equilibrium":
        say("", f"equilibrium depends on the seat: here the {game.seat} pays the commission.")
    _say_caveat(way)
    say_written([output] if output else [])


@paigow.command(epilog=_WAYS)
@click.argument("tiles", nargs=-1, required=True)
@click.option("--against", type=_WAY, help="The opponent's way.  [default: the worst opponent]")
@_with_game()
@json_option
def advise(
    game: bg.PaiGow, tiles: tuple[str, ...], against: GivenWay | None, as_json: bool
) -> None:
    """Show each setting of a hand, with its chances and gain.

    Give tiles by code, name or pips.

    Example: blockgames paigow advise Teen H8 4-5 "gee joon" --against foxwoods
    """
    hand = game._read_hand(" ".join(tiles))
    opponent = None if against is None else _name(against)
    report_advice(game, hand, game.advise(hand, against=against), opponent, as_json=as_json)
    if not as_json:
        _say_caveat(against)


@paigow.command(epilog=_WAYS)
@click.argument("way", type=_WAY)
@click.option(
    "--output", "-o", type=_file, required=True, metavar="FILE", help="The CSV file to write."
)
@_with_game()
@json_option
def export(game: bg.PaiGow, way: GivenWay, output: Path, as_json: bool) -> None:
    """Write a way hand by hand, as CSV.

    Example: blockgames paigow export equilibrium --seat banker --output bank.csv
    """
    _check_output(output, _CSV, [way])
    tabulated = game.way(way)
    tabulated.write_csv(output)
    hands, mixed = len(tabulated), len(tabulated.mixed())
    if as_json:
        say_json({"output": str(output), "hands": hands, "mixed": mixed})
    else:
        say(f"Wrote {output}: {hands:,} hands, of which {mixed} mix")
        _say_caveat(way)


@paigow.command(epilog=_WAYS)
@click.argument("way", type=_WAY, default="foxwoods")
@click.option("--against", type=_WAY, default="foxwoods", help="The players' way.")
@click.option("--players", default=7, metavar="N", help="From 1 to 7, each betting 1.")
@click.option("--rounds", default=1_000_000, metavar="N", help="The rounds to deal.")
@click.option("--seed", default=0, metavar="N", help="Fixes the result.")
@_with_game(seated=False)
@json_option
def table(
    game: bg.PaiGow,
    way: GivenWay,
    against: GivenWay,
    players: int,
    rounds: int,
    seed: int,
    as_json: bool,
) -> None:
    """Simulate the banker against a table of players.

    WAY is the banker's, by default foxwoods. He pays commission on his net win in each round.

    Example: blockgames paigow table equilibrium --players 6
    """
    with showing_progress() as progress:
        result = game.table(
            way, against=against, players=players, rounds=rounds, seed=seed, progress=progress
        )
    if as_json:
        rules = {"commission": game.commission, "split_gee_joon": game.split_gee_joon}
        say_json({**rules, "way": _name(way), "against": _name(against), **asdict(result)})
        return
    edge = "{:.3%} ({:.3%} to {:.3%})".format(*astuple(result.edge))
    variance = "{:.4f} ({:.4f} to {:.4f})".format(*astuple(result.variance))
    say(
        f"{game.title} on the banker's net win",
        f"The banker plays {_name(way)}, against {players} playing {_name(against)} and betting 1.",
        f"Sampled from {rounds:,} rounds with seed {seed}; the intervals are 95%.",
        "",
        f"House edge against the banker, per unit bet: {edge}",
        f"Variance of his result in a round: {variance}",
    )
    _say_caveat(way, against)


@paigow.command(epilog=_WAYS)
@click.option(
    "--output", "-o", type=_file, required=True, metavar="FILE", help="The page to write."
)
@click.option("--against", type=_WAY, multiple=True, help="A further opponent. Repeatable.")
@_with_game()
def trainer(game: bg.PaiGow, output: Path, against: tuple[GivenWay, ...]) -> None:
    """Write a web page for practice, which works offline.

    Example: blockgames paigow trainer --output trainer.html
    """
    _check_output(output, (".html", ".htm"), against)
    write_trainer(game, output, opponents=against)
    say(f"Wrote {output}; open it in a browser.")


def _check_output(output: Path, suffixes: Sequence[str], ways: Sequence[GivenWay]) -> None:
    sources = (way.path if isinstance(way, ScriptedWay) else str(way) for way in ways)
    check_output(output, *suffixes, inputs=sources)


def _name(way: GivenWay | None) -> str:
    return str(getattr(way, "__name__", way))


def _say_caveat(*ways: GivenWay | None) -> None:
    if "foxwoods" in map(built_in_name, ways):
        say("", _APPROXIMATE)


def _deals(count: Fraction) -> int | Fraction:
    return int(count) if count.denominator == 1 else count


def _figures(result: Evaluation) -> dict[str, object]:
    counts = {name: _deals(getattr(result, name)) for name in ("win", "push", "loss")}
    derived = ("deals", "value", "edge", "variance", "standard_deviation")
    return {**counts, **{name: getattr(result, name) for name in derived}}


def _say_result(result: Evaluation, seat: str) -> None:
    places = 0 if result.win.denominator == result.loss.denominator == 1 else 2
    say_table(
        [f"For the {seat}", "Deals", "Chance"],
        (
            [name, f"{float(n):,.{places}f}", percent(n / result.deals)]
            for name, n in [("Win", result.win), ("Push", result.push), ("Loss", result.loss)]
        ),
    )
    say(
        "",
        f"House edge against the {seat}: {percent(result.edge, 4)} (exactly {spell(result.edge)})",
        f"Standard deviation: {result.standard_deviation:.4f} bets a deal",
    )
