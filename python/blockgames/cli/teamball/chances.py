"""`teamball chance`."""

from fractions import Fraction
from pathlib import Path

import click

from blockgames._support.numbers import decimal, spell_chance
from blockgames.cli.console.next_step import say_again, say_next
from blockgames.cli.console.output import say, say_json, say_written
from blockgames.cli.options.flags import json_option
from blockgames.cli.teamball.options import by_team, exactness, plot_option, read_rule, rule_options
from blockgames.teamball import chance, plot_formations, read_formations


@click.command("chance")
@click.argument("a")
@click.argument("b")
@rule_options
@plot_option("the formations on a pitch")
@json_option
def chance_command(
    a: str,
    b: str,
    power: str | None,
    difference: str | None,
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Find the chance that formation A beats formation B.

    List each from its own goal, as 3-5-3 or 2.5,6,2.5.

    Example: blockgames teamball chance 3-5-3 4-4-2
    """
    rule, (first, second) = read_rule(power, difference), read_formations(a, b)
    value = chance(first, second, rule=rule)
    for path in outputs:
        plot_formations(path, first, second, rule=rule)
    is_exact = isinstance(value, Fraction)
    if as_json:
        say_json({"formations": by_team([first, second]), "value": value, "exact": is_exact})
        return
    say(f"A's chance is {spell_chance(value)}{exactness(is_exact)}, under {rule.name}.")
    if 0 in first and 0 in second:
        say("A ball that is trapped between empty sectors counts as half a win.")
    say_written(outputs)
    if outputs and any(first) and any(second):
        totals = (decimal(sum(own, Fraction(0))) for own in (first, second))
        pitch = "--sectors", len(first), "--strength", *totals
        say_next("find the best formations", "teamball solve", *pitch)
    else:
        say_again("see them on a pitch", "--output", "pitch.png")
