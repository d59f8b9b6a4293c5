"""`paigow rules` and `paigow export`: a way, to read and to edit."""

from pathlib import Path

import click

import blockgames as bg
from blockgames._support.numbers import counted
from blockgames.cli.console.next_step import say_next
from blockgames.cli.console.output import (
    percent,
    say,
    say_json,
    say_table,
    say_written,
)
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import output_option
from blockgames.cli.options.ways import GivenWay, protect_ways
from blockgames.cli.paigow.arguments import (
    CSV,
    RULES,
    WAY,
    WAYS_HELP,
    say_caveat,
    with_game,
    write_way,
)
from blockgames.cli.paigow.columns import named, rule_json
from blockgames.cli.tiles import game_json


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WAY)
@with_game(seated=False)
@json_option
def rules(game: bg.PaiGow, way: GivenWay, as_json: bool) -> None:
    """Check a .way file, and show what each rule takes.

    The exit status is 1 if a rule takes no hand.

    Example: blockgames paigow rules foxwoods
    """
    tabulated = game.way(way)
    if not tabulated.rules:
        raise bg.InputError(f"{way} is not written as rules; give a .way file")
    idle = sum(not rule.hands for rule in tabulated.rules)
    if as_json:
        listed = list(map(rule_json, tabulated.rules))
        say_json({"way": str(way), "title": tabulated.title, "rules": listed, "faults": idle})
    else:
        fault = f"{counted(idle, 'rule takes', 'rules take')} no hand."
        say(f"All {len(tabulated):,} hands are set. {fault if idle else 'Every rule takes some.'}")
        say("", tabulated.title or str(way), "")
        say_table(
            ["", "Rule", "Example (high / low)", "Hands", "Dealt"],
            (
                [
                    rule.number,
                    rule.text,
                    named(rule.example) if rule.example else "",
                    f"{rule.hands:,}",
                    percent(rule.chance, 2),
                ]
                for rule in tabulated.rules
            ),
            labels=3,
        )
        say_next("find what it concedes", "paigow audit", way)
    if idle:
        click.get_current_context().exit(1)


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WAY)
@output_option(
    "Write the way hand by hand as .csv, or its rules as .way.", *CSV, RULES, required=True
)
@with_game()
@json_option
def export(game: bg.PaiGow, way: GivenWay, outputs: tuple[Path, ...], as_json: bool) -> None:
    """Write a way hand by hand, or as rules to edit.

    \b
    Example: blockgames paigow export equilibrium --seat banker --output bank.csv
    """
    protect_ways(outputs, way)
    tabulated = game.way(way)
    write_way(tabulated, outputs)
    hands, mixed = len(tabulated), len(tabulated.mixed())
    if as_json:
        say_json(
            {
                "game": game_json(game),
                "way": str(way),
                "hands": hands,
                "mixed_hands": mixed,
            }
        )
    else:
        say(f"The way sets {hands:,} hands, and mixes in {mixed:,} of them.")
        say_caveat(way)
        say_written(outputs)
        say_next("edit the file, and find its edge", "paigow evaluate", outputs[0])
