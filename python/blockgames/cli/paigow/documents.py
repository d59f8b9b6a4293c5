"""`paigow rules`, `export`, `card`, `report` and `trainer`: ways to read and to keep."""

from pathlib import Path
from textwrap import wrap

import click

import blockgames as bg
from blockgames._support.numbers import counted
from blockgames.cli.console.output import (
    percent,
    say,
    say_json,
    say_table,
    say_written,
    showing_progress,
)
from blockgames.cli.evaluations import audit_json, figures, say_whose_equilibrium
from blockgames.cli.options.flags import json_option
from blockgames.cli.options.paths import PAGES, output_option
from blockgames.cli.options.ways import GivenWay, protect_ways, way_name
from blockgames.cli.paigow.arguments import (
    CSV,
    RULES,
    WAY,
    WAYS_HELP,
    own_option,
    say_caveat,
    with_game,
    write_way,
)
from blockgames.cli.paigow.columns import as_plain, named
from blockgames.cli.tiles import game_json
from blockgames.tiles import Rule, write_trainer

_WIDTH = 96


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
        raise bg.InputError(f"{way_name(way)} is not written as rules; give a .way file")
    idle = sum(not rule.hands for rule in tabulated.rules)
    if as_json:
        listed = list(map(_rule_json, tabulated.rules))
        say_json({"way": way_name(way), "title": tabulated.title, "rules": listed, "faults": idle})
    else:
        say(tabulated.title or way_name(way), "")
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
        fault = f"{counted(idle, 'rule takes', 'rules take')} no hand."
        say(
            "",
            f"All {len(tabulated):,} hands are set. {fault if idle else 'Every rule takes some.'}",
        )
    if idle:
        click.get_current_context().exit(1)


def _rule_json(rule: Rule) -> dict[str, object]:
    return {**vars(rule), "example": as_plain(rule.example)}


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
                "way": way_name(way),
                "hands": hands,
                "mixed_hands": mixed,
            }
        )
    else:
        say(f"The way sets {hands:,} hands, and mixes in {mixed:,} of them.")
        say_caveat(way)
        say_written(outputs)


@click.command(epilog=WAYS_HELP)
@click.option("--against", type=WAY, default="foxwoods", help="The opponent's way.")
@click.option("--rules", default=10, metavar="N", help="The most rules, with the last: 1 to 30.")
@output_option("Write the card as .way, or as an .html page to print.", RULES, *PAGES)
@with_game()
@json_option
def card(
    game: bg.PaiGow, against: GivenWay, rules: int, outputs: tuple[Path, ...], as_json: bool
) -> None:
    """Find a few rules that do well against a way.

    \b
    Example: blockgames paigow card --against foxwoods --rules 10 --output card.html
    """
    protect_ways(outputs, against)
    with showing_progress() as progress:
        made = game.card(against=against, rules=rules, progress=progress)
    for path in outputs:
        (made.way.write if path.suffix.lower() == RULES else made.write_html)(path)
    steps = list(zip(made.way.rules, made.steps, strict=True))
    results = {"card": made.result, "best_reply": made.best, "copying": made.copying}
    if as_json:
        say_json(
            {
                "game": game_json(game),
                "against": way_name(against),
                **{name: figures(result) for name, result in results.items()},
                "closes": made.closes,
                "rules": [_rule_json(rule) | {"edge": step.edge} for rule, step in steps],
            }
        )
        return
    say(game.title, f"A card for the {game.seat}, against {way_name(against)}.", "")
    say_table(
        ["", "Use the first rule that fits", "Edge so far"],
        ([rule.number, f"{rule.text}.", percent(step.edge, 4)] for rule, step in steps),
        labels=2,
    )
    so_far = "The edge so far is exact, with the rules down to that one and the last rule."
    say("", *wrap(f"{so_far} {made.legend}", _WIDTH), "")
    rows = ([name.replace("_", " "), percent(result.edge, 4)] for name, result in results.items())
    say_table(["Way", "House edge"], rows)
    say(
        "",
        f"{made.verdict} {made.advice}".strip(),
        *["No further rule was worth learning."] * (len(steps) < rules),
    )
    say_whose_equilibrium(against)
    say_caveat(against)
    say_written(outputs)


@click.command(epilog=WAYS_HELP)
@click.argument("way", type=WAY)
@own_option
@click.option("--against", type=WAY, multiple=True, help="A further opponent. Repeatable.")
@output_option("Write the report as .html.", *PAGES, required=True)
@with_game(seated=False)
@json_option
def report(
    game: bg.PaiGow,
    way: GivenWay,
    own: bool,
    against: tuple[GivenWay, ...],
    outputs: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Write a report on a way, to print or to file.

    WAY is the house's. The customer takes each seat in turn, and pays the commission.

    Example: blockgames paigow report foxwoods --output report.html
    """
    protect_ways(outputs, way, *against)
    made = game.in_seat("player").report(way, own=own, against=against)
    for path in outputs:
        made.write_html(path)
    if as_json:
        seats = {
            seat: {
                **audit_json(game.in_seat(seat), way, audit),
                "results": {name: figures(result) for name, result in made.results[seat].items()},
            }
            for seat, audit in made.audits.items()
        }
        say_json({"way": way_name(way), "fingerprint": made.way.fingerprint, **seats})
        return
    user, other = ("customer", "house") if own else ("house", "customer")
    say(game.title, f"The {user} plays {way_name(way)}. These are the house edges:", "")
    say_table(
        [f"The {other} plays", *(f"Customer as {seat}" for seat in made.results)],
        (
            [name, *(percent(results[name].edge, 4) for results in made.results.values())]
            for name in made.results["player"]
        ),
    )
    say_whose_equilibrium(way, *against, payer="player")
    say_caveat(way, *against)
    say_written(outputs)


@click.command(epilog=WAYS_HELP)
@output_option("Write the page as .html.", *PAGES, required=True)
@click.option("--against", type=WAY, multiple=True, help="A further opponent. Repeatable.")
@click.option("--drill", type=WAY, help="A way or a card to practise following.")
@with_game()
def trainer(
    game: bg.PaiGow,
    outputs: tuple[Path, ...],
    against: tuple[GivenWay, ...],
    drill: GivenWay | None,
) -> None:
    """Write a web page for practice, which works offline.

    Example: blockgames paigow trainer --output trainer.html
    """
    protect_ways(outputs, *against, *filter(None, [drill]))
    for path in outputs:
        write_trainer(game, path, opponents=against, drill=drill)
    say_written(outputs, alone=True)
