"""The report of one way against another."""

from decimal import Decimal
from fractions import Fraction

from blockgames._support.numbers import spell
from blockgames.cli.console.output import percent, say, say_table
from blockgames.tiles import Evaluation


def _deals(count: Fraction) -> int | Fraction:
    return int(count) if count.denominator == 1 else count


def figures(result: Evaluation) -> dict[str, object]:
    """The counts and what follows from them, for JSON."""
    counts = {name: _deals(getattr(result, name)) for name in ("win", "push", "loss")}
    derived = ("deals", "value", "edge", "variance", "standard_deviation")
    return {**counts, **{name: getattr(result, name) for name in derived}}


def say_result(result: Evaluation, seat: str) -> None:
    """Print the counts and the edge."""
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
    say(
        "",
        f"House edge against the {seat}: {percent(result.edge, 4)} (exactly {spell(result.edge)})",
        f"Standard deviation: {result.standard_deviation:.4f} bets a deal",
    )
