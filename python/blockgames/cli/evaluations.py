"""The options and reports of one way against another, and against its best reply."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Protocol, TypeAlias

import click

import blockgames as bg
from blockgames._support.numbers import spell
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import percent, say, say_table
from blockgames.cli.options.ways import GivenWay
from blockgames.cli.tiles import game_json
from blockgames.tiles import Evaluation, built_in_name

_CasinoGame: TypeAlias = "bg.PaiGow | bg.PaiGowPoker"

own_option = click.option(
    "--own", is_flag=True, help="WAY is the seat's own, and not the house's against it."
)


class _Audit(Protocol):
    @property
    def result(self) -> Evaluation: ...
    @property
    def equilibrium(self) -> Fraction: ...
    @property
    def concedes(self) -> Fraction: ...


def _deals(count: Fraction) -> int | Fraction:
    return int(count) if count.denominator == 1 else count


def figures(result: Evaluation) -> dict[str, object]:
    """The counts and what follows from them, for JSON."""
    counts = {name: _deals(getattr(result, name)) for name in ("win", "push", "loss")}
    derived = ("deals", "value", "edge", "variance", "standard_deviation")
    return {**counts, **{name: getattr(result, name) for name in derived}}


def evaluation_json(
    game: _CasinoGame, way: GivenWay, against: GivenWay, result: Evaluation
) -> dict[str, object]:
    """The game, the two ways and their figures."""
    ways = {"way": str(way), "against": str(against)}
    return {"game": game_json(game), **ways, **figures(result)}


def audit_json(game: _CasinoGame, way: GivenWay, found: _Audit) -> dict[str, object]:
    """An audit, but for its leaks."""
    totals = {"equilibrium": found.equilibrium, "concedes": found.concedes}
    return {"game": game_json(game), "way": str(way), **figures(found.result), **totals}


def say_evaluation(game: _CasinoGame, way: GivenWay, against: GivenWay, result: Evaluation) -> None:
    """Print who plays which way, the counts and the edge."""
    seat, other = game.players
    say(_edge(result, seat), "")
    say(game.title, f"The {seat} plays {way}, and the {other} {against}.", "")
    _say_result(result, seat)


def say_audit(
    game: _CasinoGame, way: GivenWay, found: _Audit, *, own: bool, against: GivenWay | None = None
) -> None:
    """Print an audit, but for its leaks."""
    user, replier = game.players if own else game.players[::-1]
    opposing = "the best reply to it" if against is None else str(against)
    say(f"The way concedes {percent(found.concedes, 4)} of each bet to its best reply.", "")
    say(game.title, f"The {user} plays {way}, and the {replier} {opposing}.", "")
    _say_result(found.result, game.seat)
    say(
        _edge(found.result, game.seat),
        f"House edge at the equilibrium: {percent(-found.equilibrium, 4)}",
    )


def say_next_audit(game: _CasinoGame, way: GivenWay, against: GivenWay) -> None:
    """After an evaluation, suggest an audit of the way that could be bettered."""
    audited = [against] if built_in_name(way) == "best-reply" else [way, "--own"]
    say_next("see what the way concedes", f"{game.kind} audit", *audited)


def say_edges(results: Mapping[str, Evaluation]) -> None:
    """Print the house edges of some ways, which are named by their keys in JSON."""
    rows = ([name.replace("_", " "), percent(result.edge, 4)] for name, result in results.items())
    say_table(["Way", "House edge"], rows)


def say_whose_equilibrium(*ways: GivenWay, payer: str = "") -> None:
    """If a way is `equilibrium`, say which: that of the payer's game, or else each seat's own."""
    if "equilibrium" in map(built_in_name, ways):
        which = f"here the {payer} pays" if payer else "each has its own, for when it pays"
        say("", f"equilibrium depends on the seat: {which} the commission.")


def _say_result(result: Evaluation, seat: str) -> None:
    are_whole = result.win.denominator == result.loss.denominator == 1
    say_table(
        [f"For the {seat}", "Deals", "Chance"],
        (
            [
                name,
                f"{int(n):,}" if are_whole else f"{Decimal(round(100 * n)).scaleb(-2):,}",
                percent(n / result.deals),
            ]
            for name, n in [("Win", result.win), ("Push", result.push), ("Loss", result.loss)]
        ),
    )
    say("", f"Standard deviation: {result.standard_deviation:.4f} bets a deal")


def _edge(result: Evaluation, seat: str) -> str:
    edge = result.edge
    return f"House edge against the {seat}: {percent(edge, 4)} (exactly {spell(edge)})"
